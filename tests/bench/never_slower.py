"""Looks for workloads on which `full` loses to `stock`, and fails if one loses over 2%.

Usage: never_slower.py GFB DATA PAGE [SEED]
"""

import random
import sys
from pathlib import Path

from evaluation_runs import SYSTEM_TITLES, SYSTEMS, compare, publish, traces

MOST_LOSS_PERCENT = 2
LEAST_PRESSED_BYTES = 8 << 20
REGION_KIB = 2048
THREADS = 256
GENERATORS = ["gen:stream", "gen:stencil", "gen:sparse", "gen:random"]


def window(draw: random.Random) -> str:
    """A part of large arrays, often ending just past the point where stock is luckiest."""
    arrays, element = draw.choice([1, 1, 2, 2, 3, 4, 8]), draw.choice([4, 4, 8, 16])
    offset = draw.choice([0, 4 * draw.randrange(REGION_KIB // 4)])
    length = 4 + 4 * int(2 ** draw.uniform(0, 11.3) / arrays**0.5)
    edge = draw.choice([4, 4, 64, REGION_KIB // 2, REGION_KIB])
    length = max(4, (offset + length) // edge * edge + 4 - offset)
    reads = draw.choice([arrays, arrays, arrays - 1])
    blocks = length * 1024 // element // THREADS
    surplus = f",grid={blocks + draw.choice([20, 300, 5000])}"
    grid = draw.choice([surplus, surplus, surplus, "", f",loop=1,grid={draw.choice([64, 1024])}"])
    return (
        f"gen:stream,size=64MiB,offset={10 * REGION_KIB + offset}KiB,length={length}KiB,"
        f"arrays={arrays},reads={reads},element={element}{grid}"
    )


def rows_of_a_pitch(draw: random.Random) -> str:
    width = 4 * 2 ** draw.randrange(8) * draw.choice([1, 3])
    pitch = width * draw.choice([2, 3, 4, 8, 16]) + draw.choice([0, 0, 64])
    loop = draw.choice(["", "", ",loop=1,grid=512"])
    return f"gen:sparse,width={width}KiB,pitch={pitch}KiB,rows={max(2, 3000 // width)}{loop}"


def gather(draw: random.Random) -> str:
    size, lookups = 2 ** draw.randrange(1, 10), 2 ** draw.randrange(4, 11)
    return f"gen:random,size={size}MiB,lookups={lookups},width={draw.choice([4, 256, 8192])}"


def stencil(draw: random.Random) -> str:
    return f"gen:stencil,width={draw.randrange(10, 2000)},height={draw.randrange(10, 400)},steps=2"


def worst_cuts(gfb: str, workloads: list[str], *options: str) -> list[float]:
    cuts = []
    for gpu, host in SYSTEMS:
        results = compare(gfb, workloads, ["full"], f"--gpu={gpu}", f"--host={host}", *options)
        cuts.append(min(result.cut for result in results["full"]))
        for result in results["full"]:
            if result.cut < -MOST_LOSS_PERCENT:
                print(f"{result.cut:.1f}%:", gpu, host, result.workload, *options, flush=True)
    return cuts


def main(gfb: str, data: Path, page: Path, seed: int) -> None:
    draw = random.Random(seed)
    recorded = traces(data, "sparse", "examples", "public") + GENERATORS
    patterns = [rows_of_a_pitch] * 30 + [gather] * 12 + [stencil] * 8
    touched = compare(gfb, traces(data, "suite") + recorded, ["floor"])["floor"]
    large = [result.workload for result in touched if result.migrated_bytes >= LEAST_PRESSED_BYTES]
    sets = [
        ("Sparse, example and public traces, and each generator", recorded, ()),
        ("Windows into 64 MiB arrays", [window(draw) for _ in range(200)], ()),
        ("Pitched rows, gathers and stencils", [pattern(draw) for pattern in patterns], ()),
        ("Traces that move 8 MiB or more, memory at 75%", large, ("--memory=75%",)),
        ("The same at 50%", large, ("--memory=50%",)),
    ]
    worst = [worst_cuts(gfb, workloads, *options) for _, workloads, options in sets]
    rows = [
        [title, str(len(workloads)), *(f"{cut:.1f}" for cut in cuts)]
        for (title, workloads, _), cuts in zip(sets, worst, strict=True)
    ]
    publish(page, "never slower", ["Workloads", "Count", *SYSTEM_TITLES], rows)
    if min(map(min, worst)) < -MOST_LOSS_PERCENT:
        sys.exit(f"full is over {MOST_LOSS_PERCENT}% slower than stock on the workloads above")


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]), int(next(iter(sys.argv[4:]), 1)))
