"""A client that generates for itself, beside one that is sent everything."""

import random
from unittest import mock

from harness import Server
from rig import OPERA, ClientTest, rename

from farfield import events
from farfield.library import Expander
from farfield.v1.stream_pb2 import Generate


def whole(chunk):
    return list(chunk.parts), chunk.edited, chunk.edited_tiles


class Player:
    """A client, and the chunks that its events say it has."""

    def __init__(self, test, server, **options):
        self.told, self.shown = [], {}
        self.client = test.connect(server, on_event=self.on_event, **options)

    def on_event(self, event):
        self.told.append(event)
        if isinstance(event, events.ChunkChanged):
            self.shown[event.chunk.key] = event.chunk
        elif isinstance(event, events.ChunkDropped):
            del self.shown[event.chunk.key]

    def events(self, kind):
        return [event for event in self.told if isinstance(event, kind)]


class Generating(ClientTest):
    def pair(self, server, **options):
        self.own, self.sent = Player(self, server, generate=True, **options), Player(self, server)
        return self.own.client, self.sent.client

    def look(self, *place, **view):
        for player in (self.own, self.sent):
            player.client.set_view(*place, **view)
            self.assertEqual(player.client.wait_for_view().chunks, player.shown)
        self.assertTrue(self.sent.shown)
        self.assertEqual(self.own.shown.keys(), self.sent.shown.keys())
        for key, chunk in self.sent.shown.items():
            self.assertTrue(whole(self.own.shown[key]) == whole(chunk), key)

    def test_both_agree_through_random_moves_edits_and_a_restart(self):
        config = self.folder / "opera.toml"
        config.write_text(f'secret_seed = "known to the server alone"\n{OPERA[1].read_text()}')
        flags = "--config", config, "--client-generation", "--anonymous=edit"
        server = Server(self, *flags)
        own, sent = self.pair(server)
        seed = random.randrange(2**32)
        print("seed", seed)
        dice, ship, surface = random.Random(seed), sent.spawn, sent.surface()
        for step in range(24):
            ship += [dice.uniform(-60, 60) for _ in "xyz"]
            tile = {"x": surface.landing.x + 30 * step, "y": surface.landing.y}
            landed = {"at": tile, "distance_tiles": 40} if dice.random() < 0.5 else None
            view = {"with_names": step % 8 == 7, "scan_ly": dice.choice([0, 4]), "surface": landed}
            star = dice.choice(sent.nearest(ship, 5)).id
            edit = dice.choice(
                [
                    rename(star, f"Stop {step}"),
                    {"target": star, "set_star": {"luminosity_solar": dice.uniform(0, 500)}},
                    {"create": {"kind": "buoy", "position": ship.position()}},
                    {"target": surface.planet, "set_tiles": {**tile, "ground": "sand"}},
                ]
            )
            self.look(ship, 12, **view)
            dice.choice([own, sent]).edit(edit)
            self.look(ship + (0.01, 0, 0), 12, **view)
            if step == 12:
                self.assertEqual(self.own.events(events.Edited), self.sent.events(events.Edited))
                server.kill()
                server = Server(self, *flags, port=server.port)
                # Resuming drops chunks that are just out of range, so both do it at one place.
                for client in (own, sent):
                    client.request({"ping": {}})
                    client.wait_for_view()
        self.assertEqual((own.generates, sent.generates), (True, False))
        self.assertEqual(self.own.events(events.GenerationFailed), [])

    def test_a_flight_takes_under_a_hundredth_of_the_bytes(self):
        own, sent = self.pair(Server(self, "--client-generation"))
        for step in range(16):
            self.look(sent.spawn + (150 * step, 0, 0), 100)
        self.assertGreater(sent.bytes_received, 4 << 20, "it must outlast the first credit")
        self.assertLess(100 * own.bytes_received, sent.bytes_received)

    def test_it_is_sent_everything_unless_the_operator_opts_in(self):
        own, sent = self.pair(Server(self))
        self.look(sent.spawn, 10)
        self.assertFalse(own.generates)

    def test_a_library_that_would_generate_something_else_gives_way_to_streaming(self):
        server = Server(self, "--client-generation")
        own, sent = self.pair(server, retry_s=0)
        self.look(sent.spawn, 10)
        self.assertTrue(own.generates)
        expand = Expander.expand

        def disagreeing(expander, data):
            generate = Generate.FromString(data)
            generate.check ^= 1
            return expand(expander, generate.SerializeToString())

        # As after resuming, a new client holds no chunk that is just out of range.
        self.sent = Player(self, server)
        with mock.patch.object(Expander, "expand", disagreeing):
            self.look(sent.spawn + (100, 0, 0), 10)
            self.look(sent.spawn + (200, 0, 0), 10)
        self.assertFalse(own.generates)
        (failed,) = self.own.events(events.GenerationFailed)
        self.assertEqual(failed.error.code.name, "UNSUPPORTED")
        came, went = (len(self.own.events(k)) for k in (events.ChunkChanged, events.ChunkDropped))
        self.assertEqual(came - went, len(self.own.shown), "no chunk that it held came again")
