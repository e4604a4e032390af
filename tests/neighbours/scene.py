"""A server, and what a row needs in order to furnish its world and to inspect it."""

import functools
import math
import os
import re
import resource
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from harness import FARFIELD, PATIENCE_S, Peer, Server, output, position
from swarm import Line
from tokens import SECRET, token
from web import http_port

# A server that grows without bound dies of this before the machine does.
ADDRESS_SPACE_BYTES = 6 * 10**9
# Sanitizers reserve terabytes of addresses, and hold on to what is freed.
SANITIZED = "-fsanitize" in os.environ.get("CXXFLAGS", "")
# The server seats half as many connections as it may open files, less 64: with this, 9,936.
OPEN_FILES = 20_000


@functools.cache
def _help():
    return output(FARFIELD, "serve", "--help")


def if_known(flag, value):
    """The flag, unless this server is too old to have it."""
    return (f"{flag}={value}",) if flag in _help() else ()


def start_server(test, flags, **options):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, OPEN_FILES), most))
    flags = ("--token-secret", SECRET, *flags)
    if not any(str(flag).startswith("--idle-timeout") for flag in flags):
        # The player sends nothing while it waits for an answer.
        flags = (*flags, f"--idle-timeout={PATIENCE_S}")
    return Server(test, *flags, anonymous="read", preexec_fn=_cap, **options)


def _cap():
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE_BYTES, ADDRESS_SPACE_BYTES))


class Scene:
    """`test` is a WorldTest, whose clean-up ends all that is started here."""

    def __init__(self, test, server):
        self.test, self.server, self.peak_mib = test, server, 0
        self.admin = self.peer("backend", "admin")
        self.world = self.admin.welcome.world
        self.spawn = self.world.spawn

    def peer(self, player, role="edit"):
        return Peer(self.test, self.server, token=token(player, role))

    def stream(self, script, **options):
        return Line(script, self.server.port, **options)

    def http(self, script, **options):
        return Line(script, http_port(self.server), http=True, **options)

    def near(self, x=0, y=0, z=0):
        """The position so many light years from the spawn."""
        spawn = self.spawn.x, self.spawn.y, self.spawn.z
        return position(*(math.floor(float(start)) + step for start, step in zip(spawn, (x, y, z))))

    def commit(self, edits, peer=None):
        reply = (peer or self.admin).ask(edit={"edit_id": os.urandom(8).hex(), "edits": edits})
        assert reply.HasField("edit_ack"), reply

    def planets(self, count, place):
        """The ids of the habitable planets that are nearest to a place."""
        query = {"position": place, "count": count, "filter": {"has": ["habitable_planet"]}}
        asked, found = self.admin.send(nearest=query), []
        while len(found) < count:
            reply = self.admin.answer(asked)
            assert reply.objects.objects, reply
            found += [star.matches[0] for star in reply.objects.objects]
        return found

    def alive(self):
        return self.server.popen.poll() is None

    def wait(self, done, seconds=PATIENCE_S):
        """Whether `done` came true in that time, and before the server died."""
        deadline = time.monotonic() + seconds
        while True:
            # Read as it goes, since a server that dies takes its figure with it.
            self.peak_mib = max(self.peak_mib, self.memory_mib("VmHWM"))
            if done():
                return True
            if not self.alive() or time.monotonic() >= deadline:
                return False
            time.sleep(0.05)

    def memory_mib(self, measure):
        """VmHWM or VmRSS; 0 once the server has died."""
        try:
            status = Path(f"/proc/{self.server.popen.pid}/status").read_text()
        except OSError:
            return 0
        found = re.search(rf"{measure}:\s*(\d+)", status)
        return int(found[1]) / 1024 if found else 0

    def stored(self, query):
        """One number from the world's database."""
        address = f"file:{self.test.data / 'world.db'}?mode=ro"
        with closing(sqlite3.connect(address, uri=True, timeout=60)) as database:
            return database.execute(query).fetchone()[0]

    def stored_bytes(self):
        return self.stored("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
