"""Comparing today's answers with those that a release gave."""

import json
import re

from harness import CLIENT, FARFIELD, SOURCE, json_lines, output, rows


def answer(question, *store):
    text = output(FARFIELD, *question, *store)
    return rows(text) if "--format=csv" in question else json_lines(text)


def losses(then, now, path=""):
    """Where `now` no longer says what `then` did. It may have more fields, but not more items."""
    if path.endswith(".tiers"):
        # The protocol lets later ones follow, with content that a client does not know.
        known = {tier["content"] for tier in then}
        now = [tier for at, tier in enumerate(now) if at < len(then) or tier["content"] in known]
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then:
            yield from losses(then[key], now.get(key), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now)):
            yield from losses(*pair, f"{path}[{index}]")
    elif then != now:
        yield f"{path} was {then!r:.200}, and is {now!r:.200}"


def interface():
    """Each command's flags, each route's parameters, and each setting."""
    names = set()
    for program in (FARFIELD, CLIENT):
        waiting = [()]
        while waiting:
            command = waiting.pop()
            usage, _, below = output(program, *command, "--help").partition("\nSubcommands:\n")
            for flag in re.findall(r"(?:^ +|,)(--[a-z-]+)", usage, re.MULTILINE):
                names.add(" ".join((program.name, *command, flag)))
            listed = re.findall(r"^  ([a-z-]+) ", below.partition("\n\n")[0], re.MULTILINE)
            waiting += [(*command, name) for name in listed]
    for path, methods in json.loads((SOURCE / "docs/openapi.json").read_text())["paths"].items():
        for method, route in methods.items():
            names.add(f"{method} {path}")
            names |= {f"{method} {path} {given['name']}" for given in route.get("parameters", [])}
    settings = output(FARFIELD, "info", "--settings")
    return names | set(re.findall(r"^([a-z_.0-9]+) =", settings, re.MULTILINE))
