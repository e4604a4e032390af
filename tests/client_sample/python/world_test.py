"""Generating with no server, held beside a server of the same world."""

import gc
import sys

import numpy as np
from harness import FARFIELD, SOURCE, Server, output
from PIL import Image
from rig import OPERA, ClientTest, by_id

from farfield import Point, World
from farfield.systems import bodies_of


class Worlds(ClientTest):
    def test_a_recipe_gives_what_a_server_of_its_settings_does(self):
        recipe = self.folder / "opera.recipe"
        output(FARFIELD, "recipe", *OPERA, "--out", recipe)
        world, client = World.from_recipe(recipe), self.connect(Server(self, *OPERA))
        spawn = world.spawn
        self.assertEqual(spawn, client.spawn)
        served = by_id(client.stars(spawn, 40, with_text=True))
        stars = by_id(world.stars(spawn, 40, with_text=True))
        self.assert_same_table(stars, served, served.keys() - {"traits"})

        kinds = [site.kind for site in client.welcome.world.sites if site.place == "space"]
        for table, objects in (
            (world.features(spawn, 900), client.features(spawn, 900)),
            (world.galaxies(spawn, 5e6), client.galaxies(spawn, 5e6)),
            (world.sites(spawn, 300), client.features(spawn, 300, kinds=kinds)),
        ):
            self.assertTrue(objects)
            self.assertCountEqual(
                zip(table["id"], table["name"], table["x"]),
                [(each.id, each.name, (Point.of(each) - spawn)[0]) for each in objects],
            )
        self.assertCountEqual(world.system()["id"], [b.id for b in bodies_of(client.system())])

        planet = world.planet()
        x, y = planet.landing
        client.set_view(surface={"distance_tiles": 100})
        held, area = client.wait_for_view(), (x - 50, y - 20, 100, 40)
        self.assert_same_table(planet.tiles(*area), held.tiles(*area))
        self.assertEqual(list(planet.covers["name"]), list(held.surface.palettes.covers))
        (town,) = client.settlements(brief=True, count=1)
        self.assertIn(town.id, planet.places(town.area.x, town.area.y, 64, 64)["id"])
        (patch,) = client.globe(patches=[{"face": 1, "level": 2, "x": 3}]).patches
        heights = planet.globe_patch(1, 2, 3, 0)["height_m"]
        np.testing.assert_array_equal(heights, np.reshape(patch.heights_m[:], (65, 65)))

    def test_a_seed_gives_a_servers_stars_far_out_too(self):
        world, client = World.from_seed("Andromeda"), self.connect(Server(self, "--seed=Andromeda"))
        far = by_id(world.galaxies("1e17,0,0", 2e7))
        centre = Point.of("1e17,0,0") + [far[axis][far["radius_ly"].argmax()] for axis in "xyz"]
        asked = {"min_luminosity_solar": 1, "with_text": True}
        served = by_id(client.stars(centre, 12, **asked))
        self.assert_same_table(by_id(world.stars(centre, 12, **asked)), served)

    def test_an_array_outlives_its_table_and_its_world(self):
        stars = World.from_seed(7).stars("20000,0,0", 200)
        column, copy = stars["x"][1:], stars["x"][1:].copy()
        del stars
        gc.collect()
        others = World.from_seed(8).stars("20000,0,0", 200)
        self.assertGreater(min(len(copy), len(others["x"])), 1000)
        np.testing.assert_array_equal(column, copy)

    def test_bad_input_is_refused_with_its_cause(self):
        world = World.from_seed("Andromeda")
        planet = world.planet()
        self.assertEqual(world.stars("0,0,1e6", 1, with_text=True)["id"].shape, (0,))
        for code, reason, call in (
            ("INVALID_ARGUMENT", "recipe", lambda: World.from_recipe(b"seed = 1")),
            ("INVALID_ARGUMENT", "NUL", lambda: World.from_seed("a\0b")),
            ("INVALID_ARGUMENT", "radius_ly", lambda: world.stars(world.spawn, -1)),
            ("TOO_LARGE", "stars", lambda: world.stars(world.spawn, 1e5)),
            ("NOT_FOUND", "s0_0_999999", lambda: world.system("s0_0_999999")),
            ("INVALID_ARGUMENT", "out of range", lambda: planet.tiles(2**32, 0, 1, 1)),
            ("INVALID_ARGUMENT", "out of range", lambda: planet.globe_patch(-1, 0, 0, 0)),
        ):
            with self.subTest(reason), self.refused(code, reason):
                call()

    def test_the_example_plots_a_disc(self):
        example = SOURCE / "client_sample" / "examples" / "python" / "plot_galaxy.py"
        output(sys.executable, example, "Andromeda", self.folder / "galaxy.png", timeout=600)
        with Image.open(self.folder / "galaxy.png") as image:
            light = np.asarray(image.convert("L"))
        self.assertGreater(light[400:600, 400:600].mean(), 40)
        self.assertLess(light[:100, :100].mean(), 1)
        self.assertGreater(light[1075:1085].mean(), 10 * light[1000:1010].mean())
