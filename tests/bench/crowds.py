"""What streaming costs a server, and how that grows."""

import json
import re
import statistics
import time
from pathlib import Path
from types import SimpleNamespace

from harness import FARFIELD, Peer, Server, position, run
from measuring import REPEATS, cpu_seconds, growth, new_world, peak_mib, released, row

WIDE_VIEWS = ("--max-view=1000", "--max-view-stars=1000000000")
MOVES_A_SECOND = 5
# The hub's thread then has no connections, and so does only what must be serial.
APART = "--network-threads=4"


def serial_seconds(server):
    """Of the hub's thread and the committer's, whichever has done more."""
    tasks = Path(f"/proc/{server.popen.pid}/task")
    named = [t for t in tasks.iterdir() if (t / "comm").read_text() == "committer\n"]
    stats = [(task / "stat").read_text() for task in (tasks / str(server.popen.pid), *named)]
    return max(sum(map(int, stat.rpartition(")")[2].split()[11:13])) for stat in stats) / 100


def fly(clients, *flags, serve=(), program=FARFIELD):
    """Today's load generator flies them, whichever the server."""
    with new_world() as world:
        server = Server(world, "--max-connections=20000", *serve, program=program)
        flags = f"--clients={clients}", f"--editors={min(clients // 10, 200)}", *flags
        report = json.loads(run(*server.command("load", *flags), timeout=None).stdout)
        seconds, flown = cpu_seconds(server), report["moves"] / MOVES_A_SECOND
        return SimpleNamespace(
            seconds=seconds,
            mib=peak_mib(server),
            us=seconds / flown * 1e6,
            kb=report["bytes"] / flown / 1e3,
            serial=serial_seconds(server) / seconds,
            waits="{p50_ms:.0f} and {p99_ms:.0f} ms".format(**report["moves_needing_chunks"])
            + ("; some went unanswered" if report["dropped"] or report["unanswered"] else ""),
        )


def crowd():
    old, new = fly(2000, program=released()), fly(2000)
    row(
        "Server CPU for a second of one of 2,000 flying clients",
        f"{old.us:.0f} µs",
        f"{new.us / old.us:.2f} of that: {new.us:.0f} µs",
    )
    row("Bytes to it", f"{old.kb:.0f} kB", f"{new.kb / old.kb:.2f} of that: {new.kb:.0f} kB")
    row("Its wait after a move: median and p99", old.waits, new.waits)
    local = fly(2000, "--generate", serve=["--client-generation"])
    row(
        "Bytes to one that generates for itself",
        f"1/{new.kb / local.kb:.0f} of today's, and 1/{old.kb / local.kb:.0f} of the release's",
    )
    row(
        "The busiest serial thread's share of the CPU",
        f"{old.serial:.0%}",
        f"{fly(2000, serve=[APART]).serial:.1%}",
    )
    few = fly(200)
    growth("clients (2,000 against 200)", (few.seconds, few.mib), (new.seconds, new.mib))


def capacity():
    for clients in 3000, 4000:
        row(
            f"The wait of {clients:,} streamed clients",
            fly(clients, program=released()).waits,
            fly(clients).waits,
        )
    present = "--generate", "--moves-per-second=5", "--presence-hz=2", "--presence-neighbours=20"
    for clients in 4000, 10000:
        waits = fly(clients, *present, serve=["--client-generation"]).waits
        row(f"The wait of {clients:,} that generate, with presence", waits)
    serial = fly(2000, *present, serve=["--client-generation", APART]).serial
    row("The serial share with 2,000 of those", f"{serial:.0%}")


def stream_cold(server, distance_ly, views):
    """Streams views that nobody has seen. Returns the stars and the server's CPU seconds."""
    before, stars = cpu_seconds(server), 0
    for view in range(views):
        flags = (f"--from={view}e6,0,0", f"--distance={distance_ly}", "--min-luminosity=0")
        said = server.ask("fly", *flags, "--speed=0", "--seconds=0.001")
        stars += int(re.search(r"sent (\d+) stars", said)[1])
    return stars, cpu_seconds(server) - before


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
