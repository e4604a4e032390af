"""Many clients trade and move things at random, while the server is killed under them.

ENDURANCE_SEED chooses the moves, and KILL_ROUNDS how long it goes on.
"""

import itertools
import os
import random
import threading
import time
from collections import Counter
from contextlib import suppress

from farfield.v1 import world_pb2
from farfield.v1.property_pb2 import Property
from harness import FARFIELD, Peer, WorldTest, output, position
from postgres import Postgres

SEED = int(os.environ.get("ENDURANCE_SEED", 1))
KILL_ROUNDS = int(os.environ.get("KILL_ROUNDS", 12))
THINGS = [f"o-{n}" for n in range(12)]
ORE_EACH = 40
TILES = range(-2, 2)
SURFACE, CONTENTS = 127, 126


class Trader:
    """Resends what had no answer, as it must, and now and then what had one."""

    def __init__(self, name, planet):
        self.name, self.planet = name, planet
        self.dice, self.numbers = random.Random(f"{SEED} {name}"), itertools.count()
        self.unanswered, self.done = [], {}

    def add(self, delta):
        add = {"key": "ore", "delta": delta, "min": 0, "max": 3 * ORE_EACH}
        if self.dice.random() < 0.2:
            return {"target": self.planet, "add": {**add, "tile": {"x": self.dice.choice(TILES)}}}
        return {"target": self.dice.choice(THINGS), "add": add}

    def move(self):
        draw = self.dice.randrange
        site = {"planet": self.planet, "x": draw(-5, 3), "y": draw(6), "width": 2, "height": 2}
        places = (
            {"site": site},
            {"inside": self.dice.choice(THINGS)},
            {"position": position(draw(200))},
            {"orbit": {"parent": self.planet, "semi_major_axis_au": 0.001}},
        )
        return {"target": self.dice.choice(THINGS), "move": self.dice.choice(places)}

    def batch(self):
        if self.done and self.dice.random() < 0.15:
            return self.dice.choice(list(self.done.values()))[0]
        amount = self.dice.randrange(1, 30)
        edits = [self.add(-amount), self.add(amount)] * self.dice.randrange(2)
        edits += [self.move() for _ in range(self.dice.randrange(not edits, 3))]
        self.dice.shuffle(edits)
        return {"edit_id": f"{self.name}-{next(self.numbers)}", "edits": edits}

    def round(self, peer):
        while len(self.unanswered) < 3:
            self.unanswered.append(self.batch())
        requests = {peer.send(edit=batch): batch for batch in self.unanswered}
        while requests:
            reply = peer.receive()
            batch = requests.pop(reply.request_id)
            self.unanswered.remove(batch)
            if reply.HasField("edit_ack"):
                first = self.done.setdefault(batch["edit_id"], (batch, reply.edit_ack))
                assert first[1] == reply.edit_ack, "a resend had another answer"
            else:
                assert batch["edit_id"] not in self.done, reply
                refusals = world_pb2.ERROR_CODE_CONFLICT, world_pb2.ERROR_CODE_TOO_LARGE
                assert reply.error.code in refusals, reply


def place_of(thing):
    """Of an object, or of a move."""
    if isinstance(thing, dict):
        thing = world_pb2.Object(
            inside=thing.get("inside"),
            site=thing.get("site"),
            x=thing.get("position", {}).get("x"),
            body={"parent": thing["orbit"]["parent"]} if "orbit" in thing else None,
        )
    on_ground = thing.HasField("site") and (thing.site.x % 1024, thing.site.y)
    return thing.inside or on_ground or thing.body.parent or thing.x


