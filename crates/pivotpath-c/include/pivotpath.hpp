// pivotpath for C++17: the functions of pivotpath.h, with ownership and exceptions.

#ifndef PIVOTPATH_HPP
#define PIVOTPATH_HPP

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "pivotpath.h"

namespace pivotpath {

using Grid = PivotpathGrid;
using Location = PivotpathLocation;
using Move = PivotpathMove;
using Placement = PivotpathPlacement;
using Shape = PivotpathShape;

/// Bad input, or work past a limit. That there is no route is an answer, and no error.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

template <class T>
T checked(T result) {
  if (!result) throw Error(pivotpath_last_error());
  return result;
}

/// C would stop at a NUL, and pass over the rest in silence.
inline const char *c_str(const std::string &text) {
  if (text.find('\0') != std::string::npos) throw Error("a text holds the character NUL");
  return text.c_str();
}

}  // namespace detail

/// The snake's fewest moves, or -1: LeetCode 1210, on a grid of any size.
inline int minimumMoves(const std::vector<std::vector<int>> &grid) {
  const std::size_t cols = grid.empty() ? 0 : grid[0].size();
  std::vector<std::uint8_t> cells(grid.size() * cols);
  for (std::size_t row = 0; row < grid.size(); ++row) {
    const auto name = [row] { return "row " + std::to_string(row); };
    if (grid[row].size() != cols) throw Error(name() + " is not as long as the rows above it");
    int seen = 0;
    const int *from = grid[row].data();
    std::uint8_t *to = cells.data() + row * cols;
    for (std::size_t col = 0; col < cols; ++col) {
      seen |= from[col];
      to[col] = static_cast<std::uint8_t>(from[col]);
    }
    if (seen & ~1) throw Error(name() + " holds a cell that is not 0 (free) or 1 (blocked)");
  }
  const std::int64_t moves = pivotpath_minimum_moves(cells.data(), grid.size(), cols);
  detail::checked(moves != -2);
  return static_cast<int>(moves);
}

/// A route, or why there is none. It is true if there is one.
struct Answer {
  /// -1 if there is no route.
  double cost;
  /// The result as the command prints it with `--json`.
  std::string json;
  /// The moves' names, the reason why there is no route, or an explanation.
  std::string text;
  /// How the start and the goal were taken, a note to a line.
  std::string notes;
  std::vector<Placement> path;
  /// A vehicle's true motion.
  std::vector<Location> trace;

  explicit operator bool() const { return cost >= 0; }
};

/// For every placement, by row, column and pose.
struct FlowField {
  /// The cost to the cheapest goal, or infinity.
  std::vector<double> costs;
  /// The index of the next move, for `Planner::move`; or -1 at a goal and where there is no route.
  std::vector<std::int16_t> moves;
};

/// A map and rules, ready for many queries. Threads may share its const methods.
class Planner {
 public:
  /// On a copy of these cells. `request` is a JSON object of options.
  explicit Planner(const Grid &grid, const std::string &request = "{}")
      : Planner(pivotpath_planner_new(&grid, detail::c_str(request))) {}

  /// On the one map in a file.
  static Planner open(const std::string &path, const std::string &request = "{}") {
    return Planner(pivotpath_planner_open(detail::c_str(path), detail::c_str(request)));
  }

  /// What was passed over or assumed in reading the map, a note to a line.
  std::string notes() const { return detail::checked(pivotpath_planner_notes(own_.get())); }

  Shape shape() const {
    const Shape shape = pivotpath_planner_shape(own_.get());
    detail::checked(shape.rows);
    return shape;
  }

  /// Makes long queries much faster.
  void prepare() const { detail::checked(pivotpath_prepare(own_.get())); }

  void setBlocked(std::int32_t row, std::int32_t col, bool blocked = true) {
    detail::checked(pivotpath_set_blocked(own_.get(), row, col, blocked));
  }

  void setWeight(std::int32_t row, std::int32_t col, double weight) {
    detail::checked(pivotpath_set_weight(own_.get(), row, col, weight));
  }

  /// Blocks cells for every query, in place of the last such set. It has a row and a column for each.
  void setObstacles(const std::vector<std::int32_t> &cells) {
    if (cells.size() % 2) throw Error("the last obstacle has a row, but no column");
    detail::checked(pivotpath_set_obstacles(own_.get(), cells.data(), cells.size() / 2));
  }

  /// `query` is a JSON object with the start and the goals.
  Answer solve(const std::string &query = "{}") const {
    return taken(pivotpath_solve(own_.get(), detail::c_str(query)));
  }

  /// As `solve`, with directions, or with what stands in the way.
  Answer explain(const std::string &query = "{}") const {
    return taken(pivotpath_explain(own_.get(), detail::c_str(query)));
  }

  /// The cost from the start to every placement, by row, column and pose; or infinity.
  std::vector<double> costField(const std::string &query = "{}") const {
    std::vector<double> costs(placements());
    detail::checked(
        pivotpath_cost_field(own_.get(), detail::c_str(query), costs.data(), costs.size()));
    return costs;
  }

  /// The way from every placement to the query's goals.
  FlowField flowField(const std::string &query = "{}") const {
    FlowField field{std::vector<double>(placements()), std::vector<std::int16_t>(placements())};
    detail::checked(pivotpath_flow_field(own_.get(), detail::c_str(query), field.costs.data(),
                                         field.moves.data(), field.costs.size()));
    return field;
  }

  /// What the move of this index does.
  Move move(std::int16_t index) const {
    Move step;
    detail::checked(pivotpath_planner_move(own_.get(), index, &step));
    return step;
  }

  /// The cost from each of the query's `count` starts to each, or infinity: first all from the first.
  std::vector<double> costMatrix(const std::string &query, std::size_t count) const {
    std::vector<double> costs(count * count);
    detail::checked(
        pivotpath_cost_matrix(own_.get(), detail::c_str(query), costs.data(), costs.size()));
    return costs;
  }

 private:
  std::size_t placements() const {
    const Shape size = shape();
    return size.rows * size.cols * size.poses;
  }

  struct Free {
    void operator()(PivotpathPlanner *planner) const { pivotpath_planner_free(planner); }
    void operator()(const PivotpathAnswer *answer) const { pivotpath_answer_free(answer); }
  };

  explicit Planner(PivotpathPlanner *own) : own_(detail::checked(own)) {}

  static Answer taken(const PivotpathAnswer *answer) {
    const std::unique_ptr<const PivotpathAnswer, Free> it(detail::checked(answer));
    return {it->cost,
            it->json,
            it->text,
            it->notes,
            {it->path, it->path + it->path_len},
            {it->trace, it->trace + it->trace_len}};
  }

  std::unique_ptr<PivotpathPlanner, Free> own_;
};

}  // namespace pivotpath

#endif
