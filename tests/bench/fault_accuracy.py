"""Sets gfb's `stock` on `linux` beside profiled runs on real GPUs, as a Markdown table.

Usage: fault_accuracy.py GFB RUNS.csv
"""

import csv
import json
import re
import statistics
import subprocess
import sys
from pathlib import Path

# How each card differs from the built-in RTX 2060.
PASCAL = {"warps_per_sm": 64, "blocks_per_sm": 32, "sms_per_tlb": 1}
GPUS: dict[str, dict[str, int]] = {
    "RTX 2060": {},
    "RTX 2060 Max-Q": {"core_mhz": 1185},
    "Tesla T4": {"sms": 40, "core_mhz": 1590},
    "GTX 1060 6GB": {"sms": 10, "core_mhz": 1708, **PASCAL},
    "GTX 1080 Ti": {"sms": 28, "core_mhz": 1481, **PASCAL},
}
RTX_2060 = {"sms": 30, "core_mhz": 1365, "launch_cycles": 5000, "link_mb_per_s": 11300}

# By the start of a run's description: a name, the arrays, and the other keys of gen:stream.
STREAMS = {
    "vector add": ("`c = a + b`", 3, "reads=2,host=3"),
    "y[i]=x[i]+y[i]": ("`y += x`", 2, "reads=2"),
    "init of x and y": ("fill two arrays", 2, "reads=0,writes=2"),
    "a[i]=1": ("fill one array", 1, "reads=0"),
}

# By source file: the 64 KiB pieces that it touches in each 2 MiB of its array.
DOUBLING = [0, 1, 2, 4, 8, 16]
PROBES = {
    "getHWPrefetcherP1.cu": [DOUBLING],
    "getHWPrefetcherP2.cu": [[1, 3, 0, 4, 8, 16]],
    "getHWPrefetcherP3.cu": [[1, 3, 5, 7, 0, 8, 16]],
    "largePageBoundary.cu": [DOUBLING] * 3,
    "managedAllocRoundUp.cu": [DOUBLING, [0, 1, 2]],
}
PIECES_IN_REGION = 32
# The probes sleep for 1,000 cycles after each piece; a dependent MUFU takes 26.
PROBE_PAUSE = 39

# The columns that hold measurements, with their titles and formats.
FIGURES = {
    "fault_groups": ("Batches", ".0f"),
    "total_fault_time_ms": ("Fault time, ms", ".2f"),
    "kernel_time_ms": ("Kernel time, ms", ".2f"),
}


def gpu_settings(run: dict[str, str]) -> dict[str, int]:
    settings = RTX_2060 | GPUS[run["gpu"]]
    if "x8" in run["link"]:
        settings["link_mb_per_s"] //= 2
    return settings


def rebuild(run: dict[str, str], sms: int) -> tuple[str, str] | None:
    """A run's name and generator, or None if its launch shape was not published."""
    description = run["kernel_and_launch_shape"]
    shape = re.search(r"<<<(\d+)( x SMs)?,(\d+)>>>", description)
    if not shape:
        return None
    source = Path(run["source"]).name
    if source in PROBES:
        order = ":".join(
            str(region * PIECES_IN_REGION + piece)
            for region, pieces in enumerate(PROBES[source])
            for piece in pieces
        )
        return f"`{source}`", f"gen:touch,size={run['bytes']},order={order},pause={PROBE_PAUSE}"
    grid, block = int(shape[1]) * (sms if shape[2] else 1), shape[3]
    for start, (name, arrays, keys) in STREAMS.items():
        if description.startswith(start):
            size = int(run["bytes"]) // arrays
            return (
                f"{name}, {arrays} x {size >> 20} MiB, `<<<{grid},{block}>>>`",
                f"gen:stream,size={size},arrays={arrays},{keys},grid={grid},block={block}",
            )
    sys.exit(f"No generator is known for this run: {description}")


def simulate(gfb: str, workload: str, settings: dict[str, int]) -> dict[str, float]:
    command = [gfb, "run", workload, "--json", "--gpu=rtx2060", "--host=linux", "--policy=stock"]
    command += [f"--set={key}={value}" for key, value in settings.items()]
    result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    cycles_in_ms = settings["core_mhz"] * 1000
    host_cycles = sum(value for key, value in result.items() if key.startswith("host_"))
    return {
        "fault_groups": result["batches"],
        "total_fault_time_ms": host_cycles / cycles_in_ms,
        "kernel_time_ms": (result["cycles"] - settings["launch_cycles"]) / cycles_in_ms,
    }


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main(gfb: str, path: str) -> None:
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        runs = list(csv.DictReader(file))
    errors: dict[str, list[float]] = {column: [] for column in FIGURES}
    print_row("GPU", "Run", *(f"{title}: real, gfb" for title, _ in FIGURES.values()))
    print_row(*["---"] * (2 + len(FIGURES)))
    for run in runs:
        settings = gpu_settings(run)
        rebuilt = rebuild(run, settings["sms"])
        if not rebuilt:
            continue
        name, workload = rebuilt
        ours = simulate(gfb, workload, settings)
        cells = []
        for column, (_, style) in FIGURES.items():
            if not run[column]:
                cells.append("not given")
                continue
            real = float(run[column])
            error = ours[column] / real - 1
            errors[column].append(abs(error))
            cells.append(f"{real:{style}}, {ours[column]:{style}} ({error:+.0%})")
        print_row(run["gpu"], name, *cells)
    print_row("", "**Median error**", *(f"{statistics.median(e):.0%}" for e in errors.values()))
    print_row("", "**Worst error**", *(f"{max(e):.0%}" for e in errors.values()))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
