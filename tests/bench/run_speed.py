"""Times a default `gfb run` of each trace in the suite against `xz -dc` on the same files.

Usage: run_speed.py GFB TRACES
"""

import sys
from pathlib import Path

from measure import judge, print_header, print_row, run, simulate

ROUNDS = 3


def time_trace(gfb: str, trace: Path) -> tuple[int, float, float]:
    """Returns its warp instructions, and the best CPU times of gfb and xz, taken in turn."""
    files = [str(path) for path in trace.glob("*.xz")]
    ours, theirs = [], []
    for _ in range(ROUNDS):
        simulation = simulate(gfb, str(trace))
        ours.append(simulation.cpu_seconds)
        theirs.append(run("xz", "-dc", *files, keep_output=False).cpu_seconds)
    return simulation.count("warp_instructions"), min(ours), min(theirs)


def print_times(name: str, instructions: float, ours: float, theirs: float) -> None:
    print_row(
        name,
        f"{instructions:,}",
        f"{ours:.2f}",
        f"{theirs:.2f}",
        f"{ours / theirs:.1f}",
        f"{instructions / ours / 1e6:.1f}",
    )


def main(gfb: str, traces: Path) -> None:
    print_header("Trace", "Warp instructions", "gfb, s", "xz, s", "Ratio", "Millions a second")
    rows = []
    for trace in sorted(path for path in (traces / "suite").iterdir() if path.is_dir()):
        rows.append(time_trace(gfb, trace))
        print_times(trace.name, *rows[-1])
    instructions, ours, theirs = map(sum, zip(*rows, strict=True))
    print_times("**All**", instructions, ours, theirs)
    judge(("CPU time over xz's", ours / theirs, 5))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
