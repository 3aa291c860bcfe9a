// No command replaces a file that is not its own to replace.

#include <gmock/gmock.h>

#include <map>

#include "tests/support/process.h"

namespace ziggurat::cli {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Files : public testing::Test {
  protected:
    Files() {
        scratch.write("g.sgf", "(;GM[11]SZ[4];B[b2];W[c2]C[mine])");
        scratch.write("three.sgf", "(;GM[11]SZ[4];B[a1])(;GM[11]SZ[4];B[b1])(;GM[11]SZ[4];B[c1])");
        scratch.write("notes.txt", "Eggs\n12\n");
    }

    // A shell command in the scratch folder, with the program as z.
    Outcome shell(const std::string& command) const {
        const std::string script = R"(cd "$0"; program=$1; z() { "$program" "$@"; }; )" + command;
        return Process({"-c", script, scratch.path(""), ZIGGURAT_PROGRAM}, "sh").wait();
    }

    void succeed(const std::string& command) const {
        const Outcome outcome = shell(command);
        EXPECT_EQ(outcome.exit_code, 0) << command << ": " << outcome.err;
    }

    std::map<std::string, std::string> contents() const {
        std::map<std::string, std::string> files;
        for (const auto& entry : fs::recursive_directory_iterator(scratch.path(""))) {
            if (entry.is_regular_file()) files[entry.path()] = scratch.read(entry.path());
        }
        return files;
    }

    // Returns all that it said.
    std::string expect_no_change(const std::string& command) const {
        const std::map<std::string, std::string> before = contents();
        const Outcome outcome = shell(command);
        EXPECT_EQ(contents(), before) << command;
        return "exit " + std::to_string(outcome.exit_code) + " " + outcome.out + outcome.err;
    }

    void refuse(const std::string& command, const std::string& cause) const {
        EXPECT_THAT(expect_no_change(command),
                    testing::AllOf(testing::StartsWith("exit 2 ziggurat: "), HasSubstr(cause)))
            << command;
    }

