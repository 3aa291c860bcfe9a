// Usage: mine_templates POSITIONS COUNT SEED >> engine/patterns/mined_templates.inc
//
// Looks through positions like those the solver meets for links to an edge that hold although H-search,
// with the templates it has, does not find them. Prints the COUNT that would have helped most often, each
// reduced until it can spare no stone and no cell.

#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include "engine/kernel/kernel.h"
#include "engine/patterns/shapes.h"

namespace ziggurat {
namespace {

using Random = std::mt19937_64;

// Templates are tried out against the south edge of this board, with their end in this column.
constexpr Geometry kBench(15, 6);
constexpr int kEndColumn = 8;
constexpr int kMaxHeight = 4;
constexpr int kMaxHalfCells = 10;
constexpr std::size_t kMaxStones = 3;  // Beside the end. Larger templates seldom occur twice.

// A link on the bench. Its end is joined to the north edge, and all else is White's.
struct Trial {
    int height = 0;
    CellSet stones{};
    CellSet carrier{};

    Cell end() const { return kBench.cell(kEndColumn, kBench.rows() - 1 - height); }
    bool follows_from(const Trial& known) const {
        return height == known.height && known.stones.subset_of(stones) &&
               known.carrier.subset_of(carrier | stones);
    }
};

Spot spot_of(Cell cell) {
    return {kBench.rows() - 1 - kBench.row(cell), 2 * kBench.column(cell) + kBench.row(cell)};
}

std::string picture_of(const Trial& trial) {
    const CellSet cells = (trial.stones | trial.carrier).with(trial.end());
    int left = INT32_MAX;
    for (const Cell cell : cells) left = std::min(left, spot_of(cell).along);
    std::vector<std::string> rows(trial.height + 1);
    for (const Cell cell : cells) {
        std::string& row = rows[trial.height - spot_of(cell).height];
        row.resize(spot_of(cell).along - left, ' ');
        row += cell == trial.end() ? 'O' : trial.stones.contains(cell) ? 'X' : '.';
    }
    std::string picture;
    for (const std::string& row : rows) picture += (picture.empty() ? "" : "/") + row;
    return picture;
}

class Miner {
  public:
    explicit Miner(std::uint64_t seed) : random_(seed) {}

    // Plays one game, with moves that the solver would try, and examines a position now and then.
    int mine_game(Kernel& kernel, Geometry board) {
        Inspector& inspector = kernel.searcher(0).inspector();
        Position position(board);
        position.place(Color::Black, static_cast<Cell>(random_() % board.cell_count()));
        int examined = 0;
        for (Color mover = Color::White;; mover = opponent(mover)) {
            inspector.reset(position);
            const Analysis analysis = inspector.analyze(mover, Tier::Connections, {});
            CellSet moves = analysis.mustplay;
            for (const InferiorMove& move : analysis.inferior) moves.erase(move.cell);
            if (analysis.winner || moves.empty()) return examined;
            std::vector<CellScore> scores = inspector.evaluate(Tier::Connections, {}).currents;
            std::erase_if(scores, [&](const CellScore& score) { return !moves.contains(score.cell); });
            std::ranges::stable_sort(scores, std::greater(), &CellScore::score);

            for (const Color color : kColors) {
                position.place(color, analysis.fill_in.dead[color] | analysis.fill_in.captured[color]);
            }
            if (random_() % 2 == 0) {
                inspector.reset(position);
                examine(position, opponent(mover), inspector.links(opponent(mover)));
                ++examined;
            }
            std::size_t rank = 0;
            while (random_() % 2 == 0) ++rank;
            position.place(mover, scores[rank % scores.size()].cell);
        }
    }

    void print_best(std::size_t count) {
        std::ranges::stable_sort(found_, std::greater(), &Found::uses);
        found_.resize(std::min(count, found_.size()));
        for (const Found& found : found_) std::cout << '"' << picture_of(found.trial) << "\",\n";
        if (!found_.empty())
            std::cerr << "uses: " << found_.front().uses << " to " << found_.back().uses << '\n';
    }

  private:
    struct Found {
        Trial trial;
        int uses;
    };

    // A link is worth a try if it has a semi, and no full, that avoids some cell.
    void examine(const Position& position, Color color, const std::vector<VcSet>& all) {
        for (const VcSet& links : all) {
            const Edge* edge =
                std::get_if<Edge>(std::holds_alternative<Edge>(links.to) ? &links.to : &links.from);
            const Cell* end =
                std::get_if<Cell>(std::holds_alternative<Edge>(links.to) ? &links.from : &links.to);
            if (edge == nullptr || end == nullptr || links.semis.empty()) continue;
            const CellSet chain = position.chains_from(color, {*end}).with(*end);
            CellSet avoided;
            if (!links.fulls.empty()) {
                CellSet weak_spots = position.empty_cells();
                for (const CellSet& carrier : links.fulls) weak_spots &= carrier;
                if (weak_spots.empty()) continue;
                avoided.insert(pick(weak_spots));
            }
            if (std::ranges::all_of(links.semis,
                                    [&](const auto& semi) { return semi.carrier.intersects(avoided); })) {
                continue;
            }
            try_link(position, *edge, pick(chain), avoided);
        }
    }

