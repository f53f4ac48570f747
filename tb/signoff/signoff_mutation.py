"""Run the bench on each of Yosys's mutants, cheapest test first, until one fails."""

import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mutant_proof import Netlist
from signoff_part import Part, percent, run_bench, step_parser

PROOF = "proved equivalent"
STAGES: dict[str, dict[str, object]] = {
    "noise": {"test": "noise_on_every_input", "cycles": 20000},
    "short random run": {"test": "random", "cycles": 30000},
    "verdict rules": {"test": "verdicts_follow_rules", "cycles": 50000},
    "hint rules": {"test": "hints_follow_rules", "cycles": 100000},
    PROOF: {},
    "directed scenarios": {"seed": 2, "cycles": 100000},
    "long random run": {"test": "random", "seed": 3, "cycles": 2000000},
}
SURVIVED = "survived"


def main() -> int:
    parser = step_parser(__doc__)
    parser.add_argument("--bench", type=Path, required=True)
    parser.add_argument("--netlists", type=Path, required=True)
    arguments = parser.parse_args()
    part = Part(arguments.output)
    netlist = Netlist(arguments.netlists)
    mutations: list[str] = (arguments.netlists / "list.ys").read_text().splitlines()

    def described(mutant: int) -> str:
        return f"MUTANT={mutant} " + mutations[mutant - 1].split(" -mode ")[1].split(" -src ")[0]

    def fate(mutant: int) -> str:
        env = os.environ | {"MUTANT": str(mutant)}
        for stage, options in STAGES.items():
            if stage == PROOF:
                if mutant and netlist.is_equivalent(mutant):
                    return stage
            elif run_bench(arguments.bench, env=env, **options).status != 0:
                return stage
        if mutant:
            print("survives:", described(mutant), flush=True)
        return SURVIVED

    with ThreadPoolExecutor(arguments.jobs) as pool:
        unmutated, *fates = pool.map(fate, range(len(mutations) + 1))
    part.check(unmutated == SURVIVED, "the netlist passes every test without a mutation")
    caught = [number for number, end in enumerate(fates, 1) if end not in (PROOF, SURVIVED)]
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
