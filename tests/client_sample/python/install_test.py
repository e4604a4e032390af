"""pip installs the package each way, and the manual's quick start runs outside the checkout."""

import os
import re
import shutil
import sys
import unittest
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import SOURCE, Server, WorldTest, output, run

PACKAGE = SOURCE / "client_sample" / "python"
MANUAL = (SOURCE / "docs" / "client-python.md").read_text()
WITH_A_SERVER, WITH_NONE = re.findall(r"```python\n(.*?)```", MANUAL, re.S)[:2]
LIBRARY = Path(os.environ["FARFIELD_LIBRARY"])
# A user's, who has no protoc and no compiler. Debian's wheels stand in for an index.
USER = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_NO_CACHE_DIR": "1"}
USER |= {"PIP_FIND_LINKS": "/usr/share/python-wheels", "PYTHONUTF8": "1"}


class Committed(unittest.TestCase):
    def test_the_protobuf_code_is_what_scripts_generate_python_writes(self):
        with TemporaryDirectory() as fresh:
            output(SOURCE / "scripts" / "generate-python", fresh)
            written, committed = (
                {file.name: file.read_bytes() for file in Path(root).glob("farfield/v1/*_pb2.py*")}
                for root in (fresh, PACKAGE)
            )
        self.assertTrue(written and written == committed, "run scripts/generate-python")


class Installing(WorldTest):
    def setUp(self):
        super().setUp()
        self.repository, tools = self.folder / "repository", self.folder / "tools"
        output("git", "init", "-q", self.repository)
        git = (
            "git",
            "-C",
            self.repository,
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@localhost",
        )
        output(*git, f"--work-tree={SOURCE}", "add", "--all")
        output(*git, "commit", "-q", "--no-gpg-sign", "-m", "The checkout as it is now")
        output(*git, "checkout", "-q", ".")
        tools.mkdir()
        (tools / "git").symlink_to(shutil.which("git"))
        self.user = {"env": USER | {"PATH": str(tools)}, "cwd": self.folder, "timeout": 300}
        venv = self.folder / "venv"
        output(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", venv)
        self.python = venv / "bin" / "python"

    def install(self, source):
        output(self.python, "-m", "pip", "install", "--no-compile", source, **self.user)
        server = Server(self, "--seed=Andromeda")
        self.assertIn('"127.0.0.1:7400"', WITH_A_SERVER)
        program = WITH_A_SERVER.replace("127.0.0.1:7400", server.address)
        self.assertRegex(output(self.python, "-c", program, **self.user), r"\d\d+ stars.*\nHaven\n")

    def assert_generates(self):
        self.assertRegex(output(self.python, "-c", WITH_NONE, **self.user), r"\d\d+ stars")

    def test_a_git_url_gives_a_client_that_generates_once_it_is_shown_the_library(self):
        self.install(f"git+{self.repository.as_uri()}")
        refusal = run(self.python, "-c", WITH_NONE, **self.user).stderr
        self.assertIn("give its path in FARFIELD_LIBRARY", refusal)
        self.user["env"]["FARFIELD_LIBRARY"] = str(LIBRARY)
        self.assert_generates()

    def test_the_root_of_a_built_checkout_brings_its_library(self):
        built = self.repository / "build" / "lib"
        built.mkdir(parents=True)
        shutil.copy(LIBRARY, built)
        self.install(self.repository)
        self.assertEqual(output("git", "-C", self.repository, "status", "--porcelain"), "")
        self.assertEqual(os.listdir(built), [LIBRARY.name])
        shutil.rmtree(self.repository)
        self.assert_generates()

    def test_a_wheel_carries_the_library_and_the_types(self):
        builder = self.user | {"env": self.user["env"] | {"FARFIELD_LIBRARY": str(LIBRARY)}}
        output(self.python, "-m", "pip", "wheel", "--no-deps", self.repository, **builder)
        (wheel,) = self.folder.glob("farfield-*-py3-none-linux_*.whl")
        with zipfile.ZipFile(wheel) as archive:
            names = set(archive.namelist())
        self.assertLess({"farfield/py.typed", "farfield/v1/stream_pb2.pyi"}, names)
        self.install(wheel)
        self.assert_generates()
