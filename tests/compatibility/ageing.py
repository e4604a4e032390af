"""What only a long life leaves in a world's tables."""

from farfield.v1 import property_pb2
from harness import Peer

SOLID_KINDS = {"rocky", "terran", "desert", "ocean", "ice", "lava"}
# More than a sender's ids that outlive compaction, and than the edits between two tallies.
MANY_BATCHES = 1030


def age(scene):
    """Drops the history, and edits a body of each kind. Returns the questions that show those."""
    token = scene.farfield("token", "--player=Miner", "--role=admin").strip()
    miner = Peer(scene.world, scene.server, token=token)
    for number in range(MANY_BATCHES):
        miner.edit("o-dock", edit_id=str(number), rename={"name": "Old dock"})
    # Over half of a chunk, from which each author's share of it is counted.
    filling = {key: property_pb2.Property(text="x" * 16000) for key in "abcd"}
    for number in range(34):
        place = {"x": "5000", "y": "0", "z": "0"}
        miner.edit(f"o-{number}", create={"kind": "slab", "position": place, "properties": filling})
    late = {"edit_id": "late", "resent": True, "edits": [{"target": "o-none", "destroy": {}}]}
    scene.world.assert_error(miner.ask(edit=late), "NOT_FOUND")
    scene.farfield("log", "compact", "--keep=0s")
    scene.edit("--no-token", "--create=flag", "--position=1,2,3", player="Guest")
    scene.edit("--id=o-dock", "--name=New dock")

    bodies = {}
    for kind in sorted(SOLID_KINDS):
        (body,) = scene.nearest(f"--where=kind = {kind}", "--count=1")
        bodies[kind] = body["id"]
    questions = [["find", "--id=o-33"], ["find", "--name=new dock"]]
    for body in bodies.values():
        scene.edit(f"--id={body}", "--tile=5,100", "--ground=sand")
        ask = ["surface", f"--planet={body}"]
        questions += [ask, [*ask, "--from=0,100", "--to=300,101", "--format=csv", "--biomes"]]
    return questions
