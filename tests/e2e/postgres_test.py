"""Several nodes on one PostgreSQL database."""

import json
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from backup_test import come_back, names
from farfield.v1 import world_pb2
from harness import (
    FARFIELD,
    SOURCE,
    UNIFORM,
    Peer,
    WorldTest,
    json_lines,
    output,
    position,
    run,
    until,
)
from postgres import PASSWORD, Postgres
from tokens import SECRET, token
from web import Web


class Nodes(WorldTest):
    def setUp(self):
        super().setUp()
        self.postgres = Postgres()
        self.addCleanup(self.postgres.close)
        self.database = "--database", self.postgres.url

    def node(self):
        return self.serve(*self.database)

    def wait_for_revision(self, peer, revision):
        while max(peer.revisions.values()) < revision:
            peer.receive()

    def test_nodes_that_start_at_once_make_one_world_and_other_settings_are_refused(self):
        with ThreadPoolExecutor() as pool:
            nodes = list(pool.map(lambda _: self.node(), range(3)))
        worlds = [Peer(self, node).welcome.world for node in nodes]
        self.assertEqual(len({(world.world_id, world.history_epoch) for world in worlds}), 1)
        self.assertFalse(self.data.exists())
        serve = FARFIELD, "serve", "--port=0", "--http-port=0", *UNIFORM, *self.database
        self.assert_fails((*serve, "--seed=other"), "seed")

    def test_no_acknowledged_edit_is_lost_or_doubled_when_a_node_and_the_database_die(self):
        nodes = [self.node(), self.node()]
        stars = [star["id"] for star in self.some_stars(nodes[0])[:3]]
        watcher = Peer(self, nodes[1])
        watcher.look(0)
        away = Peer(self, nodes[0])
        away.look(0)
        acknowledged, refused, stop = {}, [], threading.Event()

        def play(number):
            peer, count = Peer(self, nodes[number % 2], player=f"p{number}"), 0
            while True:
                name = f"{number}-{count}"
                try:
                    reply = peer.answer(
                        peer.send_edit(stars[count % 3], name, rename={"name": name})
                    )
                except (EOFError, OSError):
                    peer = Peer(self, nodes[1], player=f"p{number}")
                    continue
                if reply.HasField("error"):
                    self.assertEqual(reply.error.code, world_pb2.ERROR_CODE_STORAGE, reply)
                    refused.append(reply.error.message)
                    time.sleep(0.02)
                    continue
                acknowledged[name] = reply.edit_ack.first_sequence
                count += 1
                if stop.is_set():
                    return

        def go_on():
            goal = len(acknowledged) + 150
            until(lambda: len(acknowledged) > goal)

        with ThreadPoolExecutor(4) as pool:
            players = [pool.submit(play, number) for number in range(4)]
            try:
                go_on()
                self.postgres.crash()
                until(lambda: refused)
                self.postgres.start()
                go_on()
                nodes[0].kill()
                go_on()
            finally:
                stop.set()
        for player in players:
            player.result()

        log = json_lines(output(FARFIELD, "log", *self.database))
        self.assertEqual(len(log), len(acknowledged))
        self.assertEqual({item["edit_id"]: int(item["sequence"]) for item in log}, acknowledged)
        output(FARFIELD, "log", "verify", *self.database)
        self.wait_for_revision(watcher, len(log))
        heard = [max(c.revision for c in changes.chunks) for changes in watcher.received("changes")]
        self.assertEqual(heard, list(range(1, len(log) + 1)))
        expected = {item["edit"]["target"]: item["edit_id"] for item in log}
        self.assertEqual(names(watcher), expected)
        self.assertEqual(names(come_back(self, self.node(), away)), expected)
        nodes[1].stop()
        self.assertNotIn(PASSWORD, "".join(refused) + nodes[0].errors() + nodes[1].errors())

    def test_an_idle_node_is_ready_again_when_the_database_is_back(self):
        web = Web(self, self.node())
        self.postgres.crash()
        until(lambda: web.get("/readyz").status == 503)
        self.postgres.start()
        until(lambda: web.get("/readyz").status == 200)

    def test_a_node_that_cannot_catch_up_takes_no_more_edits(self):
        behind, ahead = self.node(), self.node()
        star = self.some_stars(ahead)[0]["id"]
        behind.popen.send_signal(signal.SIGSTOP)
        Peer(self, ahead).edit(star, rename={"name": "Missed"})
        self.postgres.sql("DELETE FROM farfield.news")
        behind.popen.send_signal(signal.SIGCONT)

        def refusal(node):
            peer = Peer(self, node)
            return peer.answer(peer.send_edit(star, destroy={})).error.message

        self.assertIn("too long without this node", refusal(behind))
        self.postgres.sql("UPDATE farfield.counter SET head = 0")
        self.assertIn("gone back to before edit 1", refusal(ahead))
        self.postgres.sql("UPDATE farfield.counter SET head = 1")
        old = self.node()
        self.postgres.sql("UPDATE farfield.counter SET format = 1000")
        self.assertIn("newer format", refusal(old))

    def test_compaction_leaves_the_nodes_hearing_each_other(self):
        watcher, writer = Peer(self, self.node()), Peer(self, self.node())
        watcher.look(0)
        for revision in (1, 2):
            writer.edit("", create={"kind": "dock", "position": position(1)})
            output(FARFIELD, "log", "compact", "--keep=0s", *self.database)
            self.wait_for_revision(watcher, revision)
        self.assertEqual(set(watcher.objects()), {"o1", "o2"})
        self.assert_error(watcher.ask(follow={}), "COMPACTED")

    def test_a_world_moves_to_the_database_and_back(self):
        server = self.serve()
        star = self.some_stars(server)[0]["id"]
        peer = Peer(self, server)
        peer.look(0)
        peer.edit(star, rename={"name": "Haven"}, edit_id="first")
        peer.edit(
            peer.welcome.world.spawn.planet, set_tiles={"width": 20, "height": 20, "cover": "road"}
        )
        migrate = FARFIELD, "migrate", "--data", self.data, *self.database
        self.assert_fails(migrate, "in use")
        server.stop()
        output(*migrate)
        self.assert_fails(migrate, "already")

        back = come_back(self, self.node(), peer)
        self.assertEqual(back.received("chunk_state"), [])
        self.assertEqual(
            back.edit(star, rename={"name": "Haven"}, edit_id="first").first_sequence, 1
        )
        systems = SOURCE / "examples" / "solar_system.toml"
        output(FARFIELD, "import", *self.database, "--systems", systems, "--origin=5,5,5")
        while "o-sol" not in back.objects():
            back.receive()
        self.assertIn("Haven", output(FARFIELD, "find", *self.database, f"--id={star}"))
        epoch = back.welcome.world.history_epoch
        serve = FARFIELD, "serve", "--port=0", "--http-port=0", "--data", self.data
        self.assert_fails(serve, "moved to PostgreSQL")
        left, self.data = self.data, self.folder / "restored"
        output(FARFIELD, "restore", "--from", left, "--data", self.data)
        self.assertNotEqual(Peer(self, self.serve()).welcome.world.history_epoch, epoch)

        copy = self.folder / "copy"
        output(FARFIELD, "backup", *self.database, "--out", copy)
        output(FARFIELD, "log", "verify", "--data", copy)
        export = FARFIELD, "log", "export"
        self.assertEqual(output(*export, "--data", copy), output(*export, *self.database))

    def test_a_restore_starts_a_history_and_stops_the_nodes_of_the_old_one(self):
        old = self.node()
        star = self.some_stars(old)[0]["id"]
        peer = Peer(self, old)
        peer.look(0)
        peer.edit(star, rename={"name": "Kept"})
        copy = self.folder / "copy"
        output(FARFIELD, "backup", *self.database, "--out", copy)
        dump = self.postgres.tool("pg_dump", self.postgres.url)
        peer.edit(star, rename={"name": "Lost"})
        output(FARFIELD, "restore", "--from", copy, *self.database, "--replace")
        reply = peer.answer(peer.send_edit(star, rename={"name": "Late"}))
        self.assert_error(reply, "STORAGE")
        self.assertIn("restart", reply.error.message)
        restored = come_back(self, self.node(), peer)
        self.assertEqual(names(restored), {star: "Kept"})

        self.postgres.sql("CREATE DATABASE loaded")
        self.postgres.sql(dump, "loaded")
        self.database = "--database", self.postgres.root + "loaded"
        peers = peer, restored, Peer(self, self.node())
        epochs = {each.welcome.world.history_epoch for each in peers}
        epochs.add(json.loads(output(FARFIELD, "new-epoch", *self.database))["history_epoch"])
        self.assertEqual(len(epochs), 4)

    def test_errors_name_their_cause_and_never_the_password(self):
        place = f"127.0.0.1:{self.postgres.port}"
        for url, reason in (
            (self.postgres.url, "no world in"),
            (self.postgres.root + "absent", "does not exist"),
            (f"postgres://game:{PASSWORD}x@{place}/postgres", "password authentication"),
            (f"postgres://game:{PASSWORD}%zz@{place}/postgres", "must look like"),
            (f"postgres://game:{PASSWORD}@{place}/postgres?nonsense", "must look like"),
            (f"mysql://game:{PASSWORD}@{place}/postgres", "must look like"),
        ):
            result = run(FARFIELD, "log", "--database", url)
            self.assertIn(reason, result.stderr)
            self.assertNotIn(PASSWORD, result.stderr)

    def test_while_the_database_is_down_clients_join_and_resume_from_the_cache(self):
        node = self.node()
        first = Peer(self, node)
        first.look(0)
        self.postgres.crash()
        second = Peer(self, node)
        world = second.welcome.world
        key = dict(zip(("tier", "x", "y", "z"), next(iter(first.revisions))))
        held = [{"key": key, "revision": 5}]
        second.send(
            resume={
                "world_id": world.world_id,
                "history_epoch": world.history_epoch,
                "chunks": held,
            }
        )
        second.look(0)
        self.assertEqual(len(second.revisions), len(first.revisions) - 1)
        self.postgres.start()

    def test_no_view_or_entity_is_refused_for_good_while_the_database_is_down(self):
        node = self.serve(*self.database, "--token-secret", SECRET)
        landed, late = Peer(self, node, token=token("Ada")), Peer(self, node)
        view = {"surface": {"planet": "spawn"}}
        landed.ask(view=view)
        self.postgres.crash()
        place = {"frame": "body", "id": "spawn", "position": position(0)}
        self.assert_error(late.ask(view=view), "BUSY")
        self.assert_error(late.ask(watch={"place": place}), "BUSY")
        self.assert_error(late.ask(publish={"entities": [{"place": place}]}), "BUSY")
        # Its view must be made anew. It is told to reconnect, and not that its surface is gone.
        landed.send(renew={"token": token("Ada", groups=["guild"])})
        while not (reply := landed.receive()).HasField("error"):
            continue
        self.assertTrue(reply.error.fatal, reply)
        self.postgres.start()
