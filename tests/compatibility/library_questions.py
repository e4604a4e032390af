"""What is asked of the C library: from seeds, from a world's recipe, and from its stream."""

from harness import Peer, until
from released import library_answer

OF_ANY_WORLD = "info", "stars 30 0", "system", "planet tiles -40 500 80 32"
OF_THE_RECIPE = (
    *OF_ANY_WORLD,
    "stars 900 1000",
    "objects features 1500",
    "objects galaxies 4e6",
    "objects sites 40",
    "planet info",
    "planet palette biomes",
    "planet places 0 300 512 400",
    "planet patch 4 1 0 1",
    "planet patch 1 7 60 70",
)


def generates(scene):
    """What a client that generates for itself is sent, as it lands and then leaves."""
    token = scene.farfield("token", "--player=Ada").strip()
    # The server takes a moment to learn of a rotated secret.
    until(lambda: Peer(scene.world, scene.server, token=token).received("welcome"))
    peer = Peer(scene.world, scene.server, token=token, generator_library=1)
    assert peer.welcome.generates, peer.log
    landed = {"scan_ly": 6, "surface": {"planet": scene.planet, "distance_tiles": 20}}
    for view in ({"position": scene.spawn, **landed}, {"position": {**scene.spawn, "z": "900"}}):
        request = peer.send(view={"distance_ly": 6, "with_names": True, **view})
        while request not in ((got := peer.receive()).request_id, got.generate.completes):
            assert not got.HasField("error"), got
    assert any(generate.surface for generate in peer.received("generate"))
    return [generate.SerializeToString() for generate in peer.received("generate")]


def ask_library(scene):
    """Returns the files that the questions name, and the questions with their answers."""
    folder = scene.world.folder
    scene.farfield("recipe", "--out", folder / "recipe")
    stream = []
    for number, generate in enumerate(generates(scene)):
        stream.append(f"generate{number}")
        (folder / stream[-1]).write_bytes(generate)
    questions = [
        *([version, "Andromeda", *ask.split()] for version in "12" for ask in OF_ANY_WORLD),
        *(["recipe", "recipe", *ask.split()] for ask in OF_THE_RECIPE),
        ["stream", *stream],
    ]
    answers = [{"ask": ask, "answer": library_answer(ask, folder)} for ask in questions]
    for entry in answers:
        assert any(column["bytes"] for column in entry["answer"].values()), entry
    files = {name: (folder / name).read_bytes().hex() for name in ("recipe", *stream)}
    return {"files": files, "answers": answers}
