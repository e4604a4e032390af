"""`farfield log`, and the commands under it."""

import json
import sqlite3
from contextlib import closing

from backup_test import come_back, names
from harness import FARFIELD, Peer, Process, WorldTest, json_lines, output, position
from web import batch


class Log(WorldTest):
    def log(self, *words, data=None):
        return FARFIELD, "log", *words, "--data", data or self.data

    def played(self):
        """A server, and two stars of which Ann has renamed the first."""
        server = self.serve()
        stars = [star["id"] for star in self.some_stars(server)[:2]]
        ann = Peer(self, server, player="ann")
        ann.edit(stars[0], rename={"name": 'Häfen, "one"'})
        ann.edit("", create={"kind": "dock", "position": position(1)})
        return server, stars

    def test_it_lists_and_follows_edits(self):
        server, stars = self.played()
        bob = Peer(self, server, player="bob")
        bob.edit(stars[1], rename={"name": "Bob's"})

        def listed(*flags):
            return [record["sequence"] for record in json_lines(output(*self.log(*flags)))]

        self.assertEqual(listed(), ["1", "2", "3"])
        self.assertEqual(listed("--player=ann", "--after=1"), ["2"])
        self.assertEqual(listed(f"--target={stars[1]}", "--since=1d"), ["3"])
        self.assertEqual(listed("--since=2000-01-01T00:00:00+01:00", "--limit=1"), ["1"])
        self.assertEqual(listed("--since=2999-01-01T00:00:00Z"), [])
        self.assert_fails(self.log("--since=1700000000"), "--since", "milliseconds")
        self.assert_fails((FARFIELD, "log", "--data", self.data, "verify"), "flags after")
        follower = Process(self, *self.log("--follow", "--after=2"))
        self.assertEqual(json.loads(follower.line())["author"], "bob")
        bob.edit(stars[1], destroy={})
        self.assertEqual(json.loads(follower.line())["edit"], {"target": stars[1], "destroy": {}})

    def test_a_rollback_reaches_watchers_and_reports_what_it_skips(self):
        server, stars = self.played()
        watcher, bob = Peer(self, server, player="cy"), Peer(self, server, player="bob")
        watcher.look(0)
        bob.edit(stars[0], destroy={})
        bob.edit(stars[1], rename={"name": "Bob's"})
        watcher.edit(stars[1], rename={"name": "Cy's"})
        rollback = self.log("rollback", "--player=bob", "--since=1h")

        def results(*flags):
            return {
                line["target"]: line["result"] for line in json_lines(output(*rollback, *flags))
            }

        self.assertEqual(results("--dry-run"), {stars[0]: "would be restored", stars[1]: "skipped"})
        self.assertTrue(server.find(stars[0])["gone"])
        self.assertEqual(results(), {stars[0]: "restored", stars[1]: "skipped"})
        watcher.look(0)
        self.assertEqual(names(watcher), {stars[0]: 'Häfen, "one"', stars[1]: "Cy's", "o2": ""})
        self.assertEqual(results(), {stars[1]: "skipped"})
        self.assertEqual(json.loads(output(*self.log("verify")))["verified_edits"], 6)

    def test_an_export_continues_a_backup_or_makes_a_new_world(self):
        server, stars = self.played()
        backup, file = self.folder / "backup", self.folder / "edits.jsonl"
        output(FARFIELD, "backup", "--data", self.data, "--out", backup)
        Peer(self, server).edit(stars[1], rename={"name": "Later"})
        self.assert_fails(self.log("export", "--out", self.data / "world.db"), "world's own")
        whole = output(*self.log("export"))

        output(*self.log("export", "--after=2", "--out", file))
        self.assert_fails(self.log("import", "--file", file, data=self.folder / "no"), "backup")
        output(*self.log("import", "--file", file, data=backup))
        self.assertEqual(output(*self.log("export", data=backup)), whole)

        file.write_bytes(b"\xef\xbb\xbf" + whole.strip().replace("\n", "\r\n\r\n").encode())
        output(*self.log("import", "--file", file, data=self.folder / "new"))
        self.assertEqual(output(*self.log("export", data=self.folder / "new")), whole)

        file.write_text(whole.replace("Later", "Other"))
        self.assert_fails(self.log("import", "--file", file, data=backup), "line 4", "differs")

    def test_a_broken_export_names_its_line_and_makes_no_world(self):
        self.played()
        lines = output(*self.log("export")).splitlines(keepends=True)
        file, new = self.folder / "edits.jsonl", self.folder / "new"
        for broken, reason in (
            (lines[:-1], "cut short"),
            (lines[1:], "does not start"),
            ([], "does not start"),
            ([lines[0], lines[2]], "line 2: this is edit 2"),
            ([*lines[:2], lines[2][:30]], "line 3"),
            (lines + lines[-1:], "line 4"),
        ):
            file.write_text("".join(broken))
            self.assert_fails(self.log("import", "--file", file, data=new), reason)
        self.assertFalse(new.exists())

    def test_verify_finds_a_state_that_the_log_does_not_give(self):
        server, stars = self.played()
        server.stop()
        with closing(sqlite3.connect(self.data / "world.db")) as db, db:
            db.execute("UPDATE objects SET state = x'' WHERE id = ?", stars[:1])
        self.assert_fails(self.log("verify"), f"{stars[0]}.* differs from the log")

    def test_compaction_under_a_server_frees_the_log_and_lets_clients_resume(self):
        server, stars = self.played()
        away, writer = Peer(self, server), Peer(self, server, player="bob")
        away.look(0)
        self.assertEqual(json.loads(output(*self.log("compact", "--keep=1h")))["removed_edits"], 0)
        sizes = []
        for _ in range(6):
            for count in range(1500):
                last = writer.send_edit(stars[1], rename={"name": f"Name {count}"})
                if count % 100 == 99:
                    self.assertTrue(writer.answer(last).HasField("edit_ack"))
            output(*self.log("compact", "--keep=0s"))
            with closing(sqlite3.connect(self.data / "world.db")) as db:
                size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                sizes.append(db.execute(size).fetchone()[0])
        # A hash of each batch's id stays, so that a late resend is never applied twice.
        self.assertLess((sizes[-1] - sizes[1]) / (4 * 1500), 24, sizes)

        back = come_back(self, server, away)
        self.assertEqual(names(back)[stars[1]], "Name 1499")
        self.assertEqual(back.received("chunk_content"), [])
        self.assert_error(back.ask(follow={"after_sequence": 1}), "COMPACTED")
        for words in (("--after=0",), ("export",), ("rollback", "--player=bob", "--since=1h")):
            self.assert_fails(self.log(*words), "compacted")
        self.assertEqual(writer.edit(stars[1], reset={}).first_sequence, 9003)
        self.assertEqual(json.loads(output(*self.log("verify")))["verified_edits"], 1)

    def test_edits_go_on_during_compactions(self):
        server, stars = self.played()
        writer = Peer(self, server)
        count = 0
        for _ in range(3):
            for _ in range(5):
                edits = [{"target": stars[1], "rename": {"name": "Old"}}] * 4000
                count += len(edits)
                self.assertTrue(writer.ask(edit=batch(*edits)).HasField("edit_ack"))
            compaction = Process(self, *self.log("compact", "--keep=0s"))
            while compaction.popen.poll() is None:
                count += 1
                ack = writer.edit(stars[0], rename={"name": str(count)})
                self.assertEqual(ack.first_sequence, count + 2)
            self.assertGreaterEqual(json.loads(compaction.line())["removed_edits"], 20_000)
        server.kill()
        self.assertEqual(json.loads(output(*self.log("verify")))["head"], str(count + 2))
        self.assertEqual(self.serve().find(stars[0])["name"], str(count))
