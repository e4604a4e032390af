import json
import re
import select
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from harness import FARFIELD, Peer, Server, box, json_lines, output, position, rows
from PIL import Image
from web import Web, WebTest, rename


def cube(low, high):
    return {"from": f"{low},{low},{low}", "to": f"{high},{high},{high}"}


def ids(objects):
    return [item["id"] for item in objects]


class HttpStars(WebTest):
    def test_stars_are_those_of_the_command_line(self):
        web = Web(self, self.serve())
        far = 10**17
        for low, high in ((-20, 20), (far, far + 30)):
            first = web.json("/v1/stars", **cube(low, high))["stars"][0]["id"]
            web.edit(rename(first, 'Ræv, "the <b>fox</b>"'))
            listed = rows(output(FARFIELD, "stars", "--data", self.data, *box(low, high)))
            served = {s["id"]: s for s in web.json("/v1/stars", **cube(low, high))["stars"]}
            self.assertCountEqual(served, ids(listed))
            self.assertEqual(served[first]["name"], 'Ræv, "the <b>fox</b>"')
            for row in listed:
                row["luminosity_solar"] = float(row["luminosity_solar"])
                row["star_count"] = int(row["star_count"])
                self.assertEqual({column: served[row["id"]][column] for column in row}, row)

    def test_an_empty_list_is_still_a_list(self):
        web = Web(self, self.serve())
        self.assertEqual(web.json("/v1/stars", **cube(5, 5)), {"stars": []})
        self.assertEqual(web.json("/v1/edits")["records"], [])

    def test_pages_hold_each_star_once_while_others_come_and_go(self):
        web = Web(self, self.serve())
        # Large enough to be listed in several parts.
        lasting = set(ids(rows(output(FARFIELD, "stars", "--data", self.data, *box(0, 260)))))
        seen, unseen, destroyed_unseen = [], set(lasting), set()
        for page in web.pages("/v1/stars", limit=7001, **cube(0, 260)):
            seen += ids(page["stars"])
            unseen -= set(seen)
            if "next_page_token" not in page:
                break
            self.assertEqual(len(page["stars"]), 7001)
            ahead = sorted(unseen)
            destroyed_unseen.add(ahead[0])
            unseen.remove(ahead[0])
            here = {axis: page["stars"][0][axis] for axis in "xyz"}
            web.edit(
                *({"target": star, "destroy": {}} for star in (seen[-1], seen[-9], ahead[0])),
                *(rename(star, "Renamed") for star in (seen[-2], ahead[1], ahead[-1])),
                {"target": ahead[2], "set_star": {"luminosity_solar": 9000}},
                {"create": {"kind": "star", "position": here, "star": {"spectral_type": "G2V"}}},
            )
        self.assertGreater(len(destroyed_unseen), 5)
        self.assertEqual(len(seen), len(set(seen)))
        self.assertEqual({s for s in seen if s.startswith("s")}, lasting - destroyed_unseen)

    def test_a_token_outlives_the_server_but_fits_no_other_query(self):
        server = self.serve()
        whole = Web(self, server).json("/v1/stars", **cube(0, 20))["stars"]
        token = Web(self, server).json("/v1/stars", limit=3, **cube(0, 20))["next_page_token"]
        server.stop()
        web = Web(self, self.serve())
        self.assertEqual(web.json("/v1/stars", page_token=token, **cube(0, 20))["stars"], whole[3:])
        answer = web.get("/v1/stars", page_token=token, **cube(0, 21))
        self.assert_refused(answer, 400, "INVALID_ARGUMENT", "page_token")

    def test_a_wrong_parameter_is_named(self):
        web = Web(self, self.serve())
        stars = "/v1/stars?from=0,0,0&to=9,9,9"
        for target, *words in (
            (stars + "&min_luminosity=3", '"min_luminosity"', "min_luminosity_solar"),
            (stars + "&min_luminosity_solar=nan", '"min_luminosity_solar"', "nan"),
            (stars + "&limit=-1", '"limit"'),
            (stars + "&limit=2.5", '"limit"'),
            (stars + "&with_objects=maybe", '"with_objects"'),
            (stars + "&to=8,8,8", '"to"', "twice"),
            (stars + "&%FF%0A=1", "\\xff\\n"),
            ("/v1/stars?from=0,zero,0&to=9,9,9", '"from"', "zero"),
            ("/v1/stars?from=0,0,0", "from and to"),
            ("/v1/find?id=a&name=b", '"name"', "id"),
            ("/v1/find?name=%FF", '"name"', "UTF-8"),
            ("/v1/route?from=a&to=b", '"jump_ly"', "missing"),
            ("/v1/maps/density/one/0/0.png", '"z"'),
            ("/v1/maps/density/0/0/0.png?z=1", '"z"'),
            ("/healthz?x=1", '"x"'),
        ):
            with self.subTest(target):
                self.assert_refused(web.get(target), 400, "INVALID_ARGUMENT", *words)
        self.assert_refused(web.get("/v1/find?name=100%"), 400, "MALFORMED", "%25")
        self.assert_refused(web.get("/v1/find", id="nothing"), 404, "NOT_FOUND", "nothing")
        self.assert_refused(web.get("/v1/stars", **cube(0, 1e25)), 400, "OUT_OF_RANGE")
        self.assert_refused(web.get("/v1/stars", **cube(0, 1e6)), 422, "TOO_LARGE", "luminosity")
        self.assert_refused(web.get(stars + "&limit=50001"), 422, "TOO_LARGE", "50000")

    def test_values_may_be_written_as_programs_write_them(self):
        web = Web(self, self.serve())
        clean = web.json("/v1/stars?from=0,0,0&to=20,20,20")
        self.assertEqual(web.json("/v1/stars?from=0%2C0%2C0&to=2e+1,2E%2B1,20.0&"), clean)
        star = clean["stars"][0]["id"]
        web.edit(rename(star, "C++ & Tø"))
        for name in ("C%2B%2B+%26+T%C3%B8", "c%2B%2B%20%26%20t%C3%B8"):
            self.assertEqual(ids(web.json(f"/v1/find?name={name}")["objects"]), [star])


