"""Clients that are slow, restless or many."""

import itertools
import math
import random
import time

from farfield.v1 import property_pb2
from harness import PATIENCE_S, Peer, WorldTest, position


def chunks_within(world, ranges_ly, centre, margin=0):
    """The keys that the protocol says a view holds."""
    keys = set()
    for tier, (grid, range_ly) in enumerate(zip(world.tiers, ranges_ly)):
        size, limit_ly = int(grid.chunk_ly), range_ly + margin * grid.chunk_ly
        reach = math.ceil(limit_ly)
        axes = [range((c - reach) // size - 1, (c + reach) // size + 1) for c in centre]
        for cell in itertools.product(*axes):
            gaps = [max(i * size - c, c - (i + 1) * size, 0) for i, c in zip(cell, centre)]
            if range_ly > 0 and math.hypot(*gaps) <= limit_ly:
                keys.add((tier, *cell))
    return keys


class Load(WorldTest):
    def test_after_a_storm_of_teleports_a_client_holds_its_view_and_nothing_past_its_margin(self):
        peer = Peer(self, self.serve())
        dice = random.Random(1)
        for jump in range(300):
            spread = dice.choice((100, 10**4, 10**17))
            centre = [dice.randrange(-spread, spread) for _ in range(3)]
            peer.send(view={"position": position(*centre), "distance_ly": 60})
            if jump % 10 == 0:
                peer.ask(ping={})
        ranges_ly = peer.look(7, -11, 13, distance_ly=60).range_ly
        view = peer.welcome.world, ranges_ly, (7, -11, 13)
        self.assertLessEqual(chunks_within(*view), set(peer.revisions))
        self.assertLessEqual(set(peer.revisions), chunks_within(*view, margin=0.25))

    def test_chunks_wait_for_credit(self):
        peer = Peer(self, self.serve(), credit_bytes=1)
        view = peer.send(view={"position": position(0), "distance_ly": 60})
        time.sleep(0.5)
        peer.ask(ping={})
        self.assertLessEqual(len(peer.revisions), 1)
        peer.send(credit={"bytes": 1 << 30})
        self.assertTrue(peer.answer(view).HasField("view_complete"))
        self.assertGreater(len(peer.revisions), 8)

    def test_a_client_that_never_reads_costs_bounded_memory_and_delays_nobody(self):
        patient = f"--idle-timeout={10 * PATIENCE_S}", f"--stall-timeout={10 * PATIENCE_S}"
        server = self.serve("--cache-mib", "8", *patient)
        star = self.some_stars(server)[0]["id"]
        deaf, editor = Peer(self, server), Peer(self, server)
        deaf.look(0)
        # The server would push the whole 48 KB object to the deaf client for each edit.
        ballast = {key: property_pb2.Property(data=bytes(16000)) for key in "abc"}
        editor.edit(star, set_properties={"set": ballast})

        def rename(times):
            for _ in range(times // 8):
                for request in [editor.send_edit(star, rename={"name": "x"}) for _ in range(8)]:
                    self.assertTrue(editor.answer(request).HasField("edit_ack"))

        rename(2000)
        before_mib = server.resident_mib()
        rename(2000)
        self.assertLess(server.resident_mib() - before_mib, 48, "a queue would grow by 92 MiB")
        Peer(self, server).look(5000)

        editor.edit(star, rename={"name": "Last"})
        while star not in deaf.objects() or deaf.objects()[star].name != "Last":
            deaf.receive()
            deaf.log = deaf.log[-1:]

    def test_a_silent_client_is_timed_out(self):
        peer = Peer(self, self.serve("--idle-timeout", "1"))
        self.assert_error(peer.receive(), "TIMEOUT")

    def test_clients_that_arrive_during_edits_miss_none(self):
        server = self.serve()
        star = self.some_stars(server)[0]["id"]
        editor, viewers = Peer(self, server), [Peer(self, server) for _ in range(20)]
        for number, viewer in enumerate(viewers):
            request = editor.send_edit(star, rename={"name": f"Name {number}"})
            viewer.look(0, distance_ly=20)
            editor.answer(request)
            viewer.ask(ping={})
            self.assertEqual(viewer.objects()[star].name, f"Name {number}")
