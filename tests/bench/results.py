"""Regenerates the suite's tables in docs/evaluation.md.

Usage: results.py GFB DATA PAGE
"""

import sys
from pathlib import Path

from evaluation_runs import SYSTEM_TITLES, SYSTEMS, Result, compare, mean_cut, publish, traces

TIMERS = [f"timer:timer_ns={ns}" for ns in (500, 1000, 2000, 4000)]
QUIETS = [f"quiet:quiet_ns={ns}" for ns in (250, 500, 1000, 2000)]

# A row shows the best of its policies.
ROWS = {
    "`launch`, the paper's policy": ["launch"],
    "`timer`, best setting": TIMERS,
    "`quiet`, best setting": QUIETS,
    "`defer` without dependence tracking": ["defer:dependences=off"],
    "`defer`": ["defer"],
    "`defer` + filter": ["full:ranges=off:hints=off"],
    "`defer` + filter + ranges": ["full:hints=off"],
    "**`full`**: all that + hints": ["full"],
    "`full`, paying for each page demanded in a range": ["full:price_demanded_pages=on"],
    "`full`, with a driver that ignores lengths and HOLD": ["full:legacy_driver=on"],
    "`eager-block`": ["eager-block"],
    "`eager-allocation`": ["eager-allocation"],
    "`floor`": ["floor"],
}
LATENCIES_NS = (0, 250, 1000, 2000, 10_000, 100_000)
LATENCY_POLICIES = ("launch", "defer", "full")


def summary(results: dict[str, list[Result]], policies: list[str]) -> str:
    best = max(policies, key=lambda policy: mean_cut(results[policy]))
    cuts = [result.cut for result in results[best]]
    setting = f" at {best.split('=')[-1]} ns" if len(policies) > 1 else ""
    return f"{mean_cut(results[best]):.1f} ({max(cuts):.1f}, {min(cuts):.1f}){setting}"


def publish_policies(page: Path, systems: list[dict[str, list[Result]]]) -> None:
    rows = [[title, *(summary(results, row) for results in systems)] for title, row in ROWS.items()]
    shares = (mean_cut(results["full"]) / mean_cut(results["floor"]) for results in systems)
    rows.append(["**`full` as a share of `floor`**", *(f"{share:.1%}" for share in shares)])
    publish(page, "policies", ["Policy", *SYSTEM_TITLES], rows)


def publish_traces(page: Path, systems: list[dict[str, list[Result]]]) -> None:
    rows = []
    for index, first in enumerate(systems[0]["stock"]):
        pairs = ((results["stock"][index], results["full"][index]) for results in systems)
        cells = (f"{stock.cycles:,}; {stock.batches}; {full.cut:.1f}" for stock, full in pairs)
        rows.append([Path(first.workload).name, *cells])
    publish(page, "traces", ["Trace", *SYSTEM_TITLES], rows)


def latency_row(gfb: str, suite: list[str], nanoseconds: int) -> list[str]:
    settings = (f"--set={key}={nanoseconds}" for key in ("cold_wake_ns", "warm_wake_ns"))
    results = compare(gfb, suite, LATENCY_POLICIES, "--host=fast", *settings)
    return [f"{nanoseconds / 1000:g}", *(f"{mean_cut(results[p]):.1f}" for p in LATENCY_POLICIES)]


def main(gfb: str, data: Path, page: Path) -> None:
    suite = traces(data, "suite")
    policies = [policy for row in ROWS.values() for policy in row]
    systems = [
        compare(gfb, suite, policies, f"--gpu={gpu}", f"--host={host}") for gpu, host in SYSTEMS
    ]
    publish_policies(page, systems)
    publish_traces(page, systems)
    titles = ["Interrupt to fetch, us", *(f"`{policy}`" for policy in LATENCY_POLICIES)]
    publish(page, "latency", titles, [latency_row(gfb, suite, ns) for ns in LATENCIES_NS])


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
