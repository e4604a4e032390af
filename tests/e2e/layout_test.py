"""The check of the source's layout, on small trees of its own."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "check_layout.py"
SOUND = {
    "CMakeLists.txt": "farfield_library(core LINKS fmt::fmt)\n"
    "farfield_library(generate core)\n"
    "farfield_library(search generate)\n"
    "farfield_library(wire core\n  LINKS farfield_proto)\n"
    "farfield_library(world generate wire)\n",
    "core/hash.h": "#include <xxhash.h>\n#include <vector>\n",
    "generate/door.h": '#include "core/hash.h"\n#include <hwy/highway.h>\n',
    "wire/frame.h": '#include "farfield/v1/stream.pb.h"\n',
    "world/world.h": '#include "core/hash.h"\n#include "wire/frame.h"\n#include <thread>\n',
}


def check(files):
    with tempfile.TemporaryDirectory() as root:
        for name, text in (SOUND | files).items():
            path = Path(root, "server", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return subprocess.run([sys.executable, SCRIPT, root], capture_output=True, text=True)


class Layout(unittest.TestCase):
    def test_a_sound_tree_passes(self):
        result = check({})
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_each_kind_of_fault_is_named(self):
        for files, words in [
            ({"core/a.cc": '#include "world/world.h"\n'}, "core/a.cc includes world/world.h"),
            ({"wire/a.cc": "#include <generate/door.h>\n"}, "does not let wire use it"),
            ({"core/a.cc": '#include "../wire/frame.h"\n'}, "does not let core use it"),
            ({"generate/a.cc": '#include "farfield/v1/world.pb.h"\n'}, "only Highway"),
            ({"generate/a.cc": "#include <toml++/toml.h>\n"}, "only Highway"),
            ({"generate/a.cc": "#include <thread>\n"}, "includes thread"),
            ({"world/a.hpp": "  #include <boost/asio.hpp>\n"}, "only for net"),
            ({"search/a.cc": '#include "farfield/v1/world.pb.h"\n'}, "below wire"),
            ({"stray/a.cc": ""}, "server/stray is not a library"),
            ({f"world/{n}.cc": "" for n in range(40)}, "world has 41 source files"),
        ]:
            with self.subTest(words):
                result = check(files)
                self.assertEqual(result.returncode, 1)
                self.assertIn(words, result.stderr)
