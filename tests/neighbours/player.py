"""The well-behaved player, who pings, moves, lands, looks up and edits at a steady pace.

Each action is timed from when it was due, so a stall counts in full against every action that it
held up. An action has several connections that take turns, so that one slow answer does not delay
the next. A connection that falls behind catches up with one request, as a game would.
"""

import itertools
import math
import time

from encoding import PING, batch, create, edits, hello, message, request
from swarm import ACCEPTED, FOR_EVER, Send, Swarm
from tokens import token

ACTIONS = ("ping", "move", "land", "look up", "edit")
# For each action. It looks up at this pace on the stream, and again over HTTP.
PER_SECOND = 25
TURNS = 3
PERIOD_S = TURNS / PER_SECOND
PLANETS = 4
# It lives this far from the spawn, so that no abuse is in its view.
HOME_LY = 4000


class Player:
    def __init__(self, scene):
        self.scene, self.token = scene, token("Ada")
        home = scene.near(HOME_LY)
        self.planets = scene.planets(PLANETS, home)
        peer = scene.peer("Ada")
        scene.commit([create(home, "o-ada", kind="ship")], peer)
        peer.close()

        kinds = (
            ("ping", scene.stream, self._ping),
            ("move", scene.stream, self._move),
            ("land", scene.stream, self._land),
            ("look up", scene.stream, self._look_up),
            ("look up", scene.http, self._look_up_over_http),
            ("edit", scene.stream, self._edit),
        )
        # For each connection: its action, when the first is due, and how long each has taken.
        self.lanes, lines, start = [], [], time.monotonic()
        for turn, (action, connect, requests) in itertools.product(range(TURNS), kinds):
            first = start + PERIOD_S * len(lines) / (TURNS * len(kinds))
            self.lanes.append((action, first, took := []))
            lines.append(connect(self._script(requests(turn), first, took), pause=FOR_EVER))
        self.swarm = Swarm(lines, self.lanes)
        scene.test.addCleanup(self.swarm.stop)

    def _script(self, requests, first, took):
        def script(line):
            if not line.http:
                yield Send(hello(self.token), answers=1)
            for parts in requests:
                yield first + len(took) * PERIOD_S - time.monotonic()
                due = max(len(took) + 1, math.ceil((time.monotonic() - first) / PERIOD_S))
                yield Send(*parts, answers=1)
                now = time.monotonic()
                took.extend([now - first - n * PERIOD_S for n in range(len(took), due)])

        return script

    def _ping(self, turn):
        return itertools.repeat([PING])

    def _move(self, turn):
        """To and fro over a field, a whole chunk at a time, so that each view needs new ones."""
        for step in itertools.count():
            row, column = divmod(step, 32)
            x = 64 * (31 - column if row % 2 else column)
            place = self.scene.near(HOME_LY + x, 128 * (row % 16), 128 * (turn + row // 16 * TURNS))
            yield [message(view={"position": place, "distance_ly": 30})]

    def _land(self, turn):
        for planet in itertools.cycle(self.planets[turn:] + self.planets[:turn]):
            yield [message(view={"surface": {"planet": planet, "distance_tiles": 32}})]

    def _look_up(self, turn):
        return itertools.cycle([message(lookup={"id": planet})] for planet in self.planets)

    def _look_up_over_http(self, turn):
        return itertools.cycle([request(f"/v1/find?id={p}", self.token)] for p in self.planets)

    def _edit(self, turn):
        for number in itertools.count():
            yield batch(edits([{"target": "o-ada", "rename": {"name": f"Ship {turn} {number}"}}]))

    def owed(self, until):
        """How many of the actions that were due by then have no answer yet."""
        lanes = self.swarm.report()[1]
        return sum(max(0, _due(first, until) - len(took)) for _, first, took in lanes)

    def waits(self, since, until):
        """By action, the seconds that those took which were due in that time, or have so far."""
        waits, now = {action: [] for action in ACTIONS}, time.monotonic()
        for action, first, took in self.swarm.report()[1]:
            for n in range(_due(first, since), _due(first, until)):
                waits[action].append(took[n] if n < len(took) else now - first - n * PERIOD_S)
        return waits

    def errors(self):
        """Counts by error code, and of lost connections."""
        fine = (ACCEPTED, "answers", "connections", "welcomed", "bytes sent", "bytes read")
        return {what: count for what, count in self.swarm.tally().items() if what not in fine}


def _due(first, moment):
    return max(0, math.ceil((moment - first) / PERIOD_S))
