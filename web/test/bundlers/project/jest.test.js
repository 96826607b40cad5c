const { minimumMoves, PivotpathError } = require("pivotpath");

test("it solves, and throws its own errors", () => {
  expect(minimumMoves(["...", "#.."])).toBe(2);
  expect(minimumMoves({ rows: 2, cols: 2, cells: new Uint8Array(4) })).toBe(1);
  expect(() => minimumMoves([[0, 2]])).toThrow(PivotpathError);
});
