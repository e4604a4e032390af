"""The soak's mix on two nodes, while PostgreSQL and NATS are killed and cut off.

This is the short form: scripts/check-endurance has the long one.
"""

import itertools
import os
import random
import sys
import time
from contextlib import ExitStack, contextmanager

from harness import FARFIELD, WorldTest, output, until
from mix import FLAGS, Mix
from nats_server import Nats
from postgres import Postgres
from relay import Relay
from scene import start_server

SEED = int(os.environ.get("ENDURANCE_SEED", 1))
SECONDS = float(os.environ.get("CLUSTER_SECONDS", 0))
CORES = float(os.environ.get("ENDURANCE_CORES", 0))
# Past the 30 s for which a silent node keeps the lock, and the 45 s that it waits for an answer.
LONG_CUT_S = 50


class Cluster(WorldTest):
    def setUp(self):
        super().setUp()
        self.dice = random.Random(SEED)
        self.postgres, self.nats = Postgres(), Nats(self)
        self.addCleanup(self.postgres.close)
        self.nats.start()
        self.to_postgres = [Relay(self, self.postgres.port) for _ in range(2)]
        self.to_nats = [Relay(self, self.nats.port) for _ in range(2)]
        self.nodes = [self.node(number) for number in range(2)]
        self.mix = Mix(self, self.nodes, SEED, CORES)

    def node(self, number, **options):
        database = "--database", self.to_postgres[number].url(self.postgres.url)
        nats = "--nats", self.to_nats[number].url(self.nats.url)
        return start_server(self, (*FLAGS, *database, *nats), **options)

    def some_of(self, relays):
        return self.dice.sample(relays, self.dice.choice((1, 1, 2)))

    def count(self, what):
        return sum(trader.tally[what] for trader in self.mix.traders)

    # Each outage begins on entry, while an abuse goes on, and ends at the exit.

    @contextmanager
    def postgres_killed(self):
        before = self.count("STORAGE")
        self.postgres.crash()
        yield
        until(lambda: self.count("STORAGE") > before)
        self.postgres.start()

    @contextmanager
    def postgres_cut_off(self, seconds, ending):
        relays = self.some_of(self.to_postgres)
        for relay in relays:
            relay.cut()
        yield
        time.sleep(seconds)
        for relay in relays:
            relay.mend(ending)

    @contextmanager
    def nats_killed(self):
        self.nats.kill()
        yield
        self.go_on_apart()
        self.nats.start()

    @contextmanager
    def nats_cut_off(self, ending):
        relays = self.some_of(self.to_nats)
        for relay in relays:
            relay.cut()
        yield
        self.go_on_apart()
        for relay in relays:
            relay.mend(ending)

    @contextmanager
    def node_killed(self):
        number = self.dice.randrange(2)
        self.nodes[number].kill()
        yield
        self.nodes[number] = self.node(number, port=self.nodes[number].port)

    def go_on_apart(self):
        before = self.mix.ledger.head
        self.mix.check_presence(across_nodes=False)
        until(lambda: self.mix.ledger.head > before)

    def outages(self):
        """The short form has the first four."""
        for turn, ending in enumerate(itertools.cycle(Relay.ENDINGS)):
            seconds = LONG_CUT_S if turn in (3, 4) else self.dice.uniform(0.5, 1 + min(turn, 8))
            yield self.postgres_killed, ()
            yield self.nats_killed, ()
            yield self.postgres_cut_off, (round(seconds, 1), ending)
            yield self.nats_cut_off, (ending,)
            yield self.node_killed, ()

    def test_nodes_agree_and_players_meet_again_after_each_outage(self):
        print(f"seed {SEED}", file=sys.stderr)
        mix, end_s = self.mix, time.monotonic() + SECONDS
        mix.check()
        for turns, (outage, arguments) in enumerate(self.outages(), 1):
            # The abuse ends first, so that a long outage takes little work.
            with ExitStack() as stack, mix.abuses.next(self.dice.choice(self.nodes)) as name:
                print(f"{outage.__name__}{arguments} under {name}", end="", file=sys.stderr)
                stack.enter_context(outage(*arguments))
            start_s = time.monotonic()
            mix.check()
            for relay in self.to_postgres + self.to_nats:
                relay.reset_silent()
            print(f": whole again in {time.monotonic() - start_s:.1f} s", file=sys.stderr)
            mix.rest(end_s)
            if turns >= 4 and time.monotonic() > end_s:
                break
        mix.stop()
        print(f"{turns} outages in {mix.report()}", file=sys.stderr)
        for node in self.nodes:
            mix.check_store(node)
        output(FARFIELD, "log", "verify", "--database", self.postgres.url, timeout=1800)
