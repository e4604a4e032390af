"""The C++ libraries as a game gets them. installing_slow.py has the builds that take minutes."""

import re

from games import CMAKE, GameTest
from harness import BUILD, SOURCE, output, run

# As they appear in the cache's keys once CMake has looked for them.
FOR_CLIENT = {"boost", "openssl", "protobuf"}
FOR_GENERATE = {"protozero"}
FOR_LOCAL = {"absl", "curl", "rhonabwy", "spdlog", "sqlite", "toml"}
FOR_PROGRAMS = {"cli11", "gtest", "nats", "npm", "postgresql", "prometheus"}


def looked_for(build):
    keys = " ".join(re.findall(r"^([\w-]+):", (build / "CMakeCache.txt").read_text(), re.M)).lower()
    return {name for name in FOR_CLIENT | FOR_GENERATE | FOR_LOCAL | FOR_PROGRAMS if name in keys}


class Installing(GameTest):
    def installed(self):
        output(CMAKE, "--install", BUILD, "--component=development", "--prefix", self.folder / "at")
        return f"-DCMAKE_PREFIX_PATH={(self.folder / 'at').rename(self.folder / 'moved')}"

    def test_a_single_player_game_builds_and_its_save_can_be_served(self):
        build = self.configure("local", self.installed())
        self.assertFalse(looked_for(build) & FOR_PROGRAMS)
        self.build_and_play("local", build)

    def test_the_installed_generators_need_none_of_the_rest(self):
        build = self.configure("generate", self.installed())
        self.assertEqual(looked_for(build), set())
        self.build_and_play("generate", build)

    def test_each_fetched_part_looks_only_for_what_it_needs(self):
        here = f"-DFETCHCONTENT_SOURCE_DIR_FARFIELD={SOURCE}"
        for part, by_default, needs in (
            ("generate", False, FOR_GENERATE),
            ("client", False, FOR_CLIENT),
            ("generate", True, FOR_GENERATE | FOR_CLIENT),
            ("local", False, FOR_GENERATE | FOR_CLIENT | FOR_LOCAL),
        ):
            with self.subTest(part=part, by_default=by_default):
                build = self.configure_fetching(part, here, by_default=by_default)
                self.assertEqual(looked_for(build), needs)
                self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (build / "CMakeCache.txt").read_text())
                steps = output("ninja", "-C", build, "-t", "commands")
                self.assertEqual("libfarfield_client.a" in steps, part != "generate")
                self.assertEqual("libfarfield_generate_planet.a" in steps, part != "client")

    def test_an_unknown_part_is_named(self):
        result = run(CMAKE, "-GNinja", "-S", SOURCE, "-B", self.folder, "-DFARFIELD_PARTS=clients")
        self.assertNotEqual(result.returncode, 0)
        self.assertIn('"clients"', result.stderr)
