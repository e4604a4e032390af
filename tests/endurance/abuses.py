"""The rows of scripts/check-neighbours, in their short forms, one after another on one world."""

import itertools
import os
from collections import Counter
from contextlib import contextmanager
from unittest import TestCase

from check import ROWS
from market import KINDS, SUN
from scene import Scene
from swarm import Swarm
from tokens import token

# Those that most rows ask for.
FLAGS = ("--memory-mib=256", "--threads=2", "--max-connections=200")
LIGHT_ROWS = ("throng", "unread-views")
NAMES = tuple(ROWS) if os.environ.get("ALL_ABUSES") else LIGHT_ROWS
SWEPT_AT_ONCE = 2000


class SharedScene(Scene):
    def stored(self, query):
        """No row's own condition is judged here, and the world may not be in a folder."""
        return 0


class Abuses:
    def __init__(self):
        self.turns, self.tally = itertools.count(), Counter()
        # Those that have never got as far as they should.
        self.idle = set(NAMES)

    @contextmanager
    def next(self, server):
        """The next row's abuse has had its effect on entry, and goes on until the exit."""
        turn, test = next(self.turns), TestCase()
        row = ROWS[NAMES[turn % len(NAMES)]](short=True)
        # The last abuser may have used up its rates and quotas.
        row.token = token(f"Mallory of turn {turn}")
        try:
            scene = SharedScene(test, server)
            row.scene(scene)
            swarm = Swarm(row.abuse(scene))
            test.addCleanup(swarm.stop)
            # Under other limits than its own, a row may never get the answers that it looks for.
            # The largest batch, which is not judged, needs more memory than there is here.
            fits = row.judged and set(row.flags()) <= set(FLAGS)
            expected = Counter(row.expected() if fits else {"connections": 1})
            scene.wait(lambda: False, 0.5 if fits else 1.5)
            if scene.wait(lambda: swarm.tally() >= expected, 15):
                self.idle.discard(row.name)
            yield row.name
            self.tally += swarm.tally()
        finally:
            test.doCleanups()

    @staticmethod
    def sweep(admin):
        """Destroys what the rows have made, so that each finds the world as the first did."""
        after = ""
        while True:
            pages = [admin.ask(objects={"count": SWEPT_AT_ONCE, "after": after})]
            while pages[-1].objects.more:
                pages.append(admin.answer(pages[0].request_id))
            listed = [each for page in pages for each in page.objects.objects]
            made = [x.id for x in listed if x.id[0] == "o" and x.id != SUN and x.kind not in KINDS]
            if made:
                edits = [{"target": each, "destroy": {}} for each in made]
                reply = admin.ask(edit={"edit_id": os.urandom(8).hex(), "edits": edits})
                assert reply.HasField("edit_ack"), reply
            admin.log.clear()
            if not (after := pages[-1].objects.next):
                return
