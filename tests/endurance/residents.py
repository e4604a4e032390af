"""Players who stay at the market, with the Python library: they watch its edits and each other."""

import math
import os
import time
from collections import Counter

import farfield
from farfield import events
from harness import BUILD
from scene import SANITIZED
from tokens import token
from trader import DAY_S

os.environ["FARFIELD_LIBRARY"] = str(BUILD / "lib" / "libfarfield-generate.so")


class Resident:
    def __init__(self, name, server, market, generates):
        # Python cannot load a library that was built with a sanitizer.
        generates = generates and not SANITIZED
        self.name, self.market, self.tally, self.heard = name, market, Counter(), {}
        self.client = farfield.Client(
            server.address,
            token=token(name, lifetime=DAY_S),
            generate=generates,
            on_event=self._note,
            patience_s=30,
        )
        assert self.client.generates == generates
        view = market.view()
        self.client.set_view(",".join(view.pop("position").values()), **view)
        self.client.watch()

    def _note(self, event):
        assert not isinstance(event, events.GenerationFailed), event
        self.tally[type(event).__name__] += 1
        if isinstance(event, events.Signalled):
            self.heard[event.signal.player] = event.signal.data

    def step(self, word, signals):
        """It walks in a circle across the wrap, with the word as its state."""
        turn = time.monotonic() + len(self.name)
        at = {"x": f"{9 * math.cos(turn):.3f}", "y": f"{12 + 9 * math.sin(turn):.3f}", "z": "0"}
        place = {"frame": "surface", "id": self.market.planet, "position": at}
        self.client.publish({"place": place, "state": word})
        # A poll reads once, which would leave it further and further behind on a busy machine.
        for _ in range(50):
            before = self.client.bytes_received
            self.client.poll()
            if self.client.bytes_received == before:
                break
        if signals:
            self.client.signal({"data": word})

    def in_sight(self):
        return {player: each.state for (player, _), each in self.client.entities.items()}

    def chunks(self):
        held = self.client.held.chunks.items()
        return [(key, chunk.edited.values(), chunk.edited_tiles.values()) for key, chunk in held]


class Residents:
    """On each node, one who is streamed to and one who generates."""

    def __init__(self, test, nodes, market):
        self.by_node = [
            [
                Resident(f"{kind} {number}", node, market, kind == "generating")
                for kind in ("streamed", "generating")
            ]
            for number, node in enumerate(nodes)
        ]
        self.all = [resident for pair in self.by_node for resident in pair]
        for resident in self.all:
            test.addCleanup(resident.client.close)
        self.steps = 0
        self.change_word()

    def change_word(self):
        self.word = os.urandom(8)

    def step(self):
        self.steps += 1
        for resident in self.all:
            resident.step(self.word, signals=self.steps % 3 == 0)

    def check_meeting(self, groups):
        """Each sees just the others of its group, and has had the newest word from each of them."""
        for group in groups:
            for resident in group:
                others = {other.name: self.word for other in group if other is not resident}
                assert resident.in_sight() == others, f"{resident.name} sees {resident.in_sight()}"
                assert others.items() <= resident.heard.items(), f"{resident.name} lacks a signal"

    def check_views(self, ledger):
        for resident in self.all:
            assert resident.client.view_complete, f"the view of {resident.name} is not complete"
            ledger.check_view(resident.chunks())
