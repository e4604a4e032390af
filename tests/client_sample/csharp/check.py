"""The C# client as its users get it. scripts/check-csharp runs this."""

import json
import os
import re
import shutil
import tarfile
import tempfile
import time
import unittest
from pathlib import Path

from harness import BUILD, FARFIELD, SOURCE, Process, Server, WorldTest, output, until
from PIL import ImageGrab

CSHARP = SOURCE / "client_sample" / "csharp"
MONO = SOURCE / "build-mono" / "bin"
MANUAL = (SOURCE / "docs" / "client-csharp.md").read_text()
BLOCKS = re.findall(r"```csharp\n(.*?)```", MANUAL, re.S)
QUICK_START = BLOCKS[0]
WITH_NO_SERVER = next(block for block in BLOCKS if "GeneratedWorld" in block)
GENERATING = QUICK_START.replace("Player =", "Generate = true, Player =") + (
    'Console.WriteLine($"generates: {client.Generates}");'
)
UNITY_PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>netstandard2.1</TargetFramework>
    <LangVersion>9</LangVersion>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
  </PropertyGroup>
  <ItemGroup>
    <Reference Include="package/Plugins/*.dll" Exclude="package/Plugins/farfield-generate.dll" />
  </ItemGroup>
</Project>"""
GODOT_PROJECT = """<Project Sdk="Godot.NET.Sdk/4.4.1">
  <PropertyGroup>
    <TargetFramework>net8.0</TargetFramework>
    <EnableDynamicLoading>true</EnableDynamicLoading>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
  </PropertyGroup>
