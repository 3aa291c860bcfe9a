// Usage: mine_patterns GAMES TRIES COUNT SEED >> engine/patterns/mined_patterns.inc
//
// Runs the solver on positions from GAMES quick games, and collects the moves that it had to refute with the
// patterns it has. For TRIES of them, looks for a small region in which the move is provably inferior, and
// reduces that until it can spare no cell and no stone. Prints the COUNT patterns that would have saved most.

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "engine/kernel/kernel.h"
#include "tests/support/pattern_prover.h"

namespace ziggurat {
namespace {

using Random = std::mt19937_64;
using Kind = Pattern::Kind;

constexpr std::array kSides{7, 7, 8, 7, 9, 7, 8, 11};
constexpr std::uint64_t kSolverNodes = 1500;
constexpr std::uint64_t kMaxWeight = 20;  // So that a few large subtrees do not decide everything.
constexpr int kMaxRegion = 8;

// A move that was searched in vain.
struct Sample {
    Surroundings stones;
    std::uint64_t weight = 0;
};

Step step_of(Spots spot) { return kSpotSteps[std::countr_zero(spot)]; }

int distance(Step a, Step b) {
    const int columns = a.columns - b.columns;
    const int rows = a.rows - b.rows;
    return std::max({std::abs(columns), std::abs(rows), std::abs(columns + rows)});
}

int remoteness(Spots spots) {
    int total = 0;
    for (; spots != 0; spots &= spots - 1) total += distance(step_of(spots), {0, 0});
    return total;
}

// With their neighbours.
Spots grown(Spots spots) {
    static const auto near = [] {
        std::array<Spots, kSpotCount> table{};
        for (int i = 0; i < kSpotCount; ++i) {
            for (int j = 0; j < kSpotCount; ++j)
                table[i] |= Spots{distance(kSpotSteps[i], kSpotSteps[j]) <= 1} << j;
        }
        return table;
    }();
    Spots result = 0;
    for (; spots != 0; spots &= spots - 1) result |= near[std::countr_zero(spots)];
    return result;
}

class Collector {
  public:
    Collector(Geometry board, std::vector<Sample>& samples)
        : kernel_(make_kernel({board})), samples_(samples) {}

    // Goes on until the solver sees the end.
    void play_game(Position position, Random& random) {
        const int side = position.geometry().columns();
        Color mover = Color::Black;
        for (int stones = 0;; ++stones, mover = opponent(mover)) {
            if (stones >= 2 * side - 12 && stones % 3 == 2) {
                const bool solved =
                    searcher_.solve(position, mover, {.nodes = kSolverNodes}).winner.has_value();
                walk(position, mover);
                if (solved) return;
            }
            const CellSet empty = position.empty_cells();
            position.place(
                mover, stones < 2 ? *std::next(empty.begin(), static_cast<int>(random() % empty.size()))
                                  : searcher_.search({position, mover, random(), 0.1}, {.nodes = 20}).move);
        }
    }

  private:
    void walk(const Position& start, Color mover) {
        const Position position = searcher_.reduce(start, mover).position;
        const Geometry& board = position.geometry();
        const ByColor<CellSet> stones{{position.stones(Color::Black), position.stones(Color::White)}};
        if (!seen_.emplace(position, mover).second) return;

        searcher_.inspector().reset(position);
        CellSet moves = position.empty_cells();
        for (const InferiorMove& move : searcher_.inspector().analyze(mover, Tier::FillIn, {}).inferior)
            moves.erase(move.cell);
        const PaddedBoard padded(board, stones);
        for (const Cell move : moves) {
            const Solution child = searcher_.recall(position.with(mover, move), opponent(mover));
            if (child.work > 1) walk(position.with(mover, move), opponent(mover));
            if (child.winner != opponent(mover)) continue;
            samples_.push_back({padded.around(board.column(move), board.row(move), mover),
                                std::min(child.work, kMaxWeight)});
        }
    }

