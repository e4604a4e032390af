import contextlib
import json
import select
import shutil

from farfield.v1 import stream_pb2
from harness import FARFIELD, PATIENCE_S, Peer, position
from web import Raw, Web, WebSocketPeer, WebTest, batch, http_port, rename

STARS = "/v1/stars?from=0,0,0&to=16,16,16"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
POST = b"POST /v1/edits HTTP/1.1\r\nHost: localhost\r\n"


class StarTest(WebTest):
    def start(self, *flags):
        self.server = self.serve(*flags)
        self.web = Web(self, self.server)
        self.star = self.web.json(STARS)["stars"][0]["id"]

    def name(self):
        return self.web.json("/v1/find", id=self.star)["objects"][0]["name"]


class HttpEdits(StarTest):
    def test_an_edit_reaches_watchers_and_survives_a_kill(self):
        self.start()
        peer = Peer(self, self.server)
        peer.look(8, 8, 8)
        ack = self.web.edit(rename(self.star, "Haven"), player="Ada")
        self.assertEqual((ack["first_sequence"], ack["targets"]), ("1", [self.star]))
        peer.ask(ping={})
        self.assertEqual(peer.objects()[self.star].name, "Haven")
        self.assertEqual(peer.received("changes")[0].author, "Ada")
        self.server.kill()
        self.web = Web(self, self.serve())
        self.assertEqual(self.name(), "Haven")

    def test_a_batch_that_is_sent_again_is_stored_once(self):
        self.start()
        edits = batch(rename(self.star, "Haven"), edit_id="one")
        self.assertEqual(self.web.post(edits).body, self.web.post(edits).body)
        other = self.web.post(batch(rename(self.star, "Other"), edit_id="one"))
        self.assert_refused(other, 409, "CONFLICT")
        self.assertEqual(self.web.json("/v1/edits")["head_sequence"], "1")

    def test_a_wrong_batch_is_refused_with_its_cause(self):
        self.start()
        for body, word in (
            (b"{", "EditBatch"),
            (b'{"edit_id": "a", "edtis": []}', "edtis"),
            (b'{"edit_id": "\xff"}', "EditBatch"),
            (b'{"edits": ' + b"[" * 100_000, "EditBatch"),
        ):
            self.assert_refused(self.web.request("POST", "/v1/edits", body), 400, "MALFORMED", word)
        missing = batch(rename(self.star, "Haven"), rename("o-none", "x"))
        self.assert_refused(self.web.post(missing), 404, "NOT_FOUND", "o-none")
        self.assert_refused(self.web.post(batch(), player="x" * 129), 422, "TOO_LARGE", "128")
        self.assertEqual(self.web.json("/v1/edits")["head_sequence"], "0")

    def test_a_body_may_come_as_editors_and_curl_send_it(self):
        self.start()
        edits = {"editId": "a", "edits": [rename(self.star, "Tø")]}
        saved = json.dumps(edits, indent=2, ensure_ascii=False).replace("\n", "\r\n")
        body = saved.encode("utf-8-sig")
        self.assertEqual(
            self.web.request("POST", "/v1/edits", iter([body[:9], body[9:]])).status, 200
        )
        self.assertEqual(self.name(), "Tø")
        length = b"Content-Length: %d\r\n" % len(body)
        raw = Raw(self, self.server, POST + length + b"Expect: 100-continue\r\n\r\n")
        self.assertEqual(raw.receive().status, 100)
        raw.socket.sendall(body)
        self.assertEqual(raw.receive().status, 200)

    def test_the_log_is_read_in_order_a_page_at_a_time(self):
        self.start()
        self.web.edit(*(rename(self.star, f"{i:0100}") for i in range(4000)), player="Ada")
        records, pages, after = [], 0, "0"
        while after != "4000":
            page = self.web.json("/v1/edits", after_sequence=after)
            records, pages, after = records + page["records"], pages + 1, page["last_sequence"]
        self.assertGreater(pages, 1)
        self.assertEqual([int(r["edit"]["rename"]["name"]) for r in records], list(range(4000)))
        self.assertEqual({r["author"] for r in records}, {"Ada"})
        self.assert_refused(self.web.get("/v1/edits", after_sequence=4001), 400, "OUT_OF_RANGE")
        self.assert_refused(self.web.get("/v1/edits", history_epoch="other"), 409, "CONFLICT")

    def test_only_allowed_pages_and_hosts_may_edit(self):
        self.start("--allow-origin", "HTTPS://Game.example:443/", "--allow-host", "world.example")
        own, port = self.server.addresses["http"], http_port(self.server)
        for host, origin, flag in (
            (own, None, None),
            (own, f"http://{own}", None),
            (f"LocalHost:{port}", f"http://localhost:{port}", None),
            (f"[::1]:{port}", None, None),
            (own, "https://game.example", None),
            ("world.example", "http://world.example", None),
            (own, "https://other.example", "--allow-origin"),
            (own, "http://game.example", "--allow-origin"),
            (own, "https://game.example.other.example", "--allow-origin"),
            (own, "http://127.0.0.1:1", "--allow-origin"),
            (own, "null", "--allow-origin"),
            (f"other.example:{port}", f"http://other.example:{port}", "--allow-host"),
            ("127.0.0.1.other.example", None, "--allow-host"),
        ):
            with self.subTest(host=host, origin=origin):
                headers = {"Host": host, **({"Origin": origin} if origin else {})}
                before = self.web.json("/v1/edits")["head_sequence"]
                answer = self.web.post(batch(rename(self.star, "Haven")), headers)
                peer = WebSocketPeer(self, self.server, host=host, origin=origin)
                reply = peer.answer(peer.send_edit(self.star, rename={"name": "Haven"}))
                self.assertEqual("edit" in peer.welcome.access.requests, not flag)
                after = self.web.json("/v1/edits")["head_sequence"]
                self.assertEqual(int(after) - int(before), 0 if flag else 2)
                peer.look(0, distance_ly=5)
                if flag:
                    self.assert_refused(answer, 403, "FORBIDDEN", flag)
                    self.assertIn(flag, reply.error.message)

    def test_a_wrong_origin_flag_is_named(self):
        for origin in ("game.example", "*", "https://game.example/play"):
            command = FARFIELD, "serve", "--data", self.data, "--allow-origin", origin
            self.assert_fails(command, "--allow-origin", "not an origin")


