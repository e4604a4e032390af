"""Abuses that take every connection, from one address and with no token."""

from http.client import HTTPException

from encoding import request
from row import Row, greet, idle
from swarm import FOR_EVER, Send
from tokens import bearer, token
from web import Web


class SeatRow(Row):
    http = False

    def flags(self):
        return self.size((), ["--max-connections=200"])

    def count(self):
        return self.size(9936, 250)

    def script(self, line):
        yield FOR_EVER

    def abuse(self, scene):
        connect = scene.http if self.http else scene.stream
        return [connect(self.script, pause=self.size(1, 0.2)) for _ in range(self.count())]

    def expected(self):
        # The player has seats too, so a server that is full must turn some away.
        return {"connections": self.count(), "hung up on": 1}

    def condition(self, scene, tally):
        def greets(role):
            return scene.peer("Grace", role).log[0].HasField("welcome")

        def gets(path, text):
            return Web(scene.test, scene.server).get(path, bearer(text)).status == 200

        def works(attempt, *arguments):
            try:
                return attempt(*arguments)
            except (OSError, EOFError, HTTPException):
                return False

        outcomes = {
            "a player cannot connect": works(greets, "edit"),
            "an admin cannot connect": works(greets, "admin"),
            "a player cannot use HTTP": works(gets, "/v1/access", token("Grace")),
            "an admin cannot use HTTP": works(gets, "/v1/access", token("Grace", "admin")),
            "/healthz fails": works(gets, "/healthz", ""),
        }
        return [fault for fault, worked in outcomes.items() if not worked]


class SilentStreams(SeatRow):
    name = "silent-streams"


class GreetedStreams(SeatRow):
    name = "greeted-streams"

    def script(self, line):
        yield greet()
        yield from idle(20)


class SilentHttp(SeatRow):
    name = "silent-http"
    http = True


class GreetedHttp(SeatRow):
    """Each connection makes a request often enough to be kept alive."""

    name = "greeted-http"
    http = True
    ASK = request("/v1/access")

    def script(self, line):
        while True:
            yield Send(self.ASK, answers=1)
            yield 20


ROWS = (GreetedStreams, SilentStreams, GreetedHttp, SilentHttp)
