"""The queries, from the command line and through the stream."""

import csv
import io
import struct

from harness import FARFIELD, Server, WorldTest, output, run


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


class Queries(WorldTest):
    def test_both_programs_give_the_same_answers_with_edits(self):
        server = Server(self)
        near = table(server.ask("nearest", "--count=200"))
        server.ask("edit", f"--id={near[0]['id']}", '--name==Home, "sweet"')
        server.ask("edit", f"--id={near[1]['id']}", "--luminosity=9000", "--temperature=9000")
        centre = ",".join(near[0][axis] for axis in "xyz")
        for question in (
            ("stars", f"--centre={centre}", "--radius=15"),
            ("features", "--centre=0,0,0", "--radius=3e4", "--kind=void, black_hole"),
            ("galaxies", "--from=-9e6,-9e6,0", "--to=9e6,9e6,9e6", "--format=json"),
            ("nearest", "--spectral-type=G,K", "--spectral-type=D", "--max-star-count=1"),
            ("sky",),
            ("route", '--from==home, "sweet"', f"--to={near[-1]['name']}", "--jump=16"),
        ):
            with self.subTest(question[0]):
                answer = server.ask(*question)
                self.assertGreater(answer.count("\n"), 2)
                self.assertEqual(answer, output(FARFIELD, *question, "--data", self.data))
        brightest = table(server.ask("sky", "--magnitude=0"))[0]
        self.assertEqual(brightest["id"], near[1]["id"])
        self.assertEqual(list(brightest)[-2:], ["star_count", "magnitude"])
        self.assertEqual(table(server.ask("nearest"))[0]["name"], '\'=Home, "sweet"')

        ends = (f"--from={near[0]['id']}", f"--to={near[-1]['id']}")
        self.assert_fails(server.command("route", *ends, "--jump=0.5"), "no star is within 0.5")
        self.assert_fails(server.command("sky", "--magnitude=20"), "lower magnitude")

    def test_the_sky_is_drawn_twice_as_wide_as_high(self):
        picture = self.folder / "sky.png"
        output(FARFIELD, "sky", "--format=png", "--width=128", "--out", picture)
        self.assertEqual(struct.unpack(">II", picture.read_bytes()[16:24]), (128, 64))

    def test_more_tries_gather_points_on_a_painted_heatmap(self):
        picture = self.folder / "heat.png"
        output(FARFIELD, "place", "--count=1", "--format=png", "--size=64", "--out", picture)

        def heats(tries):
            flags = ("--heatmap", picture, "--count=300", f"--tries={tries}")
            return [float(point["heat"]) for point in table(output(FARFIELD, "place", *flags))]

        self.assertEqual(len(heats(1)), 300)
        self.assertGreater(sum(heats(16)), 1.2 * sum(heats(1)))
        self.assertIn("PNG", run(FARFIELD, "place", "--heatmap", __file__).stderr)
