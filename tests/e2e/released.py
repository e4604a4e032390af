"""The records in tests/compatibility, and today's answers to their questions."""

import gzip
import hashlib
import json

from harness import BUILD, FARFIELD, SOURCE, json_lines, output, rows

RECORDS = SOURCE / "tests" / "compatibility"
GOLDEN = SOURCE / "tests" / "golden" / "hashes.txt"
# Estimates from samples, and the wording of errors.
NOT_PROMISED = {"near_spawn", "in_galaxy", "message"}
# Of a globe's patch, which are a picture.
COLOURS = {"red", "green", "blue"}


def records(holding, named="version_*"):
    """The folders that have such a file, oldest first."""
    found = sorted(path.parent for path in RECORDS.glob(f"{named}/{holding}.gz"))
    assert found, f"no record has {holding}"
    return found


def unpacked(record, name):
    return gzip.decompress((record / f"{name}.gz").read_bytes())


def answer(question, *store):
    text = output(FARFIELD, *question, *store)
    return rows(text) if "--format=csv" in question else json_lines(text)


def reply(web, request):
    """What a server answers over HTTP."""
    method, body = ("POST", json.dumps(request["body"])) if "body" in request else ("GET", None)
    got = web.request(
        method, request["path"], body, {"Authorization": f"Bearer {request['token']}"}
    )
    return {"status": got.status, "body": json.loads(got.body)}


def library_answer(question, folder):
    """Each column's type, size and hash, from the C library. Its files are in `folder`."""
    columns = {}
    for line in output(BUILD / "bin" / "library_answers", *question, cwd=folder).splitlines():
        name, kind, digits = line.split("\t")
        cells = bytes.fromhex(digits)
        columns[name] = {"type": int(kind), "bytes": len(cells)}
        if name not in COLOURS:
            columns[name]["sha256"] = hashlib.sha256(cells).hexdigest()[:16]
    return columns


def losses(then, now, path=""):
    """Where `now` no longer says what `then` did. It may have more fields, but not more items."""
    if path.endswith(".tiers"):
        # The protocol lets later ones follow, with content that a client does not know.
        known = {tier["content"] for tier in then}
        now = [tier for at, tier in enumerate(now) if at < len(then) or tier["content"] in known]
    elif path.endswith(".requests") and now:
        now = [name for name in now if name in then]
    elif path.endswith((".palettes.grounds", ".palettes.covers")) and now:
        # A later name takes a number that was free.
        now = [name and kept for name, kept in zip(then, now)]
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then.keys() - NOT_PROMISED:
            yield from losses(then[key], now.get(key), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now)):
            yield from losses(*pair, f"{path}[{index}]")
    elif then != now:
        yield f"{path} was {then!r:.200}, and is {now!r:.200}"
