"""Runs clang-tidy on sources. Usage: tidy.py BUILD_FOLDER FILE...

Nearly all of clang-tidy's time goes on library headers, so it is given the units that the build
compiles, most of which join a folder's sources. A header is checked with the sources of its folder.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CONFIG = Path(__file__).resolve().parent.parent / ".clang-tidy"
JOINED_SOURCE = re.compile(r'^#include "(/.*\.cc)"$', re.MULTILINE)


@dataclass
class Unit:
    file: Path
    command: str
    sources: set[Path]


def parsing_flags(command: str) -> list[str]:
    """The flags that change what a source means. Warnings are the compiler's job."""
    words = shlex.split(command)
    flags = ["-w", "-ferror-limit=0", "-DHWY_COMPILE_ONLY_STATIC"]
    for word, following in zip(words, words[1:]):
        if word == "-isystem":
            flags.append(word + following)
        elif word.startswith(("-D", "-I", "-std=")):
            flags.append(word)
    return flags


def units_of(build: Path, wanted: set[Path]) -> list[Unit]:
    header_folders = {path.parent for path in wanted if path.suffix == ".h"}
    units: dict[Path, Unit] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"]).resolve()
        joined = JOINED_SOURCE.findall(file.read_text()) if file.parent.name == "Unity" else [file]
        sources = {Path(source).resolve() for source in joined}
        if any(source in wanted or source.parent in header_folders for source in sources):
            units[file] = Unit(file, entry["command"], sources)
    built = {source for unit in units.values() for source in unit.sources}
    if unbuilt := sorted(str(path) for path in wanted - built if path.suffix == ".cc"):
        sys.exit(f"No target builds {', '.join(unbuilt)}")
    return sorted(units.values(), key=lambda unit: -len(unit.sources))


def findings(unit: Unit) -> str:
    """What clang-tidy objects to; empty if nothing."""
    command = ["clang-tidy", "--quiet", f"--config-file={CONFIG}", str(unit.file), "--"]
    result = subprocess.run(command + parsing_flags(unit.command), capture_output=True, text=True)
    if result.returncode == 0:
        return ""
    return result.stdout or result.stderr or f"clang-tidy crashed on {unit.file}\n"


def main() -> int:
    units = units_of(Path(sys.argv[1]), {Path(name).resolve() for name in sys.argv[2:]})
    failed = False
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for report in pool.map(findings, units):
            print(report, end="", flush=True)
            failed |= bool(report)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
