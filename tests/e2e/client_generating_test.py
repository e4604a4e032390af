"""farfield-client --generate, over TCP. tests/local compares the two kinds of client in depth."""

import json

from harness import Server, WorldTest, run


class ClientGenerating(WorldTest):
    def test_it_sees_the_same_systems_and_says_if_the_server_does_not_allow_it(self):
        server = Server(self)
        streamed = run(*server.command("scan", "--range=12", "--generate"))
        self.assertIn("--client-generation", streamed.stderr)
        self.assertGreater(len(streamed.stdout), 1000)
        server.stop()

        server = Server(self, "--client-generation")
        generated = run(*server.command("scan", "--range=12", "--generate"))
        self.assertEqual((generated.returncode, generated.stderr), (0, ""))
        self.assertEqual(generated.stdout, streamed.stdout)

    def test_a_crowd_counts_the_bytes_on_the_wire(self):
        server = Server(self, "--client-generation")
        crowd = "load", "--clients=3", "--editors=0", "--seconds=1", "--join-seconds=0"
        streamed = json.loads(server.ask(*crowd))
        generating = json.loads(server.ask(*crowd, "--generate"))
        self.assertEqual(generating["generating"], 3)
        self.assertEqual(generating["first_views"]["count"], 3)
        self.assertGreater(generating["chunks"], streamed["chunks"] / 2)
        self.assertLess(generating["bytes"], streamed["bytes"] / 20)
        self.assertEqual(sum(generating["bytes_by_message"].values()), generating["bytes"])
