"""Abuses that take the time of the network thread, the committer or the workers."""

import itertools
import random

from encoding import PING, batch, create, edits, hello, message, request
from harness import position
from row import RETRY_S, Row, greet, idle, insist, repeat, text_of
from swarm import ACCEPTED, DISCARD, Send, Swarm
from tokens import token

# Far above the galaxy, where chunks hold nothing but what is put there.
VOID_LY = 512_000


class OrbitRenames(Row):
    """A star with 900 objects in orbit, renamed 100,000 times in one batch."""

    name = "orbit-renames"

    def scene(self, scene):
        orbits = ({"parent": scene.spawn.star, "semi_major_axis_au": 1 + n} for n in range(900))
        scene.commit([{"create": {"kind": "buoy", "orbit": orbit}} for orbit in orbits])

    def abuse(self, scene):
        pair = edits([{"target": scene.spawn.star, "rename": {"name": name}} for name in "ab"])
        renames = pair * 50_000

        def script(line):
            yield greet(self.token)
            yield from repeat(lambda: batch(renames))

        return [scene.stream(script)]

    def expected(self):
        return {"TOO_LARGE": 1}


class ColdPlanets(Row):
    """An edit to a settlement that does not exist, on each of 600 planets."""

    name = "cold-planets"

    def abuse(self, scene):
        planets = scene.planets(self.size(600, 20), scene.near())
        each = [edits([{"target": f"{p}.t100_100", "rename": {"name": "x"}}]) for p in planets]

        def script(line):
            yield greet(self.token)
            yield from repeat(lambda: [part for one in each for part in batch(one)], len(each))

        return [scene.stream(script)]

    def expected(self):
        return {"NOT_FOUND": 1}


class BlackHoles(Row):
    """With no token: the nearest 10,000 black holes, again and again on 32 connections."""

    name = "black-holes"

    def abuse(self, scene):
        query = {"position": scene.near(), "count": 10_000, "filter": {"kinds": ["black_hole"]}}
        ask = message(nearest=query)

        def script(line):
            yield greet()
            yield from repeat(lambda: [ask])

        return [scene.stream(script) for _ in range(self.size(32, 2))]


class HttpFlood(Row):
    """With no token: the requests of `paths`, again and again."""

    connections = 32
    pipelined = 1

    def abuse(self, scene):
        requests = itertools.cycle([request(path) * self.pipelined for path in self.paths(scene)])

        def script(line):
            return repeat(lambda: [next(requests)], self.pipelined)

        return [scene.http(script) for _ in range(self.size(self.connections, 2))]

    def expected(self):
        return {ACCEPTED: 1}


class DeepSky(HttpFlood):
    name = "deep-sky"

    def paths(self, scene):
        return [f"/v1/sky?position={text_of(scene.near())}&magnitude=9"]

    def expected(self):
        return {"answers": 1}


class MapTiles(HttpFlood):
    name = "map-tiles"
    connections = 128

    def paths(self, scene):
        return [f"/v1/maps/colour/7/{x}/{y}.png" for x in range(32, 96) for y in range(32, 96)]


class FrontPage(HttpFlood):
    name = "front-page"
    pipelined = 16

    def paths(self, scene):
        return ["/"]


class Metrics(FrontPage):
    name = "metrics"

    def paths(self, scene):
        return ["/metrics"]


class EmptyFrames(Row):
    """With no token: frames of no bytes, as fast as they are taken."""

    name = "empty-frames"

    def abuse(self, scene):
        frames = bytes(1 << 16)

        def script(line):
            yield greet()
            yield Send(frames[:16], answers=16)
            # Telling the answers apart would cost more than making them does.
            line.hearing = DISCARD
            while True:
                yield Send(frames)

        return [scene.stream(script) for _ in range(self.size(8, 1))]


class Renewals(Row):
    """Renew without end, between two regions, under a wide view."""

    name = "renewals"

    def flags(self):
        return ("--anonymous=none",)

    def abuse(self, scene):
        def text(ly):
            corners = (text_of(scene.near(step, step, step)) for step in (-ly, ly))
            return token("Mallory", region=dict(zip(("from", "to"), corners)))

        texts = text(5000), text(6000)
        view = message(view={"position": scene.near(), "distance_ly": 1000})
        renewals = b"".join(message(renew={"token": each}) for each in texts) * 100

        def script(line):
            yield greet(texts[1])
            yield Send(view)
            yield from repeat(lambda: [renewals], answers=200)

        return [scene.stream(script) for _ in range(self.size(8, 1))]

    def expected(self):
        return {"RATE_LIMITED": 1}


