"""Backups, and what clients see after a restore."""

import json
import threading

from harness import FARFIELD, Peer, WorldTest, output


def held(peer):
    """What a client says when it comes back."""
    world = peer.welcome.world
    chunks = [
        {"key": dict(zip(("tier", "x", "y", "z"), key)), "revision": revision}
        for key, revision in peer.revisions.items()
    ]
    return {"world_id": world.world_id, "history_epoch": world.history_epoch, "chunks": chunks}


def come_back(test, server, before):
    """A client that holds what `before` did, once its view is complete again."""
    peer = Peer(test, server)
    peer.revisions = dict(before.revisions)
    peer.edited = {key: dict(objects) for key, objects in before.edited.items()}
    peer.send(resume=held(before))
    peer.look(0)
    return peer


def names(peer):
    return {object_id: item.name for object_id, item in peer.objects().items()}


class Backup(WorldTest):
    def test_a_backup_during_edits_has_every_earlier_edit_and_only_whole_batches(self):
        server = self.serve()
        stars = [star["id"] for star in self.some_stars(server)[:2]]
        peer, acknowledged, stop = Peer(self, server), [], threading.Event()

        def rename_both():
            name = str(len(acknowledged))
            edits = [{"target": star, "rename": {"name": name}} for star in stars]
            acknowledged.append(peer.ask(edit={"edit_id": name, "edits": edits}).edit_ack)

        def keep_renaming():
            while not stop.is_set():
                rename_both()

        rename_both()
        writer = threading.Thread(target=keep_renaming)
        writer.start()
        at_least = 2 * len(acknowledged)
        try:
            copy = self.folder / "backups" / "monday"
            report = json.loads(output(FARFIELD, "backup", "--data", self.data, "--out", copy))
        finally:
            stop.set()
            writer.join()
        self.assertGreaterEqual(int(report["head"]), at_least)
        self.assert_fails((FARFIELD, "backup", "--data", self.data, "--out", copy), "already")

        output(FARFIELD, "log", "verify", "--data", copy)
        self.data = copy
        restored = self.serve()
        expected = str(int(report["head"]) // 2 - 1)
        self.assertEqual([restored.find(star)["name"] for star in stars], [expected] * 2)

    def test_a_client_ends_with_the_restored_world_however_it_was_restored(self):
        server = self.serve()
        star = self.some_stars(server)[0]["id"]
        peer = Peer(self, server)
        peer.look(0)
        peer.edit(star, rename={"name": "Kept"})
        copy = self.folder / "copy"
        output(FARFIELD, "backup", "--data", self.data, "--out", copy)
        peer.edit(star, rename={"name": "Lost"})
        restore = FARFIELD, "restore", "--from", copy, "--data", self.data
        self.assert_fails((*restore, "--replace"), "in use")
        server.stop()
        self.assert_fails(restore, "--replace")

        epochs = {peer.welcome.world.history_epoch}
        for way in ("restored", "restored again", "served directly"):
            if way == "served directly":
                self.data = copy
            else:
                output(*restore, "--replace")
            server = self.serve()
            self.assertEqual(server.find(star)["name"], "Kept")
            # It gets the revision that the client holds, with another name.
            Peer(self, server).edit(star, rename={"name": way})
            peer = come_back(self, server, peer)
            self.assertEqual(names(peer), {star: way})
            epochs.add(peer.welcome.world.history_epoch)
            server.stop()
        self.assertEqual(len(epochs), 4)
        self.assertIn(Peer(self, self.serve()).welcome.world.history_epoch, epochs)

    def test_each_world_that_a_restore_sets_aside_can_be_brought_back_whole(self):
        server = self.serve()
        star = self.some_stars(server)[0]["id"]
        copy = self.folder / "copy"
        output(FARFIELD, "backup", "--data", self.data, "--out", copy)
        Peer(self, server).edit(star, rename={"name": "Only in the write-ahead log"})
        server.kill()
        for source in (copy, copy, self.data / "replaced-1"):
            output(FARFIELD, "restore", "--from", source, "--data", self.data, "--replace")
        self.assertEqual(self.serve().find(star)["name"], "Only in the write-ahead log")

    def test_a_wrong_folder_is_named_and_nothing_is_made(self):
        out = self.folder / "out"
        self.assert_fails((FARFIELD, "backup", "--data", self.data, "--out", out), "no world in")
        self.assert_fails((FARFIELD, "restore", "--from", self.data, "--data", out), "no world in")
        self.assertEqual(list(self.folder.iterdir()), [])