</Project>"""


def dotnet(*arguments, **options):
    return output(SOURCE / "scripts" / "dotnet", *arguments, timeout=1800, **options)


def commit(folder):
    """Makes a repository of a folder, and gives its URL."""
    git = "git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@localhost"
    output(*git, "init", "-q")
    output(*git, "add", "--all", "--force")
    output(*git, "commit", "-q", "--no-gpg-sign", "-m", "As it is now")
    return folder.as_uri()


class Style(unittest.TestCase):
    def test_dotnet_format_would_change_nothing(self):
        """All of its rules, of which scripts/lint has time only for those of layout."""
        dotnet("format", CSHARP / "Farfield.slnx", "--verify-no-changes")


class Installing(WorldTest):
    @classmethod
    def setUpClass(cls):
        shared = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="farfield-")))
        cls.packages = shared / "packages"
        output(SOURCE / "scripts" / "pack-csharp", cls.packages, timeout=1800)
        # The usual cache would keep an earlier package of the same version.
        cls.cache = shared / "cache"
        cls.environment = os.environ | {"NUGET_PACKAGES": str(cls.cache)}

    def setUp(self):
        super().setUp()
        self.game = self.folder / "Game"
        self.game.mkdir()

    def in_game(self, *arguments):
        return dotnet(*arguments, cwd=self.game, env=self.environment)

    def add_package(self):
        self.in_game("new", "nugetconfig")
        self.in_game("nuget", "add", "source", self.packages, "--configfile", "nuget.config")
        self.in_game("add", "package", "Farfield.Client", "--version", "1.0.0")

    def write_quick_start(self, code):
        self.server = Server(self, "--client-generation", anonymous="edit")
        (self.game / "Program.cs").write_text(code.replace("127.0.0.1:7400", self.server.address))

    def assert_it_ran(self, printed):
        self.assertGreater(int(re.search(r"(\d+) stars in view", printed)[1]), 1000)
        self.assertEqual(json.loads(self.server.ask("find", "--name=Haven"))["kind"], "star")

    def add_facades(self):
        """Unity has these, which only forward to netstandard. Mono itself lacks them."""
        for name in ("System.Memory.dll", "System.Buffers.dll"):
            code = output(
                MONO / "ikdasm", next(self.cache.glob(f"netstandard.library.ref/**/{name}"))
            )
            forwarded = re.findall(r"^\.class extern forwarder (System\.\S+)", code, re.M)
            source = "using System.Runtime.CompilerServices;\n"
            for type_name in forwarded:
                generic = type_name.replace("`1", "<>")
                source += f"[assembly: TypeForwardedTo(typeof({generic}))]\n"
            (self.folder / "facade.cs").write_text(source)
            output(
                MONO / "mcs", "-t:library", f"-out:Game/out/{name}", "facade.cs", cwd=self.folder
            )

    def test_the_nuget_package_runs_the_manuals_examples(self):
        self.in_game("new", "console")
        self.add_package()
        self.write_quick_start(QUICK_START)
        self.assert_it_ran(self.in_game("run"))
        (self.game / "Program.cs").write_text(WITH_NO_SERVER)
        self.assertRegex(self.in_game("run"), r"^\d{3,} stars, .* on \w")

    def test_it_runs_and_generates_when_compiled_ahead_of_time(self):
        self.in_game("new", "console", "--aot")
        self.add_package()
        self.write_quick_start(GENERATING)
        strict = "-p:TrimmerSingleWarn=false", "-p:TreatWarningsAsErrors=true"
        self.in_game("publish", "--output", "out", *strict)
        printed = output(self.game / "out" / "Game")
        self.assert_it_ran(printed)
        self.assertIn("generates: True", printed)

    def test_a_git_url_runs_the_quick_start_and_streams_for_want_of_the_native_library(self):
        repository = self.folder / "repository"
        listing = "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"
        for name in output(*listing, cwd=SOURCE).split("\0"):
            if (SOURCE / name).is_file():
                (repository / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(SOURCE / name, repository / name)
        output("git", "clone", "-q", commit(repository), self.folder / "farfield")
        self.in_game("new", "console")
        self.in_game("add", "reference", "../farfield/client_sample/csharp/Farfield")
        self.write_quick_start(GENERATING)
        printed = self.in_game("run")
        self.assert_it_ran(printed)
        self.assertEqual(printed.count("farfield-generate cannot be loaded"), 1)
        self.assertIn("generates: False", printed)

    def test_the_unity_package_runs_on_mono_from_a_git_url(self):
        with tarfile.open(next(self.packages.glob("*.tgz"))) as packed:
            packed.extractall(self.folder)
        assets = [path for path in (self.folder / "package").rglob("*") if path.suffix != ".meta"]
        guids = {Path(f"{path}.meta").read_text().split()[3] for path in assets}
        self.assertEqual([len(guid) for guid in guids], [32] * len(assets))
        output("git", "clone", "-q", commit(self.folder / "package"), self.game / "package")
        (self.game / "Game.csproj").write_text(UNITY_PROJECT)
        stand_ins = Path(__file__).parent / "unity"
        shutil.copy(stand_ins / "UnityEngine.cs", self.game)

        def on_mono(*arguments):
            plugins = {"LD_LIBRARY_PATH": str(self.game / "package" / "Plugins")}
            return output(
                MONO / "mono", self.game / "out/Game.dll", *arguments, env=os.environ | plugins
            )

        self.write_quick_start(QUICK_START)
        self.in_game("build", "--output", "out")
        self.add_facades()
        self.assert_it_ran(on_mono())
        shutil.copyfile(stand_ins / "Scene.cs", self.game / "Program.cs")
        self.in_game("build", "--output", "out")
        for address in (self.server.address, f"http://{self.server.addresses['http']}"):
            self.assertEqual(on_mono(address).split(), ["2000", "0", "True", "True"])

    def test_the_godot_add_on_compiles(self):
        shutil.copytree(CSHARP / "godot", self.game, dirs_exist_ok=True)
        (self.game / "Game.csproj").write_text(GODOT_PROJECT)
        self.add_package()
        self.in_game("build")
        built = (self.game / ".godot/mono/temp/bin/Debug/Game.dll").read_bytes()
        for script in ("FarfieldConnection", "StarField"):
            self.assertIn(f"res://addons/farfield/{script}.cs".encode(), built)


class Player:
    """The sample on a screen of its own, played by its keys."""

    def __init__(self, test, server, name):
        xvfb = Process(test, "Xvfb", "-displayfd", "1", "-screen", "0", "1120x630x24")
        test.addCleanup(xvfb.wait)
        test.addCleanup(xvfb.popen.terminate)
        token = output(FARFIELD, "token", "--data", test.data, "--player", name).strip()
        self.env = os.environ | {"DISPLAY": f":{xvfb.line().strip()}", "FARFIELD_TOKEN": token}
        program = test.program / "Starhopper.dll"
        self.game = Process(test, SOURCE / "scripts/dotnet", program, server.address, env=self.env)
        self.hears(f"{name} is in flight")

    def hears(self, text):
        while text not in self.game.line():
            pass

    def keys(self, *command):
        output("xdotool", *command, env=self.env)

    def holds(self, key, done):
        self.keys("keydown", key)
        until(done)
        self.keys("keyup", key)

    def screenshot(self, name):
        """Gives the number of its colours."""
        time.sleep(2)
        picture = ImageGrab.grab(xdisplay=self.env["DISPLAY"])
        picture.save(BUILD / f"starhopper-{name}.png")
        return len(set(picture.getdata()))


class Sample(WorldTest):
    def test_two_players_fly_see_each_other_land_and_build(self):
        """It leaves two screenshots in the build folder."""
        self.program = self.folder / "program"
        dotnet("build", CSHARP / "Starhopper", "-c", "Release", "--output", self.program)
        server = Server(self)
        ada, bob = Player(self, server, "Ada"), Player(self, server, "Bob")
        ada.hears("Bob is in sight")

        def walks(player, name, key, distance):
            def where():
                place = json.loads(server.ask("who", "--name", name))["place"]["position"]
                return complex(float(place["x"]), float(place["y"]))

            time.sleep(1)
            start = where()
            player.holds(key, lambda: abs(where() - start) >= distance)

        walks(bob, "Bob", "w", 0.8)
        self.assertGreater(ada.screenshot("space"), 200)
        for player in (ada, bob):
            player.keys("key", "l")
            player.hears("Landed on")
        ada.hears("Bob is in sight")
        for player, name, key in ((ada, "Ada", "a"), (bob, "Bob", "d")):
            walks(player, name, key, 2)
            player.keys("key", "b")
            player.hears("Built a hut")
            walks(player, name, "s", 1.5)
            self.assertIn("hut", server.ask("objects", "--owner", name))
        self.assertGreater(ada.screenshot("ground"), 15)
        bob.keys("key", "Escape")
        self.assertEqual(bob.game.wait(), 0)
        ada.hears("Bob is out of sight")


if __name__ == "__main__":
    unittest.main()
