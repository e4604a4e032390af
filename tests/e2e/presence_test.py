"""Presence through the programs, the stream and HTTP, and between nodes over a real NATS."""

import io
import json

from farfield.v1 import world_pb2
from harness import FARFIELD, Peer, Process, WorldTest, json_lines, output, position, until
from nats_server import Nats
from PIL import Image
from postgres import Postgres
from tokens import SECRET, TokenTest, bearer, token
from web import Web, batch


def at(x, y=0):
    return {"position": position(x, y)}


def publish(peer, place, **more):
    """Returns the refusal, if there is one."""
    request = peer.send(publish={"entities": [{"place": place, **more}]})
    peer.ask(ping={})
    return next((message for message in peer.log if message.request_id == request), None)


def in_sight(peer):
    """The players whom its Nearbys so far have left it with."""
    peer.send(credit={"nearbys": 1000})
    peer.ask(ping={})
    slots = {}
    for nearby in peer.received("nearby"):
        slots |= {entity.slot: entity.player for entity in nearby.entities}
        slots = {slot: player for slot, player in slots.items() if slot not in nearby.left}
    return sorted(slots.values())


def await_sight(peer, *players):
    until(lambda: in_sight(peer) == list(players))


class Presence(TokenTest):
    def test_a_token_says_who_may_watch_publish_and_locate(self):
        self.start()
        for text, refused in (
            ("", "publish watch signal locate"),
            (token("Ada", "read"), "publish signal locate"),
            (token("Bob"), "locate"),
            (token("Cy", presence=["watch"]), "publish signal locate"),
            (token("Di", "read", presence=["publish", "signal", "locate"]), "watch"),
        ):
            for peer in self.peers(text):
                bodies = {"publish": {"entities": [{"place": at(0)}]}, "watch": {}, "signal": {}}
                kinds = {peer.send(**{k: v}): k for k, v in {**bodies, "locate": {}}.items()}
                peer.ask(ping={})
                errors = [kinds[m.request_id] for m in peer.log if m.HasField("error")]
                self.assertEqual(" ".join(errors), refused)
        self.assert_refused(self.web.get("/v1/entities"), 401, "UNAUTHENTICATED")
        player = Web(self, self.server, bearer(token("Bob")))
        self.assert_refused(player.get("/v1/maps/players/0/0/0.png"), 403, "FORBIDDEN")
        self.assert_error(self.peer(token("Ed", speed={"meters": 1})).log[0], "UNAUTHENTICATED")

    def test_players_see_each_other_and_nothing_is_stored(self):
        self.start()
        ada, bob = self.peers(token("Ada"))[0], self.peers(token("Bob"))[1]
        for x, peer in enumerate((ada, bob)):
            publish(peer, {"frame": "surface", "id": "spawn", **at(x - 1, 9)})
            peer.send(watch={})
        await_sight(ada, "Bob")
        await_sight(bob, "Ada")
        ada.close()
        await_sight(bob)
        self.assertEqual(self.peer().welcome.head_sequence, 0)

    def test_a_flood_is_refused_and_others_go_on(self):
        self.start("--max-publishes=20")
        mal, ada = self.peer(token("Mal")), self.peer(token("Ada"))
        for _ in range(300):
            mal.send(publish={"entities": [{"place": at(0)}]})
            mal.send(signal={})
        mal.ask(ping={})
        errors = mal.received("error")
        self.assertEqual({error.code for error in errors}, {world_pb2.ERROR_CODE_RATE_LIMITED})
        self.assertGreater(len(errors), 200)
        self.assert_error(publish(ada, at(0), state=bytes(70_000)), "TOO_LARGE")
        self.assertIsNone(publish(ada, at(0)))

    def test_a_backend_publishes_thousands_and_is_asked_where_they_are(self):
        self.start()
        for first in range(0, 5000, 500):
            npcs = [
                {"id": str(n), "place": at(n % 100, n // 100)} for n in range(first, first + 500)
            ]
            self.admin.send(publish={"entities": npcs})
        publish(self.admin, at(3000), player="Ada")
        self.assertEqual(self.admin.received("error"), [])
        ada = self.peer(token("Ada"))
        ada.send(watch={"place": at(50, 25), "count": 200})
        until(lambda: len(in_sight(ada)) == 200)

        text = token("backend", "admin")
        web = Web(self, self.server, bearer(text))
        near = web.json("/v1/entities", centre="10,10,0", range=1.1, count=2)
        self.assertEqual((near["total"], near["entities"][0]["id"]), (5, "1010"))
        (found,) = json_lines(self.server.ask("who", "--token", text, "--name=Ada"))
        self.assertEqual(found["place"]["position"]["x"], "3000")
        slab = {"centre": "0,0,0", "span_ly": 8192}
        self.assertEqual(sum(web.json("/v1/maps/players/0/0/0.json", **slab)["values"]), 5001)
        answer = web.get("/v1/maps/players/0/0/0.png", **slab)
        self.assertEqual(answer.headers["Cache-Control"], "no-store")
        picture = Image.open(io.BytesIO(answer.body)).convert("RGBA")
        self.assertEqual([picture.getpixel((x, 128))[3] for x in (221, 200)], [255, 0])

    def test_with_a_speed_a_reach_is_measured_from_the_avatar(self):
        self.start()
        (self.folder / "secret").write_text(SECRET)
        flags = "--player=Ada", "--reach-tiles=3", "--speed-tiles=0.01", "--data", self.data
        text = output(FARFIELD, "token", *flags, "--token-secret-file", self.folder / "secret")
        ada = self.peer(text.strip())

        def paint(x):
            edit = {"target": self.spawn.planet, "set_tiles": {"x": x, "y": 9, "cover": "road"}}
            return ada.ask(edit=batch(edit))

        self.assert_error(paint(1), "FORBIDDEN")
        publish(ada, {"frame": "surface", "id": "spawn", **at(0, 9)})
        self.assertTrue(paint(1).HasField("edit_ack"))
        self.assert_error(
            publish(ada, {"frame": "surface", "id": "spawn", **at(500, 9)}), "FORBIDDEN"
        )
        ada.ask(view={"surface": {"planet": "spawn", "at": {"x": 500, "y": 9}}})
        self.assert_error(paint(500), "FORBIDDEN")

    def test_the_sample_client_is_seen_and_the_load_counts_what_it_receives(self):
        self.start()
        here = f"--at={','.join(self.at)}"
        who = Process(self, *self.server.command("who", "--token", token("Eve"), here, "--follow"))
        fly = "--token", token("Ada"), "--seen", "--speed=0.1", "--seconds=0"
        ada = Process(self, *self.server.command("fly", *fly))
        self.assertEqual(json.loads(who.line())["entered"]["player"], "Ada")
        crowd = "--clients=12", "--spread=5", "--speed=1", "--join-seconds=0", "--seconds=2"
        flags = "--presence-hz=10", "--presence-neighbours=5", "--token", token("load", "admin")
        presence = json.loads(self.server.ask("load", *crowd, *flags))["presence"]
        self.assertGreaterEqual(presence["updates"], 12 * 5)
        self.assertGreater(presence["bytes"], presence["updates"])
        while '"load" is near' not in ada.line():
            continue


class PresenceOnNodes(WorldTest):
    def test_players_meet_across_nodes_and_outlast_nats_and_a_node(self):
        postgres, nats = Postgres(), Nats(self)
        self.addCleanup(postgres.close)
        nodes = [self.serve("--database", postgres.url, "--nats", nats.url) for _ in range(2)]
        names = {"Ada": nodes[0], "Bob": nodes[0], "Cy": nodes[1]}
        ada, bob, cy = peers = [Peer(self, node, player=name) for name, node in names.items()]
        for peer in peers:
            publish(peer, at(0))
            peer.send(watch={})
        await_sight(ada, "Bob")
        self.assertTrue(ada.ask(locate={}).entities.partial)

        nats.start()
        await_sight(ada, "Bob", "Cy")
        await_sight(cy, "Ada", "Bob")
        cy.send(signal={"data": b"hello"})
        cy.send(signal={"data": b"psst", "to": "Ada"})
        until(lambda: in_sight(ada) and sum(len(n.signals) for n in ada.received("nearby")) == 2)
        self.assertEqual(Web(self, nodes[1]).json("/v1/entities")["total"], 3)

        nats.kill()
        await_sight(ada, "Bob")
        bob.edit("", create={"kind": "buoy", "position": position(0)})
        nats.start()
        await_sight(ada, "Bob", "Cy")
        nodes[1].kill()
        await_sight(ada, "Bob")
        nodes[0].stop()
        log = nodes[0].errors()
        self.assertIn("cannot use NATS", log)
        self.assertNotIn(Nats.PASSWORD, log)

    def test_a_wrong_address_is_refused_at_the_start(self):
        serve = FARFIELD, "serve", "--data", self.data, "--port=0", "--http-port=0"
        self.assert_fails((*serve, "--nats=localhost:4222"), "nats://")
