# shellcheck shell=bash
# Set-up shared by the other scripts and by .ci/run. They set `root` to the top of the source tree and
# then read this file.

: "${root:?}"

# Prints the Debian and Ubuntu packages for a purpose.
packages_for() {
    case $1 in
        engine)
            echo g++ cmake ninja-build libabsl-dev libboost-program-options-dev libspdlog-dev
            echo libboost-filesystem-dev nlohmann-json3-dev libsqlite3-dev libcadical-dev
            echo dpkg-dev file # With these CPack finds what a .deb depends on.
            ;;
        tests) echo libgtest-dev libgmock-dev libbenchmark-dev parallel ;;
        browser) have chromium || echo chromium ;;
        parallel) echo parallel ;;
        python) echo python3 ;;
        package) echo python3-dev python3-numpy pybind11-dev ;;
        training) echo python3-torch python3-numpy python3-matplotlib libopenblas0-pthread ;;
        fuzz)
            echo clang
            # Where this package does not exist, clang's own holds libFuzzer.
            if apt-cache show libclang-rt-dev &>/dev/null; then echo libclang-rt-dev; fi
            ;;
        lint) echo clang-format clang-tidy shellcheck flake8 mypy ;;
    esac
}

say() { echo "ziggurat: $*" >&2; }

fail() {
    say "$@"
    exit 1
}

have() { command -v "$1" >/dev/null; }

apt_get() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@"
}

oldest_systems="Debian 12 or Ubuntu 24.04"

# Older releases have no libcadical-dev, and too old an abseil.
system_is_too_old() {
    local system
    # shellcheck source=/dev/null
    system=$(source "${OS_RELEASE:-/etc/os-release}" 2>/dev/null && echo "${ID-}:${VERSION_ID-}") || return 1
    [[ $system =~ ^(debian|ubuntu):([0-9]+) ]] || return 1
    if [[ ${BASH_REMATCH[1]} == debian ]]; then ((BASH_REMATCH[2] < 12)); else ((BASH_REMATCH[2] < 24)); fi
}

# install_packages PURPOSE...
install_packages() {
    local purpose package wanted=() missing=()
    for purpose; do
        for package in $(packages_for "$purpose"); do wanted+=("$package"); done
    done

    if ! have apt-get || ! have dpkg-query; then
        say "this is not Debian or Ubuntu, so nothing is installed for you."
        say "it needs this system's equivalents of: ${wanted[*]}"
        # CMake goes on to name any compiler or library that it cannot find.
        have cmake || fail "cmake is missing"
        return
    fi

    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if system_is_too_old; then fail "this system lacks the libraries to build with: it takes $oldest_systems, or later"; fi
    say "installing ${missing[*]}"
    apt_get update || true # One unreachable source need not stop the install.
    apt_get install -y --no-install-recommends "${missing[@]}" ||
        fail "could not install them. That takes $oldest_systems or later, and then, as root: apt-get install ${missing[*]}"
}

# Holds a build folder until the calling shell or subshell ends, so that two scripts never build it at once.
lock_build_dir() {
    mkdir -p "$1"
    exec 9>"$1/.lock"
    flock 9
}

# configure BUILD_DIR [CMAKE_ARGUMENT...]
configure() {
    local dir=$1 generator=()
    shift
    # CMake refuses a cache that was made before the source tree was moved or copied.
    if [[ -f $dir/CMakeCache.txt ]] && ! [[ $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$dir/CMakeCache.txt") -ef $root ]]; then
        rm -rf "$dir/CMakeCache.txt" "$dir/CMakeFiles"
    fi
    if [[ ! -f $dir/CMakeCache.txt ]] && have ninja; then generator=(-G Ninja); fi
    cmake -S "$root" -B "$dir" --log-level=WARNING -DZIGGURAT_PYTHON=OFF "${generator[@]}" "$@" 9>&-
}

job_count() { echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"; }

# build BUILD_DIR [CMAKE_ARGUMENT...]
build() { cmake --build "$@" --parallel "$(job_count)" 9>&-; }

# read_shard_arguments SHARDS DIR ARGUMENT...
# For the scripts that share out work, each of which has a usage(). Sets `shards`, `out` and `ziggurat`, and
# has the program built here, once, rather than by each shard.
# shellcheck disable=SC2034
read_shard_arguments() {
    if [[ ${1-} == -h || ${1-} == --help ]]; then usage && exit; fi
    if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]{0,5}$ ]]; then usage >&2 && exit 2; fi
    shards=$1
    out=$2
    ziggurat=${ZIGGURAT:-$root/scripts/run}
    "$ziggurat" --version >/dev/null
}

require_gnu_parallel() {
    have parallel || install_packages parallel
    [[ $(parallel --version 2>&1 </dev/null) == *"GNU parallel"* ]] ||
        fail "this needs GNU Parallel, but $(command -v parallel) is another program, such as that of moreutils"
}

# supervise COMMAND...
# Runs a command so that a signal to this script ends it too, along with the Slurm jobs whose ids are in the
# file `submitted`. The shell acts on a trap at once only while it waits for a job in the background.
supervise() {
    trap 'end_work 129' HUP
    trap 'end_work 130' INT
    trap 'end_work 143' TERM
    "$@" <&0 9>&- &
    supervised=$!
    local code=0
    wait "$supervised" || code=$?
    supervised=
    return "$code"
}

end_work() {
    trap '' HUP INT TERM
    local job
    if [[ -s ${submitted-} ]]; then
        while IFS=';' read -r job _; do scancel "$job" || true; done <"$submitted"
    fi
    if [[ -n ${supervised-} ]] && kill -TERM "$supervised" 2>/dev/null; then wait "$supervised" || true; fi
    exit "$1"
}

# Runs each line of stdin as a shard. There Parallel does not take a flag's braces for its own. A shard that is
# told to end gets a minute in which to save its work.
run_in_parallel() {
    PARALLEL_SHELL=bash supervise parallel --line-buffer --tagstring 'shard {#}' --termseq TERM,60000,KILL,25
}

# build_python_package PYTHON
# It is then in build/python.
build_python_package() (
    lock_build_dir "$root/build"
    install_packages engine package
    configure "$root/build" -DZIGGURAT_PYTHON=ON -DPython_EXECUTABLE="$(command -v "$1")"
    build "$root/build" --target _engine
) </dev/null >&2

# use_python_package PYTHON
# Puts the project on that Python's path. The package is built for it, unless it has one already.
use_python_package() {
    export PYTHONPATH=$root${PYTHONPATH:+:$PYTHONPATH}
    if ! "$1" -c 'import ziggurat_hex.training' 2>/dev/null; then
        build_python_package "$1"
        PYTHONPATH=$root/build/python:$PYTHONPATH
    fi
}

# run_with_pytorch MODULE ARGUMENT...
# Set PYTHON to use another PyTorch than Debian's, such as one built for a GPU.
run_with_pytorch() {
    local python=${PYTHON:-/usr/bin/python3}
    [[ -n ${PYTHON-} ]] || install_packages training
    if [[ -z ${ZIGGURAT-} ]]; then
        "$root/scripts/run" --version >/dev/null
        ZIGGURAT=$root/build/ziggurat
    fi
    use_python_package "$python"
    export OPENBLAS_NUM_THREADS=1 # Its threads would only spin beside PyTorch's.
    export MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=1000000000 # Or each step would map its tensors afresh.
    ZIGGURAT=$(readlink -f "$(command -v "$ZIGGURAT" || echo "$ZIGGURAT")") exec "$python" -m "$@"
}
