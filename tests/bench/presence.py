"""What presence costs, beside Colyseus."""

import itertools
import json
import shutil
import time

from harness import SOURCE, Process, Server, output
from measuring import growth, metric, new_world, peak_mib, row


def cost_of_presence(clients, *more):
    """Over 30 s in which all have joined."""
    with new_world() as world:
        server = Server(world)
        flags = f"--clients={clients}", "--presence-hz=10", "--presence-neighbours=50"
        load = Process(world, *server.command("load", *flags, "--seconds=33", *more))
        names = "process_cpu_seconds_total", "farfield_presence_updates_total"
        time.sleep(7)
        before = [metric(server, name) for name in names]
        time.sleep(30)
        seconds, updates = (metric(server, name) - then for name, then in zip(names, before))
        report = json.loads("".join(iter(load.out.get, None)))
        assert load.wait() == 0 and not report["refused"], report
        return seconds, peak_mib(server), seconds / updates * 1e6, report["presence"]


def cost_in_colyseus(clients):
    """It needs Node.js 22 or later. Gives microseconds and bytes for an update."""
    with new_world() as world:
        folder = shutil.copytree(SOURCE / "tests/bench/colyseus", world.folder / "colyseus")
        output("npm", "install", "--ignore-scripts", cwd=folder, timeout=None)
        server = Process(world, "node", folder / "server.js")
        Process(world, "node", folder / "crowd.js", server.line().strip(), str(clients))
        totals = (json.loads(server.line()) for _ in range(600))
        first, *_, last = itertools.islice((t for t in totals if t["pilots"] == clients), 2, 22)
        seconds, updates, size = (last[k] - first[k] for k in ("seconds", "updates", "bytes"))
        return seconds / updates * 1e6, size / updates


def presence():
    seconds, mib, each, report = cost_of_presence(1000)
    their_each, their_bytes = cost_in_colyseus(1000)
    row(
        "Server CPU for a delivered update",
        f"{each / their_each:.2f} of Colyseus's: {each:.2f} µs against {their_each:.2f}",
    )
    row("Bytes for one", f"{report['bytes'] / report['updates']:.1f}, against {their_bytes:.1f}")
    ages = report["ages"]
    row("Its age on arrival", f"{ages['p50_ms']} ms, p99 {ages['p99_ms']} ms")
    one_spot = cost_of_presence(1000, "--spread=0", "--speed=0.01")
    row("All at one spot", f"{one_spot[0] / seconds:.2f}× the CPU time")
    few = cost_of_presence(100, f"--spread={500 / 10 ** (1 / 3)}")
    growth("clients with presence (1,000 against 100)", few[:2], (seconds, mib))
