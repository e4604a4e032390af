"""Crashes and long runs. These are the short forms: scripts/check-endurance has the long ones."""

import itertools
import os
import random
import socket
import struct
import sys
import threading
import time
from contextlib import suppress
from statistics import median

from harness import FARFIELD, Peer, Process, UNIFORM, WorldTest, json_lines, output, position

SEED = int(os.environ.get("ENDURANCE_SEED", 1))
KILL_ROUNDS = int(os.environ.get("KILL_ROUNDS", 12))
SOAK_SECONDS = float(os.environ.get("SOAK_SECONDS", 16))
# ThreadSanitizer keeps four bytes of its own for each that the program touches.
RESIDENT_PER_BYTE = 5 if "-fsanitize=thread" in os.environ.get("CXXFLAGS", "") else 1


class Editor:
    """Keeps several batches in flight, and resends those that had no answer, as a game should."""

    def __init__(self, name, stars):
        self.name, self.stars = name, stars
        self.numbers = itertools.count()
        self.unanswered = []
        self.acknowledged = {}

    def batch(self, number):
        label = f"{self.name}-{number}"
        edits = [{"target": star, "rename": {"name": label}} for star in self.stars]
        return {"edit_id": label, "edits": edits}

    def round(self, peer):
        while len(self.unanswered) < 4:
            self.unanswered.append(next(self.numbers))
        for request in [peer.send(edit=self.batch(number)) for number in self.unanswered]:
            ack = peer.answer(request).edit_ack
            self.acknowledged[ack.edit_id] = ack.first_sequence
            self.unanswered.pop(0)
        peer.log.clear()

    def until_cut_off(self, peer):
        with suppress(EOFError, OSError):
            while True:
                self.round(peer)


class Endurance(WorldTest):
    def test_kill_9_at_random_moments_loses_and_doubles_nothing(self):
        dice = random.Random(SEED)
        server = self.serve()
        stars = [star["id"] for star in self.some_stars(server, 0, 32)]
        editors = [Editor(f"editor{n}", stars[3 * n : 3 * n + 3]) for n in range(3)]
        for _ in range(KILL_ROUNDS):
            peers = [Peer(self, server, player=editor.name) for editor in editors]
            threads = [
                threading.Thread(target=editor.until_cut_off, args=(peer,))
                for editor, peer in zip(editors, peers)
            ]
            for thread in threads:
                thread.start()
            time.sleep(dice.uniform(0, 0.15))
            server.kill()
            for thread, peer in zip(threads, peers):
                thread.join()
                peer.close()
            if dice.random() < 0.3:
                # While it recovers from the last crash.
                ports = ("--port=0", "--http-port=0")
                early = Process(self, FARFIELD, "serve", "--data", self.data, *UNIFORM, *ports)
                time.sleep(dice.uniform(0, 0.04))
                early.kill()
            server = self.serve()

        expected = {}
        for editor in editors:
            editor.round(Peer(self, server, player=editor.name))
            expected |= {label: [n, n + 1, n + 2] for label, n in editor.acknowledged.items()}
            last = max(editor.acknowledged, key=editor.acknowledged.get)
            self.assertEqual([server.find(star)["name"] for star in editor.stars], [last] * 3)
        stored = {}
        for record in json_lines(output(*server.command("follow", "--stored"), timeout=600)):
            stored.setdefault(record["edit_id"], []).append(int(record["sequence"]))
        self.assertTrue(stored == expected, f"seed {SEED}: the log is not what was acknowledged")
        output(FARFIELD, "log", "verify", "--data", self.data, timeout=600)
        print(f"{KILL_ROUNDS} crashes, {len(stored)} batches, none lost", file=sys.stderr)

    def visit(self, server, dice):
        """A client that misbehaves in some way. Returns it and its habit, if it stays connected."""
        habit = dice.choice(("mute", "half a frame", "deaf", "slow", "reset", "gone"))
        peer = Peer(self, server, greet=habit != "mute")
        # Thousands come, and this test closes them itself.
        self._cleanups.pop()
        if habit == "half a frame":
            peer.socket.sendall(b"\xff\x07abc")
        elif habit != "mute":
            # Half of them see the edits.
            reach = dice.choice((20, 10**6))
            place = position(*(dice.randrange(reach) for _ in range(3)))
            peer.send(view={"position": place, "distance_ly": 100})
        if habit == "reset":
            peer.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        if habit in ("reset", "gone"):
            return peer.close()
        return peer, habit

    def test_among_slow_silent_and_vanishing_clients_work_goes_on_and_memory_is_flat(self):
        dice = random.Random(SEED)
        server = self.serve("--cache-mib=16", "--idle-timeout=5")
        # With this many, the long form fills SQLite's 64 MiB cache before memory is compared.
        editor = Editor("editor", [star["id"] for star in self.some_stars(server, 0, 32)[:24]])
        editing, flying = Peer(self, server, player="editor"), Peer(self, server)
        lingering, memory_mib = [], []
        end = time.monotonic() + SOAK_SECONDS
        for step in itertools.count():
            lingering += filter(None, [self.visit(server, dice)])
            if len(lingering) > 40:
                lingering.pop(dice.randrange(40))[0].close()
            for peer, habit in lingering:
                if habit == "slow":
                    with suppress(OSError):
                        peer.socket.setblocking(False)
                        peer.socket.recv(2000)
            editor.round(editing)
            flying.look(step * 30, distance_ly=60)
            flying.log.clear()
            memory_mib.append(server.resident_mib())
            if step >= 300 and time.monotonic() > end:
                break
            time.sleep(0.02)
        for peer, _ in lingering:
            peer.close()

        third = len(memory_mib) // 3
        middle, last = median(memory_mib[third : 2 * third]), median(memory_mib[2 * third :])
        print(f"{step} visitors; {middle:.1f} and then {last:.1f} MiB", file=sys.stderr)
        self.assertLess(last - middle, 8 * RESIDENT_PER_BYTE, f"seed {SEED}")
        server.kill()
        welcome = Peer(self, self.serve()).welcome
        self.assertEqual(welcome.head_sequence, 24 * len(editor.acknowledged))
