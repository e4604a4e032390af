"""Release 1.0's C++ example and TypeScript library against today's server, for clients.py."""

from harness import BUILD, SOURCE, Server, WorldTest, output


class Libraries(WorldTest):
    def test_the_cpp_example_names_the_nearest_star(self):
        server = Server(self)
        star = output(BUILD / "bin" / "tiny_game", server.address).split()[0]
        self.assertEqual(server.find(star)["name"], "Haven")

    def test_the_typescript_library_passes_its_own_tests(self):
        files = sorted(SOURCE.glob("client_sample/typescript/test/*.test.js"))
        self.assertTrue(files)
        for file in files:
            with self.subTest(file.name):
                output("node", file, timeout=600)
