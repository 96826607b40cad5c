# A plain function of another name, with implicit imports, prints and example calls.
def show(grid: List[List[int]]) -> None:
    print(*grid, sep="\n")


def fewest(grid: List[List[int]]) -> int:
    n = len(grid)
    free = {cell for cell in product(range(n), repeat=2) if not grid[cell[0]][cell[1]]}

    @functools.lru_cache(None)
    def rest(row: int, col: int, up: int, turned: bool) -> float:
        if not {(row, col), (row + up, col + 1 - up)} <= free:
            return inf
        if (row, col, up) == (n - 1, n - 2, 0):
            return 0
        best = min(rest(row, col + 1, up, False), rest(row + 1, col, up, False))
        if not turned and (row + 1, col + 1) in free:
            best = min(best, rest(row, col, 1 - up, True))
        return best + 1

    print("thinking", end="")
    return -1 if rest(0, 0, 0, False) == inf else rest(0, 0, 0, False)


show([[0, 0], [0, 0]])
print(fewest([[0, 0], [0, 0]]))
sys.exit()
