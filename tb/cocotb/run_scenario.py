"""Run one of scenarios.py under Icarus. Each has a simulation of its own, so it starts from X."""

import argparse
import sys
from pathlib import Path
from xml.etree import ElementTree

from cocotb_tools.runner import get_runner

ROOT = Path(__file__).resolve().parent.parent.parent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parameters", type=Path, help="a file of NAME=value lines")
    parser.add_argument("folder", type=Path, help="for the build and the logs")
    parser.add_argument("scenario")
    arguments = parser.parse_args()

    runner = get_runner("icarus")
    runner.build(
        sources=[ROOT / name for name in (ROOT / "rtl/gfb.f").read_text().split()],
        hdl_toplevel="gfb",
        parameters=dict(line.split("=") for line in arguments.parameters.read_text().split()),
        build_dir=arguments.folder,
        timescale=("1ns", "1ns"),
        always=True,
    )
    results = runner.test(
        test_module="scenarios", hdl_toplevel="gfb", test_filter=f"{arguments.scenario}$", seed=1
    )
    cases = ElementTree.parse(results).findall(".//testcase")
    return int(
        len(cases) != 1
        or any(cases[0].find(tag) is not None for tag in ("failure", "error", "skipped"))
    )


if __name__ == "__main__":
    sys.exit(main())