class Economy(WorldTest):
    def test_totals_are_conserved_and_each_object_is_in_one_place_in_a_folder(self):
        self.play(("--data", self.data))

    def test_and_so_they_are_on_postgresql(self):
        postgres = Postgres()
        self.addCleanup(postgres.close)
        self.play(("--database", postgres.url))

    def play(self, store):
        def start():
            return self.serve(*(store if store[0] == "--database" else ()))

        server, dice, faults = start(), random.Random(SEED), []
        founder = Peer(self, server)
        planet = founder.welcome.world.spawn.planet
        for thing in THINGS:
            ore = {"ore": Property(integer=ORE_EACH)}
            founder.edit(thing, create={"kind": "cart", "position": position(0), "properties": ore})
        traders = [Trader(f"trader{n}", planet) for n in range(8)]

        def trade(trader, peer):
            try:
                with suppress(EOFError, OSError):
                    while True:
                        trader.round(peer)
            except AssertionError as fault:
                faults.append(fault)

        for _ in range(KILL_ROUNDS):
            peers = [Peer(self, server, player=trader.name) for trader in traders]
            # So that the kill comes among commits, and not while the planet is being made.
            for trader, peer in zip(traders, peers):
                trader.round(peer)
            threads = [threading.Thread(target=trade, args=pair) for pair in zip(traders, peers)]
            for thread in threads:
                thread.start()
            time.sleep(dice.uniform(0, 0.3))
            server.kill()
            for thread, peer in zip(threads, peers):
                thread.join()
                peer.close()
            server = start()
        for trader in traders:
            trader.round(Peer(self, server, player=trader.name))
        self.assertEqual(faults, [], f"seed {SEED}")
        self.check(Peer(self, server), [done for each in traders for done in each.done.values()])
        output(FARFIELD, "log", "verify", *store, timeout=600)

    def check(self, peer, done):
        """The world is what the acknowledged batches, and only they, have made of it."""
        ore = Counter(dict.fromkeys(THINGS, ORE_EACH))
        places, sequence = dict.fromkeys(THINGS, "0"), len(THINGS) + 1
        for batch, ack in sorted(done, key=lambda pair: pair[1].first_sequence):
            self.assertEqual(ack.first_sequence, sequence)
            sequence += len(batch["edits"])
            sums = []
            for edit in batch["edits"]:
                if add := edit.get("add"):
                    holder = add["tile"]["x"] % 64 if "tile" in add else edit["target"]
                    ore[holder] += add["delta"]
                    sums.append(ore[holder])
                else:
                    places[edit["target"]] = place_of(edit["move"])
            self.assertEqual(list(ack.values), sums)
        self.assertEqual(peer.welcome.head_sequence, sequence - 1)
        self.assertGreater(len(done), 5 * KILL_ROUNDS)

        spawn = peer.welcome.world.spawn
        landed = {"planet": spawn.planet, "at": {"x": 0, "y": 0}, "distance_tiles": 20}
        view = {"position": position(100), "distance_ly": 200, "containers": THINGS}
        peer.ask(view={**view, "surface": landed})
        states = peer.received("chunk_state")
        found = Counter({t.index: t.properties["ore"].integer for s in states for t in s.tiles})
        shown = {thing: set() for thing in THINGS}
        for state in states:
            for thing in state.objects:
                shown[thing.id].add((state.key.tier, place_of(thing)))
        listed = {thing.id: thing for thing in peer.ask(objects={}).objects.objects}
        self.assertEqual(set(listed), set(THINGS))
        covered = Counter()
        for name, thing in listed.items():
            found[name] = thing.properties["ore"].integer
            tier = CONTENTS if thing.inside else SURFACE if thing.HasField("site") else 0
            self.assertEqual(shown[name], {(tier, places[name])}, name)
            self.assertEqual(place_of(thing), places[name])
            for dx, dy in itertools.product(range(thing.site.width), range(thing.site.height)):
                covered[(thing.site.x + dx) % 1024, thing.site.y + dy] += 1
            for _ in range(9):
                thing = listed.get(thing.inside, thing)
            self.assertEqual(thing.inside, "", f"{name} is in a circle")
        self.assertLessEqual(set(covered.values()), {1})
        self.assertEqual(+found, +ore)
        self.assertEqual(found.total(), len(THINGS) * ORE_EACH)
