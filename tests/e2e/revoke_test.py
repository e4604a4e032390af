"""Bans, voided tokens and retired secrets: on every node, and for good."""

import json
import time

from harness import FARFIELD, Peer, json_lines, output
from postgres import Postgres
from tokens import SECRET, TokenTest, bearer, token
from web import Web


class Revoking(TokenTest):
    def token_for(self, player, *store):
        return output(
            FARFIELD, "token", *(store or ("--data", self.data)), "--player", player
        ).strip()

    def assert_closed(self, peer, code):
        while not (message := peer.receive()).error.fatal:
            continue
        self.assert_error(message, code)
        self.assertRaises(EOFError, peer.receive)

    def status(self, server, text):
        return Web(self, server).get("/v1/access", bearer(text)).status

    def post(self, by=None, **request):
        headers = bearer(by or token("backend", "admin"))
        return self.web.request("POST", "/v1/bans", json.dumps(request), headers)

    def test_a_ban_closes_connections_and_outlives_a_restart_and_a_restore(self):
        self.start()
        backup = self.folder / "backup"
        output(FARFIELD, "backup", "--data", self.data, "--out", backup)
        peers, ada = self.peers(token("Mallory")), self.peer(token("Ada"))
        self.assertEqual(self.post(token("Ada"), player="Mallory").status, 403)
        self.assertEqual(
            json.loads(self.post(player="Mallory").body), {"player": "Mallory", "banned": True}
        )
        self.assertEqual(self.status(self.server, token("Mallory", "admin")), 403)
        for peer in peers:
            self.assert_closed(peer, "FORBIDDEN")
        ada.edit(self.star, rename={"name": "Haven"})

        self.server.kill()
        output(FARFIELD, "restore", "--from", backup, "--data", self.data, "--replace")
        self.start()
        self.assertIn("banned", self.peer(token("Mallory")).log[0].error.message)
        self.assertEqual(self.post(player="Mallory", action="lift").status, 200)
        self.assertEqual(self.status(self.server, token("Mallory")), 200)

    def test_a_ban_for_a_time_ends_and_bans_are_listed_in_pages(self):
        self.start()
        for player in ("a", "b/é", "c"):
            self.post(player=player, seconds=3600)
        self.post(player="brief", seconds=1)
        while self.status(self.server, token("brief")) != 200:
            time.sleep(0.1)
        admin = Web(self, self.server, bearer(token("backend", "admin")))
        pages = [
            [ban["player"] for ban in page["bans"]] for page in admin.pages("/v1/bans", limit=2)
        ]
        self.assertEqual(pages, [["a", "b/é"], ["c"]])
        self.assertEqual(len(json_lines(output(FARFIELD, "ban", "--data", self.data, "--list"))), 3)
        self.assertEqual(self.web.get("/v1/bans").status, 401)
        for request in ({}, {"player": "anonymous:a"}, {"player": "a", "action": "kick"}):
            self.assertEqual(self.post(**request).status, 400)

    def test_a_ban_is_not_for_minutes_that_were_meant_as_months_or_for_less_than_was_asked(self):
        for time_given, word in (("6m", "months"), ("99999999d", "years")):
            ban = FARFIELD, "ban", "--data", self.data, "--player=Ada", "--for", time_given
            self.assert_fails(ban, "--for", word)

    def test_voiding_refuses_old_tokens_on_every_node_and_takes_new_ones(self):
        postgres = Postgres()
        self.addCleanup(postgres.close)
        store = "--database", postgres.url
        nodes = self.serve(*store), self.serve(*store)
        old = self.token_for("Ada", *store)
        secret = output(FARFIELD, "token", *store, "--show-secret").strip()
        peers = [Peer(self, node, token=old) for node in nodes]
        output(FARFIELD, "ban", *store, "--player", "Ada", "--void-tokens")
        for node, peer in zip(nodes, peers):
            self.assert_closed(peer, "UNAUTHENTICATED")
            self.assertEqual(self.status(node, old), 401)
            self.assertEqual(self.status(node, token("Ada", secret=secret)), 401)
            self.assertEqual(self.status(node, self.token_for("Ada", *store)), 200)

    def test_the_stored_secret_is_rotated_on_a_live_world(self):
        server = self.serve()
        rotate = FARFIELD, "rotate-secret", "--data", self.data
        first = self.token_for("Ada")
        peer = Peer(self, server, token=first)
        second = token("Ada", secret=output(*rotate, "--grace", "1h").strip())
        while self.status(server, second) != 200:
            time.sleep(0.1)
        self.assertTrue(peer.ask(ping={}).HasField("pong"))
        output(*rotate)
        self.assert_closed(peer, "UNAUTHENTICATED")
        tokens = first, second, self.token_for("Ada")
        self.assertEqual([self.status(server, each) for each in tokens], [401, 401, 200])

    def test_a_retired_secret_stays_retired(self):
        server = self.serve()
        old = self.token_for("Ada")
        backup = self.folder / "backup"
        output(FARFIELD, "backup", "--data", self.data, "--out", backup)
        server.stop()
        stored = output(FARFIELD, "token", "--data", self.data, "--show-secret").strip()
        server = self.serve("--token-secret", SECRET, "--previous-token-secret", stored)
        self.assertEqual(self.status(server, old), 200)
        server.stop()
        self.assert_fails((FARFIELD, "token", "--data", self.data, "--player=Ada"), "retired")
        self.assert_fails((FARFIELD, "rotate-secret", "--data", self.data), "retired")
        output(FARFIELD, "restore", "--from", backup, "--data", self.data, "--replace")
        server = self.serve()
        self.assertEqual(
            [self.status(server, each) for each in (old, self.token_for("Ada"))], [401, 200]
        )
