"""Each C++ quick start, from git and from the package. scripts/check-installing runs these."""

from games import QUICK_STARTS, GameTest
from harness import BUILD, SOURCE, output


class Fetched(GameTest):
    def fetch_and_play(self, part):
        head = output("git", "-C", SOURCE, "rev-parse", "HEAD").strip()
        build = self.configure_fetching(part, tag=head)
        self.build_and_play(part, build)

    def test_generate(self):
        self.fetch_and_play("generate")

    def test_client(self):
        self.fetch_and_play("client")

    def test_local(self):
        self.fetch_and_play("local")


class Packaged(GameTest):
    def test_the_dev_package_has_every_part(self):
        output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder, timeout=1200)
        (package,) = self.folder.glob("farfield-dev_*.deb")
        output("dpkg-deb", "--extract", package, self.folder / "root")
        for part in QUICK_STARTS:
            with self.subTest(part):
                build = self.configure(part, f"-DCMAKE_PREFIX_PATH={self.folder}/root/usr")
                self.build_and_play(part, build)