class CrowdedChunk(Row):
    """Looks at a chunk of 68,000 small objects, looks away, and looks again.

    The chunk's encoding is cached, so one connection edits it before each look, and another has a
    region that cuts it.
    """

    name = "crowded-chunk"

    def flags(self):
        return ("--anonymous=none",)

    def scene(self, scene):
        place = position(1, 1, VOID_LY + 1)
        scene.commit([create(place, "o-crate", name="a")])
        for _ in range(self.size(17, 2)):
            scene.commit([create(place, kind="b")] * 4000)

    def abuse(self, scene):
        places = (position(x, 32, VOID_LY + 32) for x in (32, 1056))
        views = [message(view={"position": place, "distance_ly": 1}) for place in places]
        renames = [edits([{"target": "o-crate", "rename": {"name": name}}]) for name in "ab"]
        region = {"from": f"0,0,{VOID_LY}", "to": f"2000,60,{VOID_LY + 60}"}

        def script(text, editing):
            def look(line):
                yield greet(text)
                for rename in itertools.cycle(renames):
                    if editing:
                        yield Send(*batch(rename), answers=1)
                    for view in views:
                        yield from insist(lambda: [view])
                    line.count("looks")

            return look

        kinds = (
            (token("Trudy"), False),
            (self.token, True),
            (token("Mallory", region=region), False),
        )
        return [scene.stream(script(*kind)) for kind in kinds]

    def expected(self):
        return {"looks": 3}


class WatchedBatch(Row):
    """3,000 edits in one batch, over 1,000 chunks that 1,000 clients watch."""

    name = "watched-batch"
    # The brightest tier alone, since a view can hold many of its chunks and few of any other.
    LUMINOSITY = 200_000
    CHUNK_LY = 2048

    def scene(self, scene):
        sight = {"distance_ly": 450, "min_luminosity_solar": self.LUMINOSITY}
        view = message(view={"position": position(0, 0, VOID_LY), **sight})

        def watch(line):
            yield greet()
            yield from insist(lambda: [view])
            line.count("watching")
            line.hearing = DISCARD
            yield from idle(20)

        count = self.size(1000, 20)
        sources = (f"127.0.1.{1 + n % 250}" for n in range(count))
        self.watchers = Swarm([scene.stream(watch, source=source) for source in sources])
        scene.test.addCleanup(self.watchers.stop)
        assert scene.wait(lambda: self.watchers.tally()["watching"] >= count), "too few watch"

    def creates(self):
        steps = [n * self.CHUNK_LY + 1 for n in range(-5, 5)]
        places = [position(x, y, VOID_LY + z) for x, y, z in itertools.product(steps, repeat=3)]
        star = {"luminosity_solar": self.LUMINOSITY}
        return [create(place, star=star) for place in (places * 3)[: self.size(3000, 300)]]

    def abuse(self, scene):
        creates = edits(self.creates())

        def script(line):
            yield greet(self.token)
            yield from repeat(lambda: batch(creates))

        return [scene.stream(script)]

    def expected(self):
        return {ACCEPTED: 1}

    def condition(self, scene, tally):
        lost = self.watchers.tally()["hung up on"]
        return [f"{lost} watchers were dropped"] if lost else []


class WatchedEdits(WatchedBatch):
    """The same edits as 3,000 batches, sent without waiting, and again if they are refused."""

    name = "watched-edits"

    def abuse(self, scene):
        each = [edits([edit]) for edit in self.creates()]

        def script(line):
            yield greet(self.token)
            while left := each[line.swarm.tally[ACCEPTED] :][:1024]:
                yield Send(*(part for one in left for part in batch(one)), answers=len(left))
                yield 10 * RETRY_S
            yield from idle()

        return [scene.stream(script)]

    def expected(self):
        return {ACCEPTED: self.size(1000, 300)}


class Teleports(Row):
    """With no token: the largest view in a new place, ten times a second on each connection."""

    name = "teleports"

    def abuse(self, scene):
        draw = random.Random(1).randrange
        places = (position(draw(-20_000, 20_000), draw(-20_000, 20_000)) for _ in range(4000))
        largest = {"distance_ly": 1000, "scan_ly": 50, "with_names": True}
        views = itertools.cycle([message(view={"position": p, **largest}) for p in places])

        def script(line):
            yield greet()
            yield Send(next(views), PING, answers=1)
            line.hearing = DISCARD
            while True:
                yield 0.1
                yield Send(next(views))
                line.count("asked")

        return [scene.stream(script) for _ in range(self.size(64, 4))]

    def expected(self):
        return {"asked": 8}


