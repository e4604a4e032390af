"""Thousands of non-blocking connections to loopback, in a process of their own.

Each follows a script: a generator that takes its Line, and yields a Send or the seconds to wait.
A Send gives back the outcome of the last answer: ACCEPTED, or an error's code such as "BUSY". When
a script ends or the server hangs up, the line connects again and starts its script afresh.
"""

import collections
import gc
import heapq
import itertools
import multiprocessing
import re
import select
import socket
import struct
import time

from farfield.v1 import stream_pb2, world_pb2

ACCEPTED = "accepted"
FOR_EVER = 1e6
# What a line does with its input: tell its answers apart, throw it away unseen, or leave it unread.
READ, DISCARD, DEAF = range(3)

_CODES = {n: name.removeprefix("ERROR_CODE_") for name, n in world_pb2.ErrorCode.items()}
_BODIES = {f.number: f.name for f in stream_pb2.ServerMessage.DESCRIPTOR.fields}
_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)
_HTTP_CODE = re.compile(rb"ERROR_CODE_(\w+)")
_MORE = b"\x10\x01"  # the end of an ObjectList that goes on
_IP_BIND_ADDRESS_NO_PORT = 24


class Send:
    """Waits until the parts are written and that many more answers have come."""

    def __init__(self, *parts, answers=0):
        self.parts, self.answers = parts, answers


def _varint(data, at):
    number = shift = 0
    while (byte := data[at]) & 0x80:
        number |= (byte & 0x7F) << shift
        shift += 7
        at += 1
    return number | byte << shift, at + 1


