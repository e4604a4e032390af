"""One client's mistake gets a typed error, and is nothing to the others."""

import math

from farfield.v1 import property_pb2, stream_pb2
from harness import Peer, WorldTest, box, frame, position


class BadInput(WorldTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()
        self.star = self.some_stars(self.server)[0]["id"]
        self.bystander = Peer(self, self.server)
        self.bystander.look(0)

    def tearDown(self):
        self.server.ask("edit", f"--id={self.star}", "--name=Still here")
        self.bystander.ask(ping={})
        self.assertEqual(self.bystander.objects()[self.star].name, "Still here")
        self.assertEqual(self.bystander.received("error"), [])
        self.server.stop()

    def assert_ends_connection(self, data, code, greet=True):
        peer = Peer(self, self.server, greet)
        peer.socket.sendall(data)
        reply = peer.receive()
        self.assert_error(reply, code)
        self.assertTrue(reply.error.fatal)
        self.assertRaises((EOFError, ConnectionResetError), peer.receive)

    def assert_refused(self, code, **body):
        peer = Peer(self, self.server)
        self.assert_error(peer.ask(**body), code)
        self.assertTrue(peer.ask(ping={}).HasField("pong"))

    def test_a_malformed_frame(self):
        self.assert_ends_connection(frame(b"\xff\xff\xff"), "MALFORMED", greet=False)

    def test_an_oversized_frame_is_refused_from_its_length_alone(self):
        too_long = self.bystander.welcome.limits.frame_bytes + 1
        self.assert_ends_connection(frame(bytes(too_long))[:8], "TOO_LARGE")
        self.assert_ends_connection(frame(bytes(4097))[:8], "TOO_LARGE", greet=False)

    def test_invalid_utf8(self):
        edits = [{"target": self.star, "rename": {"name": "????"}}]
        message = stream_pb2.ClientMessage(edit={"edit_id": "a", "edits": edits})
        peer = Peer(self, self.server)
        peer.socket.sendall(frame(message.SerializeToString().replace(b"????", b"\xff\xfe\xc0a")))
        self.assert_error(peer.receive(), "MALFORMED")
        self.assert_fails(self.server.command("edit", "--id", self.star, b"--name=\xff"), "UTF-8")
        self.assertNotIn("revision", self.server.find(self.star))

    def test_a_message_before_the_hello(self):
        view = stream_pb2.ClientMessage(view={"position": position(0), "distance_ly": 10})
        self.assert_ends_connection(frame(view.SerializeToString()), "PROTOCOL", greet=False)

    def test_half_a_frame_and_then_silence(self):
        Peer(self, self.server).socket.sendall(frame(bytes(100))[:50])

    def test_a_huge_view_or_box(self):
        self.assert_refused("TOO_LARGE", view={"position": position(0), "distance_ly": 1e15})
        self.assert_refused("TOO_LARGE", stars={"from": position(0), "to": position(*[1e9] * 3)})
        self.assert_fails(self.server.command("watch", "--distance=1e15"), "limit")

    def test_nan(self):
        for view in (
            {"position": position(0), "distance_ly": math.nan},
            {"position": position("NaN"), "distance_ly": 10},
            {"position": position(0), "distance_ly": 10, "min_luminosity_solar": math.nan},
        ):
            self.assert_refused("INVALID_ARGUMENT", view=view)
        nan = property_pb2.Property(number=math.nan)
        edits = [{"target": self.star, "set_properties": {"set": {"a": nan}}}]
        self.assert_refused("INVALID_ARGUMENT", edit={"edit_id": "a", "edits": edits})

    def test_a_place_past_the_edge_of_the_world(self):
        self.assert_refused("OUT_OF_RANGE", view={"position": position("9e19"), "distance_ly": 10})
        self.assert_fails(self.server.command("fly", "--from=9e19,0,0"), "edge of the world")

    def test_an_unknown_id(self):
        occupied = self.server.ask("stars", *box(0, 4))
        empty = next(f"s{x}_0_0" for x in range(4) if f"s{x}_0_0" not in occupied)
        for unknown in (empty, "o-missing", "nonsense"):
            self.assert_refused("NOT_FOUND", lookup={"id": unknown})
            edits = [{"target": unknown, "rename": {"name": "Haven"}}]
            self.assert_refused("NOT_FOUND", edit={"edit_id": "a", "edits": edits})
            self.assert_fails(self.server.command("find", f"--id={unknown}"), unknown)
