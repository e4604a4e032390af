"""A database that cannot be used safely is refused at the start, and no world in one is dropped."""

import socket
import subprocess

from harness import FARFIELD, UNIFORM, Peer, Process, WorldTest, output, until
from postgres import OWNER, PASSWORD, Postgres
from tokens import SECRET, bearer, token
from web import Web, batch, rename


class DatabaseSetups(WorldTest):
    def setUp(self):
        super().setUp()
        self.postgres = Postgres()
        self.addCleanup(self.postgres.close)

    def assert_not_served(self, url, reason):
        serve = FARFIELD, "serve", "--port=0", "--http-port=0", *UNIFORM, "--database", url
        self.assert_fails(serve, reason)

    def pooler(self, mode, round_robin=0):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        settings = self.postgres.folder / f"pooler-{port}.ini"
        settings.write_text(
            "[databases]\n"
            f"* = host=127.0.0.1 port={self.postgres.port} user=game password={PASSWORD}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\nserver_round_robin = {round_robin}\n"
        )
        pooler = Process(self, "/usr/sbin/pgbouncer", settings, **OWNER)
        pooler.wait_for_note("process up")
        return f"postgres://game@127.0.0.1:{port}/postgres"

    def test_a_pooler_works_in_session_mode_and_is_refused_in_any_other(self):
        for mode in ("transaction", "statement"):
            self.assert_not_served(self.pooler(mode), "session mode")
        url = self.pooler("transaction", round_robin=1)
        for _ in range(4):
            self.assert_not_served(url, "session mode")
        peer = Peer(self, self.serve("--database", self.pooler("session")))
        peer.edit(peer.welcome.world.spawn.star, rename={"name": "Haven"})

    def test_a_standby_is_refused_by_a_node_and_read_by_a_tool(self):
        self.serve("--database", self.postgres.url).stop()
        self.postgres.crash()
        (self.postgres.folder / "data" / "standby.signal").touch()
        self.postgres.start(until="standby")
        until(
            lambda: subprocess.run((FARFIELD, "info", "--database", self.postgres.url)).returncode
            == 0
        )
        self.assert_not_served(self.postgres.url, "standby")

    def test_each_world_that_a_restore_replaces_is_kept(self):
        self.serve().stop()
        restore = FARFIELD, "restore", "--from", self.data, "--database", self.postgres.url
        for _ in range(3):
            output(*restore, "--replace")
        kept = "SELECT count(*) FROM pg_tables WHERE tablename = 'world' AND schemaname ~ '^farf'"
        self.assertEqual(self.postgres.sql(kept), "3")

    def test_only_admins_and_the_log_learn_where_the_store_is(self):
        server = self.serve(
            "--database", self.postgres.url, "--token-secret", SECRET, anonymous="read"
        )
        web, place = Web(self, server), str(self.postgres.port)
        peers = {role: Peer(self, server, token=token("Ada", role)) for role in ("edit", "admin")}
        star = peers["edit"].welcome.world.spawn.star
        self.postgres.crash()
        until(lambda: web.get("/readyz").status == 503)
        for role, peer in peers.items():
            header = bearer(token("Ada", role))
            for told in (
                peer.ask(lookup={"id": star}).error.message,
                peer.ask(edit=batch(rename(star, "A"))).error.message,
                web.get("/v1/find", header, id=star).body.decode(),
                web.post(batch(rename(star, "A")), header).body.decode(),
                web.get("/readyz", header).body.decode(),
            ):
                self.assertIn(place if role == "admin" else "its log has the cause", told)
                self.assertEqual(place in told, role == "admin", told)
        self.assertNotIn(place.encode(), web.get("/readyz").body)
        server.wait_for_note(place)