class Line:
    """One connection. `pause` is the seconds before it connects again."""

    def __init__(self, script, port, http=False, source=None, hearing=READ, pause=0.05):
        self.script, self.port, self.http, self.source = script, port, http, source
        self.first_hearing, self.pause = hearing, pause
        # Whether each page of a list counts as an answer, or only the last.
        self.by_page = False
        self.socket = self.swarm = None
        # Tells the timer in force from older ones.
        self.alarm = 0

    def count(self, what, number=1):
        self.swarm.tally[what] += number

    def open(self):
        self.socket = socket.socket(type=socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
        option = self.socket.setsockopt
        option(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # Closing resets, or churn would use up the ports.
        option(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        # Small buffers leave the bytes with the server, and keep the kernel's TCP memory, which
        # the player shares, from running out.
        option(socket.SOL_SOCKET, socket.SO_SNDBUF, 128 << 10)
        if self.first_hearing == DEAF:
            option(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            option(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
        if self.source:
            option(socket.IPPROTO_IP, _IP_BIND_ADDRESS_NO_PORT, 1)
            self.socket.bind((self.source, 0))
        self.socket.connect_ex(("127.0.0.1", self.port))
        self.hearing, self.steps, self.started = self.first_hearing, None, False
        self.input, self.output = bytearray(), collections.deque()
        self.answers = self.awaited = self.refusals = self.received = 0
        self.outcome, self.asleep, self.events = None, False, select.EPOLLOUT
        self.swarm.lines[self.socket.fileno()] = self
        self.swarm.poll.register(self.socket, self.events)

    def close(self):
        del self.swarm.lines[self.socket.fileno()]
        self.socket.close()
        self.socket = None
        self.swarm.wake(self, self.pause)

    def on_alarm(self):
        if not self.socket:
            return self.open()
        self.asleep = False
        self.on_events(0)

    def on_events(self, events):
        try:
            if events & (select.EPOLLIN | select.EPOLLRDHUP | select.EPOLLHUP | select.EPOLLERR):
                self._read()
            if not self.steps:
                self.count("connections")
                self.steps = self.script(self)
            self._advance()
        except StopIteration:
            self.close()
        except OSError:
            self._read_last_words()
            self.count("hung up on")
            self.close()

    def _advance(self):
        self._write()
        if not (self.output or self.asleep or self.answers < self.awaited):
            step = self.steps.send(self.outcome if self.started else None)
            self.started = True
            if isinstance(step, Send):
                self.output.extend(memoryview(part) for part in step.parts)
                self.awaited += step.answers
                self._write()
                if not self.output and self.answers >= self.awaited:
                    self.swarm.wake(self, 0)
            else:
                self.asleep = True
                self.swarm.wake(self, step)
        events = select.EPOLLRDHUP
        events |= select.EPOLLIN * (self.hearing != DEAF) | select.EPOLLOUT * bool(self.output)
        if events != self.events:
            self.events = events
            self.swarm.poll.modify(self.socket, events)

    def _write(self):
        if not self.output:
            return
        try:
            sent = self.socket.sendmsg(itertools.islice(self.output, 1024))
        except BlockingIOError:
            return
        self.count("bytes sent", sent)
        while self.output and sent >= len(self.output[0]):
            sent -= len(self.output.popleft())
        if sent:
            self.output[0] = self.output[0][sent:]

    def _read(self):
        block = self.swarm.block
        try:
            # With MSG_TRUNC the kernel drops the bytes without copying them.
            size = self.socket.recv_into(block, 0, socket.MSG_TRUNC * (self.hearing == DISCARD))
        except BlockingIOError:
            return False
        if size == 0:
            raise ConnectionResetError
        self.count("bytes read", size)
        if self.hearing != DISCARD:
            self.input += block[:size]
            del self.input[: self._http_answers() if self.http else self._stream_answers()]
        return True

    def _read_last_words(self):
        """A refusal may have come before the write that failed."""
        try:
            while self._read():
                continue
        except OSError:
            pass

    def _answer(self, outcome):
        self.answers += 1
        self.refusals += outcome != ACCEPTED
        self.outcome = outcome
        self.count(outcome)
        self.count("answers")

    def _stream_answers(self):
        """Looks at the first bytes of each whole message, and returns where the rest starts."""
        data, done = self.input, 0
        while done < len(data):
            try:
                size, at = _varint(data, done)
            except IndexError:
                break
            if at + size > len(data):
                break
            done = at + size
            self.received += size
            asked = data[at] == 0x08
            tag, at = _varint(data, _varint(data, at + 1)[1] if asked else at)
            body = _BODIES.get(tag >> 3)
            if body == "error":
                self._answer(_CODES[data[_varint(data, at)[1] + 1]])
            elif body == "welcome":
                self.answers += 1
                self.outcome = ACCEPTED
                self.count("welcomed")
            elif asked and (self.by_page or body != "objects" or data[done - 2 : done] != _MORE):
                self._answer(ACCEPTED)
        return done

    def _http_answers(self):
        data, done = self.input, 0
        while (end := data.find(b"\r\n\r\n", done)) >= 0:
            length = _LENGTH.search(data, done, end)
            after = end + 4 + (int(length[1]) if length else 0)
            if after > len(data):
                break
            status = int(data[done + 9 : done + 12])
            code = status >= 400 and _HTTP_CODE.search(data, end, after)
            self._answer(ACCEPTED if status < 400 else code[1].decode() if code else str(status))
            done = after
        return done


class _Loop:
    def __init__(self, lines, notes):
        self.poll, self.lines, self.alarms = select.epoll(), {}, []
        self.tally, self.notes = collections.Counter(), notes
        self.block = memoryview(bytearray(1 << 18))
        self.serial = itertools.count(1)
        for line in lines:
            line.swarm = self
            self.wake(line, 0)

    def wake(self, line, seconds):
        line.alarm = next(self.serial)
        heapq.heappush(self.alarms, (time.monotonic() + seconds, line.alarm, line))

    def run(self, pipe):
        self.poll.register(pipe, select.EPOLLIN)
        while True:
            wait = self.alarms[0][0] - time.monotonic() if self.alarms else 1
            for descriptor, events in self.poll.poll(min(max(wait, 0), 1)):
                if descriptor == pipe.fileno():
                    pipe.recv()
                    pipe.send((self.tally, self.notes))
                elif line := self.lines.get(descriptor):
                    line.on_events(events)
            if not multiprocessing.parent_process().is_alive():
                return
            now = time.monotonic()
            for _ in range(256):
                if not self.alarms or self.alarms[0][0] > now:
                    break
                _, alarm, line = heapq.heappop(self.alarms)
                if alarm == line.alarm:
                    line.on_alarm()


class Swarm:
    """Runs the lines until `stop`. Their scripts may write to `notes`, which `report` copies."""

    def __init__(self, lines, notes=None):
        def run():
            gc.freeze()
            _Loop(lines, notes).run(theirs)

        context = multiprocessing.get_context("fork")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=run, daemon=True)
        self.process.start()
        theirs.close()

    def report(self):
        self.pipe.send(None)
        return self.pipe.recv()

    def tally(self):
        """Counts of outcomes, and of "answers", "connections", "welcomed" and "hung up on"."""
        return self.report()[0]

    def stop(self):
        self.process.kill()
        self.process.join()
        self.pipe.close()
