"""Tokens, bans and old batches, as requests over HTTP with what they must get."""

import json

from harness import Server
from released import reply
from web import Web

FOR_EVER = "36500d"


def admit(scene):
    """Gives out tokens, and takes some back. Returns the requests that show that."""

    def token(player, *flags):
        return scene.farfield("token", "--player", player, "--lifetime", FOR_EVER, *flags).strip()

    earlier = token("Ada")
    scene.farfield("rotate-secret", "--grace", FOR_EVER)
    banned, voided = token("Mallory"), token("Eve")
    scene.farfield("ban", "--player=Mallory")
    scene.farfield("ban", "--player=Eve", "--void-tokens")
    limited = token(
        *"Cy --groups=guild --operations=create,move".split(),
        *"--kinds=ship --keys=paint --reach-ly=9 --reach-tiles=20 --speed-ly=5".split(),
        *"--presence=publish,watch".split(),
    )
    ada, bob, admin = token("Ada"), token("Bob"), token("backend", "--role=admin")

    planet = scene.planet
    mined = {"target": "o-chest", "add": {"key": "ore", "delta": -3, "min": 0, "max": 99}}
    forbidden = {"target": planet, "set_tiles": {"x": 2046, "y": 200, "ground": "lava"}}
    tiles = f"/v1/surfaces/{planet}/tiles?x=2040&y=196&width=16&height=16"
    paths = (
        "/v1/objects?owner=Bob",
        f"/v1/nearest?position={scene.at}&count=5",
        f"/v1/system?id={scene.sun}",
        f"/v1/surfaces/{planet}",
        tiles,
    )
    return [
        *({"token": one, "path": "/v1/access"} for one in (earlier, limited, banned, voided)),
        *({"token": one, "path": "/v1/find?id=o-note"} for one in (ada, bob, admin)),
        *({"token": bob, "path": path} for path in paths),
        {"token": ada, "path": "/v1/edits", "body": {"edit_id": "sum", "edits": [mined]}},
        {
            "token": token("Dee"),
            "path": "/v1/edits",
            "body": {"edit_id": "new", "edits": [forbidden]},
        },
    ]


def replies(world, requests):
    """They come from a new server, since a running one takes a moment to hear of a ban."""
    server = Server(world)
    web = Web(world, server)
    recorded = [{"ask": ask, "answer": reply(web, ask)} for ask in requests]
    server.stop()
    return json.dumps(recorded)
