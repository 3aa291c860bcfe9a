// Runs the fuzzers' checks on their seeds and on every input that once broke one.

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include "tests/fuzz/checks.h"

namespace ziggurat::fuzz {
namespace {

namespace fs = std::filesystem;

void replay(std::string (*check)(const std::string&), const char* seeds, const char* kept) {
    const fs::path data(ZIGGURAT_TEST_DATA);
    int inputs = 0;
    for (const fs::path& folder : {data / seeds, data / "fuzz" / kept}) {
        if (!fs::exists(folder)) continue;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            std::ifstream file(entry.path(), std::ios::binary);
            EXPECT_EQ(check({std::istreambuf_iterator<char>(file), {}}), "") << entry.path();
            ++inputs;
        }
    }
    EXPECT_GT(inputs, 0);
}

TEST(Fuzz, Records) { replay(check_records, "records", "records"); }

TEST(Fuzz, Protocol) { replay(check_protocol, "../gtp/transcripts", "protocol"); }

TEST(Fuzz, Queries) { replay(check_queries, "queries", "queries"); }

TEST(Fuzz, Commands) { replay(check_commands, "../gtp/transcripts", "commands"); }

}  // namespace
}  // namespace ziggurat::fuzz
