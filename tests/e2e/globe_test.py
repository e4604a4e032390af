"""Globes, biomes and sites on the ground, through the programs."""

import io
import json
import re

from harness import FARFIELD, Server, json_lines, output, rows, run
from PIL import Image
from tokens import SECRET, TokenTest, bearer, token

WORLD = """
galaxy = { shape = "uniform", density_per_ly3 = 0.002 }
surface = { earth_width = 2048, max_width = 2048 }

[[site]]
kind = "deposit"
place = "ground"
density = 2000
properties = { ore = 100 }
hidden_properties = { seam = "secret-seam" }
"""


class Globes(TokenTest):
    def setUp(self):
        super().setUp()
        self.config = self.folder / "world.toml"
        self.config.write_text(WORLD)
        self.start()

    def serve(self, *flags, **options):
        return Server(self, "--config", self.config, *flags, **options)

    def globe(self, *flags):
        return output(FARFIELD, "globe", "--config", self.config, *flags)

    def pages(self, peer, **query):
        request = peer.send(globe=query)
        pages = [peer.answer(request).globe]
        while pages[-1].more:
            pages.append(peer.answer(request).globe)
        return pages

    def test_a_patch_is_the_same_from_the_command_http_and_the_stream(self):
        (patch,) = json_lines(
            self.globe("--face=2", "--level=4", "--x=8", "--y=7", "--format=json")
        )
        self.assertEqual(len(patch["heights_m"]), 65 * 65)
        self.assertEqual(self.web.json("/v1/globes/spawn/2/4/8/7"), {"water_m": [], **patch})
        (page,) = self.pages(self.peer(), patches=[{"face": 2, "level": 4, "x": 8, "y": 7}])
        self.assertEqual(list(page.patches[0].grounds), patch["grounds"])
        self.assertAlmostEqual(page.patches[0].heights_m[99], patch["heights_m"][99], places=2)
        self.assertEqual(self.web.get("/v1/globes/spawn/2/4/16/7").status, 400)
        self.assert_fails((FARFIELD, "globe", "--face=1", "--x=1"), "x is 1", "from 0 to 0")

    def test_a_viewer_gets_what_it_lacks(self):
        peer = self.peer()
        viewer = {"latitude": 10, "longitude": 20, "altitude_m": 2e6}
        far = self.pages(peer, viewer=viewer)
        held = [patch.key for page in far for patch in page.patches]
        self.assertEqual(held, list(far[0].globe.wanted))
        self.assertEqual(len(self.web.json("/v1/globes/spawn", **viewer)["wanted"]), len(held))
        near = self.pages(peer, viewer={**viewer, "altitude_m": 5e5}, held=held)
        sent = [patch.key for page in near for patch in page.patches]
        self.assertEqual(sent, [key for key in near[0].globe.wanted if key not in held])
        self.assertGreater(max(key.level for key in sent), max(key.level for key in held))
        self.assert_error(
            peer.ask(globe={"viewer": {**viewer, "max_error": 1e-9}}), "INVALID_ARGUMENT"
        )

    def test_a_heightmap_agrees_with_the_patch_and_a_giant_has_a_picture(self):
        file = self.folder / "heights.png"
        self.globe("--face=4", "--style=heights", "--width=65", "--out", file)
        heights = self.web.json("/v1/globes/spawn/4/0/0/0")["heights_m"]
        for pixel, metres in zip(Image.open(file).getdata(), heights, strict=True):
            self.assertAlmostEqual(pixel - 32768, metres, delta=0.51)
        giant = rows(self.server.ask("nearest", "--where=kind = gas_giant", "--count=1"))[0]["id"]
        picture = Image.open(io.BytesIO(self.web.get(f"/v1/globes/{giant}/0/0/0/0.png").body))
        self.assertGreater(len(set(picture.getdata())), 100)
        self.assertEqual(self.web.get(f"/v1/globes/{self.star}").status, 404)

    def test_sites_are_streamed_and_mined_and_keep_their_secrets(self):
        view = {"surface": {"distance_tiles": 260}}
        self.admin.ask(view=view)
        self.assertIn("secret-seam", str(self.admin.log))
        ada = self.peer(token("Ada"))
        ada.ask(view=view)
        site = ada.ask(nearest={"planet": "spawn", "count": 1}).objects.objects[0]
        streamed = [thing.id for part in ada.received("chunk_content") for thing in part.objects]
        self.assertIn(site.id, streamed)
        ada.edit(site.id, add={"key": "ore", "delta": -30, "min": 0})
        self.assertEqual(ada.objects()[site.id].properties["ore"].integer, 70)
        page = self.web.get("/v1/nearest", bearer(token("Ada")), planet="spawn", kinds="deposit")
        self.assertEqual(json.loads(page.body)["objects"][0]["id"], site.id)
        self.assertEqual(re.findall("secret-seam", f"{ada.log}{page.body}"), [])
        self.server.stop()
        self.assertEqual(run(FARFIELD, "log", "verify", "--data", self.data).returncode, 0)

    def test_revisions_change_only_planets_with_no_edits_and_add_sites_to_any(self):
        def revise(command, text):
            file = self.folder / "revision.toml"
            file.write_text(text)
            output(
                FARFIELD, command, "--data", self.data, "--config", file, "--token-secret", SECRET
            )

        before = self.web.json("/v1/surfaces/spawn")
        self.admin.edit(before["planet"], set_tiles={"x": 1, "y": 1, "cover": "road"})
        watcher = self.peer()
        watcher.ask(view={"surface": {"distance_tiles": 260}})
        revise("revise-surfaces", "[[planet_kind]]\nname = 'blight'\nlike = 'carbon'")
        after = self.web.json("/v1/surfaces/spawn")
        self.assertEqual((after["planet_kind"], after["palettes"]), ("living", before["palettes"]))
        other = rows(self.server.ask("nearest", "--where=kind = ice", "--count=1"))[0]["id"]
        self.assertEqual(self.web.json(f"/v1/globes/{other}")["planet_kind"], "blight")
        revise("revise-galaxy", "[[site]]\nkind = 'ruin'\nplace = 'ground'\ndensity = 2000")
        watcher.ask(view={"surface": {"distance_tiles": 260}})
        kinds = {thing.kind for part in watcher.received("chunk_content") for thing in part.objects}
        self.assertEqual(kinds, {"deposit", "ruin"})
