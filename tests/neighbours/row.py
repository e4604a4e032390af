"""What a row of the check is, and the scripts that many rows share."""

from encoding import KEEP_ALIVE, hello
from swarm import ACCEPTED, Send
from tokens import token

# How soon a refused abuser tries again.
RETRY_S = 0.01


class Row:
    """One abuse. Its short form is for tests: smaller, and with limits that are soon reached."""

    name = None
    # Whether a rise in the player's p99 fails the check.
    judged = True

    def __init__(self, short):
        self.short = short
        self.token = token("Mallory")
        # Figures for the table, from `condition`.
        self.remarks = []

    def size(self, full, short):
        return short if self.short else full

    def flags(self):
        """For `farfield serve`."""
        return ()

    def scene(self, scene):
        """Furnishes the world for both phases."""

    def abuse(self, scene):
        """The abuser's lines. Large messages are encoded here, before anything is timed."""
        raise NotImplementedError

    def expected(self):
        """The least counts that the abuser's tally must reach. The abuse lasts until it does."""
        return {"answers": 1}

    def condition(self, scene, tally):
        """What is wrong, as a list of sentences. The abuse is still going on."""
        return []


def greet(text="", **options):
    return Send(hello(text, **options), answers=1)


def idle(every_s=5):
    """Keeps a stream open."""
    while True:
        yield every_s
        yield Send(KEEP_ALIVE)


def repeat(make, answers=1):
    """Sends the parts that `make` gives, again as soon as they are answered."""
    while True:
        if (yield Send(*make(), answers=answers)) != ACCEPTED:
            yield RETRY_S


def insist(make):
    """Sends the parts that `make` gives until the answer is other than to wait, and returns it."""
    while (outcome := (yield Send(*make(), answers=1))) in ("BUSY", "RATE_LIMITED"):
        yield RETRY_S
    return outcome


def text_of(place):
    return ",".join(place[axis] for axis in "xyz")
