// The C functions and their C++ wrapper, as .ci/c runs them under AddressSanitizer.

#undef NDEBUG
#include <cassert>
#include <cmath>
#include <pivotpath.hpp>
#include <thread>

namespace {

using pivotpath::Planner;

bool says(const std::string &text, const char *words) { return text.find(words) != text.npos; }

bool failed_with(const char *words) { return says(pivotpath_last_error(), words); }

template <class Work>
bool throws(const char *words, Work work) {
  try {
    work();
  } catch (const pivotpath::Error &error) {
    return says(error.what(), words);
  }
  return false;
}

const std::uint8_t CELLS[] = {0, 0, 0, 1, 0, 0};
const pivotpath::Grid GRID{CELLS, 2, 3, false, {}};

void the_puzzle_is_answered_or_refused() {
  std::vector<std::vector<int>> grid{{0, 0, 0}, {1, 0, 0}};
  assert(pivotpath::minimumMoves(grid) == 2);
  assert(pivotpath::minimumMoves({{0, 0}, {1, 0}}) == -1);
  assert(throws("row 1 is not as long", [] { pivotpath::minimumMoves({{0, 0}, {0}}); }));
  assert(throws("row 0 holds", [] { pivotpath::minimumMoves({{0, 256}}); }));
  assert(throws("empty", [] { pivotpath::minimumMoves({}); }));
}

void null_pointers_and_sizes_that_overflow_are_errors() {
  assert(pivotpath_minimum_moves(nullptr, 2, 2) == -2 && failed_with("null pointer"));
  assert(pivotpath_minimum_moves(CELLS, SIZE_MAX / 2 + 1, 2) == -2 && failed_with("limit"));
  assert(says(pivotpath_last_error_json(), R"("kind":"limit")"));
  assert(!pivotpath_planner_new(nullptr, nullptr) && failed_with("the grid is a null pointer"));
  assert(!pivotpath_planner_open(nullptr, nullptr) && failed_with("the path is a null pointer"));
  assert(!pivotpath_solve(nullptr, nullptr) && !pivotpath_explain(nullptr, nullptr));
  assert(!pivotpath_prepare(nullptr) && !pivotpath_planner_notes(nullptr));
  assert(!pivotpath_set_blocked(nullptr, 0, 0, true) && !pivotpath_set_weight(nullptr, 0, 0, 1));
  assert(pivotpath_planner_shape(nullptr).rows == 0 && failed_with("the planner is a null"));
  pivotpath_planner_free(nullptr);
  pivotpath_answer_free(nullptr);

  PivotpathPlanner *planner = pivotpath_planner_new(&GRID, nullptr);
  double costs[11];
  assert(!pivotpath_cost_field(planner, nullptr, costs, 11) && failed_with("12 costs"));
  assert(!pivotpath_cost_field(planner, nullptr, nullptr, 12) && failed_with("null pointer"));
  pivotpath_planner_free(planner);
}

void a_bad_request_is_named() {
  const auto refused = [](const char *words, std::string request) {
    return throws(words, [&] { Planner(GRID, request); });
  };
  assert(refused("EOF", "{") && refused("`rule`", R"({"rule": "rod"})"));
  assert(refused("not UTF-8", "{\"rules\": \"\xff\"}") && refused("NUL", std::string("{}\0{", 4)));
  assert(refused("belongs to a query", R"({"nearest": true})"));
  assert(refused("missing.toml", R"({"rules": "missing.toml"})"));
  assert(throws("belongs to a planner", [] { Planner(GRID).solve(R"({"rules": "rod"})"); }));
  assert(throws("no `resolution`", [] { Planner({CELLS, 2, 3, false, {1, 0, 0}}); }));
  assert(throws("missing.json", [] { Planner::open("missing.json"); }));
}

void a_planner_answers_after_edits() {
  Planner planner(GRID, R"({"rules": "point"})");
  assert(planner.solve().cost == 3 && planner.solve().path.back().col == 2);
  const auto costs = planner.costField();
  assert(costs[5] == 3 && std::isinf(costs[3]));
  planner.setWeight(0, 1, 2.5);
  assert(planner.solve().cost == 4.5);
  planner.setBlocked(0, 1);
  assert(!planner.solve() && says(planner.solve().json, R"("reason":"no-route")"));
  assert(says(planner.explain().text, "Freeing 1 blocked cell"));
  assert(throws("outside the grid", [&] { planner.setBlocked(9, 9); }));
}

void a_crowd_follows_a_field_and_stations_have_a_matrix() {
  Planner planner(GRID, R"({"rules": "point"})");
  const auto field = planner.flowField();
  assert(field.costs[0] == 3 && field.costs[5] == 0 && std::isinf(field.costs[3]));
  assert(planner.move(field.moves[0]).cols == 1 && field.moves[5] == -1);
  assert(throws("no move -1", [&] { planner.move(-1); }));

  const char *stations = R"({"start": [{"row": 0, "col": 0}, {"row": 0, "col": 2}]})";
  assert(planner.costMatrix(stations, 2) == std::vector<double>({0, 2, 2, 0}));
  assert(throws("`len` is 9", [&] { planner.costMatrix(stations, 3); }));
  planner.setObstacles({0, 0, 0, 2});
  assert(!planner.solve() && planner.solve(R"({"ignore_own": true})").cost == 3);
  assert(says(planner.solve(R"({"ignore_own": true, "within": 2})").json, "too-far"));
  assert(!pivotpath_set_obstacles(nullptr, nullptr, 0) && failed_with("null pointer"));
}

void rows_may_come_from_the_bottom_and_mean_what_a_legend_says() {
  const std::uint8_t cells[] = {254, 9, 0, 0, 0, 0};
  const char *request = R"({"legend": "blocked=254,rest=free"})";
  assert(Planner({cells, 2, 3, true, {}}, request).solve().text == "right down");
  assert(!Planner({cells, 2, 3, false, {}}, request).solve());
}

void an_explanation_names_the_options_that_help() {
  const Planner planner(GRID, R"({"piece": "1x1", "drive": "forward"})");
  const auto why = planner.explain(R"({"goal": [{"row": 1, "col": 1}]})");
  assert(says(why.json, R"({"options":{"drive":"any"},"cost":2})"));
}

void threads_share_a_planner_and_keep_their_own_errors() {
  const Planner planner = Planner::open("examples/example.json");
  assert(!pivotpath_prepare(nullptr));
  std::vector<std::thread> threads;
  for (int count = 0; count < 4; ++count) {
    threads.emplace_back([&] {
      assert(*pivotpath_last_error() == '\0');
      for (int round = 0; round < 50; ++round) assert(planner.solve().cost == 11);
      assert(throws("outside", [&] { planner.solve(R"({"start": {"row": 9, "col": 0}})"); }));
    });
  }
  for (auto &thread : threads) thread.join();
  assert(failed_with("null pointer"));
}

}  // namespace

int main() {
  the_puzzle_is_answered_or_refused();
  null_pointers_and_sizes_that_overflow_are_errors();
  a_bad_request_is_named();
  a_planner_answers_after_edits();
  a_crowd_follows_a_field_and_stations_have_a_matrix();
  rows_may_come_from_the_bottom_and_mean_what_a_legend_says();
  an_explanation_names_the_options_that_help();
  threads_share_a_planner_and_keep_their_own_errors();
}
