"""Traders, residents, crowds and visitors, all at once on one world's nodes."""

import os
import random
import threading
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import abuses
from harness import Peer
from ledger import Ledger
from market import Market
from passers_by import NO_TEST, Crowd, Visitors
from player import HOME_LY
from residents import Residents
from scene import Scene
from tokens import token
from trader import TRADERS, Trader

FLAGS = (*abuses.FLAGS, "--client-generation", "--cache-mib=16", "--idle-timeout=15")
# A node waits 45 s for each connection to a database that has gone silent.
PATIENCE_S = 300


class Loop(threading.Thread):
    """Takes one step after another, except while someone else holds `lock`."""

    def __init__(self, step, pause_s):
        super().__init__(daemon=True)
        self.step, self.pause_s = step, pause_s
        self.lock, self.stopping, self.fault = threading.Lock(), threading.Event(), None
        self.start()

    def run(self):
        try:
            while not self.stopping.wait(self.pause_s):
                with self.lock:
                    self.step()
        except Exception as fault:
            self.fault = fault


class Trading:
    """A trader on any node, which sends some batches to two at once."""

    def __init__(self, trader, nodes):
        self.trader, self.nodes, self.peers = trader, nodes, {}

    def step(self):
        trader, numbers = self.trader, range(len(self.nodes))
        trader.deal()
        deadline = time.monotonic() + PATIENCE_S
        while True:
            # After a loss, the nodes that were asked before may still hold copies.
            asked = set(trader.dice.choices(numbers, k=trader.dice.choice((1, 1, 2))))
            try:
                for number in asked - self.peers.keys():
                    self.peers[number] = trader.connect(NO_TEST, self.nodes[number])
                trader.send(*(self.peers[number] for number in asked))
            except (EOFError, OSError):
                trader.tally["cut off"] += 1
                self.close()
            if not trader.unanswered:
                return
            assert time.monotonic() < deadline, f"{trader.name} gets no answer: {trader.tally}"
            time.sleep(0.1)

    def close(self):
        while self.peers:
            self.peers.popitem()[1].close()


class Mix:
    def __init__(self, test, nodes, seed, cores):
        """`nodes` may have one replaced by another on its port. `cores` is for `rest`."""
        self.nodes, self.cores = nodes, cores
        self.start_s, self.start_used_s = time.monotonic(), self._used_s()
        scene = Scene(test, nodes[0])
        market = Market(scene.admin, scene.planets(8, scene.near(HOME_LY)))
        self.ledger = Ledger(market, scene.admin)
        self.traders = [Trader(name, self.ledger, seed) for name in TRADERS]
        self.residents = Residents(test, nodes, market)
        self.visitors = Visitors(nodes, market, random.Random(f"{seed} visitors"))
        self.crowds = [
            Crowd(nodes, generates, 10 if cores else 1, random.Random(f"{seed} {generates}"))
            for generates in (False, True)
        ]
        self.abuses = abuses.Abuses()

        tradings = [Trading(trader, nodes) for trader in self.traders]
        for each in (*tradings, self.visitors):
            test.addCleanup(each.close)
        self.trading = [Loop(each.step, 0.5 if cores else 0.05) for each in tradings]
        self.residing = Loop(self.residents.step, 0.1)
        self.loops = [*self.trading, self.residing, Loop(self.visitors.step, 0.25)]
        self.loops += [Loop(crowd.step, 0.2) for crowd in self.crowds]
        test.addCleanup(self._tell_to_stop)

    def _tell_to_stop(self):
        for loop in self.loops:
            loop.stopping.set()

    def stop(self):
        self._tell_to_stop()
        for loop in self.loops:
            loop.join()
        self._raise_faults()

    def _raise_faults(self):
        for loop in self.loops:
            if loop.fault:
                raise loop.fault

    def admin(self, node):
        return closing(Peer(NO_TEST, node, token=token("auditor", "admin")))

    def eventually(self, check, patience_s=PATIENCE_S):
        """Tries it, between the residents' steps, until it asserts nothing."""
        deadline = time.monotonic() + patience_s
        while True:
            self._raise_faults()
            try:
                with self.residing.lock:
                    return check()
            except AssertionError:
                if time.monotonic() > deadline:
                    raise
            time.sleep(0.1)

    @contextmanager
    def all_answered(self):
        with ExitStack() as stack:
            for loop in self.trading:
                stack.enter_context(loop.lock)
            self._raise_faults()
            yield

    def check_presence(self, across_nodes=True):
        groups = [self.residents.all] if across_nodes else self.residents.by_node
        self.residents.change_word()
        self.eventually(lambda: self.residents.check_meeting(groups), 60)

    def check(self):
        """Each node and each resident has what was acknowledged, and all residents meet."""
        with self.all_answered():
            self.ledger.catch_up()
            self.eventually(lambda: self.residents.check_views(self.ledger), 120)
            for node in self.nodes:
                with self.admin(node) as admin:
                    self.ledger.check_world(admin)
        with self.admin(self.nodes[0]) as admin:
            self.abuses.sweep(admin)
        self.check_presence()

    def check_store(self, node):
        for check in (self.ledger.check_log, self.ledger.check_world):
            with self.admin(node) as admin:
                check(admin)

    def _used_s(self):
        """By this process, those of its children that have ended, and the nodes."""
        stats = (Path(f"/proc/{node.popen.pid}/stat").read_text().split() for node in self.nodes)
        ticks = sum(int(stat[13]) + int(stat[14]) for stat in stats)
        return sum(os.times()[:4]) + ticks / os.sysconf("SC_CLK_TCK")

    def cores_used(self):
        return (self._used_s() - self.start_used_s) / (time.monotonic() - self.start_s)

    def rest(self, until_s):
        """From the abuses, until the run has used no more than its share of the processor."""
        while self.cores and self.cores_used() > self.cores and time.monotonic() < until_s:
            time.sleep(0.5)

    def report(self):
        def total(clients):
            return dict(sum((each.tally for each in clients), Counter()))

        return (
            f"{time.monotonic() - self.start_s:.0f} s at {self.cores_used():.2f} cores\n"
            f"traders: {len(self.ledger.entries)} batches, {total(self.traders)}\n"
            f"residents: {total(self.residents.all)}\n"
            f"crowds: {total(self.crowds)}, {sum(len(x.failures) for x in self.crowds)} failed\n"
            f"visitors: {self.visitors.count}\n"
            f"abusers: {dict(self.abuses.tally)}"
        )
