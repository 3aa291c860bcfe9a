# Flags and libraries for WebAssembly. Those with code of their own are compiled from ZIGGURAT_SOURCES, and the rest are
# the host's headers.

set(ZIGGURAT_SOURCES "" CACHE PATH "The folder that has the sources abseil, cadical and program_options")
add_compile_options(-msimd128 -fwasm-exceptions -fexperimental-library)
# Linking at -O2 would run Binaryen, which takes minutes.
add_link_options(-fwasm-exceptions -O1 -Wl,--strip-all)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)

set(host_headers ${PROJECT_BINARY_DIR}/host-headers)
file(MAKE_DIRECTORY ${host_headers})
foreach(library boost fmt nlohmann spdlog)
    find_file(ZIGGURAT_HEADERS_${library} ${library} PATHS /usr/include /usr/local/include NO_DEFAULT_PATH
        NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${ZIGGURAT_HEADERS_${library}} ${host_headers}/${library} SYMBOLIC)
endforeach()
foreach(target Boost::headers nlohmann_json::nlohmann_json spdlog::spdlog_header_only)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${host_headers})
endforeach()
target_compile_definitions(spdlog::spdlog_header_only INTERFACE FMT_HEADER_ONLY SPDLOG_FMT_EXTERNAL)

# ziggurat_foreign_library(TARGET FILES pattern... WITHOUT regex APART file...)
# Their own builds would take five minutes more. The files APART define a name that another does too.
function(ziggurat_foreign_library target)
    cmake_parse_arguments(ARG "" WITHOUT "FILES;APART" ${ARGN})
    set(folder ${ZIGGURAT_SOURCES}/${target})
    list(TRANSFORM ARG_FILES PREPEND ${folder}/)
    file(GLOB sources RELATIVE ${folder} ${ARG_FILES})
    list(FILTER sources EXCLUDE REGEX ${ARG_WITHOUT})
    list(TRANSFORM sources PREPEND ${folder}/)
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
    target_compile_options(${target} PRIVATE -O1 -w)
    foreach(file IN LISTS ARG_APART)
        set_source_files_properties(${folder}/${file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endforeach()
endfunction()

set(patterns absl/strings/internal/str_format/*.cc)
foreach(part base container debugging hash numeric profiling status strings synchronization time)
    list(APPEND patterns absl/${part}/*.cc absl/${part}/internal/*.cc)
endforeach()
ziggurat_foreign_library(abseil FILES ${patterns} WITHOUT "test|benchmark|fuzz|print_hash"
    APART absl/strings/numbers.cc absl/time/time.cc)
target_include_directories(abseil SYSTEM PUBLIC ${ZIGGURAT_SOURCES}/abseil)
foreach(part flat_hash_map flat_hash_set inlined_vector statusor str_format strings)
    add_library(absl::${part} ALIAS abseil)
endforeach()

ziggurat_foreign_library(cadical FILES src/*.cpp WITHOUT "/(cadical|mobical|ccadical|ipasir|signal)\\.cpp$"
    APART src/internal.cpp src/probe.cpp)
target_compile_definitions(cadical PRIVATE NBUILD QUIET NUNLOCKED)
set(CADICAL_LIBRARY cadical)
set(CADICAL_INCLUDE_DIR ${ZIGGURAT_SOURCES}/cadical/src)

ziggurat_foreign_library(program_options FILES src/*.cpp WITHOUT winmain)
target_link_libraries(program_options PUBLIC Boost::headers)
# This Boost uses parts of the standard library that C++17 removed.
add_compile_definitions(BOOST_NO_CXX98_FUNCTION_BASE BOOST_NO_AUTO_PTR)
