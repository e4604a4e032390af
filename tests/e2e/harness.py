"""Real processes for the end-to-end tests, and a client that speaks the bare protocol.

ctest sets FARFIELD_BUILD, and puts the generated protobuf code on PYTHONPATH.
"""

import csv
import io
import json
import os
import queue
import shutil
import socket
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

from farfield.v1 import stream_pb2, world_pb2

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["FARFIELD_BUILD"])
FARFIELD = BUILD / "bin" / "farfield"
CLIENT = BUILD / "bin" / "farfield-client"
UNIFORM = ("--config", SOURCE / "worlds" / "uniform.toml")
# How many times as long to allow, as under ThreadSanitizer.
SLOWNESS = int(os.environ.get("TEST_SLOWNESS", 1))
# Only a failing test ever waits this long.
PATIENCE_S = 60 * SLOWNESS
# These would aim a test's programs at the developer's own world.
for _name in ("DATA", "DATABASE", "CONFIG", "BIND", "SEED"):
    os.environ.pop(f"FARFIELD_{_name}", None)


def run(*command, **options):
    options.setdefault("timeout", PATIENCE_S)
    return subprocess.run(command, capture_output=True, text=True, errors="replace", **options)


def output(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, f"{command}: {result.returncode}\n{result.stdout}{result.stderr}"
    return result.stdout


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def rows(csv_text):
    return list(csv.DictReader(io.StringIO(csv_text)))


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def box(low, high):
    """The flags for a cube."""
    return f"--from={low},{low},{low}", f"--to={high},{high},{high}"


def position(x, y=0, z=0):
    return {"x": str(x), "y": str(y), "z": str(z)}


def frame(payload):
    prefix, length = bytearray(), len(payload)
    while length >= 0x80:
        prefix.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes(prefix) + bytes([length]) + payload


class Process:
    """A running program whose output is read a line at a time."""

    def __init__(self, test, *command, **options):
        self.popen = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
        )
        test.addCleanup(self.kill)
        self.out, self.err = queue.Queue(), queue.Queue()
        for pipe, lines in ((self.popen.stdout, self.out), (self.popen.stderr, self.err)):
            threading.Thread(target=self._pump, args=(pipe, lines), daemon=True).start()

    @staticmethod
    def _pump(pipe, lines):
        with pipe:
            for line in pipe:
                lines.put(line)
        lines.put(None)

    def line(self):
        line = self.out.get(timeout=PATIENCE_S)
        assert line is not None, f"{self.popen.args} ended: {self.errors()}"
        return line

    def wait_for_note(self, text):
        notes = ""
        while text not in notes:
            note = self.err.get(timeout=PATIENCE_S)
            assert note is not None, f"{self.popen.args} ended: {notes}"
            notes += note

    def errors(self):
        """The rest of standard error, once the program has ended."""
        return "".join(iter(lambda: self.err.get(timeout=PATIENCE_S), None))

    def wait(self):
        return self.popen.wait(PATIENCE_S)

    def kill(self):
        self.popen.kill()
        self.wait()


