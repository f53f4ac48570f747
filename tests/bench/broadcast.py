"""Prints the table of docs/broadcast.md: waiting under the measured tree against the fixed one."""

import sys

from measure import judge, print_header, print_row, simulate


def compare(gfb: str, keys: str, seeds: int) -> float:
    """Prints a row, and returns the measured tree's total wait as a share of the fixed one's."""
    fixed, measured = (
        [
            simulate(gfb, f"gen:broadcast,{keys},seed={seed}", "--set", f"broadcast={tree}")
            for seed in range(1, seeds + 1)
        ]
        for tree in ("fixed", "measured")
    )

    def share(key: str) -> float:
        return sum(run.count(key) for run in measured) / sum(run.count(key) for run in fixed)

    cuts = [
        1 - after.count("wait_cycles") / before.count("wait_cycles")
        for before, after in zip(fixed, measured, strict=True)
    ]
    figures = (1 - share("wait_cycles"), min(cuts), max(cuts), 1 - share("cycles"))
    print_row(f"`{keys}`", str(seeds), *(f"{figure:.1%}" for figure in figures))
    return share("wait_cycles")


def main(gfb: str) -> None:
    print_header("Keys", "Seeds", "Cut in all waiting", "Worst seed", "Best seed", "Cut in cycles")
    uneven = compare(gfb, "skew=100", 30)
    compare(gfb, "skew=25", 10)
    compare(gfb, "size=2MiB", 5)
    even = compare(gfb, "load=10", 10)
    compare(gfb, "load=10,jitter=0", 1)
    judge(("waiting under uneven load", uneven, 0.7), ("waiting under even load", even, 1.01))


if __name__ == "__main__":
    main(sys.argv[1])
