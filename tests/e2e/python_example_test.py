import json
import sys

from harness import FARFIELD, SOURCE, Server, WorldTest, output, run

EXAMPLE = SOURCE / "client_sample" / "examples" / "python" / "nearby_stars.py"


class PythonExample(WorldTest):
    def test_it_lists_stars_as_the_server_knows_them_and_renames_the_spawn(self):
        server = Server(self)
        listed = output(sys.executable, EXAMPLE, server.address, "Haven").splitlines()
        stars = [line.split("\t") for line in listed]
        spawn = json.loads(output(FARFIELD, "info"))["spawn"]["star"]
        self.assertEqual(len(stars), 10)
        self.assertEqual(stars[0][:2], [spawn, "0.00 ly"])
        for star, _, name in stars[1:]:
            self.assertEqual(server.find(star)["name"], name)
        again = output(sys.executable, EXAMPLE, server.address).splitlines()
        self.assertEqual(again, [f"{spawn}\t0.00 ly\tHaven", *listed[1:]])

    def test_a_refusal_ends_it_with_the_servers_reason(self):
        result = run(sys.executable, EXAMPLE, Server(self).address, "x" * 200)
        self.assertEqual(result.returncode, 1)
        self.assertIn("128", result.stderr)
