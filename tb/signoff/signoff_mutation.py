"""Run the bench on each of Yosys's mutants, cheapest test first, until one fails."""

import os
import sys
import time
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mutant_proof import Netlist
from signoff_part import Part, percent, run_bench, step_parser

EXPLANATIONS = Path("tb/signoff/survivors.toml")
QUICK_PROOF, LONG_PROOF = 3, 40
# The options of a bench run, or the seconds of a proof.
STAGES: list[dict[str, object] | int] = [
    {"test": "noise_on_every_input", "cycles": 20000},
    {"test": "random", "cycles": 30000},
    {"test": "verdicts_follow_rules", "cycles": 50000},
    {"test": "hints_follow_rules", "cycles": 100000},
    {"test": "random", "seed": 2, "cycles": 100000},
    QUICK_PROOF,
    {"seed": 3, "cycles": 200000},
    {"test": "verdicts_follow_rules", "seed": 4, "cycles": 2000000},
    {"test": "hints_follow_rules", "seed": 4, "cycles": 1000000},
    {"test": "long_streams_follow_rules", "seed": 4, "cycles": 1000000},
    {"test": "random", "seed": 5, "cycles": 1500000},
    LONG_PROOF,
]
CAUGHT, EQUIVALENT, SURVIVED, UNTRIED = "caught", "proved equivalent", "survived", "not tried"


def read_explanations() -> dict[str, str]:
    try:
        reasons = tomllib.loads(EXPLANATIONS.read_text("utf-8-sig"))
    except ValueError as error:
        sys.exit(f"{EXPLANATIONS}: {error}")
    return {key: reason for key, reason in reasons.items() if reason}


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
    explanations = read_explanations()

    def described(mutant: int) -> str:
        change = mutations[mutant - 1].split(" -mode ")[1].split(" -src ")[0]
        change = change.replace("-module gfb -cell ", "").replace("$flatten", "").replace("\\", "")
        return f"MUTANT={mutant} {change}"

    def fate(mutant: int) -> str:
        if time.monotonic() > deadline:
            return UNTRIED
        env = os.environ | {"MUTANT": str(mutant)}
        for stage in STAGES:
            if isinstance(stage, int):
                unprovable = not mutant or described(mutant) in explanations
                if not unprovable and netlist.is_equivalent(mutant, stage):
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
        not any(netlist.is_equivalent(number, QUICK_PROOF) for number in caught[:5]),
        "the proof refuses mutants that the bench caught",
    )
    survivors = [described(number) for number, end in enumerate(fates, 1) if end == SURVIVED]
    unexplained = [each for each in survivors if each not in explanations]
    part.check(not unexplained, f"{EXPLANATIONS} explains each survivor", "\n".join(unexplained))
    counted = len(caught) + len(survivors)
    part.figures["mutant_fates"] = Counter(fates)
    part.figures["mutation_survivors"] = {each: explanations.get(each) for each in survivors}
    part.reach("mutants", counted, 500)
    part.reach("mutation_score", percent(len(caught), counted), 98)
    return part.finish()


if __name__ == "__main__":
    sys.exit(main())
