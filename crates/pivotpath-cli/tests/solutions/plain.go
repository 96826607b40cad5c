// A plain function in a package, with one import given and one left out, and an example call.
package practice

import "fmt"

func fewest(grid [][]int) int {
	n, far := len(grid), math.MaxInt32
	free := func(row, col int) bool { return row < n && col < n && grid[row][col] == 0 }
	known := map[[4]int]int{}
	var rest func(row, col, up, turned int) int
	rest = func(row, col, up, turned int) int {
		key := [4]int{row, col, up, turned}
		if !free(row, col) || !free(row+up, col+1-up) {
			return far
		} else if row == n-1 && col == n-2 && up == 0 || known[key] > 0 {
			return known[key]
		}
		best := min(rest(row, col+1, up, 0), rest(row+1, col, up, 0))
		if turned == 0 && free(row+1, col+1) {
			best = min(best, rest(row, col, 1-up, 1))
		}
		known[key] = best + 1
		return best + 1
	}
	if moves := rest(0, 0, 0, 0); moves < far {
		return moves
	}
	return -1
}

func main() { fmt.Println(fewest([][]int{{0, 0}, {0, 0}})) }
