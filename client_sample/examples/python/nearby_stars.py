"""Lists the stars nearest the spawn, and renames the first, with only generated protobuf code.

    protoc -I proto --python_out=. proto/farfield/v1/*.proto
    PYTHONPATH=. python3 client_sample/examples/python/nearby_stars.py 127.0.0.1:7400 Haven
"""

import math
import os
import socket
import sys
import uuid
from fractions import Fraction
from typing import Any

from farfield.v1.stream_pb2 import ClientMessage, ServerMessage

host, _, port = sys.argv[1].rpartition(":")
stream = socket.create_connection((host, int(port))).makefile("rwb")


def send(**body: Any) -> None:
    data = ClientMessage(**body).SerializeToString()
    length = len(data)
    while length >= 0x80:
        stream.write(bytes([length & 0x7F | 0x80]))
        length >>= 7
    stream.write(bytes([length]) + data)
    stream.flush()


def receive() -> ServerMessage:
    length, shift, byte = 0, 0, 0x80
    while byte & 0x80:
        (byte,) = stream.read(1) or sys.exit("The server closed the connection")
        length, shift = length | (byte & 0x7F) << shift, shift + 7
    message = ServerMessage.FromString(stream.read(length))
    return sys.exit(message.error.message) if message.HasField("error") else message


token = os.environ.get("FARFIELD_TOKEN")
send(hello={"protocol_version": 1, "player": "python", "credit_bytes": 2**60, "token": token})
world = receive().welcome.world
here = {axis: getattr(world.spawn, axis) for axis in "xyz"}
send(view={"position": here, "distance_ly": 12, "with_names": True})

stars: dict[str, tuple[float, str]] = {}
while not (message := receive()).HasField("view_complete"):
    key, columns = message.chunk_content.key, message.chunk_content.stars
    sector, width = Fraction(world.sector_ly), Fraction(world.tiers[key.tier].chunk_ly)
    for *steps, name in zip(columns.x, columns.y, columns.z, columns.name):
        place = [getattr(key, a) * width + step * sector / 4096 for a, step in zip("xyz", steps)]
        distance = math.hypot(*(p - Fraction(here[a]) for a, p in zip("xyz", place)))
        stars["s" + "_".join(str(p // sector) for p in place)] = (distance, name)
    for edited in message.chunk_state.objects:
        stars.pop(edited.id, None)
        if edited.kind == "star" and not edited.gone:
            gaps = (Fraction(getattr(edited, a)) - Fraction(here[a]) for a in "xyz")
            stars[edited.id] = (math.hypot(*gaps), edited.name)

nearest = sorted(stars, key=stars.__getitem__)[:10]
for star in nearest:
    print(f"{star}\t{stars[star][0]:.2f} ly\t{stars[star][1]}")
if len(sys.argv) > 2:
    edit = {"target": nearest[0], "rename": {"name": sys.argv[2]}}
    send(edit={"edit_id": uuid.uuid4().hex, "edits": [edit]})
    while not receive().HasField("edit_ack"):
        pass
