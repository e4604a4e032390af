"""Builds the C++ quick starts outside the checkout, and runs them."""

import json
import os
import shutil

from harness import FARFIELD, SOURCE, Server, WorldTest, output, rows

CMAKE = os.environ["FARFIELD_CMAKE"]
EXAMPLES = SOURCE / "client_sample/examples/cpp"
# By part.
QUICK_STARTS = {
    "generate": EXAMPLES / "generate/neighbours.cc",
    "client": EXAMPLES / "tiny_game.cc",
    "local": EXAMPLES / "single_player/single_player.cc",
}
FETCHING = """cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES CXX)
include(FetchContent)
{choice}
FetchContent_Declare(Farfield GIT_REPOSITORY {url} GIT_TAG {tag})
FetchContent_MakeAvailable(Farfield)
add_executable({source.stem} {source.name})
target_link_libraries({source.stem} PRIVATE Farfield::{part})
"""
BUILD_PATIENCE_S = 7200


class GameTest(WorldTest):
    def configure(self, part, *flags, listing=None):
        """Returns the build folder. Without a listing, it has the example's own."""
        game = self.folder / f"game-{len(list(self.folder.glob('game-*')))}"
        shutil.copytree(QUICK_STARTS[part].parent, game)
        if listing:
            (game / "CMakeLists.txt").write_text(listing)
        output(CMAKE, "-GNinja", "-S", game, "-B", game / "build", *flags, timeout=500)
        return game / "build"

    def configure_fetching(self, part, *flags, tag="main", by_default=False):
        choice = "" if by_default else f"set(FARFIELD_PARTS {part})"
        source = QUICK_STARTS[part]
        listing = FETCHING.format(
            choice=choice, url=SOURCE.as_uri(), tag=tag, source=source, part=part
        )
        return self.configure(part, *flags, listing=listing)

    def build_and_play(self, part, build):
        cores = str(len(os.sched_getaffinity(0)))
        output(CMAKE, "--build", build, "--parallel", cores, timeout=BUILD_PATIENCE_S)
        shutil.rmtree(self.data, ignore_errors=True)
        getattr(self, f"play_{part}")(build / QUICK_STARTS[part].stem)

    def play_generate(self, program):
        spawn = json.loads(output(FARFIELD, "info", "--seed=Vega"))["spawn"]
        centre = "--centre={x},{y},{z}".format(**spawn)
        stars = rows(output(FARFIELD, "stars", "--seed=Vega", centre, "--radius=10"))
        self.assertGreater(len(stars), 3)
        self.assertCountEqual(output(program, "Vega").splitlines(), [s["name"] for s in stars])

    def play_client(self, program):
        server = self.serve()
        star = output(program, server.address).split()[0]
        self.assertEqual(server.find(star)["name"], "Haven")
        server.stop()

    def play_local(self, program):
        """The save goes from the game to a server, and back."""
        self.assertRegex(output(program, self.data), r": visit 1, \d{3,} stars")
        star, said = output(program, self.data).split(": ")
        self.assertIn("visit 2,", said)

        server = Server(self)
        self.assertEqual(server.find(star)["properties"]["visits"], {"integer": "2"})
        server.ask("edit", f"--id={star}", "--add", "visits=10")
        self.assert_fails((program, self.data), "in use")
        server.stop()
        self.assertIn("visit 13,", output(program, self.data))
