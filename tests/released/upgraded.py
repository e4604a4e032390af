#!/usr/bin/python3 -S
"""Stands for release 1.0's `farfield`: it runs today's, with the steps that CHANGELOG.md lists.

TODAYS_FARFIELD names the program. GENERATORS is the version that new worlds get. FENCED is set if
tokens are to have regions.
"""

import os
import re
import sys
from pathlib import Path


def with_version_1(settings):
    for table in ("galaxy", "systems", "surface"):
        settings, found = re.subn(rf"(?m)^\[{table}\]$", r"\g<0>\nversion = 1", settings)
        if not found:
            settings = f"{table}.version = 1\n{settings}"
    return settings


def upgraded(words):
    def given(flag):
        return any(word.partition("=")[0] == flag for word in words)

    # "A client with no token may only read, on loopback too."
    if words[:1] == ["serve"] and not given("--anonymous"):
        words += ["--anonymous", "admin"]
    # "A token with a `region` ... is refused while clients with no token may read."
    if words[:1] == ["serve"] and os.environ.get("FENCED"):
        words[words.index("--anonymous") + 1] = "none"
    # "`import` and `import-map` no longer make a world unasked."
    if words[:1] in (["import"], ["import-map"]):
        words += ["--create"]
    # "A new world takes version 2 of the generators."
    if os.environ["GENERATORS"] == "1" and words[:1] != ["revise-surfaces"]:
        copy = Path(os.environ["FARFIELD_BUILD"], f"{os.getpid()}.toml")
        settings = ""
        if "--config" in words:
            at = words.index("--config") + 1
            original = Path(words[at])
            # Beside the files that it names.
            copy, settings = original.with_suffix(".upgraded"), original.read_text()
            words[at] = str(copy)
        else:
            os.environ["FARFIELD_CONFIG"] = str(copy)
        copy.write_text(with_version_1(settings))
    return words


if __name__ == "__main__":
    os.execv(os.environ["TODAYS_FARFIELD"], ["farfield", *upgraded(sys.argv[1:])])
