"""Every operation, through farfield-client."""

import json

from harness import Peer, WorldTest, box, json_lines, rows


class Edit(WorldTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()
        self.star = self.some_stars(self.server)[0]["id"]

    def edit(self, *flags):
        return json.loads(self.server.ask("edit", *flags))

    def test_every_change_applies_and_reset_undoes_them_all(self):
        generated = self.server.find(self.star)
        self.edit(
            *f"--id={self.star} --name=Haven --owner=miners --position=-500.25,3,4".split(),
            *"--spectral-type K0III --temperature 4700 --luminosity 60".split(),
            *"--population II --star-count 3 --set motto=a=b --set old=1".split(),
            *"--set-integer ore=-9007199254740993 --set-number tax=0.25".split(),
            *"--set-flag open=true --set-data seal=AP8=".split(),
        )
        ack = self.edit(f"--id={self.star}", "--clear", "old")
        self.assertEqual(
            self.server.find(self.star),
            {
                **dict(id=self.star, kind="star", name="Haven", owner="miners"),
                **dict(x="-500.25", y="3", z="4", spectral_type="K0III", temperature_k=4700),
                **dict(luminosity_solar=60, population="II", star_count=3),
                "revision": ack["first_sequence"],
                "properties": {
                    "motto": {"text": "a=b"},
                    "ore": {"integer": "-9007199254740993"},
                    "tax": {"number": 0.25},
                    "open": {"flag": True},
                    "seal": {"data": "AP8="},
                },
            },
        )
        self.edit(f"--id={self.star}", "--destroy")
        self.assertTrue(self.server.find(self.star)["gone"])
        self.edit(f"--id={self.star}", "--reset")
        self.assertEqual(self.server.find(self.star), generated)

    def test_a_created_station_is_found_by_name_and_listed_only_on_request(self):
        (station,) = self.edit("--create=station", "--position=1,2,3", "--name=Outpost")["targets"]
        self.assertEqual(json.loads(self.server.ask("find", "--name=outpost"))["id"], station)
        self.assertNotIn(station, self.server.ask("stars", *box(0, 4)))
        self.assertIn(station, self.server.ask("stars", *box(0, 4), "--objects"))

    def test_a_repeated_edit_id_gives_the_first_answer(self):
        flags = ("--create=station", "--position=1,2,3", "--name=Outpost", "--edit-id=once")
        self.assertEqual(self.edit(*flags), self.edit(*flags))
        self.assertEqual(len(self.server.ask("follow", "--stored").splitlines()), 1)

    def test_a_stale_revision_is_refused(self):
        flags = (f"--id={self.star}", "--expect-revision=0")
        self.edit(*flags, "--name=First")
        self.assert_fails(self.server.command("edit", *flags, "--name=Second"), "revision")
        self.assertEqual(self.server.find(self.star)["name"], "First")

    def test_a_batch_with_one_bad_edit_changes_nothing(self):
        generated = self.server.find(self.star)
        edits = [{"target": t, "rename": {"name": "Haven"}} for t in (self.star, "o-missing")]
        command = self.server.command("edit", "--batch", json.dumps({"edits": edits}))
        self.assert_fails(command, "o-missing")
        self.assertEqual(self.server.find(self.star), generated)

    def test_edits_land_in_the_right_chunk_at_negative_and_far_coordinates(self):
        viewer = Peer(self, self.server)
        size = int(viewer.welcome.world.tiers[0].chunk_ly)
        far = 10**17
        for x in ("-0.5", "-1", f"-{size}", f"-{size + 1}", f"{far}.25", f"-{far}.25"):
            with self.subTest(x):
                viewer.look(x, x, x, distance_ly=0.125)
                ack = self.edit("--create=buoy", "--name=Buoy", f"--position={x},{x},{x}")
                viewer.ask(ping={})
                self.assertEqual(viewer.objects()[ack["targets"][0]].x, x)

    def test_far_stars_keep_their_new_names_across_kill_9(self):
        renamed = {}
        for low in (-16, 10**17, -(10**17) - 16):
            star = self.some_stars(self.server, low, low + 16)[0]
            self.edit(f"--id={star['id']}", f"--name=Haven {low}")
            renamed[low] = {**star, "name": f"Haven {low}"}
        self.server.kill()
        server = self.serve()
        for low, star in renamed.items():
            self.assertIn(star, rows(server.ask("stars", *box(low, low + 16))))

    def test_the_flags_that_reset_ground_or_cover_send_only_that(self):
        self.edit("--tile=5,5", "--ground=lava", "--cover=road")
        self.edit("--tile=5,5", "--reset-ground")
        self.edit("--tile=5,5", "--reset-cover")
        log = json_lines(self.server.ask("follow", "--after=1", "--stored"))
        resets = [[key for key in r["edit"]["set_tiles"] if "reset" in key] for r in log]
        self.assertEqual(resets, [["reset_ground"], ["reset_cover"]])
        self.assert_fails(self.server.command("edit", f"--id={self.star}", "--reset-cover"), "tile")

    def test_a_flag_that_would_do_nothing_is_refused(self):
        for flags, why in (
            (("--name=Haven", "--visibility=owner"), "--visibility needs a property"),
            (("--tile=5,5", "--cover=road", "--planet=spawn"), "--id or --planet, not both"),
        ):
            self.assert_fails(self.server.command("edit", f"--id={self.star}", *flags), why)
        self.assertEqual(self.server.ask("follow", "--stored"), "")

    def test_follow_refuses_another_time_even_with_nothing_to_print(self):
        for name in ("One", "Two"):
            self.edit(f"--id={self.star}", f"--name={name}")
        log = json_lines(self.server.ask("follow", "--stored"))
        self.assertEqual(len(log), 2)
        for after, record in enumerate(log, 1):
            follow, time_ms = ("follow", "--stored", f"--after={after}"), int(record["time_ms"])
            rest = json_lines(self.server.ask(*follow, f"--after-time={time_ms}"))
            self.assertEqual(rest, log[after:])
            self.assert_fails(self.server.command(*follow, f"--after-time={time_ms + 1}"))
