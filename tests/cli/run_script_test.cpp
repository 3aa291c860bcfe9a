// scripts/run, copied into a tiny project whose program is a shell script. The package tools on its path
// are mocks, so nothing is installed.

#include <gmock/gmock.h>

#include <chrono>
#include <memory>

#include "tests/support/process.h"

namespace ziggurat::cli {
namespace {

namespace fs = std::filesystem;

class RunScript : public testing::Test {
  protected:
    RunScript() {
        scratch.write("tree/CMakeLists.txt", R"(
            cmake_minimum_required(VERSION 3.22)
            project(mock NONE)
            add_custom_target(ziggurat COMMAND sh ${CMAKE_SOURCE_DIR}/gtp/build.sh))");
        // A build that talks on stdout and would swallow stdin.
        scratch.write("tree/gtp/build.sh",
                      "echo noise; cat; echo build >> ../../events; cp ../cli/main ziggurat\n");
        write_program("tree/cli/main", R"(cat "$@" -)");
        for (const std::string folder : {"cmake", "engine", "match", "options", "render", "storage"})
            scratch.write("tree/" + folder + "/part", "");
        fs::copy(ZIGGURAT_SOURCE_DIR "/scripts", scratch.path("tree/scripts"), fs::copy_options::recursive);
        fs::create_symlink("tree/scripts/run", scratch.path("link"));
        scratch.write("relative file", "argument ");

        write_program(
            "mocks/dpkg-query",
            R"(case "$*" in *libspdlog-dev | *libgtest-dev) exit 1 ;; esac; echo install ok installed)");
        write_program("mocks/apt-get",
                      R"(cat; echo noise; case "$*" in *install*) echo "$*" >> events ;; esac)");
        write_program("mocks/sudo", R"(exec "$@")");
    }

    void write_program(const std::string& name, const std::string& body) const {
        fs::permissions(scratch.write(name, "#!/bin/sh\n" + body + "\n"), fs::perms::owner_all);
    }

    std::unique_ptr<Process> start(const std::string& script = "./link") const {
        const std::string shell = R"(cd "$0" && PATH=$0/mocks:$PATH exec "$1" 'relative file')";
        auto process =
            std::make_unique<Process>(std::vector<std::string>{"-c", shell, scratch.path(""), script}, "sh");
        process->send("input");
        process->close_stdin();
        return process;
    }

    static void expect_clean_run(Process& process) {
        const Outcome outcome = process.wait();
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_EQ(outcome.out, "argument input");
    }

    // Dated ahead, since the file system's clock may not have ticked since the build began.
    void touch(const std::string& name) const {
        fs::last_write_time(scratch.path(name), fs::file_time_type::clock::now() + std::chrono::seconds(1));
    }

    Scratch scratch;
};

TEST_F(RunScript, CopiesStartedTogetherInstallAndBuildOnce) {
    const auto first = start();
    const auto second = start("tree/scripts/run");
    expect_clean_run(*first);
    expect_clean_run(*second);
    expect_clean_run(*start());
    EXPECT_THAT(scratch.read("events"), testing::MatchesRegex("[^\n]* libspdlog-dev\nbuild\n"));
    EXPECT_THAT(scratch.read("events"), testing::Not(testing::ContainsRegex("cmake|gtest")));
}

TEST_F(RunScript, RebuildsAfterAnEditEvenInAMovedTree) {
    expect_clean_run(*start());
    write_program("tree/cli/main", "echo edited");
    touch("tree/cli/main");
    fs::rename(scratch.path("tree"), scratch.path("moved"));
    EXPECT_EQ(start("moved/scripts/run")->wait().out, "edited\n");
}

TEST_F(RunScript, AFailedBuildDoesNotRunTheOldProgram) {
    expect_clean_run(*start());
    scratch.write("tree/gtp/build.sh", "exit 1\n");
    touch("tree/gtp/build.sh");
    const Outcome outcome = start()->wait();
    EXPECT_NE(outcome.exit_code, 0);
    EXPECT_EQ(outcome.out, "");
}

TEST_F(RunScript, AFailedInstallNamesThePackages) {
    write_program("mocks/apt-get", "exit 100");
    const Outcome outcome = start()->wait();
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("apt-get install libspdlog-dev\n"));
}

TEST_F(RunScript, AnOldSystemIsToldWhichOneWorks) {
    for (const auto& [version, exit_code] : {std::pair{"22.04", 1}, {"24.04", 0}}) {
        scratch.write("os-release", std::string("ID=ubuntu\nVERSION_ID=\"") + version + "\"\n");
        write_program("old", "OS_RELEASE=./os-release exec ./link \"$@\"");
        const Outcome outcome = start("./old")->wait();
        EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err;
        EXPECT_EQ(outcome.err.find("Ubuntu 24.04") != std::string::npos, exit_code == 1) << outcome.err;
    }
}

}  // namespace
}  // namespace ziggurat::cli
