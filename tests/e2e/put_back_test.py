"""A world that is put back in place gives old sequence numbers to new edits."""

import json
import shutil

from backup_test import come_back, held, names
from harness import FARFIELD, Peer, Process, WorldTest, output
from postgres import Postgres
from web import Web


class PutBack(WorldTest):
    def fork(self, put_back):
        """Gives a client that saw edit 2 of the old history, that edit, and the new server."""
        server = self.serve()
        self.star = self.some_stars(server)[0]["id"]
        Peer(self, server).edit(self.star, rename={"name": "Kept"})
        server.stop()
        files = {file: file.read_bytes() for file in self.data.iterdir()}
        server = self.serve()
        Peer(self, server).edit(self.star, rename={"name": "Lost"})
        peer = Peer(self, server)
        peer.look(0)
        (lost,) = Web(self, server).json("/v1/edits", after_sequence=1)["records"]
        server.stop()
        for file, content in files.items():
            if put_back(file):
                file.write_bytes(content)
        server = self.serve()
        Peer(self, server).edit(self.star, rename={"name": "New"})
        return peer, lost, server

    def test_an_older_database_over_the_file_starts_a_new_epoch(self):
        peer, _, server = self.fork(lambda file: file.name == "world.db")
        back = come_back(self, server, peer)
        self.assertNotEqual(back.welcome.world.history_epoch, peer.welcome.world.history_epoch)
        self.assertEqual(names(back), {self.star: "New"})

    def test_after_a_snapshot_of_everything_no_client_keeps_what_never_was(self):
        peer, lost, server = self.fork(lambda file: True)
        unmarked = come_back(self, server, peer)
        self.assertEqual(unmarked.welcome.world.history_epoch, peer.welcome.world.history_epoch)
        self.assertEqual(names(unmarked), {self.star: "New"})

        def resume(before):
            again = Peer(self, server)
            again.revisions, again.edited = dict(before.revisions), dict(before.edited)
            mark = before.welcome.head_sequence, before.welcome.head_time_ms
            again.send(resume={**held(before), "known_sequence": mark[0], "known_time_ms": mark[1]})
            again.look(0)
            return again

        marked = resume(peer)
        self.assertEqual(len(marked.received("drop")[0].keys), len(peer.revisions))
        self.assertEqual(names(marked), {self.star: "New"})
        Peer(self, server).edit("", create={"kind": "buoy", "position": {"x": "1e9", "y": "0"}})
        self.assertEqual(resume(marked).received("chunk_state"), [])

        place = {"after_sequence": 2, "after_time_ms": int(lost["time_ms"])}
        self.assert_error(marked.ask(follow=place), "CONFLICT")
        web = Web(self, server)
        self.assertEqual(web.get("/v1/edits", **place).status, 409)
        last = web.json("/v1/edits")
        place = {"after_sequence": last["last_sequence"], "after_time_ms": last["last_time_ms"]}
        self.assertEqual(web.get("/v1/edits", **place).status, 200)
        output(FARFIELD, "log", "compact", "--data", self.data, "--keep=0s")
        self.assertEqual(web.get("/v1/edits", **place).status, 200)

    def test_a_database_that_goes_back_stops_its_nodes_and_their_followers(self):
        postgres = Postgres()
        self.addCleanup(postgres.close)
        node = self.serve("--database", postgres.url)
        star = self.some_stars(node)[0]["id"]
        data, snapshot = postgres.folder / "data", postgres.folder / "snapshot"
        postgres.crash()
        output("cp", "-a", data, snapshot)
        postgres.start()
        follower = Process(self, *node.command("follow"))
        peer = Peer(self, node)
        while peer.answer(peer.send_edit(star, "same", rename={"name": "Lost"})).HasField("error"):
            continue
        self.assertEqual(json.loads(follower.line())["sequence"], "1")
        postgres.crash()
        shutil.rmtree(data)
        snapshot.rename(data)
        postgres.start()
        Peer(self, self.serve("--database", postgres.url)).edit(star, rename={"name": "New"})
        node.wait_for_note("gone back")
        node.kill()
        self.serve("--database", postgres.url, port=node.port)
        self.assertNotEqual(follower.wait(), 0)
        self.assertIn("another history", follower.errors())
