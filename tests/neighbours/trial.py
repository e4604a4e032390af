"""Runs one row: the player alone, and then beside the abuse."""

import time
from collections import Counter
from dataclasses import dataclass, field
from http.client import HTTPException

from harness import PATIENCE_S
from player import PERIOD_S, Player
from scene import Scene, start_server
from swarm import Swarm


@dataclass
class Result:
    # By action, the seconds that each took.
    alone: dict = field(default_factory=dict)
    beside: dict = field(default_factory=dict)
    tally: Counter = field(default_factory=Counter)
    peak_mib: float = 0
    # All that went wrong, except for how long things took.
    faults: list = field(default_factory=list)


def run(test, row, alone_s, beside_s, patience_s=PATIENCE_S):
    """`test` is a WorldTest. After `beside_s`, the abuser has `patience_s` to get what the row
    expects, and then the player has as long to get its answers."""
    scene, result = Scene(test, start_server(test, row.flags())), Result()
    row.scene(scene)
    lines = row.abuse(scene)
    player = Player(scene)

    def answered(patience_s):
        """Waits for what is due by now, and returns that moment."""
        now = time.monotonic()
        scene.wait(lambda: player.errors() or not player.owed(now), patience_s)
        return now

    def lacking():
        tally = abuser.tally()
        return [what for what, least in row.expected().items() if tally[what] < least]

    # Its first views and landings fill the caches. Two rounds reach all of its planets.
    for _ in range(2):
        scene.wait(lambda: False, max(PERIOD_S, min(alone_s, 1) / 2))
        answered(PATIENCE_S)
    start = time.monotonic()
    scene.wait(lambda: False, alone_s)
    result.alone = player.waits(start, answered(PATIENCE_S))

    start = time.monotonic()
    abuser = Swarm(lines)
    test.addCleanup(abuser.stop)
    scene.wait(lambda: False, beside_s)
    scene.wait(lambda: not lacking(), patience_s)
    end = answered(patience_s)
    result.beside, owed = player.waits(start, end), player.owed(end)
    result.tally = abuser.tally()

    if scene.alive():
        result.faults += [f"the abuser's count of {what} is too low" for what in lacking()]
        if owed:
            result.faults.append(f"{owed} of the player's actions have no answer")
        try:
            result.faults += row.condition(scene, result.tally)
        except (OSError, EOFError, HTTPException) as error:
            result.faults.append(f"the condition could not be checked: {error!r}")
        result.faults += [f"the player got {n} {what}" for what, n in player.errors().items()]
    # A dying server hangs up before it can be seen to have died.
    scene.wait(lambda: not result.faults, 1)
    if not scene.alive():
        result.faults = [f"the server died ({scene.server.popen.returncode})"]
    result.peak_mib = scene.peak_mib
    return result
