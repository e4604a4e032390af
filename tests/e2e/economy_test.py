"""Traders send every kind of edit, while the server is killed under them.

This is the short form: scripts/check-endurance has the long one.
"""

import itertools
import os
import random
import signal
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from harness import FARFIELD, UNIFORM, Peer, Process, WorldTest, output, until
from ledger import Ledger
from market import Market
from postgres import Postgres
from tokens import SECRET, token
from trader import TRADERS, Trader

SEED = int(os.environ.get("ENDURANCE_SEED", 1))
KILL_ROUNDS = int(os.environ.get("KILL_ROUNDS", 12))
# For the rarest kinds of edit to get their turn.
SPARE_ROUNDS = 300


def trade(trader, peer):
    with suppress(EOFError, OSError), closing(peer):
        while True:
            trader.deal()
            trader.send(peer)


class Economy(WorldTest):
    def test_kill_9_at_random_moments_loses_and_doubles_nothing_in_a_folder(self):
        self.play("--data", self.data)

    def test_nor_does_it_on_postgresql(self):
        postgres = Postgres()
        self.addCleanup(postgres.close)
        self.play("--database", postgres.url)

    def admin(self, server):
        return Peer(self, server, token=token("founder", "admin"))

    def play(self, *store):
        print(f"seed {SEED}", file=sys.stderr)
        flags = ("--token-secret", SECRET, "--max-edits=0", "--max-daily-bytes=0")
        flags += store if "--database" in store else ()
        server, dice = self.serve(*flags), random.Random(SEED)
        admin = self.admin(server)
        ledger = Ledger(Market(admin, [admin.welcome.world.spawn.planet]), admin)
        traders, self.tally = [Trader(name, ledger, SEED) for name in TRADERS], Counter()
        for kills in itertools.count(1):
            self.kill_under(traders, server, ledger, dice)
            if dice.random() < 0.3:
                self.tally["kills in recovery"] += 1
                self.kill_in_recovery(flags, dice)
            server = self.serve(*flags)
            if kills >= KILL_ROUNDS and not ledger.lacking:
                break
            self.assertLess(kills, KILL_ROUNDS + SPARE_ROUNDS, ledger.lacking)
            if kills % 50 == 0:
                self.settle(traders, server, ledger)

        self.settle(traders, server, ledger)
        admin = self.admin(server)
        ledger.check_log(admin)
        self.assertEqual(admin.welcome.head_sequence, ledger.head)
        output(FARFIELD, "log", "verify", *store, timeout=1800)
        tally = dict(sum((trader.tally for trader in traders), self.tally))
        batches = f"{len(ledger.entries)} batches of {ledger.head} edits"
        print(f"{kills} kills; {batches}; {tally}", file=sys.stderr)

    def kill_under(self, traders, server, ledger, dice):
        peers = [trader.connect(self, server) for trader in traders]
        head = peers[0].welcome.head_sequence
        self.assertGreaterEqual(head, ledger.head)
        self.tally["kills between a commit and its answer"] += head > ledger.head
        # By count, so that kills come among commits however slow the machine is.
        goal = len(ledger.entries) + dice.randrange(50)
        with ThreadPoolExecutor(len(traders)) as pool:
            trades = [pool.submit(trade, *pair) for pair in zip(traders, peers)]
            try:
                until(lambda: len(ledger.entries) >= goal or any(each.done() for each in trades))
                time.sleep(dice.uniform(0, 0.01))
            finally:
                server.kill()
        for each in trades:
            each.result()
        self.assertEqual(server.popen.returncode, -signal.SIGKILL, server.errors())

    def kill_in_recovery(self, flags, dice):
        ports = ("--port=0", "--http-port=0")
        server = Process(self, FARFIELD, "serve", "--data", self.data, *UNIFORM, *ports, *flags)
        time.sleep(dice.uniform(0, 0.04))
        server.kill()

    def settle(self, traders, server, ledger):
        for trader in traders:
            with closing(trader.connect(self, server)) as peer:
                while trader.unanswered:
                    trader.send(peer)
        ledger.check_world(self.admin(server))
