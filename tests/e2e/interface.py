"""The names that users' programs rely on, each as a line of text. A release only adds to them."""

import re
import tomllib

from harness import BUILD, CLIENT, FARFIELD, SOURCE, Server, output
from released import RECORDS
from web import Web

HEADER = SOURCE / "server/library/include/farfield/generate.h"


def flags():
    """Each command's, with the words that each chooses among."""
    for program in (FARFIELD, CLIENT):
        waiting = [()]
        while waiting:
            command = waiting.pop()
            usage, _, below = output(program, *command, "--help").partition("\nSubcommands:\n")
            start = " ".join((program.name, *command))
            for flag in re.findall(r"(?:^ +|,)(--[a-z-]+)", usage, re.MULTILINE):
                yield f"{start} {flag}"
            for flag, words in re.findall(r"(--[a-z-]+) (?:TEXT:{)?(\w+(?:[|,]\w+)+)", usage):
                yield from (f"{start} {flag}={word}" for word in re.findall(r"\b[a-z]+", words))
            listed = re.findall(r"^  ([a-z-]+) ", below.partition("\n\n")[0], re.MULTILINE)
            waiting += [(*command, name) for name in listed]


def routes(web):
    for path, methods in web.json("/v1/openapi.json")["paths"].items():
        for method, route in methods.items():
            yield f"{method} {path}"
            yield from (f"{method} {path} {given['name']}" for given in route.get("parameters", []))


def metrics(web):
    text = web.get("/metrics").body.decode()
    for name, kind in re.findall(r"^# TYPE (\S+) (\S+)", text, re.MULTILINE):
        yield f"metric {name} {kind}"


def settings(folder):
    """Each setting, and each key of a game's own tables."""
    yield from re.findall(r"^([a-z_.0-9]+) =", output(FARFIELD, "info", "--settings"), re.MULTILINE)
    config = folder / "tables.toml"
    config.write_text(
        'surface.extra_grounds = ["moss"]\nsurface.extra_covers = ["fungus"]\n'
        + (RECORDS / "game" / "tables.toml").read_text()
    )
    resolved = tomllib.loads(output(FARFIELD, "info", "--settings", "--config", config))
    for name in ("realm", "trait", "site", "planet_kind", "biome"):
        yield from (f"[[{name}]] {key}" for table in resolved[name] for key in table)


def declarations(header):
    """Those of a C header, less the names of parameters. A struct is one, with its layout."""
    header = re.sub(r"//.*", "", header)
    for name, value in re.findall(r"^#define (FF_\w+) (\d\w*)", header, re.MULTILINE):
        if name != "FF_VERSION":
            yield f"{name} = {value}"
    header = " ".join(re.sub(r'^(#.*|extern "C" {|})$', "", header, flags=re.MULTILINE).split())
    for statement in re.findall(r" ?((?:[^;{]|{[^}]*})+);", header):
        if statement.startswith("enum"):
            constants = re.findall(r"FF_[^,}]*[^,} ]", statement)
            assert all(" = " in one for one in constants), f"give each its number: {statement}"
            yield from constants
        else:
            yield re.sub(r"(?<=[\w*]) \w+(?=[,)])", "", statement)


def c_interface():
    yield from (f"C {declaration}" for declaration in declarations(HEADER.read_text()))
    exported = output("nm", "--dynamic", "--defined-only", BUILD / "lib/libfarfield-generate.so")
    yield from (f"C symbol {name}" for name in re.findall(r" T (ff_\w+)", exported))


def interface(test):
    server = Server(test)
    web = Web(test, server)
    names = {*flags(), *routes(web), *metrics(web), *settings(test.folder), *c_interface()}
    server.stop()
    return names
