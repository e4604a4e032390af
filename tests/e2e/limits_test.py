"""Each limit has a typed refusal, and the server goes on."""

import json
import resource
import signal
import socket
import time

from harness import PATIENCE_S, Peer, output, position
from tokens import TokenTest, bearer, token
from web import Web, batch, rename


class Limits(TokenTest):
    def test_a_players_requests_count_together_on_every_transport(self):
        self.start("--max-requests", "1")
        ada, lookup = token("Ada"), {"id": self.star}
        first, second = self.peers(ada)
        self.assertEqual(first.welcome.limits.requests_per_second, 1)
        self.assertEqual(self.admin.welcome.limits.requests_per_second, 0)

        def refusal(ask, most=100):
            return next(answer for answer in (ask() for _ in range(most)) if answer)

        def on(peer):
            reply = peer.ask(lookup=lookup)
            return reply.HasField("error") and reply

        def on_http():
            answer = self.web.get("/v1/find", bearer(ada), **lookup)
            return answer.status != 200 and answer

        self.assert_error(refusal(lambda: on(first)), "RATE_LIMITED")
        # With allowances of their own, these would each take five.
        answer = refusal(on_http, 5)
        self.assert_refused(answer, 429, "RATE_LIMITED", "1 requests a second")
        self.assertEqual(answer.headers["Retry-After"], "1")
        error = refusal(lambda: on(second), 5).error
        self.assertTrue(first.ask(ping={}).HasField("pong"))
        self.assertFalse(on(self.peer(token("Bob"))))
        self.assertFalse(any(on(self.admin) for _ in range(20)))
        time.sleep(error.retry_after_ms / 1000)
        self.assertFalse(on(second))

    def test_edits_count_singly_and_a_refused_batch_is_not_stored(self):
        self.start("--max-edits", "2", anonymous="edit")
        many = [rename(self.star, "Haven")] * 1000
        for text in (token("Ada"), ""):
            self.assertTrue(self.peer(text, player="A").ask(edit=batch(*many)).edit_ack.targets)
            late = batch(rename(self.star, "Late"))
            reply = self.peer(text, player="B").ask(edit=late)
            self.assert_error(reply, "RATE_LIMITED")
            self.assertGreater(reply.error.retry_after_ms, 300_000)
            self.assert_refused(self.web.post(late, bearer(text)), 429, "RATE_LIMITED", "edits")
        self.assertEqual(self.server.find(self.star)["name"], "Haven")
        for _ in range(2):
            self.assertTrue(self.admin.ask(edit=batch(*many)).edit_ack.targets)

    def test_stored_bytes_are_limited_for_each_player_but_not_for_admins(self):
        self.start("--max-player-bytes", "1e3")
        ships = [{"create": {"kind": "ship", "position": position(0)}}] * 100
        ada = self.peer(token("Ada"))
        self.assertEqual(ada.welcome.limits.player_bytes, 1000)
        self.assertTrue(ada.ask(edit=batch(ships[0])).edit_ack.targets)
        self.assert_error(ada.ask(edit=batch(*ships)), "TOO_LARGE")
        answer = self.web.post(batch(*ships), bearer(token("Bob")))
        self.assert_refused(answer, 422, "TOO_LARGE", "1000")
        self.assertTrue(self.admin.ask(edit=batch(*ships)).edit_ack.targets)

    def test_the_tool_waits_out_a_rate_limit(self):
        self.start("--max-edits", "10")
        ada = token("Ada")
        self.peer(ada).ask(edit=batch(*[rename(self.star, "Early")] * 70))
        output(*self.server.command("edit", f"--id={self.star}", "--name=Late", "--token", ada))
        self.assertEqual(self.server.find(self.star)["name"], "Late")

    def test_a_frame_past_the_limit_is_fatal(self):
        self.start("--max-frame-bytes", "1e4")
        for peer in self.peers():
            self.assert_error(peer.ask(lookup={"name": "x" * 9000}), "NOT_FOUND")
            peer.send(lookup={"name": "x" * 10_000})
            self.assert_error(peer.receive(), "TOO_LARGE")
            self.assertRaises(EOFError, peer.receive)

    def test_a_reader_with_no_token_has_a_smaller_frame(self):
        self.start()
        name = {"name": "x" * 200_000}
        self.assertFalse(self.peer(token("Ada", "read")).ask(lookup=name).error.fatal)
        stranger = self.peer()
        self.assertEqual(stranger.welcome.limits.frame_bytes, 128 << 10)
        stranger.send(lookup=name)
        self.assertTrue(stranger.receive().error.fatal)

    def test_one_player_cannot_take_every_seat(self):
        self.start("--max-player-connections", "2")
        first, _ = self.peers(token("Ada"))
        self.assert_error(self.peer(token("Ada")).log[0], "BUSY")
        for text in (token("Bob"), token("Ada", "admin"), "", "", ""):
            self.assertTrue(self.peer(text).received("welcome"))
        first.socket.sendall(b"\xff" * 10)
        self.assert_error(first.receive(), "MALFORMED")
        self.assertTrue(self.peer(token("Ada")).received("welcome"))

    def test_a_late_hello_is_refused_long_before_the_idle_timeout(self):
        self.start("--hello-timeout", "1", "--idle-timeout", "3600")
        self.assert_error(Peer(self, self.server, greet=False).receive(), "TIMEOUT")
        self.assertTrue(self.admin.ask(ping={}).HasField("pong"))

    def test_a_server_that_falls_behind_does_not_blame_those_who_spoke_in_time(self):
        self.start("--hello-timeout", "1", "--idle-timeout", "1", "--http-timeout", "1")
        greeted, late = self.peer(), Peer(self, self.server, greet=False)
        host, _, port = self.server.addresses["http"].rpartition(":")
        tool = self.enterContext(socket.create_connection((host, int(port)), PATIENCE_S))
        self.assertTrue(greeted.ask(ping={}).HasField("pong"))
        self.server.popen.send_signal(signal.SIGSTOP)
        late.send(hello={"protocol_version": 1})
        greeted.send(ping={})
        tool.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        time.sleep(1.2)
        self.server.popen.send_signal(signal.SIGCONT)
        self.assertEqual(late.receive().WhichOneof("body"), "welcome")
        self.assertEqual(greeted.receive().WhichOneof("body"), "pong")
        self.assertRegex(tool.recv(4096), b"^HTTP/1.1 200 ")

    def test_a_client_that_pings_but_never_reads_is_dropped(self):
        self.start("--stall-timeout", "0.5", "--idle-timeout", "3600")
        peer = self.peer()
        peer.send(stars={"from": position(0), "to": position(1500, 1500, 1500), "with_names": True})
        with self.assertRaises(ConnectionError):
            for _ in range(PATIENCE_S * 10):
                peer.send(ping={})
                time.sleep(0.1)
        self.assertIn(b'{via="stream",code="timeout"} 1\n', self.web.get("/metrics").body)

    def test_few_file_descriptors_mean_fewer_seats_and_a_clear_refusal(self):
        server = self.serve(
            "--network-threads=2",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (151, 151)),
        )
        # Of the ten seats, three are kept for tokens.
        peers = [Peer(self, server, player=str(number)) for number in range(9)]
        self.assertEqual(
            [bool(peer.received("welcome")) for peer in peers], [True] * 7 + [False] * 2
        )
        self.assert_error(peers[-1].log[0], "BUSY")
        for _ in range(200):
            self.addCleanup(socket.create_connection(("127.0.0.1", server.port)).close)
        self.assertEqual(Web(self, server).json("/healthz"), {"status": "ok"})
        peers[0].look(0)

    def test_running_out_of_file_descriptors_stops_nothing(self):
        self.start()
        pid, files = self.server.popen.pid, resource.RLIMIT_NOFILE
        limits = resource.prlimit(pid, files)
        resource.prlimit(pid, files, (3, limits[1]))
        waiting = Peer(self, self.server, greet=False)
        self.server.wait_for_note("cannot accept a connection")
        self.admin.look(*self.at)
        self.admin.edit(self.star, rename={"name": "Haven"})
        resource.prlimit(pid, files, limits)
        self.assertEqual(waiting.ask(hello={"protocol_version": 1}).welcome.head_sequence, 1)
        self.assertEqual(json.loads(self.web.get("/readyz").body), {"status": "ok"})
