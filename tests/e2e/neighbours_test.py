"""The short form of each row of scripts/check-neighbours. Nothing here is timed.

The server must survive, the player must get every answer and no error, and the row's own condition
must hold.
"""

import sys

from harness import PATIENCE_S, SOURCE, WorldTest

sys.path.insert(0, str(SOURCE / "tests" / "neighbours"))

import trial  # noqa: E402
from check import ROWS  # noqa: E402


class Neighbours(WorldTest):
    def endure(self, name):
        result = trial.run(self, ROWS[name](short=True), 0, 1, patience_s=3 * PATIENCE_S)
        self.assertEqual(result.faults, [], result.tally)

    def test_every_row_has_a_test(self):
        self.assertEqual([n for n in ROWS if not hasattr(self, f"test_{n.replace('-', '_')}")], [])

    def test_nested_frames(self):
        self.endure("nested-frames")

    def test_nested_json(self):
        self.endure("nested-json")

    def test_parked_nearest(self):
        self.endure("parked-nearest")

    def test_parked_sky(self):
        self.endure("parked-sky")

    def test_partial_frames(self):
        self.endure("partial-frames")

    def test_partial_reader_frames(self):
        self.endure("partial-reader-frames")

    def test_kept_buffers(self):
        self.endure("kept-buffers")

    def test_unread_views(self):
        self.endure("unread-views")

    def test_unread_landings(self):
        self.endure("unread-landings")

    def test_large_resumes(self):
        self.endure("large-resumes")

    def test_slow_bodies(self):
        self.endure("slow-bodies")

    def test_unread_answers(self):
        self.endure("unread-answers")

    def test_unread_refusals(self):
        self.endure("unread-refusals")

    def test_mix(self):
        self.endure("mix")

    def test_orbit_renames(self):
        self.endure("orbit-renames")

    def test_cold_planets(self):
        self.endure("cold-planets")

    def test_black_holes(self):
        self.endure("black-holes")

    def test_deep_sky(self):
        self.endure("deep-sky")

    def test_map_tiles(self):
        self.endure("map-tiles")

    def test_front_page(self):
        self.endure("front-page")

    def test_metrics(self):
        self.endure("metrics")

    def test_empty_frames(self):
        self.endure("empty-frames")

    def test_renewals(self):
        self.endure("renewals")

    def test_crowded_chunk(self):
        self.endure("crowded-chunk")

    def test_watched_batch(self):
        self.endure("watched-batch")

    def test_watched_edits(self):
        self.endure("watched-edits")

    def test_teleports(self):
        self.endure("teleports")

    def test_churn(self):
        self.endure("churn")

    def test_holdings(self):
        self.endure("holdings")

    def test_full_hold(self):
        self.endure("full-hold")

    def test_throng(self):
        self.endure("throng")

    def test_largest_batch(self):
        self.endure("largest-batch")

    def test_absent_keys(self):
        self.endure("absent-keys")

    def test_rewrites(self):
        self.endure("rewrites")

    def test_create_and_destroy(self):
        self.endure("create-and-destroy")

    def test_full_chunk(self):
        self.endure("full-chunk")

    def test_silent_streams(self):
        self.endure("silent-streams")

    def test_greeted_streams(self):
        self.endure("greeted-streams")

    def test_silent_http(self):
        self.endure("silent-http")

    def test_greeted_http(self):
        self.endure("greeted-http")
