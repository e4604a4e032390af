"""Catalogues through the programs: flags, reports, size, and an import that is cut short."""

import gzip
import json
import math
import random
import time

from harness import FARFIELD, PATIENCE_S, SOURCE, UNIFORM, Process, WorldTest
from harness import output, rows, run

BRIGHT = SOURCE / "examples" / "bright_stars.csv"


def place(star):
    return [float(star[axis]) for axis in "xyz"]


class Catalogues(WorldTest):
    def load(self, file, *flags):
        return FARFIELD, "import", "--data", self.data, "--stars", file, *flags

    def find(self, name):
        return json.loads(output(FARFIELD, "find", "--data", self.data, f"--name={name}"))

    def test_the_sky_from_the_imported_sun_is_the_catalogues(self):
        packed = self.folder / "stars.csv.gz"
        packed.write_bytes(gzip.compress(BRIGHT.read_bytes())[:-20])
        self.assert_fails(self.load(packed, "--seed=1"), "incomplete gzip")
        packed.write_bytes(gzip.compress(BRIGHT.read_bytes()))
        origin = json.loads(output(*self.load(packed, "--seed=1")))["origin"]
        self.assertGreater(math.hypot(*map(float, origin.split(","))), 20000)
        sky = rows(output(FARFIELD, "sky", "--data", self.data, f"--at={origin}", "--magnitude=1"))
        magnitudes = {star["name"]: float(star["magnitude"]) for star in sky}
        for name, magnitude in (("Sirius", -1.46), ("Arcturus", -0.05), ("Vega", 0.03)):
            self.assertAlmostEqual(magnitudes[name], magnitude, delta=0.1)
        self.assertEqual(json.loads(output(*self.load(BRIGHT, "--origin=sun")))["unchanged"], 10)

    def test_flags_say_what_the_file_does_not_and_the_report_says_what_was_read(self):
        file = self.folder / "stars.csv"
        file.write_text("Nom,ra,dec,dist,spect,Note\nÉtoile’s,90,0,3,K0:III,x\nBad,90,0,far,G2V,\n")
        flags = *UNIFORM, "--column", "name=Nom"
        self.assert_fails(self.load(file, *flags), "--units")
        self.assert_fails(self.load(file, *flags, "--units=deg"), r"ly\|pc\|kpc")
        self.assert_fails(self.load(file, *flags, "--units=pc"), "row 3", "--skip-bad-rows")
        result = run(*self.load(file, *flags, "--units=pc", "--skip-bad-rows"))
        for note in ('distance from "dist" in pc', 'ignored the columns "Note"', 'row 3: "far"'):
            self.assertIn(note, result.stderr)
        report = json.loads(result.stdout)
        self.assertIn({"field": "name", "header": "Nom", "unit": ""}, report["columns"])
        self.assertEqual([row["source"] for row in report["left_out"]], [f"{file}, row 3"])
        star = self.find("Étoile’s")
        self.assertAlmostEqual(math.hypot(*place(star)), 9.785, places=3)
        self.assertEqual(star["spectral_type"], "K0III")

    def test_a_whole_catalogue_goes_through_a_server_and_survives_being_cut_short(self):
        count, draw = 120_000, random.Random(1).uniform
        file = self.folder / "gaia.csv"
        file.write_text(
            "source_id,ra,dec,parallax,phot_g_mean_mag,bp_rp\n"
            + "".join(
                f"{n},{draw(0, 360)},{draw(-90, 90)},{draw(1, 9)},{draw(6, 12)},{draw(0, 2)}\n"
                for n in range(count)
            )
        )
        server = self.serve()
        first = Process(self, *self.load(file))
        deadline = time.monotonic() + 5 * PATIENCE_S
        while run(*server.command("find", "--id=o-gaia-0")).returncode != 0:
            self.assertLess(time.monotonic(), deadline)
            self.assertIsNone(first.popen.poll())
            time.sleep(0.1)
        first.kill()
        # The server may still be storing the last batch that it got, and this waits behind it.
        server.ask("edit", "--id=o-gaia-0", "--name=Mine")

        again = json.loads(output(*self.load(file), timeout=5 * PATIENCE_S))
        self.assertGreater(again["unchanged"], 0)
        self.assertGreater(len(again["created"]), 0)
        self.assertEqual(again["unchanged"] + len(again["created"]), count)
        self.assertEqual(server.find("o-gaia-0")["name"], "Mine")
        self.assertEqual(server.find(f"o-gaia-{count - 1}")["name"], f"Gaia {count - 1}")

    def test_the_client_reads_types_as_an_import_does(self):
        server = self.serve()
        star = self.some_stars(server)[0]["id"]
        server.ask("edit", f"--id={star}", "--spectral-type=M3e III")
        self.assertEqual(server.find(star)["spectral_type"], "M3III")
