"""Plots a seed's home galaxy from its brightest stars, face on and edge on, with no server.

    python3 client_sample/examples/python/plot_galaxy.py Andromeda galaxy.png
"""

import sys

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import farfield

RADIUS_LY, CORE_LY, LY_PER_PIXEL = 50_000, 16_000, 100
seed, file = sys.argv[1:]
world = farfield.World.from_seed(seed)

# The brightest stars are young, and trace the arms. The bulge's are dimmer, so those are added
# near the centre, and fade outwards.
arms = world.stars("0,0,0", RADIUS_LY, min_luminosity_solar=10_000)
core = world.stars("0,0,0", CORE_LY, min_luminosity_solar=3000)
stars = {name: np.append(arms[name], core[name]) for name in arms}
fade = 1 - np.linalg.norm([core[axis] for axis in "xyz"], axis=0) / CORE_LY
weights = np.append(np.full(len(arms["x"]), 3), fade)

# Red, green and blue, from a cool star's to a hot one's.
colours = [
    weights * np.interp(stars["temperature_k"], [3000, 6000, 20000], levels)
    for levels in ([1, 1, 0.45], [0.55, 0.9, 0.65], [0.25, 0.75, 1])
]


def plot(up: str, half_height_ly: int, white: float) -> NDArray[np.uint8]:
    bins = [np.arange(-half, half + 1, LY_PER_PIXEL) for half in (half_height_ly, RADIUS_LY)]
    light = np.dstack([np.histogram2d(-stars[up], stars["x"], bins, weights=c)[0] for c in colours])
    return np.array(255 * (np.arcsinh(light) / np.arcsinh(white)).clip(0, 1), np.uint8)


Image.fromarray(np.vstack([plot("y", RADIUS_LY, 25), plot("z", 8000, 200)])).save(file)
print(f"{len(stars['x']):,} stars")
