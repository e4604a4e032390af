"""Tokens and roles, on TCP, WebSocket and HTTP."""

import json
import os
import time

import jwt
from harness import FARFIELD, Peer, Process, box, json_lines, output, position
from tokens import SECRET, TokenTest, bearer, token
from web import Web, WebSocketPeer, batch, rename


class Roles(TokenTest):
    def test_each_role_may_do_the_same_on_every_transport(self):
        self.start()
        for text, edits, follows, code, status in (
            ("", False, False, "UNAUTHENTICATED", 401),
            (token("Ada", "read"), False, False, "FORBIDDEN", 403),
            (token("Ada", "edit"), True, False, "FORBIDDEN", 403),
            (token("Ada", "admin"), True, True, None, None),
        ):
            self.admin.edit(self.star, rename={"name": "First"})
            for peer in self.peers(text):
                with self.subTest(peer=type(peer), access=peer.welcome.access):
                    self.assertEqual(peer.welcome.world.seed != "", follows)
                    self.assertEqual("edit" in peer.welcome.access.requests, edits)
                    self.assertTrue(peer.ask(lookup={"id": self.star}).objects.objects)
                    edited = peer.answer(peer.send_edit(self.star, rename={"name": "Haven"}))
                    for reply, allowed in ((edited, edits), (peer.ask(follow={}), follows)):
                        self.assertEqual(reply.HasField("error"), not allowed, reply)
                        if not allowed:
                            self.assert_error(reply, code)
            self.assertEqual("seed" in self.web.json("/v1/info", headers=bearer(text)), follows)
            posted = self.web.post(batch(rename(self.star, "Haven")), bearer(text))
            log = self.web.get("/v1/edits", bearer(text))
            for answer, allowed in ((posted, edits), (log, follows)):
                if allowed:
                    self.assertEqual(answer.status, 200, answer.body)
                else:
                    self.assert_refused(answer, status, code, "role")

    def test_with_no_anonymous_role_only_the_open_routes_answer(self):
        self.start(anonymous="none")
        for peer in self.peers():
            self.assert_error(peer.log[0], "UNAUTHENTICATED")
            self.assertRaises(EOFError, peer.receive)
        document = self.web.json("/v1/openapi.json")
        answered = set()
        for path, methods in document["paths"].items():
            for method in methods:
                target = path.format(layer="dust", planet="spawn", face=0, level=0, z=0, x=0, y=0)
                answer = self.web.request(method.upper(), target)
                if answer.status == 401:
                    self.assertEqual(answer.headers["WWW-Authenticate"], "Bearer")
                else:
                    answered.add(path)
        self.assertEqual(
            answered,
            {"/", "/v1", "/healthz", "/readyz", "/metrics", "/v1/stream", "/v1/openapi.json"},
        )
        tile = self.web.get("/v1/maps/density/9/0/0.png", access_token=token("Ada", "read"))
        peer = WebSocketPeer(self, self.server, query=f"?access_token={token('Ada')}")
        self.assertEqual(peer.welcome.access.player, "Ada")
        self.assertEqual(tile.body[1:4], b"PNG")
        self.assertEqual(tile.headers["Cache-Control"], "private, no-cache")

    def test_the_author_is_the_tokens_player_and_never_a_claimed_one(self):
        self.start(anonymous="edit")
        self.peer(token("Ada"), player="Bob").edit(self.star, rename={"name": "A"})
        self.peer(player="Ada").edit(self.star, rename={"name": "B"})
        self.web.edit(rename(self.star, "C"), player="Ada")
        self.web.edit(rename(self.star, "D"), headers=bearer(token(42)))
        records = self.admin.ask(follow={}).log_page.records
        self.assertEqual(
            [record.author for record in records], ["Ada", "anonymous:Ada", "anonymous:Ada", "42"]
        )

    def test_only_the_owners_token_or_an_admin_changes_an_owned_target(self):
        self.start(anonymous="edit")
        self.admin.edit(self.star, set_owner={"owner": "Ada"})
        for text in ("", token("Bob")):
            edits = batch(rename(self.star, "Mine"))
            for peer in self.peers(text, player="Ada"):
                self.assert_error(peer.ask(edit=edits), "FORBIDDEN")
            self.assert_refused(self.web.post(edits, bearer(text), player="Ada"), 403, "FORBIDDEN")
        self.web.edit(rename(self.star, "Hers"), headers=bearer(token("Ada")), player="Ada")
        self.web.edit(
            rename(self.star, "Set"), headers=bearer(token("root", "admin")), player="Ada"
        )
        records = self.admin.ask(follow={"after_sequence": 1}).log_page.records
        self.assertEqual([(r.author, r.made_by) for r in records], [("Ada", ""), ("Ada", "root")])

    def test_a_token_may_be_limited_to_kinds_of_request(self):
        self.start(anonymous="none")
        text = token("Ada", requests=["view", "lookup"])
        peer, at = self.peer(text), position(*self.at)
        peer.look(*self.at, distance_ly=5)
        self.assertTrue(peer.ask(lookup={"id": self.star}).objects.objects)
        for body in (
            {"scan": {}},
            {"nearest": {"position": at}},
            {"view": {"position": at, "scan_ly": 2}},
            {"view": {"surface": {}}},
            {"edit": batch(rename(self.star, "Haven"))},
        ):
            self.assert_error(peer.ask(**body), "FORBIDDEN")
        self.assertEqual(self.web.get("/v1/find", bearer(text), id=self.star).status, 200)
        for path in ("/v1/system", "/v1/system.png", "/v1/maps/dust/0/0/0.png", "/v1/surfaces/x"):
            self.assert_refused(self.web.get(path, bearer(text)), 403, "FORBIDDEN", "requests")

    def test_a_foreign_page_needs_a_token_for_more_than_reading(self):
        self.start(anonymous="admin")
        page = {"Origin": "https://other.example"}
        self.assertIn("seed", self.web.json("/v1/info"))
        self.assertNotIn("seed", self.web.json("/v1/info", headers=page))
        self.assert_refused(self.web.get("/v1/edits", page), 403, "FORBIDDEN", "--allow-origin")
        asked = self.web.request("OPTIONS", "/v1/edits", None, page)
        self.assertIn("Authorization", asked.headers["Access-Control-Allow-Headers"])
        self.web.edit(rename(self.star, "Haven"), headers={**page, **bearer(token("Ada"))})
        peer = WebSocketPeer(self, self.server, origin=page["Origin"], token=token("Ada"))
        peer.edit(self.star, rename={"name": "Home"})


