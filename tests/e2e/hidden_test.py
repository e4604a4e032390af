"""Hidden properties reach only those who may see them, by every route."""

import re

from farfield.v1.property_pb2 import Property
from harness import FARFIELD, Peer, key_of, output, position
from postgres import Postgres
from tokens import TokenTest, bearer, token
from web import Web

PROPERTIES = {
    "a": Property(text="for-all"),
    "b": Property(text="for-owner", visibility="VISIBILITY_OWNER"),
    "c": Property(text="for-backend", visibility="VISIBILITY_BACKEND"),
}
ALL, OWNER, BACKEND = {"for-all"}, {"for-all", "for-owner"}, {"for-all", "for-owner", "for-backend"}


def marks(*things):
    text = "".join(map(str, things))
    return {mark for mark in BACKEND if mark in text}


class HiddenProperties(TokenTest):
    def setUp(self):
        super().setUp()
        self.start(anonymous="edit")
        # The admin comes first, to fill any cache with what the others may not see.
        self.viewers = (
            (token("root", "admin"), BACKEND),
            (token("Ada", "read"), OWNER),
            (token("Bob"), ALL),
            ("", ALL),
        )

    def hide(self, target):
        self.admin.edit(target, set_owner={"owner": "Ada"})
        self.admin.edit(target, set_properties={"set": PROPERTIES})

    def check(self, questions, paths, most=BACKEND):
        for text, expected in self.viewers:
            expected = expected if expected == BACKEND else expected & most
            peer = self.peer(text, player="Ada")
            for question in questions:
                with self.subTest(question=question, player=peer.welcome.access.player):
                    peer.log.clear()
                    peer.ask(**question)
                    self.assertEqual(marks(*peer.log), expected)
            for path, query in paths:
                with self.subTest(path=path, player=peer.welcome.access.player):
                    answer = self.web.get(path, bearer(text), **query)
                    self.assertEqual(marks(answer.body), expected)

    def test_on_a_star_in_chunks_and_in_every_query(self):
        self.hide(self.star)
        at, text = position(*self.at), ",".join(self.at)
        sphere, jump = {"radius_ly": 1}, {"from": self.star, "to": self.star, "jump_ly": 5}
        beside = (float(self.at[0]) + 0.1, *self.at[1:])
        self.check(
            (
                {"view": {"position": at, "distance_ly": 5, "scan_ly": 1}},
                {"lookup": {"id": self.star}},
                {"stars": {"centre": at, **sphere}},
                {"nearest": {"position": at}},
                {"sky": {"position": position(*beside), "magnitude": -2}},
                {"route": jump},
                {"scan": {"id": self.star}},
            ),
            (
                ("/v1/find", {"id": self.star}),
                ("/v1/stars", {"centre": text, **sphere}),
                ("/v1/nearest", {"position": text}),
                ("/v1/sky", {"position": ",".join(map(str, beside)), "magnitude": -2}),
                ("/v1/route", jump),
                ("/v1/system", {}),
                ("/v1/systems", {"centre": text, **sphere}),
            ),
        )

    def test_on_a_planet(self):
        self.hide(self.spawn.planet)
        view = {"position": position(*self.at), "scan_ly": 1}
        self.check(({"view": view}, {"scan": {}}), (("/v1/system", {}),))

    def test_on_a_building_and_its_settlement(self):
        (town,) = self.admin.ask(settlements={"count": 1}).settlements.settlements
        view = {"surface": {"at": {"x": town.x, "y": town.y}}}
        for target in (town.buildings[0].id, town.id):
            self.hide(target)
            self.check(
                ({"view": view}, {"settlements": {"id": town.id}}, {"lookup": {"id": target}}),
                (("/v1/surfaces/spawn/settlements", {"id": town.id}),),
            )
            self.admin.edit(target, reset={})

    def test_on_tiles_which_have_no_owner(self):
        view = {"surface": {"at": {"x": 5, "y": 5}}}
        watchers = [(self.peer(text), expected) for text, expected in self.viewers]
        for peer, _ in watchers:
            peer.ask(view=view)
        tiles = {"x": 5, "y": 5, "properties": {"set": PROPERTIES}}
        self.admin.edit(self.spawn.planet, set_tiles=tiles)
        for peer, expected in watchers:
            peer.ask(ping={})
            self.assertEqual(marks(*peer.log), expected if expected == BACKEND else ALL)
        area = {"x": 5, "y": 5, "width": 1, "height": 1}
        self.check(({"view": view},), (("/v1/surfaces/spawn/tiles", area),), most=ALL)

    def test_a_secret_on_what_has_no_owner_is_for_its_writer_alone(self):
        # More writers than the server keeps encodings for.
        players = {name: self.peer(token(name)) for name in ("Ada", "Bob", "Cy", "Di", "Ed")}
        view = {"position": position(*self.at), "scan_ly": 1, "surface": {"at": {"x": 5, "y": 5}}}
        for peer in players.values():
            peer.ask(view=view)
        for name, peer in players.items():
            secret = {"set": {"b": Property(text=f"<{name}>", visibility="VISIBILITY_OWNER")}}
            peer.edit(self.star, set_properties=secret)
            peer.edit(self.spawn.planet, set_tiles={"x": 5, "y": 5, "properties": secret})
        players["Bob"].edit(self.star, set_owner={"owner": "Bob"})
        area = {"x": 5, "y": 5, "width": 1, "height": 1}
        for name, peer in players.items():
            peer.ask(ping={})
            late, web = self.peer(token(name)), Web(self, self.server, bearer(token(name)))
            late.ask(view=view)
            tiles = [tile for state in late.received("chunk_state") for tile in state.tiles]
            found, read = web.json("/v1/find", id=self.star), web.json(
                "/v1/surfaces/spawn/tiles", **area
            )
            for shown in (peer.log, late.objects(), tiles, found, read):
                self.assertEqual(set(re.findall(r"<(\w+)>", str(shown))), {name})

    def test_pushed_changes_follow_the_owner(self):
        ada, bob = self.peer(token("Ada")), self.peers(token("Bob"))[1]
        for peer in (self.admin, ada, bob):
            peer.look(*self.at, distance_ly=5)
        self.hide(self.star)
        for owner, other in ((ada, bob), (bob, ada)):
            for peer in (ada, bob):
                peer.ask(ping={})
            self.assertEqual(marks(self.admin.objects()), BACKEND)
            self.assertEqual((marks(owner.objects()), marks(*other.log)), (OWNER, ALL))
            owner.log.clear()
            self.admin.edit(self.star, set_owner={"owner": "Bob"})

    def test_a_resumed_chunk_is_cut_down_too(self):
        first = self.peer(token("Bob"))
        first.look(*self.at, distance_ly=5)
        self.hide(self.star)
        chunks = [{"key": state.key} for state in first.received("chunk_state")]
        world, again = first.welcome.world, self.peer(token("Bob"))
        history = {"world_id": world.world_id, "history_epoch": world.history_epoch}
        again.send(resume={**history, "chunks": chunks})
        again.look(*self.at, distance_ly=5)
        self.assertEqual((again.received("chunk_content"), marks(*again.log)), ([], ALL))

    def test_a_renewed_role_changes_what_is_held_and_ends_a_follow(self):
        self.hide(self.star)
        peer = self.peer(token("Bob"))
        peer.look(*self.at, distance_ly=5)
        view, held = peer.last_id, set(peer.revisions)
        for role, expected in (("admin", BACKEND), ("read", ALL)):
            peer.log.clear()
            peer.ask(renew={"token": token("Bob", role)})
            peer.answer(view)
            self.assertEqual(marks(peer.objects()), expected)
            self.assertEqual({key_of(state.key) for state in peer.received("chunk_state")}, held)
            if role == "admin":
                follow = peer.ask(follow={}).request_id
        self.assert_error(next(m for m in peer.log if m.request_id == follow), "FORBIDDEN")
        peer.log.clear()
        self.hide(self.star)
        peer.ask(renew={"token": token("Bob", "edit")})
        peer.ask(ping={})
        self.assertEqual((marks(*peer.log), peer.received("drop")), (ALL, []))

    def test_no_cache_gives_one_clients_answer_to_another(self):
        self.hide(self.star)
        tags = []
        for text, expected in self.viewers:
            headers = {**bearer(text), "If-None-Match": ", ".join(tags)}
            answer = self.web.get("/v1/find", headers, id=self.star)
            self.assertEqual((answer.status, marks(answer.body)), (200, expected))
            self.assertEqual("private" in answer.headers["Cache-Control"], text != "")
            self.assertIn("Authorization", answer.headers["Vary"])
            tags.append(answer.headers["ETag"])
            headers["If-None-Match"] = tags[-1]
            self.assertEqual(self.web.get("/v1/find", headers, id=self.star).status, 304)


class HiddenAcrossNodes(TokenTest):
    def test_one_token_opens_every_node_and_each_hides_what_another_stored(self):
        postgres = Postgres()
        self.addCleanup(postgres.close)
        database = "--database", postgres.url
        writer, node = Peer(self, self.serve(*database)), self.serve(*database)
        spawn, watchers = writer.welcome.world.spawn, {}
        for player in ("Ada", "Bob"):
            text = output(FARFIELD, "token", *database, "--player", player).strip()
            watchers[player] = Peer(self, node, token=text)
            watchers[player].look(spawn.x, spawn.y, spawn.z, distance_ly=5)
        writer.edit(spawn.star, set_owner={"owner": "Ada"})
        writer.edit(spawn.star, set_properties={"set": PROPERTIES})
        for player, expected in (("Ada", OWNER), ("Bob", ALL)):
            while max(watchers[player].revisions.values()) < 2:
                watchers[player].receive()
            self.assertEqual(marks(*watchers[player].log), expected)
