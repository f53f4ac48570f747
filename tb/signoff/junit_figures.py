"""Write a step's JSON beside its report from run_tests.py: the totals and the figures named."""

import sys
from pathlib import Path
from xml.etree import ElementTree

from signoff_part import BenchRun, write_json


def main(report: Path, names: list[str]) -> None:
    root = ElementTree.parse(report).getroot()
    failed, skipped = len(root.findall(".//failure")), len(root.findall(".//skipped"))
    passed = len(root.findall(".//testcase")) - failed - skipped
    printed = BenchRun("\n".join(root.itertext()), status=0).figures()
    totals = {f"{report.stem}_checks": {"passed": passed, "failed": failed, "skipped": skipped}}
    write_json(report.with_suffix(".json"), totals | {name: printed[name] for name in names})


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
