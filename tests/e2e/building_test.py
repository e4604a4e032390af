"""Bases, containers, counters and claims, through the programs, the stream and HTTP."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

from farfield.v1.property_pb2 import Property
from harness import FARFIELD, json_lines, output, position, rows
from PIL import Image
from tokens import SECRET, TokenTest, bearer, token
from web import Web, batch

SECRET_CODE = {"code": Property(text="1234", visibility="VISIBILITY_OWNER")}


def site(x, y, side=1):
    return {"planet": "spawn", "x": x, "y": y, "width": side, "height": side}


def land(peer, x=0, y=0, **more):
    view = {"surface": {"planet": "spawn", "at": {"x": x, "y": y}, "distance_tiles": 20}, **more}
    return peer.ask(view=view)


def settled(peer):
    """Its edited objects, once all earlier changes have come."""
    peer.ask(ping={})
    return peer.objects()


def ids(objects):
    return [each["id"] for each in objects]


class Building(TokenTest):
    def farfield(self, *words):
        return output(FARFIELD, *words, "--data", self.data)

    def edit(self, *flags, player="Ada"):
        return json.loads(self.server.ask("edit", "--token", token(player), *flags))

    def test_a_base_streams_across_the_wrap_and_its_contents_only_to_those_who_ask(self):
        self.start()
        ada, passer, keeper = (self.peer(token(name)) for name in ("Ada", "Bob", "Cy"))
        land(passer, -30)
        passer.ask(view={"position": position(*self.at), "distance_ly": 9, "scan_ly": 9})
        land(passer, 30)
        keeper.ask(view={"containers": ["o-base"]})
        ada.edit("o-base", create={"kind": "base", "owner": "Ada", "site": site(-2, 0, 4)})
        ada.edit("o-chest", create={"kind": "chest", "inside": "o-base"})
        self.assertEqual(list(settled(passer)), ["o-base"])
        self.assertEqual(list(settled(keeper)), ["o-chest"])

        ada.edit("o-base", move={"position": position(*self.at)})
        self.assertEqual(settled(passer), {})
        passer.ask(view={"position": position(*self.at), "distance_ly": 9, "scan_ly": 9})
        self.assertEqual(list(passer.objects()), ["o-base"])
        ada.edit("o-base", destroy={})
        self.assertEqual(list(settled(passer)), ["o-chest"])
        self.assertEqual(settled(keeper), {})

    def test_a_client_that_resumes_is_sent_only_the_holds_that_changed(self):
        self.start()
        for ship in ("o-a", "o-b"):
            self.admin.edit(ship, create={"kind": "ship", "position": position(0)})
            self.admin.edit(f"{ship}-ore", create={"kind": "ore", "inside": ship})
        first, view = self.peer(), {"containers": ["o-a", "o-b"]}
        first.ask(view=view)
        self.admin.edit("o-b-ore", add={"key": "tonnes", "delta": 5})
        second, world = self.peer(), first.welcome.world
        second.revisions, second.edited = first.revisions, first.edited
        chunks = [
            {"key": dict(zip(("tier", "x", "y", "z"), key)), "revision": revision}
            for key, revision in first.revisions.items()
        ]
        second.send(
            resume={
                "world_id": world.world_id,
                "history_epoch": world.history_epoch,
                "chunks": chunks,
                "known_sequence": first.welcome.head_sequence,
                "known_time_ms": first.welcome.head_time_ms,
            }
        )
        second.ask(view=view)
        self.assertEqual(len(second.received("chunk_state")), 1)
        self.assertEqual(second.objects()["o-b-ore"].properties["tonnes"].integer, 5)

    def test_a_hundred_miners_need_no_retries_and_take_exactly_what_was_there(self):
        self.start()
        ore = {"ore": Property(integer=730)}
        self.admin.edit("o-rock", create={"kind": "rock", "site": site(0, 0), "properties": ore})

        def mine(number):
            peer, hold, left = self.peer(token(f"miner {number}")), f"o-hold{number}", []
            peer.edit(hold, create={"kind": "hold", "position": position(number)})
            while True:
                dig = {"target": "o-rock", "add": {"key": "ore", "delta": -1, "min": 0}}
                stow = {"target": hold, "add": {"key": "ore", "delta": 1}}
                reply = peer.ask(edit=batch(dig, stow))
                if reply.HasField("error"):
                    self.assert_error(reply, "CONFLICT")
                    return left
                left.append(reply.edit_ack.values[0])
                self.assertEqual(reply.edit_ack.values[1], len(left))

        with ThreadPoolExecutor(100) as pool:
            self.assertEqual(sorted(sum(pool.map(mine, range(100)), [])), list(range(730)))
        holds = self.web.json("/v1/objects", kinds="hold")["objects"]
        amounts = [
            int(hold["properties"]["ore"]["integer"]) for hold in holds if "properties" in hold
        ]
        self.assertEqual(sum(amounts), 730)

    def test_a_groups_secrets_follow_its_members_tokens(self):
        self.start()
        ada = self.peer(token("Ada", groups=["red"]))
        hall = {"kind": "hall", "owner": "group:red", "site": site(0, 0), "properties": SECRET_CODE}
        ada.edit("o-hall", create=hall)
        bob = self.peer(token("Bob"))
        land(bob)
        for groups, keys in (([], []), (["blue", "red"], ["code"]), (["blue"], [])):
            text = token("Bob", groups=groups)
            bob.ask(renew={"token": text})
            land(bob)
            self.assertEqual(list(bob.objects()["o-hall"].properties), keys)
            self.assertEqual(list(bob.ask(objects={}).objects.objects[0].properties), keys)
            listed = Web(self, self.server, bearer(text)).json("/v1/objects")["objects"]
            self.assertEqual(list(listed[0].get("properties", [])), keys)
            ada.edit("o-hall", rename={"name": f"Hall of {len(groups)}"})
            self.assertEqual(list(settled(bob)["o-hall"].properties), keys)
        self.assert_error(self.peer(token("group:red")).log[0], "UNAUTHENTICATED")

    def test_a_region_holds_for_lists_containers_and_maps(self):
        self.start(anonymous="none")
        for name, x in (("in", 10), ("out", 500)):
            ship = {"kind": "ship", "owner": name, "position": position(x, 10, 10)}
            self.admin.edit(f"o-{name}", create=ship)
            self.admin.edit(f"o-{name}-cargo", create={"kind": "cargo", "inside": f"o-{name}"})
        text = token("Ada", "admin", region={"from": "0,0,0", "to": "100,100,100"})
        ada, web = self.peer(text), Web(self, self.server, bearer(text))
        self.assertEqual(ids(web.json("/v1/objects")["objects"]), ["o-in-cargo", "o-in"])
        self.assertEqual(web.json("/v1/objects", inside="o-out")["objects"], [])
        self.assert_error(ada.ask(lookup={"id": "o-out-cargo"}), "NOT_FOUND")
        self.assert_error(ada.ask(view={"containers": ["o-out"]}), "FORBIDDEN")
        smuggle = ada.send_edit("o-in-cargo", move={"inside": "o-out"})
        self.assert_error(ada.answer(smuggle), "NOT_FOUND")
        probe = batch({"target": "o-in", "rename": {"name": "A"}})
        ack = ada.ask(edit={**probe, "require": [{"target": "o-out", "absent": True}]})
        self.assertTrue(ack.HasField("edit_ack"), ack)
        tile = web.json("/v1/maps/owners/0/0/0.json", centre="50,50,50", span_ly=64, slab_ly=90)
        self.assertNotIn("out", tile.get("owners", []))

    def test_lists_are_the_same_in_both_programs_and_in_pages_over_http(self):
        self.start()
        self.edit("--create=base", "--id=o-home", "--owner=Ada", "--name==1+1", "--site=5,5")
        edits = [{"create": {"kind": "crate", "owner": "Ada", "inside": "o-home"}}] * 25
        self.admin.ask(edit=batch(*edits))
        listed = self.server.ask("objects", "--owner=Ada")
        self.assertEqual(listed, self.farfield("objects", "--owner=Ada"))
        self.assertEqual(len(rows(listed)), 26)
        self.assertEqual(rows(listed)[0]["tile_x"], "5")
        self.assertNotEqual(rows(listed)[0]["name"][0], "=")
        pages = list(self.web.pages("/v1/objects", kinds="crate,ore", inside="o-home", limit=10))
        self.assertEqual([len(page["objects"]) for page in pages], [10, 10, 5])
        self.assertEqual(sum((ids(page["objects"]) for page in pages), []), ids(rows(listed))[1:])
        both = self.web.get("/v1/objects", inside="o-home", planet="spawn")
        self.assert_refused(both, 400, "INVALID_ARGUMENT", "at most one")

    def test_the_client_builds_trades_and_shapes_the_ground(self):
        self.start()
        home = "--id=o-home", "--owner=Ada", "--site=10,10", "--size=6,4", "--facing=east"
        self.edit("--create=base", *home, "--guests=Bob", "--set-integer", "power=9")
        self.edit("--create=chest", "--id=o-chest", "--inside=o-home", player="Bob")
        spend = "--id=o-home", "--add", "power=-5", "--min=0", "--require-owner=o-home=Ada"
        self.assertEqual(self.edit(*spend)["values"], ["4"])
        self.assert_fails(self.server.command("edit", "--token", token("Ada"), *spend), "power")
        self.assertEqual(self.edit("--tile=10,10", "--add", "ore=3")["values"], ["3"])
        self.edit("--tile=10,10", "--size=2,1", "--elevation=12")
        self.edit("--tile=11,10", "--raise=-2")
        tiles = self.web.json("/v1/surfaces/spawn/tiles", x=10, y=10, width=2, height=1)
        self.assertEqual(tiles["heights"], [12, 10])
        self.edit("--id=o-home", "--site=20,10")
        moved = self.server.find("o-home")["site"]
        self.assertEqual((moved["x"], moved["width"], moved["facing"]), (20, 6, "east"))
        self.edit("--id=o-home", "--destroy", "--with-contents")
        self.assertEqual(rows(self.server.ask("objects")), [])
        undone = json_lines(self.rollback("Ada"))
        self.assertEqual({line["result"] for line in undone if "x" in line}, {"restored"})
        self.farfield("log", "verify")

    def test_the_client_says_that_a_site_takes_no_room_only_when_told_to(self):
        self.start()
        rival = self.server.command("edit", "--token", token("Ada"), "--create=hut", "--site=20,10")
        self.edit("--create=base", "--id=o-home", "--site=20,10")
        self.assert_fails(rival, "o-home")
        self.edit("--create=claim", "--id=o-claim", "--site=5,5", "--takes-no-room")
        self.edit("--id=o-claim", "--site=20,10")
        self.edit("--id=o-claim", "--site=5,5", "--takes-room")
        self.edit("--id=o-home", "--site=30,10")
        self.edit("--id=o-claim", "--site=20,10")
        self.assert_fails(rival, "o-claim")

    def test_the_client_reads_bounds_and_heights_as_decimal_and_refuses_empty_ones(self):
        self.start()
        self.edit("--tile=10,10", "--elevation=010")
        self.edit("--tile=10,10", "--raise=09")
        tiles = self.web.json("/v1/surfaces/spawn/tiles", x=10, y=10, width=1, height=1)
        self.assertEqual(tiles["heights"], [19])
        spend = "edit", "--token", token("Ada"), "--tile=10,10", "--add", "ore=-9"
        for flag, text in ("--min", ""), ("--max", "9" * 20), ("--edit-id", ""), ("--from", "1,2"):
            self.assert_fails(self.server.command(*spend, flag, text), flag)

    def test_an_empty_token_is_not_replaced_with_the_local_admins(self):
        server = self.serve(anonymous=None)
        beacon = "edit", "--create=beacon", "--position=1,2,3"
        server.ask(*beacon)
        self.assert_fails(server.command(*beacon, "--token", ""), "token")
        self.assert_fails(("env", "FARFIELD_TOKEN=", *server.command(*beacon)), "token")
        self.assert_fails(server.command(*beacon, "--token-file", ""), "empty")

    def rollback(self, player):
        secret = self.folder / "secret"
        secret.write_text(SECRET)
        flags = f"--player={player}", "--since=1h", "--token-secret-file", secret
        return self.farfield("log", "rollback", *flags)

    def test_a_token_lets_its_player_place_and_name_things_within_reach(self):
        self.start()
        (self.folder / "secret").write_text(SECRET)
        rules = "--operations=create,rename", "--kinds=hut", "--keys", "", "--reach-tiles=8"
        signing = "--token-secret-file", self.folder / "secret"
        text = self.farfield("token", "--player=Ada", *signing, *rules).strip()
        ada, web = self.peer(text), Web(self, self.server, bearer(text))
        self.assertEqual(web.json("/v1/access")["reach"], {"tiles": 8})
        land(ada, 100, 5)
        ada.edit("o-hut", create={"kind": "hut", "site": site(104, 5)})
        for refused in (
            {"create": {"kind": "hut", "site": site(110, 5)}},
            {"create": {"kind": "fort", "site": site(100, 5)}},
            {"target": "o-hut", "add": {"key": "ore", "delta": 1}},
        ):
            self.assert_error(ada.ask(edit=batch(refused)), "FORBIDDEN")
        rename = batch({"target": "o-hut", "rename": {"name": "Home"}})
        self.assert_refused(web.post(rename), 403, "FORBIDDEN", "view")
        land(ada, 300, 5)
        self.assert_error(ada.ask(edit=rename), "FORBIDDEN")
        self.server.ask("edit", "--token", text, "--id=o-hut", "--name=Home", "--from-tile=100,5")

    def test_pictures_and_tiled_files_show_objects_and_who_holds_them(self):
        self.start()

        def picture(path, **query):
            return Image.open(io.BytesIO(self.web.get(path, **query).body)).convert("RGBA")

        street, region = "/v1/surfaces/spawn/10/0/0.png", "/v1/surfaces/spawn/2/0/0.png"
        galaxy = {"centre": ",".join(self.at), "span_ly": 4096}
        spots = [
            (street, {}, (96, 96)),
            (street, {"layer": "owners"}, (96, 96)),
            (street, {"layer": "activity"}, (96, 96)),
            (region, {"layer": "owners"}, (1, 1)),
            ("/v1/maps/owners/0/0/0.png", galaxy, (128, 128)),
            ("/v1/maps/activity/0/0/0.png", galaxy, (128, 128)),
        ]
        before = [picture(path, **query) for path, query, _ in spots]
        bare = picture(street, bare="true").tobytes()
        self.edit("--create=base", "--id=o-home", "--owner=Ada", "--site=4,4", "--size=4,4")
        self.assertEqual(picture(street, bare="true").tobytes(), bare)
        for old, (path, query, spot) in zip(before, spots):
            new = picture(path, **query)
            self.assertNotEqual(new.getpixel(spot), old.getpixel(spot), (path, query))
            self.assertEqual(new.getpixel((250, 250)), old.getpixel((250, 250)), (path, query))

        flags = "--around=spawn", "--span=4096", "--width=32", "--format=json"
        self.assertEqual(
            json.loads(self.farfield("map", "--layer=owners", *flags))["owners"], ["Ada"]
        )
        self.assertEqual(
            sum(json.loads(self.farfield("map", "--layer=activity", *flags))["values"]), 1
        )
        self.farfield("surface", "--from=2,2", "--to=18,18", "--out", self.folder / "a.tmj")
        layers = json.loads((self.folder / "a.tmj").read_text())["layers"]
        (drawn,) = next(layer for layer in layers if layer["name"] == "objects")["objects"]
        self.assertEqual((drawn["type"], drawn["width"]), ("base", 64))