class Churn(Row):
    """Connects to both ports, says one thing or nothing, and closes."""

    name = "churn"

    def abuse(self, scene):
        def says(data):
            def script(line):
                yield Send(data, answers=bool(data))

            return script

        kinds = (
            (scene.stream, b""),
            (scene.stream, hello()),
            (scene.stream, hello(self.token)),
            (scene.http, b""),
            (scene.http, request("/v1/info")),
        )
        return [connect(says(data), pause=0) for connect, data in kinds * self.size(16, 2)]

    def expected(self):
        return {"connections": 500, "welcomed": 1}


class Holdings(HttpFlood):
    """With no token: lists and maps of 20,000 claims, each with an owner of its own."""

    name = "holdings"

    def scene(self, scene):
        draw = random.Random(1).randrange
        places = [position(draw(900), draw(900), VOID_LY) for _ in range(self.size(20_000, 500))]
        scene.commit([create(at, owner=str(n), radius_ly=30) for n, at in enumerate(places)])

    def paths(self, scene):
        slab = f"centre=450,450,{VOID_LY}&span_ly=1024&slab_ly=64"
        maps = [f"/v1/maps/{layer}/0/0/0.png?{slab}" for layer in ("owners", "activity")]
        return [*maps, "/v1/objects?limit=50000"]


class FullHold(Row):
    """Moves a hold of 5,000 things in and out of a ship, 1,000 times in each batch."""

    name = "full-hold"

    def scene(self, scene):
        scene.commit([create(position(0, 0, VOID_LY), each) for each in ("o-ship", "o-hold")])
        scene.commit([{"create": {"kind": "ore", "inside": "o-hold"}}] * 5000)

    def abuse(self, scene):
        moves = {"inside": "o-ship"}, {"position": position(0, 0, VOID_LY)}
        shuttle = edits([{"target": "o-hold", "move": move} for move in moves]) * 1000

        def script(line):
            yield greet(self.token)
            yield from repeat(lambda: batch(shuttle))

        return [scene.stream(script)]

    def expected(self):
        return {"TOO_LARGE": 1}


class Throng(Row):
    """Watches 256 of 20,000 entities from a new place, and publishes and signals, without pause."""

    name = "throng"

    def scene(self, scene):
        self.backend = scene.peer("backend", "admin")
        for first in range(0, self.size(20_000, 1000), 500):
            places = {
                n: {"position": position(n % 150, n // 150, VOID_LY)}
                for n in range(first, first + 500)
            }
            self.backend.send(
                publish={"entities": [{"id": str(n), "place": p} for n, p in places.items()]}
            )
        self.backend.ask(ping={})

    def abuse(self, scene):
        places = [{"position": position(x, 0, VOID_LY)} for x in range(0, 150, 30)]
        rounds = itertools.cycle(
            message(watch={"place": place, "count": 256, "hz": 50, "range_ly": 500})
            + message(publish={"entities": [{"place": place, "state": bytes(256)}]})
            + message(signal={"data": bytes(1024)})
            + message(credit={"nearbys": 100})
            for place in places
        )

        def script(line):
            yield greet(self.token)
            line.hearing = DISCARD
            while True:
                yield 0.002
                yield Send(next(rounds))
                line.count("asked")

        return [scene.stream(script) for _ in range(self.size(32, 2))]

    def expected(self):
        return {"asked": 200}


class LargestBatch(Row):
    """No abuse: the largest batch that is documented. Others' edits must wait for its commit."""

    name = "largest-batch"
    judged = False

    def abuse(self, scene):
        places = (position(n % 1000, n // 1000 * 10, VOID_LY) for n in range(100_000))
        creates = edits([create(place) for place in places])

        def script(line):
            yield greet(self.token)
            yield from insist(lambda: batch(creates))
            yield from idle()

        return [scene.stream(script)]

    def expected(self):
        return {ACCEPTED: 1}


ROWS = (
    OrbitRenames,
    ColdPlanets,
    BlackHoles,
    DeepSky,
    EmptyFrames,
    Renewals,
    CrowdedChunk,
    WatchedBatch,
    WatchedEdits,
    Teleports,
    MapTiles,
    FrontPage,
    Metrics,
    Churn,
    Holdings,
    FullHold,
    Throng,
    LargestBatch,
)
