"""Requests as bytes, so that a client pays for their encoding once and not each time it sends."""

import itertools
import os

from farfield.v1 import edits_pb2, property_pb2, stream_pb2
from harness import frame

MIB = 1 << 20
# Just under the largest message of a player, and of a reader with no token.
LARGE = 8 * MIB - 256
LARGE_FOR_READER = (128 << 10) - 256
UNPACED = 1 << 60


def varint(number):
    encoded = bytearray()
    while number >= 0x80:
        encoded.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes(encoded) + bytes([number])


def field(number, payload):
    return varint(number << 3 | 2) + frame(payload)


def message(**body):
    return frame(stream_pb2.ClientMessage(request_id=1, **body).SerializeToString())


def hello(token="", credit=UNPACED):
    return message(hello={"protocol_version": 1, "credit_bytes": credit, "token": token})


PING = message(ping={})
# With no request id, so that its pong is not counted as an answer.
KEEP_ALIVE = frame(field(5, b""))


def padded_ping(size):
    """A ping that a field which no server knows makes about `size` bytes long."""
    return frame(b"\x08\x01" + field(5, b"") + field(1000, bytes(size)))


def edits(items):
    """An EditBatch without its id."""
    return edits_pb2.EditBatch(edits=items).SerializeToString()


_ids = itertools.count()


def batch(encoded_edits):
    """The parts of a frame that sends these under a new id. It does not copy them."""
    edit_id = field(1, f"{os.getpid()}-{next(_ids)}".encode())
    head = b"\x08\x01\x3a" + varint(len(edit_id) + len(encoded_edits)) + edit_id
    return varint(len(head) + len(encoded_edits)) + head, encoded_edits


def create(place, target="", kind="buoy", **fields):
    return {"target": target, "create": {"kind": kind, "position": place, **fields}}


def cargo(size):
    """Properties that take about so many bytes."""
    return {"cargo": property_pb2.Property(text="x" * size)}


def request(path, token="", body_bytes=None):
    """The head of a GET, or of a POST if there is a body."""
    lines = [f"{'GET' if body_bytes is None else 'POST'} {path} HTTP/1.1", "Host: 127.0.0.1"]
    if token:
        lines.append(f"Authorization: Bearer {token}")
    if body_bytes is not None:
        lines += ["Content-Type: application/json", f"Content-Length: {body_bytes}"]
    return "\r\n".join([*lines, "", ""]).encode()
