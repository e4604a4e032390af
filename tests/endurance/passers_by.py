"""Clients that come and go: crowds that fly past the spawn, and visitors who misbehave."""

import json
import socket
import struct
import subprocess
from collections import Counter
from contextlib import suppress
from types import SimpleNamespace

from harness import Peer, position
from tokens import token

# Thousands of connections are made, and their owners close them.
NO_TEST = SimpleNamespace(addCleanup=lambda _: None)


class Crowd:
    """Flight after flight of `farfield-client load`, with presence."""

    CLIENTS = 5

    def __init__(self, nodes, generates, seconds, dice):
        self.nodes, self.generates, self.seconds, self.dice = nodes, generates, seconds, dice
        self.tally, self.failures = Counter(), []

    def step(self):
        name = "generating crowd" if self.generates else "streamed crowd"
        flags = [f"--clients={self.CLIENTS}", "--editors=0", "--join-seconds=0", "--spread=40"]
        flags += ["--speed=4", "--distance=40", "--moves-per-second=1", "--presence-hz=5"]
        flags += [f"--seconds={self.seconds}", f"--seed={self.dice.randrange(10**6)}"]
        flags += ["--token", token(name, "admin")] + ["--generate"] * self.generates
        command = self.dice.choice(self.nodes).command("load", *flags)
        result = subprocess.run(command, capture_output=True, text=True, timeout=600)
        if result.returncode:
            return self.failures.append(result.stdout + result.stderr)
        report = json.loads(result.stdout)
        assert report.get("generating", 0) == self.CLIENTS * self.generates, report
        self.tally.update(flights=1, chunks=report["chunks"], moves=report["presence"]["updates"])


class Visitors:
    """Mute, deaf, slow and vanishing clients, with no token."""

    LINGERING = 40

    def __init__(self, nodes, market, dice):
        self.nodes, self.market, self.dice = nodes, market, dice
        self.lingering, self.count = [], 0

    def step(self):
        self.count += 1
        # An abuser may have taken every seat.
        with suppress(EOFError, OSError):
            self._visit(self.dice.choice(("mute", "half a frame", "deaf", "slow", "reset", "gone")))
        if len(self.lingering) > self.LINGERING:
            self.lingering.pop(self.dice.randrange(self.LINGERING))[0].close()
        for peer, habit in self.lingering:
            if habit == "slow":
                with suppress(OSError):
                    peer.socket.setblocking(False)
                    peer.socket.recv(2000)

    def _visit(self, habit):
        dice = self.dice
        peer = Peer(NO_TEST, dice.choice(self.nodes), greet=False)
        self.lingering.append((peer, habit))
        if habit != "mute":
            peer.greet({})
        if habit == "half a frame":
            peer.socket.sendall(b"\xff\x07abc")
        elif habit != "mute":
            far = {
                "position": position(*(dice.randrange(10**4) for _ in "xy")),
                "distance_ly": 50,
            }
            peer.send(view=dice.choice((self.market.view(), far)))
        if habit == "reset":
            peer.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        if habit in ("reset", "gone"):
            self.lingering.pop()[0].close()

    def close(self):
        for peer, _ in self.lingering:
            peer.close()
