"""A token that is limited to a region sees nothing outside it."""

from decimal import Decimal

from harness import SOURCE, Server, position
from tokens import SECRET, TokenTest, bearer, token
from web import Web

LOW, HIGH = 100, 130
CUBE = {"from": f"{LOW},{LOW},{LOW}", "to": f"{HIGH},{HIGH},{HIGH}"}
MIDDLE = (115, 115, 115)
READER = bearer(token("Bob", "read"))


def inside(thing):
    return all(LOW <= Decimal(thing[axis]) < HIGH for axis in "xyz")


class Regions(TokenTest):
    def setUp(self):
        super().setUp()
        self.start(anonymous="none")
        self.web = Web(self, self.server, READER)
        self.text = token("Ada", region=CUBE)
        self.stars = self.web.json("/v1/stars", **CUBE)["stars"]
        self.ids = {star["id"] for star in self.stars}
        self.assertGreater(len(self.ids), 20)

    def fenced(self, path, **query):
        return self.web.json(path, headers=bearer(self.text), **query)

    def test_a_view_holds_exactly_the_stars_and_systems_inside(self):
        peer = self.peer(self.text)
        peer.ask(view={"position": position(*MIDDLE), "distance_ly": 100, "scan_ly": 30})
        world, streamed, systems = peer.welcome.world, set(), set()
        for content in peer.received("chunk_content"):
            key, columns = content.key, content.stars
            across = int(world.tiers[key.tier].chunk_ly / world.sector_ly)
            self.assertEqual(len(columns.x), len(columns.traits))
            for steps in zip(columns.x, columns.y, columns.z):
                sector = (k * across + (s >> 12) for k, s in zip((key.x, key.y, key.z), steps))
                streamed.add("s" + "_".join(map(str, sector)))
            systems |= {system.id for system in content.systems}
        self.assertEqual((streamed, systems), (self.ids, self.ids))
        self.assertEqual((world.spawn.x, world.spawn.star), ("115", ""))

    def test_it_hears_of_objects_only_while_they_are_inside(self):
        peer = self.peer(self.text)
        peer.look(*MIDDLE)

        def held():
            peer.ask(ping={})
            return {i: o.gone for chunk in peer.edited.values() for i, o in chunk.items()}

        outside = position(99, 99, 99)
        self.admin.edit("o-stranger", create={"kind": "ship", "position": outside})
        self.admin.edit("o-ship", create={"kind": "ship", "position": outside})
        self.assertEqual((held(), peer.received("changes")), ({}, []))
        self.admin.edit("o-ship", move={"position": position(*MIDDLE)})
        self.assertEqual(held(), {"o-ship": False})
        self.admin.edit("o-ship", move={"position": outside})
        star = next(s["id"] for s in self.stars if max(float(s[axis]) for axis in "xyz") < 128)
        self.admin.edit(star, move={"position": outside})
        self.assertEqual(held(), {star: True})
        late = self.peer(self.text)
        late.look(*MIDDLE)
        self.assertEqual(late.edited, peer.edited)
        self.admin.edit("o-stranger", destroy={})
        held()
        self.assertNotRegex(str(peer.log + late.log), 'stranger|"99"')

    def test_it_edits_only_inside(self):
        peer, star = self.peer(self.text), self.stars[0]["id"]
        peer.edit(star, rename={"name": "Haven"})
        outside = peer.send_edit(self.star, rename={"name": "Haven"})
        self.assert_error(peer.answer(outside), "NOT_FOUND")
        leaving = peer.send_edit(star, move={"position": position(0)})
        self.assert_error(peer.answer(leaving), "FORBIDDEN")

    def test_lists_are_cut_to_it(self):
        middle = ",".join(map(str, MIDDLE))
        for shape in (
            {"from": "-1e9,-1e9,-1e9", "to": "1e9,1e9,1e9"},
            {"centre": middle, "radius_ly": 90},
        ):
            for path, name in (("/v1/stars", "stars"), ("/v1/systems", "systems")):
                pages = self.web.pages(path, headers=bearer(self.text), limit=7, **shape)
                self.assertCountEqual([x["id"] for page in pages for x in page[name]], self.ids)
        nearest = self.fenced("/v1/nearest", position="100,100,100", count=5000)["objects"]
        self.assertEqual({star["id"] for star in nearest}, self.ids)
        sky = self.fenced("/v1/sky", position=middle)["objects"]
        self.assertTrue(sky and all(map(inside, sky)))
        reply = self.peer(self.text).ask(nearest={"position": position(*MIDDLE), "count": 5000})
        self.assertEqual({star.id for star in reply.objects.objects}, self.ids)

    def test_a_route_stays_inside(self):
        start, strays = self.stars[0]["id"], 0
        for goal in self.ids:
            query = {"from": start, "to": goal, "jump_ly": 10}
            strays += not all(map(inside, self.web.json("/v1/route", **query).get("stars", [])))
            self.assertTrue(all(map(inside, self.fenced("/v1/route", **query).get("stars", []))))
        self.assertGreater(strays, 0)

    def test_what_is_outside_is_as_if_it_did_not_exist(self):
        mine, planet = self.stars[0]["id"], self.spawn.planet
        for target in (self.star, mine):
            self.admin.edit(target, rename={"name": "Twin"})
        self.assertEqual([x["id"] for x in self.fenced("/v1/find", name="Twin")["objects"]], [mine])
        self.assertEqual(self.fenced("/v1/system", id="Twin")["id"], mine)
        headers, area = bearer(self.text), {"x": 0, "y": 0, "width": 1, "height": 1}
        for path, query in (
            ("/v1/find", {"id": self.star}),
            ("/v1/find", {"id": "o-never"}),
            ("/v1/system", {}),
            ("/v1/system.png", {"id": planet}),
            ("/v1/route", {"from": mine, "to": self.star, "jump_ly": 500}),
            ("/v1/surfaces/spawn", {}),
            (f"/v1/surfaces/{planet}/tiles", area),
            (f"/v1/surfaces/{planet}/0/0/0.png", {}),
            (f"/v1/surfaces/{planet}/sheet.png", {}),
            (f"/v1/surfaces/{planet}/settlements", {}),
            (f"/v1/surfaces/{planet}/catalogue", {}),
        ):
            self.assert_refused(self.web.get(path, headers, **query), 404, "NOT_FOUND", "region")
        for path, query in (
            ("/v1/stars", {"from": "0,0,0", "to": "50,50,50"}),
            ("/v1/sky", {"position": "0,0,0"}),
            ("/v1/nearest", {"position": "0,0,0"}),
            ("/v1/maps/colour/0/0/0.png", {"centre": "115,115,115", "span_ly": 32}),
        ):
            self.assert_refused(self.web.get(path, headers, **query), 403, "FORBIDDEN", "region")
        self.fenced("/v1/maps/density/0/0/0.json", centre="115,115,115", span_ly=16, slab_ly=16)
        peer = self.peer(self.text)
        for body in (
            {"view": {"surface": {}}},
            {"surface": {"planet": planet}},
            {"settlements": {}},
        ):
            self.assert_error(peer.ask(**body), "NOT_FOUND")
        warden = self.peer(token("warden", "admin", region=CUBE))
        self.assertEqual(warden.welcome.world.seed, "")
        self.assert_error(warden.ask(follow={}), "FORBIDDEN")

    def test_a_visitor_takes_off_when_the_planet_leaves_the_region(self):
        self.admin.edit(self.star, move={"position": position(*MIDDLE)})
        moved, renewed = self.peer(self.text), self.peer(token("Ada"))
        for peer in (moved, renewed):
            self.assertTrue(peer.ask(view={"surface": {}}).HasField("view_complete"))
        self.admin.edit(self.star, move={"position": position(0)})
        renewed.ask(renew={"token": self.text})
        for peer in (moved, renewed):
            while not peer.received("error") or peer.revisions:
                peer.receive()
            self.assertIn("region", peer.received("error")[0].message)


