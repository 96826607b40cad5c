// Breadth-first search for the snake (LeetCode 1210), as LeetCode's editor holds it.
//
//	pivotpath judge examples/solution.go

func minimumMoves(grid [][]int) int {
	n := len(grid)
	free := func(row, col int) bool { return row < n && col < n && grid[row][col] == 0 }

	// A state is the tail's cell and the pose: 1 for upright. The cell alone is not enough.
	type state struct{ row, col, upright int }
	moves := map[state]int{{0, 0, 0}: 0}
	queue := list.New()
	for queue.PushBack(state{}); queue.Len() > 0; {
		at := queue.Remove(queue.Front()).(state)
		row, col, upright := at.row, at.col, at.upright
		if at == (state{n - 1, n - 2, 0}) {
			return moves[at]
		}
		options := []state{{row, col + 1, upright}, {row + 1, col, upright}}
		// A turn swings through the diagonal cell.
		if free(row+1, col+1) {
			options = append(options, state{row, col, 1 - upright})
		}
		for _, next := range options {
			_, seen := moves[next]
			if !seen && free(next.row, next.col) && free(next.row+next.upright, next.col+1-next.upright) {
				moves[next] = moves[at] + 1
				queue.PushBack(next)
			}
		}
	}
	return -1
}
