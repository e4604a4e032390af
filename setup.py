"""Puts the generators' library in the Python package, where there is one to put.

That is the file which FARFIELD_LIBRARY names, or else this checkout's own if it has been built.
Nothing is compiled, so a git URL installs anywhere, as a client alone.
"""

import os
import shutil
import sysconfig
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

named = os.environ.get("FARFIELD_LIBRARY")
library = Path(named or "build/lib/libfarfield-generate.so")
carried = bool(named) or library.exists()
for_windows = library.suffix == ".dll"


class BuildWithLibrary(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        name = "farfield-generate.dll" if for_windows else "libfarfield-generate.so"
        if carried and not self.editable_mode:
            shutil.copy(library, Path(self.build_lib, "farfield", name))


# By default setuptools would work in CMake's build/lib, and pack all that it found there.
with tempfile.TemporaryDirectory() as scratch:
    options = {"build": {"build_base": scratch}}
    if carried:
        options["bdist_wheel"] = {
            "plat_name": "win_amd64" if for_windows else sysconfig.get_platform()
        }
    setup(cmdclass={"build_py": BuildWithLibrary}, options=options)