class HttpProtocol(StarTest):
    def test_a_tag_holds_until_an_edit_and_only_in_its_world(self):
        self.start()
        tag, info = self.web.get(STARS).headers["ETag"], self.web.json("/v1/info")
        self.assertIn(f"{info['world_id']}-{info['history_epoch']}", tag)
        same = self.web.get(STARS, {"If-None-Match": f'"other", W/{tag}'})
        self.assertEqual((same.status, same.body, same.headers["ETag"]), (304, b"", tag))
        self.assertEqual(self.web.get(STARS + "&limit=1", {"If-None-Match": tag}).status, 200)
        self.web.edit(rename(self.star, "Haven"))
        self.assertIn(b"Haven", self.web.get(STARS, {"If-None-Match": tag}).body)
        self.server.stop()
        shutil.rmtree(self.data)
        self.start()
        self.assertEqual(self.web.get(STARS, {"If-None-Match": tag}).status, 200)

    def test_head_options_and_wrong_methods_share_one_connection(self):
        self.start()
        connection = self.web.connection.sock
        got, head = self.web.get(STARS), self.web.request("HEAD", STARS)
        self.assertEqual(head.headers.items(), got.headers.items())
        self.assertEqual(self.web.request("HEAD", "/nothing").status, 404)
        asked = self.web.request("OPTIONS", "/v1/edits")
        self.assertEqual((asked.status, asked.headers["Allow"]), (204, "GET, HEAD, POST, OPTIONS"))
        wrong = self.web.request("DELETE", STARS)
        self.assert_refused(wrong, 405, "UNSUPPORTED", "DELETE")
        self.assertEqual(wrong.headers["Allow"], "GET, HEAD, OPTIONS")
        self.assert_refused(self.web.get("/<b>"), 400, "MALFORMED")
        self.assert_refused(self.web.get("/v1/stream"), 426, "PROTOCOL", "WebSocket")
        self.assertIs(self.web.connection.sock, connection)

    def test_requests_in_a_row_are_answered_in_order(self):
        self.start()
        raw = Raw(self, self.server, f"GET {STARS} HTTP/1.1\r\n\r\n".encode() + HEALTH)
        raw.socket.sendall(b"GET /nothing HTTP/1.0\r\n\r\n")
        self.assertIn(b"stars", raw.receive().body)
        self.assertEqual(json.loads(raw.receive().body), {"status": "ok"})
        self.assertEqual(raw.receive().status, 404)
        self.assertEqual(raw.input.read(), b"")

    def test_what_is_broken_or_too_large_is_refused_and_closed(self):
        self.start()
        chunked = POST + b"Transfer-Encoding: chunked\r\n\r\n"
        for data, *refusal in (
            (b"\x16\x03\x01 hello\r\n\r\n", 400, "MALFORMED"),
            (POST + b"Content-Length: -1\r\n\r\n", 400, "MALFORMED"),
            (POST + b"Transfer-Encoding: gzip\r\n\r\n", 400, "MALFORMED", "chunked"),
            (b"GET /" + b"a" * 20_000 + b" HTTP/1.1\r\n\r\n", 431, "TOO_LARGE", "16384"),
            (POST + b"Cookie: a=b\r\n" * 20_000 + b"\r\n", 431, "TOO_LARGE", "16384"),
            (POST + b"Content-Length: 8388609\r\n\r\n", 413, "TOO_LARGE", "8388608"),
            (POST + b"Content-Length: 9000000\r\n\r\n" + bytes(9_000_000), 413, "TOO_LARGE"),
            (chunked + b"900000\r\n", 413, "TOO_LARGE"),
        ):
            with self.subTest(data[:80]):
                raw = Raw(self, self.server, data)
                self.assert_refused(raw.receive(), *refusal)
                self.assertEqual(raw.input.read(), b"")
        self.assertEqual(self.web.get("/healthz").status, 200)

    def test_slow_and_idle_clients_are_dropped(self):
        server = self.serve("--http-timeout", "0.3")
        idle = Raw(self, server)
        for slow in [Raw(self, server, d) for d in (POST, POST + b"Content-Length: 9\r\n\r\n{")]:
            self.assert_refused(slow.receive(), 408, "TIMEOUT", "300 ms")
        self.assertEqual(idle.input.read(), b"")

    def test_large_uploads_are_bounded_together_and_small_edits_pass(self):
        self.start("--memory-mib=190")
        header = POST + b"Content-Length: 8388608\r\nExpect: 100-continue\r\n\r\n"
        answers = [Raw(self, self.server, header).receive() for _ in range(12)]
        self.assertEqual([answer.status for answer in answers[:4]], [100] * 4)
        self.assert_refused(answers[-1], 503, "BUSY")
        self.web.edit(rename(self.star, "Haven"))

    def test_a_full_port_says_so_and_websockets_keep_their_seats(self):
        self.start("--max-connections", "2")
        peer = WebSocketPeer(self, self.server)
        self.assert_refused(self.web.get("/v1/info"), 503, "BUSY")
        self.assertEqual(Raw(self, self.server, HEALTH).receive().status, 200)
        peer.ask(ping={})
        self.server.stop()


