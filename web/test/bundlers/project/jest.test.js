const { minimumMoves, PivotpathError } = require("pivotpath");

test("it solves, and throws its own errors", () => {
  expect(minimumMoves(["...", "#.."])).toBe(2);
  expect(minimumMoves({ rows: 2, cols: 2, cells: new Uint8Array(4) })).toBe(1);
  expect(() => minimumMoves([[0, 2]])).toThrow(PivotpathError);
});

test("so does pivotpath/core", () => {
  const core = require("pivotpath/core");
  expect(core.minimumMoves([[0, 0, 0]])).toBe(1);
  expect(() => core.minimumMoves([[0, 2]])).toThrow(core.PivotpathError);
});
