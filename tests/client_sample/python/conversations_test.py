"""Plays tests/client_sample/conversations, whose README gives the format."""

import json
import math
import unittest
from pathlib import Path

from google.protobuf.json_format import MessageToDict, ParseDict

from farfield import ErrorCode, FarfieldError, Point, events
from farfield.stream.session import TICK_MS, Session, Settings
from farfield.v1.presence_pb2 import Anchor, Entity, Signal, Watch
from farfield.v1.stream_pb2 import ClientMessage, ServerMessage, View

FOLDER = Path(__file__).resolve().parents[1] / "conversations"
COMMON = json.loads((FOLDER / "common.json").read_text())
FLAT_TILES = {"height_steps": [0] * 4096, "ground_runs": [0, 4096], "cover_runs": [0, 4096]}


def as_json(message):
    return MessageToDict(message, preserving_proto_field_name=True)


def error_json(error):
    return {"code": f"ERROR_CODE_{error.code.name}", "message": error.message}


def key_text(chunk):
    return ",".join(map(str, chunk.key))


def name_of(track):
    return f"{track.player}/{track.id}"


def in_steps(facing):
    return [round(angle * 2048 / math.pi) for angle in facing]


def entity_json(entity):
    return {**as_json(entity), "facing": in_steps(entity.facing)}


def chunk_json(chunk):
    others = chunk.objects() if chunk.content == "stars" else []
    return {
        "key": key_text(chunk),
        "revision": str(chunk.revision),
        "stars": len(chunk.stars(chunk.corner)["x"]) + len(others),
        "objects": [as_json(each) for _, each in sorted(chunk.edited.items())],
        "tiles": [as_json(each) for _, each in sorted(chunk.edited_tiles.items())],
    }


EVENTS = {
    events.Connected: lambda _: {"connected": {}},
    events.Disconnected: lambda event: {"disconnected": error_json(event.error)},
    events.Refused: lambda event: {"error": error_json(event.error)},
    events.TokenDue: lambda _: {"token_due": {}},
    events.Renewed: lambda _: {"renewed": {}},
    events.Revised: lambda _: {"revised": {}},
    events.Landed: lambda _: {"surface": {}},
    events.ChunkChanged: lambda event: {"chunk": key_text(event.chunk)},
    events.ChunkDropped: lambda event: {"dropped": key_text(event.chunk)},
    events.Edited: lambda _: {"changes": {}},
    events.ViewCompleted: lambda _: {"view_complete": {}},
    events.Entered: lambda event: {"entered": name_of(event.entity)},
    events.StateChanged: lambda event: {"state_changed": name_of(event.entity)},
    events.Left: lambda event: {"left": name_of(event.entity)},
    events.Signalled: lambda event: {"signal": as_json(event.signal)},
    events.MissedSignals: lambda _: {"missed_signals": {}},
}


def merged(base, patch):
    if not (isinstance(base, dict) and isinstance(patch, dict)):
        return patch
    return base | {key: merged(base.get(key), value) for key, value in patch.items()}


def matches(expected, actual, variables):
    if expected is None or actual is None:
        return expected is actual
    if isinstance(expected, str) and expected.startswith("$"):
        if actual not in variables.values():
            variables.setdefault(expected, actual)
        return variables.get(expected) == actual
    if isinstance(expected, dict):
        pairs = isinstance(actual, dict) and [(v, actual.get(k)) for k, v in expected.items()]
    elif isinstance(expected, list):
        pairs = len(expected) == len(actual) and list(zip(expected, actual))
    else:
        return expected == actual
    return pairs is not False and all(matches(*pair, variables) for pair in pairs)


def filled(value, variables):
    if isinstance(value, dict):
        return {key: filled(each, variables) for key, each in value.items()}
    if isinstance(value, list):
        return [filled(each, variables) for each in value]
    return variables.get(value, value)


class ScriptedConnection:
    def __init__(self, hear):
        self.hear, self.waiting, self.lost, self.unpaid_bytes = hear, [], False, 0

    def send(self, message):
        self.hear(as_json(ClientMessage.FromString(message)))

    def receive(self, wait_s):
        if self.lost:
            raise FarfieldError(ErrorCode.TIMEOUT, "the connection was lost")
        messages, self.waiting = self.waiting, []
        return messages or None

    def close(self):
        self.waiting.clear()


