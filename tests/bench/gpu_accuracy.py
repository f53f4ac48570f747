"""Sets cycles under `--policy resident` beside Accel-Sim's, as a Markdown table.

Usage: gpu_accuracy.py GFB TRACES
"""

import csv
import statistics
import sys
from pathlib import Path

from measure import judge, print_header, print_row, simulate

GPUS = {"SM75_RTX2060": "rtx2060", "SM86_RTX3070": "rtx3070"}


def main(gfb: str, traces: Path) -> None:
    with (traces / "accel-sim-reference.csv").open(newline="") as file:
        finished = [row for row in csv.DictReader(file) if row["total_cycles"]]
    print_header("Trace", "GPU", "Accel-Sim", "gfb", "Error")
    errors = []
    for row in finished:
        gpu = GPUS[row["config"]]
        run = simulate(gfb, str(traces / row["trace"]), "--gpu", gpu, "--policy", "resident")
        cycles, reference = run.count("cycles"), int(row["total_cycles"])
        error = 100 * (cycles / reference - 1)
        errors.append(abs(error))
        print_row(row["trace"], gpu, f"{reference:,}", f"{cycles:,}", f"{error:+.1f}%")
    judge(("Median error, %", statistics.median(errors), 10), ("Worst error, %", max(errors), 35))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
