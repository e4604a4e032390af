"""Measures the built programs, and prints the first table of docs/performance.md.

scripts/benchmark runs it. Arguments choose parts by name.
"""

import itertools
import json
import os
import re
import shutil
import statistics
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from harness import BUILD, SOURCE, Peer, Process, Server, WorldTest, output, position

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


def row(measure, result):
    print(f"| {measure} | {result} |", flush=True)


def median_rates(pattern):
    with new_world() as world:
        report = world.folder / "rates.json"
        output(
            BUILD / "bin" / "farfield-bench",
            f"--benchmark_filter={pattern}",
            f"--benchmark_repetitions={REPEATS}",
            "--benchmark_enable_random_interleaving",
            f"--benchmark_out={report}",
            timeout=None,
        )
        runs = json.loads(report.read_text())["benchmarks"]
    return {r["run_name"]: r["items_per_second"] for r in runs if r["name"].endswith("_median")}


def stream_cold(server, distance_ly, views):
    """Streams views that nobody has seen. Returns the stars and the server's CPU seconds."""
    before, stars = cpu_seconds(server), 0
    for view in range(views):
        flags = (f"--from={view}e6,0,0", f"--distance={distance_ly}", "--min-luminosity=0")
        said = server.ask("fly", *flags, "--speed=0", "--seconds=0.001")
        stars += int(re.search(r"sent (\d+) stars", said)[1])
    return stars, cpu_seconds(server) - before


WIDE_VIEWS = ("--max-view=1000", "--max-view-stars=1000000000")


def stars():
    rates = median_rates("^(Baseline|Stars)/(uniform|wide)$|^OnThreads")
    for name in ("uniform", "wide"):
        rate, baseline = rates[f"Stars/{name}"], rates[f"Baseline/{name}"]
        row(
            f"Typed stars a CPU second, `worlds/{name}.toml`",
            f"{rate / baseline:.1f}× the baseline: {rate / 1e6:.1f} million",
        )
    with new_world() as world:
        count, seconds = stream_cold(world.serve(*WIDE_VIEWS), 256, 20)
    row(
        "Stars delivered over TCP a server CPU second, cold cache",
        f"{count / seconds / rates['Baseline/uniform']:.1f}× the baseline: "
        f"{count / seconds / 1e6:.1f} million",
    )
    one, two = (rates[f"OnThreads/real_time/threads:{threads}"] for threads in (1, 2))
    row("Two threads against one, on generation", f"{two / one:.2f}×")


def fly_crowd(clients):
    with new_world() as world:
        server = Server(world)
        flags = (f"--clients={clients}", f"--editors={clients // 10}")
        report = json.loads(output(*server.command("load", *flags), timeout=None))
        hits = metric(server, "farfield_cache_hits_total")
        misses = metric(server, "farfield_cache_misses_total")
        return report, hits / (hits + misses), cpu_seconds(server), peak_mib(server)


def crowd():
    report, hit_rate, seconds, mib = fly_crowd(2000)
    moves = report["moves_needing_chunks"]
    row(
        "2,000 clients for 60 s",
        f"{sum(report['dropped'].values())} dropped, {sum(report['refused'].values())} refusals; "
        f"a move waits {moves['p50_ms']} ms, p99 {moves['p99_ms']} ms; "
        f"an edit p99 {report['edits']['p99_ms']} ms; a first view p99 "
        f"{report['first_views']['p99_ms']:.0f} ms; {mib:.0f} MiB; {seconds:.0f} CPU seconds; "
        f"cache hits {hit_rate:.0%}",
    )
    _, _, few_seconds, few_mib = fly_crowd(200)
    growth("clients (2,000 against 200)", (few_seconds, few_mib), (seconds, mib))


def growth(what, small, large):
    row(
        f"Ten times the {what}",
        f"{large[0] / small[0]:.1f}× the CPU time, {large[1] / small[1]:.1f}× the memory",
    )


def cost_of_views(distance_ly):
    with new_world() as world:
        server = world.serve(*WIDE_VIEWS, "--cache-mib=8")
        return stream_cold(server, distance_ly, 20)[1], peak_mib(server)


def cost_of_edits(count):
    with new_world() as world:
        server = world.serve()
        peer = Peer(world, server)
        for batch in range(count // 1000):
            places = (position(n * 7919 % 1000, batch * 10, n) for n in range(1000))
            edits = [{"create": {"kind": "buoy", "name": "Buoy", "position": p}} for p in places]
            assert peer.ask(edit={"edit_id": str(batch), "edits": edits}).HasField("edit_ack")
        return cpu_seconds(server), peak_mib(server)


def scaling():
    growth(
        "view volume (215 ly against 100)", cost_of_views(100), cost_of_views(100 * 10 ** (1 / 3))
    )
    growth(
        "stored edits (a million against 100,000)", cost_of_edits(10**5), cost_of_edits(10**6)
    )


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


def first_chunk_ms(world, *flags):
    started = time.perf_counter()
    server = Server(world, *flags)
    peer = Peer(world, server)
    spawn = peer.welcome.world.spawn
    peer.send(view={"position": position(spawn.x, spawn.y, spawn.z), "distance_ly": 100})
    while not peer.receive().HasField("chunk_content"):
        continue
    elapsed = time.perf_counter() - started
    peer.close()
    server.stop()
    return elapsed * 1000


def start():
    times = []
    for _ in range(REPEATS):
        with new_world() as world:
            times.append((first_chunk_ms(world), first_chunk_ms(world)))
    new, stored = (statistics.median(column) for column in zip(*times))
    row("Start to first chunk", f"{stored:.0f} ms; {new:.0f} ms if the world must be made")


PARTS = {part.__name__: part for part in (stars, crowd, scaling, start, presence)}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"The parts are {', '.join(PARTS)}")
    print("| Measure | Result |\n|---|---|")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