class RegionsOfOtherWorlds(TokenTest):
    def test_in_a_flat_world_a_region_needs_no_z(self):
        settings = "--config", SOURCE / "worlds/flat.toml"
        self.server = Server(self, "--token-secret", SECRET, *settings, anonymous="none")
        web = Web(self, self.server, READER)
        x, y = (int(float(web.json("/v1/info")["spawn"][axis])) for axis in "xy")
        square = {"from": f"{x - 90},{y - 90}", "to": f"{x + 90},{y + 90}"}
        text, stars = token("Ada", region=square), web.json("/v1/stars", **square)["stars"]
        self.assertTrue(stars)
        around = {"headers": bearer(text), "centre": f"{x},{y}"}
        self.assertCountEqual(web.json("/v1/stars", radius_ly=400, **around)["stars"], stars)
        web.json("/v1/maps/density/0/0/0.json", span_ly=128, **around)
        peer = self.peer(text)
        peer.look(x, y, distance_ly=400)
        self.assertEqual(sum(len(c.stars.x) for c in peer.received("chunk_content")), len(stars))

    def test_features_and_galaxies_are_cut_to_it(self):
        self.server = Server(self, "--token-secret", SECRET, anonymous="none")
        web = Web(self, self.server, READER)
        cube = {"from": "0,25000,-500", "to": "2000,27000,500"}
        text = token("Ada", region=cube)
        expected = {x["id"] for x in web.json("/v1/features", **cube)["objects"]}
        self.assertTrue(expected)
        sphere = {"headers": bearer(text), "centre": "0,26000,0", "radius_ly": 3000}
        self.assertEqual({x["id"] for x in web.json("/v1/features", **sphere)["objects"]}, expected)
        self.assertEqual(web.json("/v1/galaxies", **{**sphere, "radius_ly": 1e7})["objects"], [])
        peer = self.peer(text)
        peer.look(1000, 26000, distance_ly=40)
        streamed = {x.id for content in peer.received("chunk_content") for x in content.objects}
        self.assertEqual(streamed, expected)