    void try_link(const Position& position, Edge edge, Cell end, const CellSet& avoided) {
        const Geometry& board = position.geometry();
        const Cell turned = side_of(edge) == 0 ? end : board.rotated(end);
        const bool black = owner(edge) == Color::Black;
        const int height = black ? board.row(turned) : board.column(turned);
        const int offset = black ? board.column(turned) : board.row(turned);
        if (height > kMaxHeight) return;

        std::array<Trial, 2> trials{Trial{height}, Trial{height}};
        const Spot end_spot = spot_of(trials[0].end());
        for (const bool mirrored : {false, true}) {
            for (const Cell place : kBench.cells().without(trials[0].end())) {
                const Spot spot = spot_of(place);
                if (spot.height > height || std::abs(spot.along - end_spot.along) > kMaxHalfCells) continue;
                const std::optional<Cell> cell = locate(board, edge, offset, mirrored, spot, end_spot);
                if (!cell || avoided.contains(*cell) || position.color_at(*cell) == opponent(owner(edge)))
                    continue;
                Trial& trial = trials[mirrored ? 1 : 0];
                (position.color_at(*cell) ? trial.stones : trial.carrier).insert(place);
            }
        }
        if (trials[0].stones.empty()) return;
        for (Found& found : found_) {
            if (!trials[0].follows_from(found.trial) && !trials[1].follows_from(found.trial)) continue;
            ++found.uses;
            return;
        }
        if (!holds(trials[0])) return;
        reduce(trials[0]);
        const auto stones = static_cast<std::size_t>(trials[0].stones.size());
        if (stones >= 1 && stones <= kMaxStones) found_.push_back({trials[0], 1});
    }

    // If it does, the carrier is cut down to the proof set.
    bool holds(Trial& trial) {
        constexpr std::uint64_t kNodes = 150;
        CellSet black = trial.stones;
        for (int row = kBench.row(trial.end()); row >= 0; --row) black.insert(kBench.cell(kEndColumn, row));
        const Position game(kBench, {{black, kBench.cells() - black - trial.carrier}});
        const Solution solution = bench_->searcher(0).solve(game, Color::White, {.nodes = kNodes});
        if (solution.winner != Color::Black) return false;
        trial.carrier = solution.proof;
        return true;
    }

    // Far stones become empty cells where they can, and then far cells go.
    void reduce(Trial& trial) {
        const auto farthest_first = [&](const CellSet& cells) {
            std::vector<Cell> order(cells.begin(), cells.end());
            std::ranges::stable_sort(order, std::greater(),
                                     [&](Cell cell) { return kBench.distance(cell, trial.end()); });
            return order;
        };
        for (const Cell stone : farthest_first(trial.stones)) {
            Trial fewer{trial.height, trial.stones.without(stone), trial.carrier.with(stone)};
            if (holds(fewer)) trial = fewer;
        }
        for (const Cell cell : farthest_first(trial.carrier)) {
            Trial smaller{trial.height, trial.stones, trial.carrier.without(cell)};
            if (trial.carrier.contains(cell) && holds(smaller)) trial = smaller;
        }
    }

    Cell pick(const CellSet& cells) {
        return std::vector(cells.begin(), cells.end())[random_() % cells.size()];
    }

    Random random_;
    std::unique_ptr<Kernel> bench_ = make_kernel({.geometry = kBench, .memory_bytes = 256 << 20});
    std::vector<Found> found_;
};

}  // namespace
}  // namespace ziggurat

int main(int argc, char** argv) {
    using namespace ziggurat;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() != 3) {
        std::cerr << "usage: mine_templates POSITIONS COUNT SEED\n";
        return 2;
    }
    Miner miner(std::stoull(arguments[2]));
    const std::array sides{7, 8, 9, 11};
    const int positions = std::stoi(arguments[0]) / static_cast<int>(sides.size());
    for (const int side : sides) {
        const std::unique_ptr<Kernel> kernel = make_kernel({Geometry(side)});
        for (int examined = 0; examined < positions;) examined += miner.mine_game(*kernel, Geometry(side));
    }
    miner.print_best(std::stoul(arguments[1]));
}