class Tokens(TokenTest):
    def test_a_wrong_token_is_refused_with_its_cause_and_never_logged(self):
        self.start("--log-level", "debug", anonymous="admin")
        good = token("Ada")
        wrong = (
            (token("Ada", secret="x" * 40), "not signed"),
            (token("Ada", algorithm="HS512"), "HS256"),
            (token("Ada", secret=None, algorithm="none"), "HS256"),
            (good[:-2], "not signed"),
            (good + ".", "not a JWT"),
            ("é.é.é", "not a JWT"),
            (token("Ada", lifetime=-5), "expired"),
            (token("Ada", exp=None), "exp"),
            (token("Ada", exp=time.time() * 1000), "seconds"),
            (token("Ada", nbf=time.time() + 3000), "nbf"),
            (token(None), "sub"),
            (token(""), "player"),
            (token("anonymous:Ada"), "anonymous:"),
            (token("Ada", None), "role"),
            (token("Ada", "root"), "read, edit, admin"),
            (token("Ada", requests="view"), "list"),
            (token("Ada", aud="another-service"), "aud"),
            (token("Ada", region=[0, 1]), "region"),
            (token("Ada", region={"from": "5,5,5", "to": "0,0,0"}), "empty"),
            (token("Ada", region={"from": "0,0", "to": "9,9"}), "not flat"),
            (token("Ada", region={"from": "-9,-9,-9", "to": "9,9"}), "depth"),
            (token("Ada", padding="x" * 2400), "3072"),
        )
        for text, cause in wrong:
            with self.subTest(cause):
                for peer in self.peers(text):
                    self.assert_error(peer.log[0], "UNAUTHENTICATED")
                    self.assertIn(cause, peer.log[0].error.message)
                    self.assertRaises(EOFError, peer.receive)
                answer = self.web.get("/v1/info", bearer(text))
                self.assert_refused(answer, 401, "UNAUTHENTICATED", cause)
        self.assertEqual(self.peer(token("Ada", padding="x" * 2000)).welcome.access.player, "Ada")
        self.assertEqual(self.web.json("/v1/access", access_token=good)["player"], "Ada")
        told = self.web.get("/metrics").body.decode()
        self.server.stop()
        told += self.server.errors()
        self.assertIn("not signed", told)
        for text in (SECRET, good, *(text for text, _ in wrong)):
            self.assertNotIn(text[-20:], told)

    def test_expiry_closes_a_connection_unless_it_is_renewed(self):
        self.start()
        short = token("Ada", lifetime=4)
        (kept, lapsed), web_lapsed = (self.peer(short), self.peer(short)), self.peers(short)[1]
        self.assert_error(kept.ask(renew={"token": token("Bob")}), "FORBIDDEN")
        self.assert_error(kept.ask(renew={"token": "nonsense"}), "UNAUTHENTICATED")
        access = kept.ask(renew={"token": token("Ada", "read")}).access
        self.assertGreater(access.expires_ms, kept.welcome.access.expires_ms)
        for peer in (lapsed, web_lapsed):
            last = peer.receive()
            self.assert_error(last, "UNAUTHENTICATED")
            self.assertTrue(last.error.fatal)
            self.assertRaises(EOFError, peer.receive)
        self.assertTrue(kept.ask(lookup={"id": self.star}).objects.objects)
        self.assert_error(kept.ask(edit=batch(rename(self.star, "Haven"))), "FORBIDDEN")

    def test_the_worlds_own_secret_lasts_and_a_backend_can_use_it(self):
        self.serve().stop()
        command = FARFIELD, "token", "--data", self.data
        secret = output(*command, "--show-secret").strip()
        limits = "--requests", "view, edit", *box(-1, "1e17"), "--lifetime", "1e3"
        made = output(*command, "--player", "Åda", "--role", "read", *limits).strip()
        claims = jwt.decode(made, secret, ["HS256"])
        self.assertAlmostEqual(claims.pop("exp"), time.time() + 1000, delta=200)
        self.assertEqual(claims.pop("region")["to"].split(",")[0], "1" + "0" * 17)
        self.assertTrue(claims.pop("world"))
        issued = claims.pop("iat") + claims.pop("iat_ms") / 1000
        self.assertAlmostEqual(issued, time.time(), delta=200)
        self.assertEqual(claims, {"sub": "Åda", "role": "read", "requests": ["edit", "view"]})
        server = self.serve("--anonymous", "none")
        for text in (made, token("Åda", "read", secret)):
            self.assertEqual(Peer(self, server, token=text).welcome.access.role, "read")
        self.assert_fails(command, "--player")
        self.assert_fails((*command, "--player=A", "--requests=fly"), "--requests", "fly")
        self.assert_fails((*command, "--player=A", "--from=0,0,0"), "--to")
        self.assert_fails((*command, "--player=A", "--from=0,0", "--to=9,9"), "not flat")
        self.assert_fails((*command, "--player=A", "--lifetime=0s"), "--lifetime", "1 s")
        self.assert_fails((FARFIELD, "token", "--player=A"), "--data")

    def test_an_operators_secret_replaces_the_worlds_and_can_be_rotated(self):
        self.serve().stop()
        own = output(FARFIELD, "token", "--data", self.data, "--show-secret").strip()
        file, previous = self.folder / "secret", "p" * 32
        file.write_bytes(f"\ufeff{SECRET}\r\n".encode())
        variables = {**os.environ, "FARFIELD_PREVIOUS_TOKEN_SECRET": previous}
        web = Web(self, self.serve("--token-secret-file", file, env=variables))
        made = output(FARFIELD, "token", "--token-secret-file", file, "--player", "Ada").strip()
        for text, status in (
            (made, 200),
            (token("Ada"), 200),
            (token("Ada", secret=previous), 200),
            (token("Ada", secret=own), 401),
        ):
            self.assertEqual(web.get("/v1/access", bearer(text)).status, status)
        command = FARFIELD, "token", "--player=A", "--token-secret"
        self.assert_fails((*command, "hunter2"), r"^farfield: --token-secret: the secret has 7 b")
        self.assert_fails((*command, SECRET, "--token-secret-file", file), "not both")

    def test_the_tool_takes_a_token_and_renews_it_from_a_file(self):
        self.start(anonymous="none")
        edit = self.server.command("edit", f"--id={self.star}", "--name=Haven")
        self.assert_fails((*edit, "--no-token"), "needs a token")
        self.assert_fails((*edit, "--token", token("Ada", "read")), "role edit")
        file = self.folder / "token"
        file.write_text(token("Bob", "read") + "\n")
        watch = "watch", "--distance=5", "--format=json", "--token-file", file
        watcher = Process(self, *self.server.command(*watch))
        watcher.wait_for_note("Watching")
        file.write_text(token("Bob", "admin") + "\r\n")
        watcher.wait_for_note("Renewed")
        secret = "--set", "code=1234", "--visibility", "owner", "--owner", "Ada"
        output(*edit, *secret, env={**os.environ, "FARFIELD_TOKEN": token("Ada")})
        found = self.server.ask("find", f"--id={self.star}", "--token", token("Ada"))
        self.assertEqual(json_lines(found)[0]["properties"]["code"]["text"], "1234")
        found = self.server.ask("find", f"--id={self.star}", "--token", token("Bob"))
        self.assertNotIn("properties", json.loads(found))
