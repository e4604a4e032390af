"""Checks the layout that ARCHITECTURE.md describes. Usage: check_layout.py CHECKOUT

The folders of server/, and which others each one uses, are read from server/CMakeLists.txt.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LIBRARY = re.compile(r"^farfield_library\(([^)]*)\)", re.MULTILINE)
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)
MOST_SOURCES = 40

SOURCES = (".cc", ".h", ".cpp", ".hpp", ".inc")

# Libraries that a few folders keep to themselves.
KEPT_BY = {
    r"boost/asio.*": "net|runtime|local",
    r"boost/beast.*": "net",
    r"nats(/.*|\.h)": "net",
    r"sqlite3\.h|SQLiteCpp/.*": "store/sqlite",
    r"(postgresql/)?libpq.*": "store/postgres",
    r"toml\+\+/.*": "settings",
    r"farfield/client\.h": "cli|local",
}
PROTOBUF = re.compile(r"google/protobuf/.*|.*\.pb\.h")

# The generators are built alone, for engines too, and their callers own the threads.
GENERATORS = ("core", "generate")
GENERATORS_LIBRARIES = re.compile(r"hwy/.*|fmt/.*|xxhash\.h|[a-z_]+")
THREADS = {"thread", "future", "execution", "stop_token"}


def usable_folders(listing: str) -> dict[str, set[str]]:
    """What each folder may include: itself, those that it names, and theirs."""
    usable: dict[str, set[str]] = {}
    for arguments in LIBRARY.findall(listing):
        folder, *used = arguments.split("LINKS")[0].split()
        if later := [name for name in used if name not in usable]:
            sys.exit(f"server/CMakeLists.txt: {folder} uses {later[0]}, which is not above it")
        usable[folder] = {folder}.union(*(usable[name] for name in used))
    return usable


def wrong_includes(source: Path, server: Path, usable: set[str]) -> Iterator[str]:
    folder = source.parent.relative_to(server)
    for name in INCLUDE.findall(source.read_text()):
        ours = next(
            (root / name for root in (server, source.parent) if (root / name).is_file()), None
        )
        if ours:
            if not any(ours.resolve().parent == (server / other).resolve() for other in usable):
                yield f"includes {name}, but server/CMakeLists.txt does not let {folder} use it"
        elif folder.parts[0] in GENERATORS:
            if name in THREADS or not GENERATORS_LIBRARIES.fullmatch(name):
                yield f"includes {name}, but the generators use only Highway, xxHash and fmt"
        elif PROTOBUF.fullmatch(name) and "wire" not in usable:
            yield f"includes {name}, but lies below wire"
        else:
            for library, keeper in KEPT_BY.items():
                if re.fullmatch(library, name) and not re.fullmatch(keeper, folder.as_posix()):
                    yield f"includes {name}, which is only for {keeper.replace('|', ', ')}"


def faults(server: Path) -> Iterator[str]:
    usable = usable_folders((server / "CMakeLists.txt").read_text())
    sources = sorted(path for path in server.rglob("*") if path.suffix in SOURCES)
    # Public headers are for games, which see none of these folders.
    sources = [source for source in sources if source.parent.parts[-2:] != ("include", "farfield")]
    for folder in sorted({source.parent for source in sources}):
        name = folder.relative_to(server).as_posix()
        own = [source for source in sources if source.parent == folder]
        if name not in usable:
            yield f"server/{name} is not a library in server/CMakeLists.txt"
            continue
        if len(own) > MOST_SOURCES:
            yield f"server/{name} has {len(own)} source files; split it at {MOST_SOURCES}"
        for source in own:
            for fault in wrong_includes(source, server, usable[name]):
                yield f"server/{name}/{source.name} {fault}"


def main() -> int:
    found = list(faults(Path(sys.argv[1]) / "server"))
    print("\n".join(found), end="\n" if found else "", file=sys.stderr)
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
