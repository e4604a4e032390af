"""What players do: fly, edit, see each other's edits, and come back."""

import json
import signal

from harness import FARFIELD, UNIFORM, Peer, Process, Server, WorldTest
from harness import box, json_lines, output, rows


class Story(WorldTest):
    def test_a_rename_reaches_a_second_client_and_survives_kill_9(self):
        server = self.serve()
        star = self.some_stars(server)[0]
        watcher = Process(self, *server.command("watch", "--at=0,0,0", "--format", "json"))
        watcher.wait_for_note("Watching")

        pilot = Peer(self, server, player="pilot")
        for x in (-400, -200, 0):
            pilot.look(x)
        self.assertGreater(sum(len(c.stars.x) for c in pilot.received("chunk_content")), 1000)
        self.assertTrue(pilot.received("drop"))
        pilot.edit(star["id"], rename={"name": "Haven"})
        self.assertEqual(pilot.objects()[star["id"]].name, "Haven")

        seen = json.loads(watcher.line())
        self.assertEqual(seen["author"], "pilot")
        self.assertEqual(seen["chunks"][0]["objects"][0]["name"], "Haven")

        server.kill()
        server = self.serve()
        self.assertIn({**star, "name": "Haven"}, self.some_stars(server))
        latecomer = Peer(self, server)
        latecomer.look(0)
        self.assertEqual(latecomer.objects()[star["id"]].name, "Haven")

    def test_fly_names_the_stars_that_it_passes_in_the_default_world(self):
        server = Server(self)
        account = server.ask("fly", "--seconds", "1.5", "--speed", "40", "--distance", "20")
        leaving, passing, *_, arrived = account.splitlines()
        self.assertRegex(leaving, r"with [1-9]\d* stars in view")
        self.assertRegex(arrived, "^Arrived after 60 ly")
        name, description = passing.split(" ly from ")[1].split(", ", 1)
        self.assertIn(json.loads(server.ask("find", "--name", name))["spectral_type"], description)

    def test_ctrl_c_lands_an_endless_flight(self):
        flight = Process(self, *self.serve().command("fly", "--seconds", "0", "--distance", "20"))
        self.assertIn("Leaving", flight.line())
        self.assertIn("ly from", flight.line())
        flight.popen.send_signal(signal.SIGINT)
        self.assertEqual(flight.wait(), 0)

    def test_the_stream_lists_the_same_stars_as_the_command_line(self):
        server = self.serve()
        for flags in (
            box(-70, 70.5),
            box(10**17 - 20, 10**17 + 20),
            (*box(-300, 300), "--min-luminosity", "20"),
            (*box(-9, 9), "--format", "json"),
            (*box(-70, 70), "--format", "summary"),
        ):
            with self.subTest(flags):
                expected = output(FARFIELD, "stars", *UNIFORM, *flags)
                self.assertGreater(len(expected.splitlines()), 5)
                self.assertTrue(server.ask("stars", *flags) == expected)

    def test_the_lists_still_agree_after_edits_and_names_stay_text(self):
        server = self.serve()
        first, second, *others = self.some_stars(server)
        server.ask("edit", f"--id={first['id']}", '--name==1+1,"天狼"')
        server.ask("edit", f"--id={second['id']}", "--destroy")
        listed = server.ask("stars", *box(0, 16))
        self.assertEqual(listed, output(FARFIELD, "stars", "--data", self.data, *box(0, 16)))
        self.assertCountEqual(rows(listed), [{**first, "name": '\'=1+1,"天狼"'}, *others])

    def test_a_returning_client_is_sent_only_what_changed(self):
        server = self.serve()
        star = self.some_stars(server)[0]
        before = Peer(self, server)
        before.look(0)
        before.close()
        server.ask("edit", f"--id={star['id']}", "--name=Haven")

        def come_back(history_epoch):
            peer = Peer(self, server)
            peer.revisions, peer.edited = dict(before.revisions), dict(before.edited)
            chunks = [
                {"key": dict(zip(("tier", "x", "y", "z"), key)), "revision": revision}
                for key, revision in before.revisions.items()
            ]
            world_id = before.welcome.world.world_id
            peer.send(resume=dict(world_id=world_id, history_epoch=history_epoch, chunks=chunks))
            peer.look(0)
            self.assertEqual(peer.revisions.keys(), before.revisions.keys())
            self.assertEqual(peer.objects()[star["id"]].name, "Haven")
            return peer

        resumed = come_back(before.welcome.world.history_epoch)
        self.assertEqual(resumed.received("chunk_content"), [])
        self.assertEqual(len(resumed.received("chunk_state")), 1)
        stranger = come_back("another")
        self.assertEqual(len(stranger.received("chunk_state")), len(before.revisions))

    def test_watch_and_follow_catch_up_on_what_they_missed_during_a_restart(self):
        server = self.serve()
        star = self.some_stars(server)[0]["id"]
        server.ask("edit", f"--id={star}", "--name=One")
        watcher = Process(self, *server.command("watch", "--at=0,0,0", "--batches", "1"))
        follower = Process(self, *server.command("follow"))
        watcher.wait_for_note("Watching")
        self.assertEqual(json.loads(follower.line())["sequence"], "1")

        server.kill()
        elsewhere = self.serve()
        elsewhere.ask("edit", f"--id={star}", "--name=Two")
        elsewhere.stop()
        self.serve(port=server.port)

        self.assertIn(f'{star} is "Two"', watcher.line())
        self.assertEqual(watcher.wait(), 0)
        self.assertEqual(json.loads(follower.line())["edit"]["rename"]["name"], "Two")

    def test_follow_gives_stored_edits_and_then_new_ones(self):
        server = self.serve()
        star = self.some_stars(server)[0]["id"]
        editor = Peer(self, server, player="scribe")
        for number in range(1, 6):
            editor.edit(star, rename={"name": f"Name {number}"})
        stored = json_lines(server.ask("follow", "--after", "2", "--stored"))
        self.assertEqual([record["sequence"] for record in stored], ["3", "4", "5"])

        follower = Process(self, *server.command("follow", "--after", "4"))
        self.assertEqual(json.loads(follower.line()), stored[-1])
        editor.edit(star, destroy={})
        record = json.loads(follower.line())
        self.assertEqual((record["sequence"], record["author"]), ("6", "scribe"))
        self.assertEqual(record["edit"], {"target": star, "destroy": {}})
        self.assert_fails(server.command("follow", "--epoch", "another"), "history")
