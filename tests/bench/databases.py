"""Durable edits on PostgreSQL, through real servers, against a loop that only writes the rows."""

import json
import os
import random
import selectors
import statistics
import time

from farfield.v1 import stream_pb2
from harness import BUILD, FARFIELD, Peer, frame, output
from measuring import new_world, released, row
from postgres import Postgres
from tokens import SECRET, token

CLIENTS, EDITS = 100, 20_000


def tile_edit(planet, edit_id):
    tiles = {"x": random.randrange(1024), "y": random.randrange(1024), "cover": "road"}
    batch = {"edit_id": edit_id, "edits": [{"target": planet, "set_tiles": tiles}]}
    return frame(stream_pb2.ClientMessage(edit=batch).SerializeToString())


def edits_a_second(world, servers):
    """Each client sends its next tile once the last is acknowledged."""
    peers = [Peer(world, servers[n % len(servers)], token=token(f"p{n}")) for n in range(CLIENTS)]
    planet = peers[0].welcome.world.spawn.planet
    selector = selectors.DefaultSelector()
    for peer in peers:
        peer.socket.sendall(tile_edit(planet, "first"))
        assert peer.receive().HasField("edit_ack")
        batches = [tile_edit(planet, f"{n:06}") for n in reversed(range(EDITS // CLIENTS))]
        selector.register(peer.socket, selectors.EVENT_READ, batches)
    started, answers = time.perf_counter(), []
    for key in selector.get_map().values():
        key.fileobj.sendall(key.data.pop())
    while len(answers) < EDITS:
        for key, _ in selector.select():
            answers.append(key.fileobj.recv(4096))
            if key.data:
                key.fileobj.sendall(key.data.pop())
    seconds = time.perf_counter() - started
    assert all(stream_pb2.ServerMessage.FromString(a[1:]).HasField("edit_ack") for a in answers)
    return EDITS / seconds


def in_new_database(measure, *arguments):
    with new_world() as world:
        database = Postgres()
        world.addCleanup(database.close)
        return measure(world, database.url, *arguments)


def medians(*measures):
    """Of three runs each, in turn, since the disk's pace wanders."""
    runs = [[in_new_database(*measure) for measure in measures] for _ in range(3)]
    return [statistics.median(column) for column in zip(*runs)]


def served(world, url, nodes, program=FARFIELD):
    flags = "--database", url, "--token-secret", SECRET, "--max-edits=0"
    return edits_a_second(world, [world.serve(*flags, program=program) for _ in range(nodes)])


def bare(world, url, way):
    flags = f"--benchmark_filter=BarePostgres/{way}", f"--benchmark_out={world.folder}/rate.json"
    environment = {**os.environ, "FARFIELD_BENCH_DATABASE": url}
    output(BUILD / "bin" / "farfield-bench", *flags, env=environment, timeout=None)
    return json.loads((world.folder / "rate.json").read_text())["benchmarks"][0]["items_per_second"]


def postgres():
    plain, pipelined, one, two, old_one, old_two = medians(
        *((bare, way) for way in ("plain", "pipelined")),
        *((served, nodes, program) for program in (FARFIELD, released()) for nodes in (1, 2)),
    )
    row(
        "Durable edits on PostgreSQL, over a bare loop; and over one that is pipelined",
        f"{old_one / plain:.2f}; {old_one / pipelined:.2f}",
        f"{one / plain:.2f}; {one / pipelined:.2f}: {one:,.0f} a second",
    )
    row("Two nodes over one", f"{old_two / old_one:.2f}", f"{two / one:.2f}")
