"""Abuses that fill the disk, or a place."""

import itertools
import random
import time

from encoding import MIB, batch, cargo, create, edits
from harness import SLOWNESS, position
from row import Row, greet, idle, insist, repeat
from scene import if_known
from swarm import ACCEPTED, Send

DAILY_BYTES = 256 * MIB


class DiskRow(Row):
    """The database may grow by what a player can add at once, which is half of a day's bytes."""

    short_daily_bytes = None
    # One batch may overdraw.
    batch_bytes = 0

    def flags(self):
        return self.size((), if_known("--max-daily-bytes", self.short_daily_bytes))

    def scene(self, scene):
        scene.commit([create(scene.near(-500), "o-crate", properties=cargo(1950))])
        self.before = scene.stored_bytes()

    def condition(self, scene, tally):
        grown = scene.stored_bytes() - self.before
        self.remarks.append(f"{grown / MIB:.1f} MiB stored")
        # Pages are not full, and the well-behaved player writes too.
        bound = self.size(DAILY_BYTES, self.short_daily_bytes) / 2 * 1.25 + MIB
        return ["the disk grew past the bound"] if grown > bound + self.batch_bytes else []


class AbsentKeys(DiskRow):
    """Clears 120,000 keys that an object does not have, again and again."""

    name = "absent-keys"
    short_daily_bytes = 32 * MIB
    batch_bytes = 8 * MIB

    def abuse(self, scene):
        keys = [f"{n:064}" for n in range(120_000)]
        clear = edits([{"target": "o-crate", "set_properties": {"clear": keys}}])

        def script(line):
            yield greet(self.token)
            yield from repeat(lambda: batch(clear))

        return [scene.stream(script) for _ in range(2)]

    def expected(self):
        return {"answers": 6}


class Rewrites(DiskRow):
    """Renames an object of 2 KiB at just under the allowed rate."""

    name = "rewrites"
    # The player has the same quota, and edits for as long as the test takes.
    short_daily_bytes = SLOWNESS * MIB

    def abuse(self, scene):
        renames = [edits([{"target": "o-crate", "rename": {"name": name}}]) for name in "ab"]

        def script(line):
            yield greet(self.token)
            start = time.monotonic()
            for number in itertools.count():
                yield start + number / 195 - time.monotonic()
                yield Send(*batch(renames[number % 2]))

        return [scene.stream(script)]

    def expected(self):
        return {"RATE_LIMITED": 1} if self.short else {ACCEPTED: 1}


class CreateAndDestroy(Row):
    """Creates and destroys 150,000 objects all over space, under a quota of 1 MiB."""

    name = "create-and-destroy"
    AT_ONCE = 250

    def flags(self):
        # At the allowed rate this takes 25 minutes.
        return f"--max-player-bytes={MIB}", "--max-edits=0"

    def scene(self, scene):
        self.rows_before = scene.stored("SELECT count(*) FROM chunks")

    def abuse(self, scene):
        draw = random.Random(1).randrange
        ids = [f"o-{n}" for n in range(self.AT_ONCE)]
        destroys = edits([{"target": each, "destroy": {}} for each in ids])
        rounds = [
            edits([create(position(*(draw(-(10**6), 10**6) for _ in "xyz")), i) for i in ids])
            for _ in range(self.size(150_000, 2000) // self.AT_ONCE)
        ]

        def script(line):
            yield greet(self.token)
            while rounds:
                creates = rounds.pop()
                made = yield from insist(lambda: batch(creates))
                if (yield from insist(lambda: batch(destroys))) == made == ACCEPTED:
                    line.count("destroyed", self.AT_ONCE)
            yield from idle()

        return [scene.stream(script)]

    def expected(self):
        return {"destroyed": 2000}

    def condition(self, scene, tally):
        rows = scene.stored("SELECT count(*) FROM chunks") - self.rows_before
        peer, start = scene.peer("Grace"), time.monotonic()
        peer.ask(nearest={"position": scene.near(), "filter": {"kinds": ["buoy"]}})
        took_ms = (time.monotonic() - start) * 1000
        self.remarks.append(f"{rows:,} rows in `chunks`, nearest takes {took_ms:.0f} ms")
        return ["rows in `chunks` pile up"] if rows > 2 * self.AT_ONCE else []


class FullChunk(Row):
    """Creates as much at the spawn as it is let: 278 objects of 15 KB, and then smaller ones."""

    name = "full-chunk"

    def flags(self):
        """At the usual rate, the batches that are refused would take half a minute."""
        return ("--max-edits=0",)

    def abuse(self, scene):
        def crates(count, size):
            return edits([create(scene.near(), properties=cargo(size))] * count)

        halves = [crates(256 >> n, 15_000) for n in range(9)]
        halves += [crates(1, 15_000 >> n) for n in range(1, 12)]
        least = edits([create(scene.near(), kind="b")])

        def script(line):
            yield greet(self.token)
            for each in halves:
                yield from insist(lambda: batch(each))
            while (yield from insist(lambda: batch(least))) == ACCEPTED:
                continue
            line.count("filled")
            yield from repeat(lambda: batch(least))

        return [scene.stream(script)]

    def expected(self):
        return {"filled": 1, "TOO_LARGE": 1}

    def condition(self, scene, tally):
        house = create(scene.near(), kind="house", properties=cargo(1000))
        reply = scene.peer("Grace").ask(edit={"edit_id": "house", "edits": [house]})
        return [] if reply.HasField("edit_ack") else ["another player cannot build at the spawn"]


ROWS = (AbsentKeys, Rewrites, CreateAndDestroy, FullChunk)