class HttpGalaxy(WebTest):
    def setUp(self):
        super().setUp()
        self.server = Server(self)
        self.web = Web(self, self.server)
        self.spawn = self.web.json("/v1/info")["spawn"]
        self.at = ",".join(self.spawn[axis] for axis in "xyz")

    def test_info_and_look_ups_are_those_of_the_command_line(self):
        info = self.web.json("/v1/info")
        del info["spectral_types"]
        self.assertEqual([info.pop(key) for key in ("realms", "traits", "sites")], [[], [], []])
        self.assertEqual(info, json.loads(output(FARFIELD, "info", "--data", self.data)))
        found = json_lines(
            output(FARFIELD, "find", "--data", self.data, "--id", self.spawn["star"])
        )
        self.assertEqual(self.web.json("/v1/find", id=self.spawn["star"])["objects"], found)
        self.assertEqual(self.web.json("/v1/find", name=found[0]["name"])["objects"], found)

    def test_lists_are_those_of_the_stream_however_they_are_paged(self):
        peer, place = Peer(self, self.server), position(*self.at.split(","))
        wanted = {"spectral_types": ["G", "K"]}
        for name, rank, question in (
            ("features", "", {"centre": place, "radius_ly": 2000}),
            ("galaxies", "", {"centre": place, "radius_ly": 2e7}),
            ("sky", "magnitude", {"position": place, "magnitude": 3}),
            ("nearest", "distance_ly", {"position": place, "count": 30, "filter": wanted}),
        ):
            with self.subTest(name):
                request, streamed, more = peer.send(**{name: question}), [], True
                while more:
                    page = peer.answer(request).objects
                    streamed, more = streamed + list(page.objects), page.more
                self.assertGreater(len(streamed), 3)
                query = {k: self.at if v is place else v for k, v in question.items()}
                if query.pop("filter", None):
                    query["spectral_types"] = "G,K"
                pages = list(self.web.pages(f"/v1/{name}", limit=len(streamed) // 3, **query))
                served = [item["id"] for page in pages for item in page["objects"]]
                self.assertGreaterEqual(len(pages), 3)
                streamed.sort(key=lambda item: (rank and getattr(item, rank), item.id))
                self.assertEqual(served, [item.id for item in streamed])

    def test_a_route_joins_its_ends(self):
        goal = self.web.json("/v1/nearest", position=self.at, count=300)["objects"][-1]["id"]
        route = self.web.json("/v1/route", **{"from": self.spawn["star"]}, to=goal, jump_ly=12)
        self.assertEqual(route["outcome"], "ROUTE_OUTCOME_FOUND")
        stars = ids(route["stars"])
        self.assertEqual((stars[0], stars[-1]), (self.spawn["star"], goal))
        none = self.web.json("/v1/route", **{"from": self.spawn["star"]}, to=goal, jump_ly=0.1)
        self.assertEqual((none["stars"], none["outcome"]), ([], "ROUTE_OUTCOME_NONE"))

    def test_every_link_in_the_list_of_routes_works(self):
        links = re.findall('<a href="([^"]+)"', self.web.get("/v1").body.decode())
        self.assertGreater(len(links), 8)
        for link in links:
            self.assertEqual(self.web.get(link).status, 200, link)

    def test_tiles_load_side_by_side_as_in_leaflet(self):
        def fetch(target):
            answer = Web(self, self.server).get(target, {"Origin": "https://tool.example"})
            self.assertEqual(answer.status, 200, answer.body)
            self.assertEqual(answer.headers["Content-Type"], "image/png")
            self.assertEqual(answer.headers["Access-Control-Allow-Origin"], "*")
            picture = Image.open(BytesIO(answer.body))
            self.assertEqual(picture.size, (256, 256))
            return picture.tobytes()

        tiles = [f"/v1/maps/colour/1/{x}/{y}.png" for x in (0, 1) for y in (0, 1)]
        tiles += [f"/v1/maps/{n}/0/0/0.png" for n in ("density", "population", "dust", "features")]
        tiles += [f"/v1/maps/colour/12/2048/2048.png?centre={self.at}"]
        tiles += ["/v1/maps/density/0/0/0.png?plane=xz"]
        with ThreadPoolExecutor(6) as browser:
            self.assertEqual(len(set(browser.map(fetch, tiles))), len(tiles))
        self.assert_refused(self.web.get("/v1/maps/gold/0/0/0.png"), 404, "NOT_FOUND", "density")
        self.assertIn(self.web.get("/v1/maps/density/1/2/0.png").status, (400, 404))

    def test_tiles_count_from_the_top_left(self):
        for x, y, east, north in ((0, 0, -1, 1), (1, 0, 1, 1), (0, 1, -1, -1)):
            tile = self.web.json(f"/v1/maps/density/1/{x}/{y}.json", span_ly=4096, centre="0,0,0")
            self.assertEqual((len(tile["values"]), tile["pixel_ly"]), (256 * 256, 8))
            middle = [float(tile["centre"][axis]) for axis in "xy"]
            self.assertEqual(middle, [1024 * east, 1024 * north])

    def test_edits_and_streams_go_on_while_the_map_queue_is_full(self):
        self.server.stop()
        server = Server(self, "--threads", "1", "--max-http-queue", "40")
        web, peer = Web(self, server), Peer(self, server)
        peer.look(*self.at.split(","), distance_ly=10)
        tiles = [Web(self, server) for _ in range(120)]
        for tile in tiles:
            tile.connection.connect()
        for i, tile in enumerate(tiles):
            tile.send("GET", f"/v1/maps/colour/4/{i % 8 + 4}/{i // 8}.png")
        for i in range(5):
            web.edit(rename(self.spawn["star"], f"Home {i}"))
            peer.ask(ping={})
            self.assertEqual(peer.objects()[self.spawn["star"]].name, f"Home {i}")
            if i == 0:
                answered = select.select([tile.connection.sock for tile in tiles], [], [], 0)[0]
                self.assertLess(len(answered), len(tiles), "the edit waited for every tile")
        answers = [tile.receive() for tile in tiles]
        refused = [answer for answer in answers if answer.status != 200]
        self.assertTrue(0 < len(refused) <= 80, len(refused))
        for answer in refused:
            self.assert_refused(answer, 503, "BUSY", "40 maps")
            self.assertEqual(answer.headers["Retry-After"], "1")
        self.assertEqual(web.get("/v1/maps/colour/0/0/0.png").status, 200)
