"""Runs each abuse beside a well-behaved player, and prints what that player felt.

scripts/check-neighbours runs it.
"""

import argparse
import math
import statistics
import sys

import disk_rows
import memory_rows
import seat_rows
import time_rows
import trial
from encoding import MIB
from harness import WorldTest
from player import ACTIONS

ROWS = {row.name: row for m in (memory_rows, time_rows, disk_rows, seat_rows) for row in m.ROWS}
ALLOWED_RISE_MS = 100


def p99_ms(waits):
    return 1000 * sorted(waits)[math.ceil(0.99 * len(waits)) - 1] if waits else 0


def median_ms(by_action):
    return 1000 * statistics.median([w for waits in by_action.values() for w in waits] or [0])


def change(before, after):
    return " → ".join(f"{ms:.1f}" if ms < 10 else f"{ms:,.0f}" for ms in (before, after))


def account(tally):
    """What the abuser got."""
    moved = ("bytes sent", "bytes read")
    counts = [f"{n:,} {what}" for what, n in tally.most_common() if what not in (*moved, "answers")]
    sizes = [f"{tally[w] / MIB:,.0f} MiB {w.split()[1]}" for w in moved if tally[w] >= MIB]
    return ", ".join(counts + sizes)


def check(row, seconds, patience_s):
    """Prints the row's line of the table, and returns whether it passed."""
    world = WorldTest()
    world.setUp()
    try:
        result = trial.run(world, row, seconds, seconds, patience_s)
    finally:
        world.doCleanups()
    p99 = {
        action: (p99_ms(result.alone[action]), p99_ms(result.beside[action])) for action in ACTIONS
    }
    rise, worst = max((after - before, action) for action, (before, after) in p99.items())
    faults = result.faults + ["too slow"] * (row.judged and rise > ALLOWED_RISE_MS)
    cells = (
        row.name,
        change(median_ms(result.alone), median_ms(result.beside)),
        *(change(*p99[action]) for action in ACTIONS),
        f"{rise:+,.0f} ({worst})",
        f"{result.peak_mib:,.0f}",
        "; ".join([account(result.tally), *row.remarks]),
        f"**FAIL**: {'; '.join(faults)}" if faults else "pass" if row.judged else "not judged",
    )
    print(f"| {' | '.join(cells)} |", flush=True)
    return not faults


def main():
    parser = argparse.ArgumentParser("check-neighbours", description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", help=f"of {', '.join(ROWS)}; all by default")
    parser.add_argument("--seconds", type=float, default=8, help="of each phase (8)")
    parser.add_argument(
        "--patience", type=float, default=10, help="seconds to wait for late answers (10)"
    )
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"no row is called {', '.join(sorted(unknown))}")

    print("Times are in milliseconds, alone → beside the abuse.\n")
    heads = ("Row", "Median", *(f"p99 {action}" for action in ACTIONS), "Worst rise")
    heads += ("Peak MiB", "The abuser got", "Verdict")
    print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|", flush=True)
    names = options.rows or ROWS
    failed = [n for n in names if not check(ROWS[n](False), options.seconds, options.patience)]
    if failed:
        sys.exit(f"Failed: {' '.join(failed)}")


if __name__ == "__main__":
    main()
