"""What each account is charged, as an operator and an honest program see it."""

import json
import socket
import sqlite3
import time
from contextlib import closing

from farfield.v1 import edits_pb2
from google.protobuf import json_format
from harness import FARFIELD, PATIENCE_S, SLOWNESS, Peer, output, position
from tokens import SECRET, TokenTest, bearer, token
from web import batch, rename


def crate(size):
    properties = {"k": {"text": "x" * size}}
    return batch({"create": {"kind": "crate", "position": position(0), "properties": properties}})


def send(peer, edits):
    return peer.ask(edit=json_format.ParseDict(edits, edits_pb2.EditBatch()))


class Accounts(TokenTest):
    def metric(self, name):
        lines = self.web.get("/metrics").body.decode().splitlines()
        return float(next(line for line in lines if line.startswith(name + " ")).split()[-1])

    def through_proxy(self, address, **hello):
        peer = Peer(self, self.server, greet=False)
        peer.socket.sendall(f"PROXY TCP4 {address} 127.0.0.1 4711 7400\r\n".encode())
        peer.greet(hello)
        return peer

    def test_a_client_with_no_token_has_its_address_quota_under_any_name(self):
        self.start("--max-player-bytes=1500", "--trusted-proxy=127.0.0.0/8", anonymous="edit")
        first = self.through_proxy("192.0.2.1", player="A")
        self.assertTrue(send(first, crate(1000)).edit_ack.targets)
        renamed = self.through_proxy("192.0.2.1", player="B")
        self.assert_error(send(renamed, crate(1000)), "TOO_LARGE")

        def post(hops):
            return self.web.post(crate(1000), {"X-Forwarded-For": hops}).status

        self.assertEqual(post("192.0.2.9, 192.0.2.1"), 422)
        self.assertEqual(post("192.0.2.2"), 200)
        output(FARFIELD, "log", "verify", "--data", self.data)
        self.server.stop()
        self.assertNotIn(b"192.0.2", (self.data / "world.db").read_bytes())

    def test_only_a_named_proxy_is_believed(self):
        self.start("--max-player-bytes=1500", "--trusted-proxy=192.0.2.200", anonymous="edit")
        for address, status in (("192.0.2.1", 200), ("192.0.2.2", 422)):
            answer = self.web.post(crate(1000), {"X-Forwarded-For": address})
            self.assertEqual(answer.status, status)
        peer = Peer(self, self.server, greet=False)
        peer.socket.sendall(b"PROXY TCP4 192.0.2.3 127.0.0.1 4711 7400\r\n" * 2)
        self.assertTrue(peer.receive().error.fatal)

    def test_metrics_and_the_log_say_who_is_held_back_and_by_what(self):
        self.start("--max-daily-bytes=100000", "--memory-mib=64")
        self.assertEqual(self.metric("farfield_held_bytes_limit"), 64 << 20)
        eve = self.peer(token('Eve "E"'))
        self.assertEqual(eve.welcome.limits.daily_bytes, 100_000)
        replies = [send(eve, crate(16_000)) for _ in range(2)]
        self.assertTrue(replies[0].edit_ack.targets)
        self.assert_error(replies[1], "RATE_LIMITED")
        answer = self.web.post(crate(16_000), bearer(token('Eve "E"')))
        self.assertGreater(int(answer.headers["Retry-After"]), 3600)
        self.server.wait_for_note(r'holding back player "Eve \"E\"", which has used its share of')
        self.assertEqual(self.metric('farfield_held_back_total{resource="disk"}'), 2)
        self.assertGreater(self.metric("farfield_charged_disk_bytes_total"), 32_000)
        self.assertEqual(self.metric('farfield_seats{port="stream",holder="player"}'), 1)
        self.assertGreater(self.metric("farfield_held_bytes"), 0)

    def test_a_body_is_not_read_until_its_sender_may_edit(self):
        self.start()
        host, _, port = self.server.addresses["http"].rpartition(":")
        with socket.create_connection((host, int(port)), PATIENCE_S) as connection:
            connection.sendall(b"POST /v1/edits HTTP/1.1\r\nContent-Length: 8000000\r\n\r\n")
            self.assertIn(b" 401 ", connection.recv(100))

    def test_a_batch_that_can_never_fit_names_the_flag_and_a_smaller_one_is_taken(self):
        self.start("--memory-mib=32")
        edits = [{"create": {"kind": "b", "position": position(n)}} for n in range(50_000)]
        for peer in self.peers(token("Ada")):
            reply = peer.ask(resume={"chunks": [{}] * 500_000})
            self.assert_error(reply, "TOO_LARGE")
            self.assertIn("--memory-mib", reply.error.message)
        self.assert_error(self.peer(token("Ada")).ask(edit=batch(*edits)), "TOO_LARGE")
        self.assertTrue(self.peer(token("Bob")).ask(edit=batch(*edits[:500])).edit_ack.targets)

    def test_a_crowd_with_no_token_starts_cold_from_one_address(self):
        self.start()
        brief = ("--join-seconds=0", "--seconds=1", "--distance=20", "--editors=0")
        report = json.loads(self.server.ask("load", f"--clients={2000 // SLOWNESS}", *brief))
        self.assertEqual((report["dropped"], report["refused"]), ({}, {}))

    def test_a_browser_loads_a_screen_of_tiles(self):
        self.start("--memory-mib=64")
        host, _, port = self.server.addresses["http"].rpartition(":")
        connections = [socket.create_connection((host, int(port)), PATIENCE_S) for _ in range(60)]
        for x, connection in enumerate(connections):
            self.addCleanup(connection.close)
            connection.sendall(f"GET /v1/maps/density/8/{x}/0.png HTTP/1.1\r\n\r\n".encode())
        self.assertEqual({connection.recv(12) for connection in connections}, {b"HTTP/1.1 200"})

    def test_a_server_compacts_only_if_it_is_asked_to(self):
        def logged():
            with closing(sqlite3.connect(self.data / "world.db")) as database:
                return database.execute("SELECT count(*) FROM log").fetchone()[0]

        self.start()
        for number in range(30):
            self.admin.ask(edit=batch(*[rename(self.star, str(number))] * 20))
        self.server.stop()
        self.assertEqual(logged(), 600)
        self.assert_fails((FARFIELD, "serve", "--data", self.data, "--keep-log=6m"), "months")
        server = self.serve("--token-secret", SECRET, "--keep-log=0s")
        for _ in range(PATIENCE_S * 10):
            if logged() == 0:
                break
            time.sleep(0.1)
        self.assertEqual(logged(), 0)
        self.assertEqual(server.find(self.star)["name"], "29")
        output(FARFIELD, "log", "verify", "--data", self.data)
