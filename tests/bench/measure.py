"""Runs commands for the benchmarks, and judges their figures."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass


@dataclass
class Run:
    output: str
    cpu_seconds: float
    peak_mib: float

    def count(self, key: str) -> int:
        return int(json.loads(self.output)[key])


def run(*command: str, keep_output: bool = True) -> Run:
    """Ends the benchmark if the command fails."""
    sink = subprocess.PIPE if keep_output else subprocess.DEVNULL
    with subprocess.Popen(command, stdout=sink, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Run(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def simulate(gfb: str, workload: str, *options: str) -> Run:
    return run(gfb, "run", workload, "--json", *options)


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print_row(*["---"] * len(titles))


def judge(*figures: tuple[str, float, float]) -> None:
    """Prints each figure's name, value and limit, and fails if one is over."""
    print()
    for name, value, limit in figures:
        print(f"{name}: {value:.2f}, {'within' if value <= limit else 'OVER'} the limit of {limit}")
    sys.exit(any(value > limit for _, value, limit in figures))
