"""A served world that is being edited for a record."""

import json

from harness import FARFIELD, Server, json_lines, output


class Scene:
    def __init__(self, world, *flags):
        self.world = world
        self.server = Server(world, "--client-generation", *flags, anonymous="edit")
        spawn = json.loads(self.farfield("info"))["spawn"]
        self.sun, self.planet = spawn["star"], spawn["planet"]
        self.spawn = {axis: spawn[axis] for axis in "xyz"}
        self.at = ",".join(self.spawn.values())

    def farfield(self, *words):
        return output(FARFIELD, *words, "--data", self.world.data)

    def listed(self, *words):
        return json_lines(self.farfield(*words))

    def nearest(self, *flags):
        return self.listed("nearest", "--format=json", *flags)

    def edit(self, *flags, player="Ada"):
        return json.loads(self.server.ask("edit", f"--player={player}", *flags))

    def revise(self, what, settings):
        path = self.world.folder / "revised.toml"
        path.write_text(settings)
        self.farfield(f"revise-{what}", "--config", path)

    def tiles_round(self, planet, x, y, reach=12):
        """The question that shows them."""
        corners = f"--from={x - reach},{y - reach}", f"--to={x + reach},{y + reach}"
        columns = "--format=csv", "--properties", "--biomes"
        return ["surface", f"--planet={planet}", *corners, *columns]
