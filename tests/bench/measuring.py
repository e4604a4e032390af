"""What the parts of scripts/benchmark share."""

import os
import re
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from harness import WorldTest

REPEATS = 5


@contextmanager
def new_world():
    world = WorldTest()
    world.setUp()
    try:
        yield world
    finally:
        world.doCleanups()


def cpu_seconds(server):
    fields = Path(f"/proc/{server.popen.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_mib(server):
    status = Path(f"/proc/{server.popen.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def metric(server, name):
    with urllib.request.urlopen(f"http://{server.addresses['http']}/metrics") as page:
        return float(re.search(rf"^{name} (\S+)", page.read().decode(), re.MULTILINE)[1])


def released(program="farfield"):
    """Release 1.0's, which scripts/benchmark builds."""
    return Path(os.environ["FARFIELD_RELEASED_BUILD"]) / "bin" / program


def row(measure, *results):
    """With today's result last, after the release's if that was measured."""
    print(
        "|",
        " | ".join((measure, "", *results) if len(results) == 1 else (measure, *results)),
        "|",
        flush=True,
    )


def growth(what, small, large):
    row(
        f"Ten times the {what}",
        f"{large[0] / small[0]:.1f}× the CPU time, {large[1] / small[1]:.1f}× the memory",
    )
