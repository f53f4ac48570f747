"""Run the bench on each of Yosys's mutants, cheapest test first, until one fails."""

import os
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mutant_proof import QUICK, THOROUGH, Netlist
from signoff_part import Part, percent, run_bench, step_parser

# The options of a bench run, or the effort of a proof.
STAGES: list[dict[str, object] | str] = [
    {"test": "noise_on_every_input", "cycles": 20000},
    {"test": "random", "cycles": 30000},
    {"test": "verdicts_follow_rules", "cycles": 50000},
    {"test": "hints_follow_rules", "cycles": 100000},
    QUICK,
    {"test": "random", "seed": 2, "cycles": 300000},
    {"seed": 3, "cycles": 100000},
    {"test": "hints_follow_rules", "seed": 4, "cycles": 1000000},
    THOROUGH,
    {"test": "random", "seed": 5, "cycles": 1500000},
]
CAUGHT, EQUIVALENT, SURVIVED, UNTRIED = "caught", "proved equivalent", "survived", "not tried"


def main() -> int:
    parser = step_parser(__doc__)
    parser.add_argument("--bench", type=Path, required=True)
    parser.add_argument("--netlists", type=Path, required=True)
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop after this long")
    arguments = parser.parse_args()
    part = Part(arguments.output)
    deadline = time.monotonic() + 60 * arguments.minutes
    netlist = Netlist(arguments.netlists)
    mutations: list[str] = (arguments.netlists / "list.ys").read_text().splitlines()

    def described(mutant: int) -> str:
        return f"MUTANT={mutant} " + mutations[mutant - 1].split(" -mode ")[1].split(" -src ")[0]

    def fate(mutant: int) -> str:
        if time.monotonic() > deadline:
            return UNTRIED
        env = os.environ | {"MUTANT": str(mutant)}
        for stage in STAGES:
            if isinstance(stage, str):
                if mutant and netlist.is_equivalent(mutant, stage):
                    return EQUIVALENT
            elif run_bench(arguments.bench, env=env, **stage).status != 0:
                return CAUGHT
        if mutant:
            print("survives:", described(mutant), flush=True)
        return SURVIVED

    with ThreadPoolExecutor(arguments.jobs) as pool:
        unmutated, *fates = pool.map(fate, range(len(mutations) + 1))
    part.check(unmutated == SURVIVED, "the netlist passes every test without a mutation")
    caught = [number for number, end in enumerate(fates, 1) if end == CAUGHT]
    part.check(
        not any(netlist.is_equivalent(number) for number in caught[:2]),
        "the proof refuses mutants that the bench caught",
    )
    survivors = [described(number) for number, end in enumerate(fates, 1) if end == SURVIVED]
    counted = len(caught) + len(survivors)
    part.figures |= {"mutant_fates": Counter(fates), "mutation_survivors": survivors}
    part.reach("mutants", counted, 500)
    part.reach("mutation_score", percent(len(caught), counted), 98)
    return part.finish()


if __name__ == "__main__":
    sys.exit(main())
