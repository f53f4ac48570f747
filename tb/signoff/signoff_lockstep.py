"""Every scenario on every configuration, and then random traffic until the cycles are reached."""

import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from signoff_part import BenchRun, Part, run_bench, step_parser

ROUNDS = 100  # each runs every configuration once, so a run that is cut short keeps the split
# Thousandths of the cycles. A cycle of a whole GPU's block costs as much as dozens of the smallest.
SHARES = {"smallest": 550, "hx8k": 220, "ulx3s": 10, "odd_sizes": 18}
SHARES_OF_LARGE = {"rtx2060": 0.9, "rtx3070": 0.9, "drawn_large": 0.2}
SHARE_OF_OTHERS = 40
SHORTEST_RUN = 100000


def plan(benches: list[Path], cycles: int) -> list[tuple[Path, dict[str, object]]]:
    shares = {
        bench: (SHARES | SHARES_OF_LARGE).get(bench.parent.name, SHARE_OF_OTHERS)
        for bench in benches
    }
    runs: list[tuple[Path, dict[str, object]]] = [
        (bench, {"cycles": SHORTEST_RUN}) for bench in benches
    ]
    owed = dict.fromkeys(benches, 0.0)
    for number in range(ROUNDS):
        for bench, share in shares.items():
            owed[bench] += cycles * share / sum(shares.values()) / ROUNDS
            if owed[bench] >= SHORTEST_RUN or number == ROUNDS - 1:
                length = int(owed[bench]) + 1
                runs.append((bench, {"test": "random", "seed": number + 2, "cycles": length}))
                owed[bench] = 0
    return runs


def main() -> int:
    parser = step_parser(__doc__)
    parser.add_argument("benches", type=Path, nargs="+")
    parser.add_argument("--cycles", type=int, required=True)
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop after this long")
    arguments = parser.parse_args()
    part = Part(arguments.output)
    deadline = time.monotonic() + 60 * arguments.minutes

    def run(job: tuple[Path, dict[str, object]]) -> tuple[str, BenchRun | None]:
        bench, options = job
        in_time = time.monotonic() < deadline
        return bench.parent.name, run_bench(bench, env=None, **options) if in_time else None

    cycles, skipped = Counter[str](), 0
    failures: dict[str, list[str]] = defaultdict(list)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for name, done in pool.map(run, plan(arguments.benches, arguments.cycles)):
            if done:
                cycles[name] += done.figures()["cycles"]
                skipped += done.figures()["skipped_by_model"]
            if done and done.failure():
                print(done.failure(), flush=True)
                failures[name].append(done.failure())
    for name, count in cycles.items():
        detail = "\n".join([f"{count} cycles", *failures[name]])
        part.check(not failures[name], f"RTL and model agree on {name}", detail)
    part.reach("lockstep_cycles", cycles.total(), arguments.cycles)
    part.figures |= {"lockstep_split": cycles, "lockstep_cycles_skipped_by_model": skipped}
    return part.finish()


if __name__ == "__main__":
    sys.exit(main())
