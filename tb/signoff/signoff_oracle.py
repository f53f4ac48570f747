"""Verdicts and hints against the untimed oracles, and how often a verdict is early or late."""

import sys
from collections import Counter
from pathlib import Path

from signoff_part import Part, percent, run_bench, step_parser

RULE_SCENARIOS = ["verdicts_follow_rules", "hints_follow_rules"]
CYCLES = {"rtx3070": 1000000}
DEFAULT_CYCLES = 10000000


def main() -> int:
    parser = step_parser(__doc__)
    parser.add_argument("benches", type=Path, nargs="+")
    arguments = parser.parse_args()
    part = Part(arguments.output)
    checked = Counter[str]()
    timeliness = {}
    for bench in arguments.benches:
        name = bench.parent.name
        for test in RULE_SCENARIOS:
            done = run_bench(bench, test=test, cycles=CYCLES.get(name, DEFAULT_CYCLES))
            part.check(not done.failure(), f"{test} on {name}", done.failure())
            checked += done.figures()
        done = run_bench(bench, test="verdicts_on_traces")
        figures = done.figures()
        timeliness[name] = {
            "verdicts": figures["trace_verdicts"],
            "early_percent": percent(figures["early"], figures["trace_verdicts"]),
            "late_percent": percent(figures["late"], figures["trace_verdicts"]),
        }
        part.check(
            not done.failure(),
            f"verdicts_on_traces on {name}",
            done.failure() or str(timeliness[name]),
        )
    for what in ("verdicts", "reports", "groups"):
        part.reach(f"oracle_{what}", checked[f"{what}_checked"], 1000)
    part.figures["verdict_timeliness"] = timeliness
    return part.finish()


if __name__ == "__main__":
    sys.exit(main())
