#include "engine/base/shared_table.h"

#include <gtest/gtest.h>

#include <thread>

namespace ziggurat {
namespace {

struct Label {
    int number = 0;
    std::uint64_t given_hash = 0;

    std::uint64_t hash() const { return given_hash; }
    bool operator==(const Label&) const = default;
};

struct Note {
    Label key{};
    int value = 0;
    bool settled = false;

    int worth() const { return value; }
    static bool supersedes(const Note& old) { return !old.settled; }
};

TEST(SharedTable, TellsApartKeysWithTheSameHash) {
    SharedTable<Note> table(1 << 16);
    table.store({{1, 7}, 10});
    table.store({{2, 7}, 20});
    EXPECT_EQ(table.find({1, 7}).value_or(Note{}).value, 10);
    EXPECT_EQ(table.find({2, 7}).value_or(Note{}).value, 20);
    EXPECT_FALSE(table.find({3, 7}));
    table.clear();
    EXPECT_FALSE(table.find({1, 7}));
}

TEST(SharedTable, DropsTheLeastValuableAndKeepsWhatIsSettled) {
    SharedTable<Note> table(1);
    for (const int value : {5, 1, 4, 3, 2}) table.store({{value}, value, true});
    EXPECT_FALSE(table.find({1, 0}));
    table.store({{5}, 0});
    for (const int value : {5, 4, 3, 2}) EXPECT_EQ(table.find({value, 0}).value_or(Note{}).value, value);
}

TEST(SharedTable, ThreadsNeverSeeHalfAnEntry) {
    SharedTable<Note> table(256);
    const auto churn = [&] {
        for (int key = 0; key < 20'000; ++key) {
            const auto hash = static_cast<std::uint64_t>(key % 50) * 0x9e3779b97f4a7c15;
            const Note note = table.find({key % 50, hash}).value_or(Note{{key % 50}, key});
            ASSERT_EQ(note.value % 50, note.key.number);
            table.store({{key % 50, hash}, key});
        }
    };
    const std::jthread other(churn);
    churn();
}

}  // namespace
}  // namespace ziggurat