class Runner:
    """The game, the server and the clock of one client. Each action is a method, `do_NAME`."""

    def __init__(self, options={}, upkeep=False):
        self.upkeep = upkeep
        self.now_ms = 0
        self.sent, self.results, self.requests = [], [], {}
        self.variables = {"$flat_tiles": FLAT_TILES}
        self.session = Session(Settings(**options), self.dial, lambda: self.now_ms)

    def play(self, steps):
        for step in steps:
            if "play" in step:
                self.play(COMMON["parts"][step["play"]])
                continue
            action = dict(step)
            expected = {key: action.pop(key, []) for key in ("sent", "events", "results")}
            expected["state"] = action.pop("state", {})
            details = [action.pop(key) for key in ("as", "by_page") if key in action]
            ((name, argument),) = action.items()
            getattr(self, f"do_{name}")(argument, *details)
            self.settle()
            actual = self.take_news()
            assert matches(expected, actual, self.variables), f"{step}\ngave\n{actual}"

    def dial(self):
        self.connection = ScriptedConnection(self.hear)
        return self.connection

    def hear(self, message):
        if "credit" in message:
            self.variables["$unpaid"] = str(self.connection.unpaid_bytes)
            self.connection.unpaid_bytes = 0
        if self.upkeep or not message.keys() & {"ping", "credit"}:
            self.sent.append(message)
        elif "ping" in message:
            self.do_server({"pong": {}})

    def settle(self):
        self.session.flush()
        self.session.receive(0)
        self.session.flush()
        self.session.receive(0)

    def take_news(self):
        for name, (request, by_page) in list(self.requests.items()):
            while request.replies and (by_page or (request.done and not request.error)):
                self.results.append({"to": name, **as_json(request.replies.popleft())})
            if request.error:
                self.results.append({"to": name, "error": error_json(request.error)})
            if request.done:
                del self.requests[name]
        told = [EVENTS[type(event)](event) for event in self.session.events]
        news = {"sent": self.sent, "events": told, "results": self.results, "state": self.state()}
        self.sent, self.results = [], []
        self.session.events.clear()
        return news

    def tracks(self):
        return sorted(self.session.entities.tracks.values(), key=name_of)

    def state(self):
        session = self.session
        return {
            "state": session.state,
            "view_complete": session.views.complete,
            "role": session.welcome.access.role,
            "now_ms": round(session.server_ms),
            "chunks": [chunk_json(c) for c in sorted(session.held.chunks.values(), key=key_text)],
            "entities": [entity_json(track.newest()) for track in self.tracks()],
        }

    def do_set_view(self, view):
        self.session.views.set(ParseDict(view, View()))

    def do_set_token(self, token):
        self.session.tokens.answer(token, self.now_ms)
        self.session.tick()

    def do_publish(self, entity):
        self.session.presence.publish(ParseDict(entity, Entity()), self.session.server_ms)

    def do_withdraw(self, entity):
        entity = ParseDict(entity, Entity())
        self.session.presence.withdraw(entity.player, entity.id)

    def do_watch(self, watch):
        self.session.presence.watch(ParseDict(watch, Watch()))

    def do_signal(self, signal):
        if not self.session.signal(ParseDict(signal, Signal())):
            self.results.append({"dropped": {}})

    def do_look(self, look):
        for track in self.tracks():
            if "from" not in look:
                self.results.append(entity_json(track.at(look["time_ms"])))
            elif seen := track.seen_from(
                Point(), look["time_ms"], ParseDict(look["from"], Anchor())
            ):
                offset, velocity = ([round(n, 3) for n in v] for v in (seen.offset, seen.velocity))
                facing = in_steps(seen.facing)
                self.results.append({"offset": offset, "velocity": velocity, "facing": facing})
            else:
                self.results.append({})

    def do_request(self, message, name, by_page=False):
        request = self.session.request(ParseDict(message, ClientMessage()), by_page)
        self.requests[name] = request, by_page or "follow" in message

    def do_cancel(self, name):
        request, _ = self.requests.pop(name)
        self.session.cancel(request)

    def do_server(self, message):
        message = filled(message, self.variables)
        if "welcome" in message:
            message["welcome"] = merged(COMMON["welcome"], message["welcome"])
        data = ParseDict(message, ServerMessage()).SerializeToString()
        self.connection.unpaid_bytes += len(data)
        self.connection.waiting.append(data)

    def do_hang_up(self, _):
        self.connection.lost = True

    def do_wait_ms(self, ms):
        for _ in range(0, ms, TICK_MS):
            self.now_ms += TICK_MS
            self.session.tick()
            self.settle()


class Conversations(unittest.TestCase):
    def test_each_goes_as_it_is_written(self):
        files = [file for file in sorted(FOLDER.glob("*.json")) if file.name != "common.json"]
        self.assertTrue(files)
        for file in files:
            for conversation in json.loads(file.read_text()):
                with self.subTest(f"{file.name}: {conversation.pop('name')}"):
                    steps = conversation.pop("steps")
                    self.assertTrue(steps)
                    Runner(**conversation).play(steps)