    Scratch scratch;
};

TEST_F(Files, AnInputIsNotReplacedHoweverItIsSpelt) {
    succeed("z solve --size 4 --write-strategy s --db d.db; ln -s g.sgf soft; ln g.sgf hard; ln -s . here");
    for (const char* command :
         {"z draw g.sgf --out g.sgf", "z draw g.sgf --out soft", "z draw soft --out hard",
          "z draw g.sgf --out here/here/g.sgf", "z solve g.sgf --write-strategy g.sgf",
          "z solve g.sgf --all-moves --svg ./g.sgf", "z strategy s --html s",
          "z strategy s --write-strategy s", "z strategy - --write-strategy s <s",
          "z review g.sgf --sgf hard", "z solve --size 4 --read-db d.db --write-strategy d.db",
          "z review g.sgf --db d.db --html d.db", "z --db d.db --logfile-name d.db </dev/null"}) {
        refuse(command, "would overwrite an input");
    }
}

TEST_F(Files, TwoOutputsNeedTwoFiles) {
    succeed("ln -s new dangling; : >empty; ln empty twin");
    for (const char* command :
         {"z review g.sgf --html o --sgf ./o", "z review g.sgf --html o --sgf o --force",
          "z review g.sgf --html new --sgf dangling", "z review g.sgf --html empty --sgf twin",
          "z solve --size 4 --db d --write-strategy d",
          "z solve --size 4 --all-moves --svg o --write-strategy o"}) {
        refuse(command, "two outputs");
    }
}

TEST_F(Files, AFileOfAnotherKindIsKept) {
    succeed(
        "z selfplay --size 3 --games 2 --out m && z draw --size 3 --out d.svg && z solve --size 4 --moves d1 "
        "--write-strategy s");
    succeed(
        "mkdir -p mine/sgf other batch; cp g.sgf mine/sgf/000001.sgf; cp g.sgf other/summary.json; cp g.sgf "
        "batch/2.strategy");
    succeed(
        "cp g.sgf m/sgf/000003.sgf; cp g.sgf batch/a1.strategy; sed '2i # my remark' s >edited; echo 4 a1 "
        ">list");
    for (const char* command :
         {"z solve --size 4 --write-strategy g.sgf", "z solve --size 4 --write-strategy edited",
          "z review '4 a1' --sgf g.sgf", "z review g.sgf --html notes.txt",
          "z solve --size 3 --all-moves --svg d.svg", "z selfplay --size 3 --games 2 --out mine",
          "z selfplay --size 3 --games 2 --out other", "z selfplay --size 3 --games 4 --extend --out m",
          "z merge m --out mine", "printf '2\\n3\\n' | z solve --batch - --write-strategy batch",
          "z strategy s --trivial --out batch"}) {
        refuse(command, "holds other work");
    }
    scratch.write("e.db-journal", "mine");
    refuse("z solve --size 3 --db e.db", "would take the place of e.db-journal");
    refuse("z review m/sgf/000001.sgf --html m/games.jsonl", "belongs to the match");
    for (const char* file : {"g.sgf", "s", "d.svg", "list"})
        refuse(std::string("z </dev/null --logfile-name ") + file, "not a log");
}

TEST_F(Files, ACommandReplacesItsOwnOutputUntilThatIsEdited) {
    for (const std::string command :
         {"z draw g.sgf --out", "z review g.sgf --nodes 50 --html", "z review g.sgf --nodes 50 --sgf",
          "z solve g.sgf --all-moves --svg", "z solve --size 6 --moves b3 --write-strategy",
          "z strategy --size 3 --expression 'b2.(b1|c1).(a3|b3)' --write-strategy",
          "z strategy --size 3 --expression 'b2.(b1|c1).(a3|b3)' --html"}) {
        succeed(": >o; " + command + " o && " + command + " o && echo '# mine' >>o");
        refuse(command + " o", "--force");
        succeed(command + " o --force && ! grep -q '# mine' o");
    }
}

TEST_F(Files, SavingOverGtpKeepsOtherGamesAndLaterMoves) {
    const auto gtp = [](const std::string& lines) { return "printf '" + lines + "' | z"; };
    EXPECT_THAT(expect_no_change(gtp("loadsgf three.sgf\\nsavesgf three.sgf\\n")),
                HasSubstr("? cannot save"));
    EXPECT_THAT(expect_no_change(gtp("savesgf notes.txt\\n")), HasSubstr("savesgf FILE force"));
    EXPECT_THAT(expect_no_change(gtp("loadsgf g.sgf\\nundo\\nsavesgf ./g.sgf\\n")), HasSubstr("later moves"));
    EXPECT_THAT(expect_no_change(gtp("loadsgf g.sgf 1\\nsavesgf g.sgf\\n")), HasSubstr("later moves"));

    succeed(gtp("loadsgf g.sgf\\nundo\\nplay w a1\\nsavesgf g.sgf\\n"));
    EXPECT_THAT(scratch.read("g.sgf"), HasSubstr("(;W[a1])\n(;W[c2]C[mine])"));
    succeed(gtp("play b k11\\nsavesgf g.sgf\\nsavesgf three.sgf force\\n"));
    EXPECT_THAT(scratch.read("g.sgf"), HasSubstr("B[k11]"));
    EXPECT_EQ(scratch.read("three.sgf"), scratch.read("g.sgf"));
}

TEST_F(Files, SavingInTheTerminalKeepsWhatIsNotItsOwn) {
    const auto play = [](const std::string& record, const std::string& lines) {
        return "printf '" + lines + "' | z play --level 1 " + record;
    };
    for (const std::string& command :
         {play("three.sgf", "save three.sgf\\n"), play("g.sgf", "undo\\nsave g.sgf\\n"),
          play("g.sgf", "new\\nsave g.sgf\\n"), play("", "save g.sgf\\n")}) {
        EXPECT_THAT(expect_no_change(command), HasSubstr("save! FILE")) << command;
    }
    succeed(play("g.sgf", "a1\\nsave g.sgf\\nsave new.sgf\\n"));
    EXPECT_THAT(scratch.read("g.sgf"), testing::ContainsRegex("mine.*;B.a1"));
    EXPECT_THAT(expect_no_change(play("", "save g.sgf\\n")), HasSubstr("save! FILE"));
    succeed(play("", "k11\\nsave new.sgf\\nsave! notes.txt\\n"));
    for (const char* file : {"new.sgf", "notes.txt"}) EXPECT_THAT(scratch.read(file), HasSubstr("B[k11]"));
}

TEST_F(Files, AFullStdoutIsAnError) {
    succeed("z selfplay --size 3 --games 2 --out m && z solve --size 3 --write-strategy s --db d.db");
    for (const std::string command :
         {"review g.sgf --nodes 10", "verify s", "merge m --out m2", "merge d.db --out e.db",
          "selfplay --size 3 --games 2 --out m", "draw s", "convert g.sgf --to sgf",
          "analyze g.sgf --nodes 5", "play </dev/null", "--help", "--version", "manual"}) {
        const Outcome outcome = shell("z " + command + " >/dev/full");
        EXPECT_EQ(outcome.exit_code, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr("cannot write to stdout")) << command;
    }
}

TEST_F(Files, AConfigNamesTheFileThatWasMeant) {
    scratch.write("home.conf", "logfile-name = ~/z.log\n");
    scratch.write("hash.conf", "logfile_name = \"a#b.log\"  # A remark.\ntime = 1#Another.\n");
    scratch.write("bare.conf", "logfile-name = a#b.log\n");
    succeed(
        "mkdir home; export HOME=$PWD/home; z --config home.conf </dev/null && z --config hash.conf "
        "</dev/null");
    succeed(
        "export HOME=$PWD/home; z --logfile-name=~/y.log </dev/null; ls home/z.log home/y.log 'a#b.log' && ! "
        "ls '~'");
    refuse("z --config bare.conf </dev/null", "in double quotes");
    refuse("z solve --size 3 --db --json", "'--json' is not a value for --db");
}

}  // namespace
}  // namespace ziggurat::cli
