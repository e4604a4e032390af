"""Edits to stars, systems, tiles and cities, which a world with no tables of its own takes."""

import json

from harness import SOURCE


def edit_basics(scene):
    """Returns the questions that show the edits, and the generated world beneath them."""
    edit, sun, planet, at = scene.edit, scene.sun, scene.planet, scene.at
    near = [star["id"] for star in scene.nearest("--count=7")][1:]
    (city,) = scene.listed("settlements", "--kind=city", "--limit=1")
    tile = f"--tile={city['x']},{city['y']}"
    far = scene.listed("galaxies", "--centre=1e17,0,0", "--radius=2e7", "--format=json")[0]

    edit(f"--id={sun}", "--name=Haven “é”", "--owner=Ada", "--edit-id=first")
    edit(
        *f"--id={near[0]} --set motto=a=b --set-integer ore=-9007199254740993".split(),
        *"--set-number tax=0.25 --set-flag open=true --set-data seal=AP8=".split(),
    )
    hidden = {who: {"text": who, "visibility": f"VISIBILITY_{who}"} for who in ("OWNER", "BACKEND")}
    batch = {"player": "Ada", "edits": [{"target": sun, "set_properties": {"set": hidden}}]}
    edit("--batch", json.dumps(batch), player="backend")
    edit(f"--id={near[1]}", "--spectral-type=K0III", "--luminosity=60")
    edit(f"--id={near[1]}", "--temperature=4700", "--population=II", "--star-count=2")
    edit(f"--id={near[2]}", "--position=-0.5,1e17,3")
    edit(f"--id={near[3]}", "--destroy")
    edit(f"--id={near[4]}", "--name=Passing")
    edit(f"--id={near[4]}", "--reset")
    edit(f"--id={far['id']}", "--name=Yonder", "--expect-revision=0")
    edit("--id=o-star", "--create=star", "--name=Nova", "--spectral-type=F5V", "--position=9,9,9")
    edit("--id=o-dock", "--create=station", "--name=Dock", f"--orbit={planet}", "--axis=0.0003")
    edit(f"--id={planet}", "--name=Home")
    edit(f"--id={planet}", tile, "--size=3,2", "--ground=sand", "--cover=none", "--set=sign=Hello")
    edit(f"--id={city['buildings'][0]['id']}", "--name=Town hall")
    edit(f"--id={city['buildings'][1]['id']}", "--destroy")
    edit(f"--id={city['districts'][0]['id']}", f"--faction={city['factions'][-1]['id']}")
    sol = SOURCE / "examples" / "solar_system.toml"
    scene.farfield("import", "--systems", sol, "--origin=100,0,0")
    for target in (near[0], near[5]):
        edit(f"--id={target}", "--name=Defaced", player="Mallory")
    edit(f"--id={planet}", tile, "--ground=lava", player="Mallory")
    scene.farfield("log", "rollback", "--player=Mallory", "--since=1h")
    scene.revise("surfaces", "[surface]\nmountain_height = 200\n")

    parts = *city["buildings"][:2], city["districts"][0]
    ids = [sun, planet, *near, far["id"], "o-star", "o-dock", *(part["id"] for part in parts)]
    return [
        *(["find", f"--id={one}"] for one in ids),
        ["find", "--name=yonder"],
        ["nearest", "--count=60", "--format=csv"],
        ["features", f"--centre={at}", "--radius=1200", "--format=json"],
        *(["system", f"--id={star}"] for star in (sun, near[0], near[1], "o-star", "Sol")),
        ["settlements", f"--planet={planet}", "--brief", "--limit=12"],
        *(scene.tiles_round(body, city["x"], city["y"]) for body in (planet, "Earth")),
    ]
