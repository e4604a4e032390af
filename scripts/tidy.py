"""Runs clang-tidy on sources, a folder at a time. Usage: tidy.py BUILD_FOLDER FILE...

Nearly all of clang-tidy's time goes on library headers, so a folder's sources are joined into one
translation unit. Private helpers that share a name are renamed, and sources that still cannot be
joined are split off and checked apart. A header is checked through the sources of its folder.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CONFIG = Path(__file__).resolve().parent.parent / ".clang-tidy"
COMPILE_ERROR = re.compile(r"^(\S+?):\d+:\d+: error: .*\[clang-diagnostic-error\]$", re.MULTILINE)
PRIVATE_PART = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.MULTILINE | re.DOTALL)
DEFINED_NAME = re.compile(
    r"^(?!TEST|BENCH|using |class \w+ final)\w[^=({\n]*?\b(\w+)(?:\(| =| ?\{| : |;)", re.MULTILINE
)
INCLUDE = re.compile(r"^#include .*\n", re.MULTILINE)

Flags = tuple[str, ...]


def parsing_flags(command: str) -> Flags:
    """The flags that change what a source means. Warnings are the compiler's job."""
    words = shlex.split(command)
    flags = ["-w", "-ferror-limit=0", "-DHWY_COMPILE_ONLY_STATIC"]
    for word, following in zip(words, words[1:]):
        if word == "-isystem":
            flags.append(word + following)
        elif word.startswith(("-D", "-I", "-std=")):
            flags.append(word)
    return tuple(flags)


def group_sources(build: Path, wanted: set[Path]) -> list[tuple[Flags, list[Path]]]:
    header_folders = {path.parent for path in wanted if path.suffix == ".h"}
    groups: dict[Path, list[Path]] = defaultdict(list)
    flags: dict[Path, Flags] = defaultdict(tuple)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if source in wanted or source.parent in header_folders:
            # Highway includes such a source again for each instruction set.
            alone = "hwy/foreach_target.h" in source.read_text()
            key = source if alone else source.parent
            groups[key] += [] if source in groups[key] else [source]
            flags[key] = tuple(dict.fromkeys(flags[key] + parsing_flags(entry["command"])))
    built = {source for sources in groups.values() for source in sources}
    if unbuilt := sorted(str(path) for path in wanted - built if path.suffix == ".cc"):
        sys.exit(f"No target builds {', '.join(unbuilt)}")
    return [(flags[key], sources) for key, sources in groups.items()]


def joined_text(sources: list[Path]) -> str:
    texts = [source.read_text() for source in sources]
    names = [set(DEFINED_NAME.findall("".join(PRIVATE_PART.findall(text)))) for text in texts]
    uses = Counter(name for own in names for name in own)
    # Headers come first, where no renaming reaches them.
    lines = [line for text in texts for line in INCLUDE.findall(text)]
    for number, (source, text, own) in enumerate(zip(sources, texts, names)):
        members = set(re.findall(r"(?:::|\.|->)(\w+)", text))
        shared = sorted(name for name in own - members if uses[name] > 1)
        lines += [f"#define {name} {name}{number}\n" for name in shared]
        lines += [f'#include "{source}"\n', *(f"#undef {name}\n" for name in shared)]
    return "".join(lines)


def findings(flags: Flags, sources: list[Path]) -> str:
    """What clang-tidy objects to; empty if nothing."""
    with tempfile.NamedTemporaryFile("w", suffix=".cc") as joined:
        joined.write(joined_text(sources))
        joined.flush()
        unit = joined.name if len(sources) > 1 else str(sources[0])
        command = ["clang-tidy", "--quiet", f"--config-file={CONFIG}", unit, "--", *flags]
        result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode == 0:
        return ""
    broken = {Path(name).resolve() for name in COMPILE_ERROR.findall(result.stdout)}
    if not broken or len(sources) == 1:
        return result.stdout or result.stderr or f"clang-tidy crashed on {sources[0].parent}\n"
    apart = [source for source in sources[1:] if source in broken] or sources[1::2]
    return findings(flags, [s for s in sources if s not in apart]) + findings(flags, apart)


def main() -> int:
    groups = group_sources(Path(sys.argv[1]), {Path(name).resolve() for name in sys.argv[2:]})
    groups.sort(key=lambda group: -len(group[1]))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failed = False
        for report in pool.map(lambda group: findings(*group), groups):
            print(report, end="", flush=True)
            failed |= bool(report)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
