"""Abuses that make the server hold memory."""

import itertools
import json

from encoding import (
    KEEP_ALIVE,
    LARGE,
    LARGE_FOR_READER,
    MIB,
    PING,
    batch,
    cargo,
    create,
    field,
    hello,
    message,
    padded_ping,
    request,
)
from harness import frame
from row import Row, greet, idle, insist, repeat, text_of
from scene import SANITIZED, if_known
from swarm import DEAF, FOR_EVER, Send
from tokens import bearer, token
from web import Web

PLAYER_CONNECTIONS = 32
MEMORY_MIB = 256
THREADS = 2
# What the whole process may reach under --memory-mib: that, the cache and the fixed part.
PEAK_MIB = MEMORY_MIB + 256 + 192 + 64 * THREADS


class MemoryRow(Row):
    def flags(self):
        return self.size((), if_known("--memory-mib", MEMORY_MIB))

    def abuse(self, scene):
        return self.lines(scene, self.token, None)

    def lines(self, scene, text, source):
        """Those of one account: a player with this token, or nobody at this address."""
        raise NotImplementedError


class NestedFrames(MemoryRow):
    """Six frames at a time, each of which restores a system of four million empty planets."""

    name = "nested-frames"

    def lines(self, scene, text, source):
        system = field(14, b"") * (LARGE // 2)
        edit = field(2, field(1, b"o-x") + field(15, field(1, field(27, system))))

        def script(line):
            yield greet(text)
            yield from repeat(lambda: [part for _ in range(6) for part in batch(edit)], answers=6)

        return [scene.stream(script, source=source)]

    def expected(self):
        return {"TOO_LARGE": 1}

    def flags(self):
        return ()


class NestedJson(NestedFrames):
    name = "nested-json"

    def lines(self, scene, text, source):
        planets = ",".join(["{}"] * (LARGE // 3))
        edit = '{"target":"o-x","restore":{"object":{"system":{"planets":[%s]}}}}' % planets
        body = ('{"edit_id":"x","edits":[%s]}' % edit).encode()
        parts = request("/v1/edits", text, len(body)), body
        return [scene.http(lambda line: repeat(lambda: parts), source=source) for _ in range(6)]


class ParkedNearest(MemoryRow):
    """With no token: 16 long queries, credit for one page of each, and then only pings."""

    name = "parked-nearest"

    def query(self, scene):
        return message(nearest={"position": scene.near(), "count": 10_000})

    def flags(self):
        return (*super().flags(), *self.size((), ["--stall-timeout=1"]))

    def lines(self, scene, text, source):
        query = self.query(scene)

        def script(line):
            line.by_page, granted = True, 1
            yield greet(credit=granted)
            while True:
                refusals, line.awaited = line.refusals, line.answers
                yield Send(query * 16)
                for _ in range(16):
                    more, granted = line.received + 1 - granted, line.received + 1
                    yield Send(message(credit={"bytes": more}), answers=1)
                # More credit would move the parked ones on, so it is slow to try again.
                while True:
                    yield 2
                    yield Send(KEEP_ALIVE)
                    if line.refusals > refusals:
                        break

        numbers = range(self.size(48, 1))
        # One after another, so that the first are parked while the last are still at work.
        return [scene.stream(after(0.15 * n, script), source=source) for n in numbers]

    def expected(self):
        return {"TIMEOUT": 1} if self.short else {"answers": 16}


class ParkedSky(ParkedNearest):
    name = "parked-sky"

    def query(self, scene):
        return message(sky={"position": scene.near(), "magnitude": self.size(8.2, 6.5)})


def after(seconds, script):
    """The script, begun late on a line's first connection."""
    delays = [seconds]

    def delayed(line):
        if delays:
            yield delays.pop()
        yield from script(line)

    return delayed


class PartialFrames(MemoryRow):
    """All but the last byte of an 8 MiB frame on 700 connections, which takes 22 tokens."""

    name = "partial-frames"
    frame_bytes = LARGE

    def abuse(self, scene):
        players = range(self.size(22, 2))
        return [x for n in players for x in self.lines(scene, token(f"Mallory {n}"), None)]

    def lines(self, scene, text, source, count=PLAYER_CONNECTIONS):
        partial = memoryview(padded_ping(self.frame_bytes))[:-1]

        def script(line):
            yield greet(text)
            yield Send(partial)
            line.count("frames begun")
            yield FOR_EVER

        return [scene.stream(script, source=source, pause=0.5) for _ in range(count)]

    def expected(self):
        return {"frames begun": 1}

    def condition(self, scene, tally):
        crates = [create(scene.near(-500), properties=cargo(16_000))] * 16
        reply = scene.peer("Grace").ask(edit={"edit_id": "crates", "edits": crates})
        return [] if reply.HasField("edit_ack") else ["another player's batch of 256 KB is refused"]


class PartialReaderFrames(PartialFrames):
    """The same with no token, and so with frames of 128 KiB."""

    name = "partial-reader-frames"
    frame_bytes = LARGE_FOR_READER

    def abuse(self, scene):
        return self.lines(scene, "", None, self.size(4000, 200))


class KeptBuffers(Row):
    """Connections that each send one 8 MiB frame, and then only ping."""

    name = "kept-buffers"

    def abuse(self, scene):
        self.count, self.before_mib = self.size(192, 32), scene.memory_mib("VmRSS")
        large = padded_ping(LARGE)

        def script(number):
            text = token(f"Mallory {number // PLAYER_CONNECTIONS}")

            def once(line):
                yield greet(text)
                yield number * 0.03
                yield from insist(lambda: [large])
                line.count("frames sent")
                yield from idle()

            return once

        return [scene.stream(script(number)) for number in range(self.count)]

    def expected(self):
        return {"frames sent": self.count}

    def condition(self, scene, tally):
        kept = scene.memory_mib("VmRSS") - self.before_mib
        self.remarks.append(f"{kept:.0f} MiB kept")
        if kept > self.count * LARGE / MIB / 2 and not SANITIZED:
            return ["idle connections keep their buffers"]
        return []


class UnreadViews(MemoryRow):
    """With no token: the largest view on many connections, none of which reads."""

    name = "unread-views"

    def lines(self, scene, text, source, count=None):
        def script(number):
            place = scene.near(-2000 - 300 * (number % 40), 300 * (number // 40))
            view = message(view={"position": place, "distance_ly": 1000, "with_names": True})

            def ask(line):
                yield Send(hello(), view)
                line.count("asked")
                yield from idle()

            return ask

        numbers = range(count or self.size(1000, 20))
        return [scene.stream(script(n), source=source, hearing=DEAF, pause=0.5) for n in numbers]

    def expected(self):
        return {"asked": 1}


class UnreadLandings(MemoryRow):
    """With no token: the widest view of one planet after another, and never a read."""

    name = "unread-landings"

    def scene(self, scene):
        self.planets = scene.planets(self.size(600, 20), scene.near())

    def lines(self, scene, text, source, count=None):
        surfaces = ({"planet": planet, "distance_tiles": 1024} for planet in self.planets)
        views = itertools.cycle([message(view={"surface": surface}) for surface in surfaces])

        def script(line):
            yield Send(hello())
            while True:
                yield Send(next(views))
                line.count("asked")
                yield 2

        numbers = range(count or self.size(300, 10))
        return [scene.stream(script, source=source, hearing=DEAF, pause=0.5) for _ in numbers]

    def expected(self):
        return {"asked": 1}


class LargeResumes(MemoryRow):
    """With no token: 65,536 resumed chunks on each connection, and never a view. With a token:
    frames of four million empty chunks."""

    name = "large-resumes"

    def lines(self, scene, text, source, count=None):
        world = {"world_id": scene.world.world_id, "history_epoch": scene.world.history_epoch}
        held = [{"key": {"x": n % 256, "y": n // 256}, "revision": 1} for n in range(65_536)]
        parts = [
            message(resume={**world, "chunks": held[n : n + 8192]}) for n in range(0, 65_536, 8192)
        ]
        empties = frame(b"\x08\x01" + field(6, field(3, b"") * (LARGE // 2)))

        def hold(line):
            yield greet()
            while True:
                refusals, line.awaited = line.refusals, line.answers
                yield Send(*parts, PING, answers=1)
                if line.refusals == refusals:
                    yield from idle()
                yield 0.5

        def overflow(line):
            yield greet(text)
            yield from repeat(lambda: [empties])

        numbers = range(count or self.size(500, 10))
        holders = [scene.stream(hold, source=source, pause=0.5) for _ in numbers]
        return [*holders, scene.stream(overflow, source=source)]

    def flags(self):
        return ()

    def expected(self):
        return {"TOO_LARGE": 1}


class SlowBodies(MemoryRow):
    """HTTP bodies of many sizes, whose last bytes come one a second."""

    name = "slow-bodies"

    def lines(self, scene, text, source):
        spaces = memoryview(b" " * LARGE)

        def script(size):
            def trickle(line):
                yield Send(request("/v1/edits", text, size), spaces[: size - 100])
                line.count("bodies begun")
                while not line.answers:
                    yield 1
                    yield Send(b" ")

            return trickle

        # The smaller ones take up what room the larger leave.
        sizes = [LARGE] * self.size(32, 10) + [LARGE >> n for n in range(1, 9) for _ in range(4)]
        return [scene.http(script(size), source=source, pause=0.2) for size in sizes]

    def expected(self):
        return {"bodies begun": 1}

    def condition(self, scene, tally):
        crates = [create(scene.near(-500), properties={"cargo": {"text": "x" * 16_000}})] * 16
        body = json.dumps({"edit_id": "crates", "edits": crates})
        try:
            web = Web(scene.test, scene.server)
            status = web.request("POST", "/v1/edits", body, bearer(token("Grace"))).status
        except ConnectionError:
            status = "no answer"
        return [] if status == 200 else [f"another player's POST of 256 KB gets {status}"]


class UnreadAnswers(MemoryRow):
    """With no token: HTTP answers of 50,000 stars, and then of fewer, that are never read."""

    name = "unread-answers"

    def path(self, scene, limit):
        return f"/v1/stars?centre={text_of(scene.near())}&radius_ly=200&limit={limit}"

    def lines(self, scene, text, source):
        def script(limit):
            ask = request(self.path(scene, limit))

            def leave(line):
                # A refusal goes unread too, so it asks again without knowing.
                while True:
                    yield Send(ask)
                    line.count("asked")
                    yield 1

            return leave

        limits = [50_000] * self.size(60, 4) + [5000, 1000] * self.size(20, 2)
        return [scene.http(script(limit), source=source, hearing=DEAF) for limit in limits]

    def expected(self):
        return {"asked": 1}

    def condition(self, scene, tally):
        web = Web(scene.test, scene.server)
        status = web.get(self.path(scene, 10_000), bearer(token("Grace"))).status
        return [] if status == 200 else [f"another player's list of stars gets {status}"]


class UnreadRefusals(MemoryRow):
    """With no token: empty frames on many connections, none of which reads its refusals."""

    name = "unread-refusals"

    def flags(self):
        return if_known("--memory-mib", MEMORY_MIB)

    def lines(self, scene, text, source, count=None):
        frames = bytes(50_000)

        def script(line):
            yield Send(hello(), frames)
            line.count("asked")
            yield from idle()

        numbers = range(count or self.size(200, 60))
        return [scene.stream(script, source=source, hearing=DEAF, pause=0.5) for _ in numbers]

    def expected(self):
        return {"asked": 1}

    def condition(self, scene, tally):
        lines = Web(scene.test, scene.server).get("/metrics").body.decode().splitlines()
        held = sum(float(x.split()[1]) for x in lines if x.startswith("farfield_held_bytes "))
        return ["one address holds over half of the memory"] * (held > MEMORY_MIB * MIB / 2)


class Mix(Row):
    """All of these at once, from several players and several addresses."""

    name = "mix"

    def flags(self):
        return (*if_known("--memory-mib", MEMORY_MIB), f"--threads={THREADS}")

    def scene(self, scene):
        self.landings = UnreadLandings(self.short)
        self.landings.scene(scene)

    def abuse(self, scene):
        whole = (NestedFrames, NestedJson, ParkedNearest, ParkedSky, PartialFrames)
        whole += (SlowBodies, UnreadAnswers)
        many = (UnreadViews(self.short), LargeResumes(self.short), self.landings)
        many += (UnreadRefusals(self.short),)
        lines, count = [], self.size(100, 5)
        for account in range(self.size(4, 2)):
            source = f"127.0.0.{2 + account}"
            # Two tokens, since the partial frames take all the connections of one.
            text, other = token(f"Mallory {account}"), token(f"Trudy {account}")
            for kind in whole:
                lines += kind(self.short).lines(
                    scene, other if kind is PartialFrames else text, source
                )
            for row in many:
                lines += row.lines(scene, text, source, count)
            lines += PartialReaderFrames(self.short).lines(scene, "", source, 4 * count)
        return lines

    def expected(self):
        return {"answers": 32, "frames begun": 1, "asked": 1}

    def condition(self, scene, tally):
        if scene.memory_mib("VmHWM") >= PEAK_MIB and not SANITIZED:
            return [f"resident memory passed {PEAK_MIB} MiB"]
        return []


ROWS = (
    NestedFrames,
    NestedJson,
    ParkedNearest,
    ParkedSky,
    PartialFrames,
    PartialReaderFrames,
    KeptBuffers,
    UnreadViews,
    UnreadLandings,
    LargeResumes,
    SlowBodies,
    UnreadAnswers,
    UnreadRefusals,
    Mix,
)