class WebSocket(StarTest):
    def test_it_carries_what_tcp_carries(self):
        self.start()
        tcp, web = Peer(self, self.server), WebSocketPeer(self, self.server)
        web.welcome.time_ms = tcp.welcome.time_ms
        self.assertEqual(web.welcome, tcp.welcome)
        contents = []
        for peer in (tcp, web):
            peer.look(8, 8, 8, distance_ly=100)
            contents.append(sorted(c.SerializeToString() for c in peer.received("chunk_content")))
        self.assertGreater(len(contents[0]), 8)
        self.assertEqual(contents[0], contents[1])
        for author, watcher, name in ((tcp, web, "One"), (web, tcp, "Two")):
            author.edit(self.star, rename={"name": name})
            watcher.ask(ping={})
            self.assertEqual(watcher.objects()[self.star].name, name)

    def test_large_split_and_empty_messages_and_pings_are_taken(self):
        self.start()
        peer = WebSocketPeer(self, self.server)
        edits = batch(*(rename(self.star, f"{i:0100}") for i in range(3000)))
        message = stream_pb2.ClientMessage(request_id=77, edit=edits).SerializeToString()
        peer.send_frame(message[:100_000], last=False)
        peer.send_frame(b"there?", opcode=9)
        self.assertEqual(peer.receive_frame(), (10, b"there?"))
        peer.send_frame(message[100_000:], opcode=0)
        self.assertEqual(len(peer.answer(77).edit_ack.targets), 3000)
        peer.send_frame(b"")
        self.assert_error(peer.receive(), "UNSUPPORTED")
        peer.send_frame(b"\x03\xe8", opcode=8)
        self.assertRaises(EOFError, peer.receive)

    def test_a_fault_is_explained_before_the_close(self):
        self.start("--idle-timeout", "1")
        view = stream_pb2.ClientMessage(view={"position": position(0)}).SerializeToString()
        for frame, code in (
            ((b"hello", 1), "MALFORMED"),
            ((bytes(4097), 2), "TOO_LARGE"),
            ((bytes(3_000_000), 2), "TOO_LARGE"),
            ((view, 2), "PROTOCOL"),
            (None, "TIMEOUT"),
        ):
            with self.subTest(code):
                peer = WebSocketPeer(self, self.server, greet=False)
                if frame:
                    peer.send_frame(*frame)
                self.assert_error(peer.receive(), code)
                self.assertRaises(EOFError, peer.receive)

    def test_a_client_that_never_reads_costs_little_and_is_dropped(self):
        self.start("--idle-timeout", "1", "--cache-mib", "8")
        before, peer = self.server.resident_mib(), WebSocketPeer(self, self.server)
        cube = {"from": position(0), "to": position(1500, 1500, 1500), "with_names": True}
        peer.send(stars=cube)
        Peer(self, self.server).look(0, distance_ly=10)
        hang_up = select.poll()
        hang_up.register(peer.socket, select.POLLRDHUP)
        # Pings find the closed socket, and do not count as signs of life.
        with contextlib.suppress(ConnectionError):
            for _ in range(PATIENCE_S * 10):
                if hang_up.poll(100):
                    break
                peer.send_frame(b"", opcode=9)
            else:
                self.fail("the client was never dropped")
        self.assertLess(self.server.resident_mib() - before, 100)
