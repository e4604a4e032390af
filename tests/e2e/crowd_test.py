"""The load generator."""

import json

from harness import WorldTest, json_lines, run

BRIEF = ("--join-seconds=0.2", "--seconds=1.5", "--distance=40", "--speed=100")


class Crowd(WorldTest):
    def test_it_reports_every_client_move_and_edit(self):
        server = self.serve()
        # This fills the cache, or a slow server might spend the whole flight on the first views.
        server.ask("load", "--clients=20", "--editors=0", *BRIEF)
        report = json.loads(server.ask("load", "--clients=20", "--editors=3", *BRIEF))
        self.assertEqual((report["dropped"], report["refused"], report["unanswered"]), ({}, {}, 0))
        self.assertEqual(report["first_views"]["count"], 20)
        self.assertIn(report["moves"], range(20 * 8, 20 * 9 + 1))
        self.assertIn(report["moves_needing_chunks"]["count"], range(1, report["moves"]))
        self.assertEqual(report["edits"]["count"], 6)
        self.assertEqual(len(json_lines(server.ask("follow", "--stored"))), 6)

    def test_it_fails_and_says_why_when_clients_are_turned_away(self):
        server = self.serve("--max-connections=5")
        result = run(*server.command("load", "--clients=12", *BRIEF))
        self.assertEqual(result.returncode, 1)
        self.assertGreaterEqual(json.loads(result.stdout)["dropped"]["ERROR_CODE_BUSY"], 7)

    def test_it_refuses_more_editors_than_clients(self):
        self.assert_fails(self.serve().command("load", "--clients=2", "--editors=3"), "--editors")