class Server(Process):
    def __init__(self, test, *flags, port=0, program=FARFIELD, anonymous="admin", **options):
        """Most tests are not about tokens, so unless they say otherwise they need none."""
        ports = ("--port", str(port), "--http-port", "0")
        if anonymous and not any(str(flag).startswith("--anonymous") for flag in flags):
            flags += ("--anonymous", anonymous)
        super().__init__(test, program, "serve", "--data", test.data, *ports, *flags, **options)
        self.addresses = json.loads(self.line())
        self.address = self.addresses["stream"]
        self.port = int(self.address.rpartition(":")[2])

    def command(self, subcommand, *flags):
        """A farfield-client command line for this server."""
        return CLIENT, subcommand, "--server", self.address, *flags

    def ask(self, subcommand, *flags):
        return output(*self.command(subcommand, *flags))

    def find(self, object_id):
        return json.loads(self.ask("find", f"--id={object_id}"))

    def stop(self):
        self.popen.terminate()
        code = self.wait()
        assert code == 0, f"the server exited with {code}: {self.errors()}"

    def resident_mib(self):
        pages = int(Path(f"/proc/{self.popen.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def key_of(key):
    return key.tier, key.x, key.y, key.z


class Peer:
    """A client that keeps its chunks, and checks that the server's messages fit them."""

    def __init__(self, test, server, greet=True, **hello):
        self.socket = socket.create_connection(("127.0.0.1", server.port), PATIENCE_S)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.input = self.socket.makefile("rb")
        test.addCleanup(self.close)
        self.last_id = 0
        # By chunk key: its revision, and its edited objects by id.
        self.revisions, self.edited = {}, {}
        self.log = []
        if greet:
            self.greet(hello)

    def greet(self, hello):
        """A refusal is left in `log`."""
        self.send(hello={"protocol_version": 1, "credit_bytes": 1 << 40, **hello})
        self.welcome = self.receive().welcome

    def close(self):
        self.input.close()
        self.socket.close()

    def send(self, **body):
        self.last_id += 1
        message = stream_pb2.ClientMessage(request_id=self.last_id, **body)
        self.socket.sendall(frame(message.SerializeToString()))
        return self.last_id

    def receive(self):
        """The next message; EOFError once the server has hung up."""
        length = 0
        for shift in range(0, 64, 7):
            (byte,) = self._read(1)
            length |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        message = stream_pb2.ServerMessage.FromString(self._read(length))
        self.log.append(message)
        self._apply(message)
        return message

    def _read(self, count):
        data = self.input.read(count)
        if len(data) < count:
            raise EOFError
        return data

    def _apply(self, message):
        if message.HasField("chunk_state"):
            state = message.chunk_state
            self.revisions[key_of(state.key)] = state.revision
            self.edited[key_of(state.key)] = {item.id: item for item in state.objects}
        for change in message.changes.chunks:
            key = key_of(change.key)
            assert change.revision > self.revisions[key], "an edit came twice or out of order"
            self.revisions[key] = change.revision
            for object_id in change.removed:
                self.edited[key].pop(object_id, None)
            self.edited[key].update({item.id: item for item in change.objects})
        for key in message.drop.keys:
            del self.revisions[key_of(key)], self.edited[key_of(key)]

    def answer(self, request_id):
        while (message := self.receive()).request_id != request_id:
            assert not message.error.fatal, message
        return message

    def ask(self, **body):
        return self.answer(self.send(**body))

    def look(self, x, y=0, z=0, distance_ly=30):
        reply = self.ask(view={"position": position(x, y, z), "distance_ly": distance_ly})
        assert reply.HasField("view_complete"), reply
        return reply.view_complete

    def send_edit(self, target, edit_id=None, **operation):
        edit_id = edit_id or os.urandom(8).hex()
        return self.send(edit={"edit_id": edit_id, "edits": [{"target": target, **operation}]})

    def edit(self, target, **operation):
        reply = self.answer(self.send_edit(target, **operation))
        assert reply.HasField("edit_ack"), reply
        return reply.edit_ack

    def objects(self):
        """The edited objects in view, by id."""
        return {i: o for chunk in self.edited.values() for i, o in chunk.items() if not o.gone}

    def received(self, body):
        return [getattr(message, body) for message in self.log if message.HasField(body)]


class WorldTest(unittest.TestCase):
    """Gives each test a folder, `self.data`, for its world."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="farfield-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.data = self.folder / "world"

    def serve(self, *flags, **options):
        return Server(self, *UNIFORM, *flags, **options)

    def some_stars(self, server, low=0, high=16):
        stars = rows(server.ask("stars", *box(low, high)))
        self.assertGreater(len(stars), 3)
        return stars

    def assert_fails(self, command, *reasons):
        """It exits by itself, with nothing on standard output and the reasons on standard error."""
        result = run(*command)
        self.assertGreater(result.returncode, 0, command)
        self.assertEqual(result.stdout, "")
        for reason in reasons:
            self.assertRegex(result.stderr, reason)

    def assert_error(self, message, code):
        self.assertEqual(
            world_pb2.ErrorCode.Name(message.error.code), f"ERROR_CODE_{code}", message
        )
        self.assertNotEqual(message.error.message, "")