    std::unique_ptr<Kernel> kernel_;
    Searcher& searcher_ = kernel_->searcher(0);
    std::vector<Sample>& samples_;
    absl::flat_hash_set<std::pair<Position, Color>> seen_;
};

bool saves(const PatternIndex& index, const Sample& sample) {
    return index.find(sample.stones, [](const Pattern&) { return true; }) ||
           index.find({sample.stones.other, sample.stones.own},
                      [](const Pattern& pattern) { return pattern.fills(); });
}

// Regions around the centre with few ways out, since a proof has to hold for all of those. Small ones first.
std::vector<Spots> regions_of(const Sample& sample) {
    constexpr std::size_t kBeam = 12;
    constexpr std::array<std::size_t, kMaxRegion + 1> kTriedOfSize{0, 0, 0, 0, 3, 0, 3, 1, 1};
    constexpr int kMaxExits = 7;
    const Spots empty = ~(sample.stones.own | sample.stones.other);
    const Spots inner = grown(grown(grown(kCentre)));
    const auto exits = [&](Spots region) { return grown(region) & empty & ~region; };
    std::vector<Spots> result;
    std::vector<Spots> beam{kCentre};
    for (int size = 2; size <= kMaxRegion; ++size) {
        std::set<std::pair<int, Spots>> ranked;
        for (const Spots region : beam) {
            for (const Spots spot : each_spot(exits(region) & inner)) {
                ranked.emplace(3 * std::popcount(exits(region | spot)) + remoteness(region | spot),
                               region | spot);
            }
        }
        if (ranked.empty()) {
            result.push_back(beam.front());
            break;
        }
        beam.clear();
        for (const auto& [cost, region] : ranked) {
            if (beam.size() < kTriedOfSize[size] && (size < 7 || std::popcount(exits(region)) <= kMaxExits))
                result.push_back(region);
            if (beam.size() < kBeam) beam.push_back(region);
        }
    }
    return result;
}

Pattern as_fill(Pattern pattern) {
    pattern.kind = Kind::Inferior;
    pattern.partner = 0;
    pattern.own_gains = kCentre;
    return pattern;
}

// The strongest thing that can be said of the centre.
std::optional<Pattern> best_claim(Pattern pattern) {
    PatternProver prover(pattern);
    if (prover.proves(as_fill(pattern))) return as_fill(pattern);
    std::vector<Spots> partners = each_spot(pattern.region & ~kCentre);
    std::ranges::stable_sort(partners, {}, remoteness);
    pattern.kind = Kind::Reversible;
    for (const Spots partner : partners) {
        pattern.partner = partner;
        if (prover.proves(pattern)) return pattern;
    }
    return std::nullopt;
}

// Turns cells into wildcards while the proof survives.
Pattern generalised(Pattern pattern) {
    const auto try_without = [&](Spots spots) {
        Pattern smaller = pattern;
        for (Spots* part : {&smaller.own, &smaller.other, &smaller.region}) *part &= ~spots;
        if (smaller != pattern && holds(smaller)) pattern = smaller;
    };
    const auto try_each = [&](Spots spots) {
        std::vector<Spots> order = each_spot(spots);
        std::ranges::stable_sort(order, std::greater(), remoteness);
        for (const Spots spot : order) try_without(spot);
    };
    try_each(pattern.region & ~kCentre & ~pattern.partner);
    try_without(~grown(pattern.region));
    try_each(pattern.own | pattern.other);
    return pattern;
}

class Miner {
  public:
    void examine(const Sample& sample) {
        if (saves(index_, sample)) return;
        for (const Spots region : regions_of(sample)) {
            const Spots near = grown(region);
            const Spots own = sample.stones.own;
            const Spots other = sample.stones.other & ~own;
            if (!tried_.insert({region, own & near, other & near}).second) continue;
            const Pattern arrangement{.own = own & near, .other = other & near, .region = region};
            const std::optional<Pattern> claim = best_claim(arrangement);
            if (!claim) continue;
            // A cell that the opponent may as well have is better filled than pruned.
            const Pattern theirs = as_fill({.own = claim->other, .other = claim->own, .region = region});
            const Pattern pattern =
                generalised(claim->kind == Kind::Reversible && holds(theirs) ? theirs : *claim);
            index_.add(pattern);
            found_.insert(images_of(pattern).front());
            return;
        }
    }

    // Each time, takes the pattern that saves most of what the earlier ones left.
    void print_best(const std::vector<Sample>& samples, std::size_t count) const {
        std::multimap<std::uint64_t, std::pair<Pattern, std::vector<const Sample*>>> by_gain;
        for (const Pattern& pattern : found_) {
            PatternIndex alone;
            alone.add(pattern);
            std::vector<const Sample*> saved;
            for (const Sample& sample : samples) {
                if (saves(alone, sample)) saved.push_back(&sample);
            }
            by_gain.emplace(UINT64_MAX, std::pair{pattern, saved});
        }
        std::set<const Sample*> done;
        while (count > 0 && !by_gain.empty()) {
            auto best = by_gain.extract(std::prev(by_gain.end()));
            auto& [pattern, saved] = best.mapped();
            std::erase_if(saved, [&](const Sample* sample) { return done.contains(sample); });
            best.key() = 0;
            for (const Sample* sample : saved) best.key() += sample->weight;
            if (saved.size() < 2) continue;
            if (!by_gain.empty() && best.key() < by_gain.rbegin()->first) {
                by_gain.insert(std::move(best));
                continue;
            }
            done.insert(saved.begin(), saved.end());
            std::cout << '{' << (pattern.fills() ? "Inferior" : "Reversible") << ", \"" << picture_of(pattern)
                      << "\"},\n";
            --count;
        }
        std::cerr << found_.size() << " patterns proved; those printed save " << done.size() << " of "
                  << samples.size() << " moves\n";
    }

  private:
    PatternIndex index_;
    std::set<Pattern> found_;
    std::set<std::array<Spots, 3>> tried_;
};

void mine(int games, int tries, int count, int seed) {
    Random random(seed);
    std::vector<Sample> samples;
    for (int game = 0; game < games; ++game) {
        const Geometry board(kSides[game % kSides.size()]);
        Collector(board, samples).play_game(Position(board), random);
    }
    Miner miner;
    for (int tried = 0; tried < tries && !samples.empty();) {
        const Sample& sample = samples[random() % samples.size()];
        if (random() % kMaxWeight > sample.weight) continue;
        miner.examine(sample);
        ++tried;
    }
    miner.print_best(samples, count);
}

}  // namespace
}  // namespace ziggurat

int main(int argc, char** argv) {
    if (argc != 5) {
        std::cerr << "Usage: mine_patterns GAMES TRIES COUNT SEED\n";
        return 2;
    }
    ziggurat::mine(std::stoi(argv[1]), std::stoi(argv[2]), std::stoi(argv[3]), std::stoi(argv[4]));
}
