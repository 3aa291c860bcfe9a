// The reason the circuit has a solver of its own: the same network, solved by it and by Eigen.

#include <benchmark/benchmark.h>

#include <Eigen/Cholesky>
#include <vector>

#include "engine/board/geometry.h"
#include "engine/evaluation/star_mesh.h"

namespace ziggurat {
namespace {

// An empty board with a wire between any two cells, or a cell and an edge, at most two steps apart.
std::vector<std::pair<int, int>> wires_of(const Geometry& board) {
    std::vector<std::pair<int, int>> wires;
    for (const Cell a : board.cells()) {
        for (const Cell b : board.cells()) {
            if (a < b && board.distance(a, b) <= 2) wires.emplace_back(index(a), index(b));
        }
        if (board.row(a) < 2) wires.emplace_back(index(a), board.cell_count());
        if (board.row(a) >= board.rows() - 2) wires.emplace_back(index(a), board.cell_count() + 1);
    }
    return wires;
}

void star_mesh(benchmark::State& state) {
    const Geometry board(static_cast<int>(state.range(0)));
    const auto wires = wires_of(board);
    native::StarMesh network;
    while (state.KeepRunning()) {
        network.reset(board.cell_count() + 2);
        for (const auto& [a, b] : wires) network.add_wire(a, b, 1);
        state.counters["resistance"] = 1 / network.solve();
    }
}

void eigen_cholesky(benchmark::State& state) {
    const Geometry board(static_cast<int>(state.range(0)));
    const auto wires = wires_of(board);
    const int source = board.cell_count();
    Eigen::MatrixXf matrix(source + 1, source + 1);
    Eigen::LLT<Eigen::MatrixXf> cholesky(source + 1);
    Eigen::VectorXf voltages(source + 1);
    while (state.KeepRunning()) {
        matrix.setZero();
        for (const auto& [a, b] : wires) {
            matrix(a, a) += 1;
            if (b > source) continue;
            matrix(b, b) += 1;
            matrix(b, a) -= 1;
        }
        voltages = cholesky.compute(matrix).solve(Eigen::VectorXf::Unit(source + 1, source));
        state.counters["resistance"] = voltages[source];
    }
}

BENCHMARK(star_mesh)->Arg(7)->Arg(11)->Arg(13)->Arg(19)->Unit(benchmark::kMicrosecond);
BENCHMARK(eigen_cholesky)->Arg(7)->Arg(11)->Arg(13)->Arg(19)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace ziggurat
