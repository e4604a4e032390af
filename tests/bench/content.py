"""How fast stars, skies and systems are made, in processor time."""

import json
import resource
import statistics

from harness import BUILD, FARFIELD, SOURCE, output
from measuring import REPEATS, new_world, released, row

BENCH = BUILD / "bin" / "farfield-bench"


def median_rates(bench, pattern):
    with new_world() as world:
        report = world.folder / "rates.json"
        output(
            bench,
            f"--benchmark_filter={pattern}",
            f"--benchmark_repetitions={REPEATS}",
            "--benchmark_enable_random_interleaving",
            f"--benchmark_out={report}",
            timeout=None,
        )
        runs = json.loads(report.read_text())["benchmarks"]
    return {r["run_name"]: r["items_per_second"] for r in runs if r["name"].endswith("_median")}


def timed(*command, repeats=REPEATS):
    """A whole command's median seconds, its start included, and what it prints."""
    seconds = []
    for _ in range(repeats):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        printed = output(*command, timeout=None)
        seconds.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return statistics.median(seconds), printed


def stars_a_second(program, *world):
    spawn = json.loads(output(program, "info", *world))["spawn"]
    sphere = "--centre={x},{y},{z}".format(**spawn), "--radius=1000"
    seconds, printed = timed(program, "stars", *world, *sphere, "--format=summary")
    return int(printed.split()[1]) / seconds


def stars():
    baseline = median_rates(BENCH, "^Baseline/uniform$")["Baseline/uniform"]
    uniform = "--config", SOURCE / "worlds/uniform.toml"
    for name, world in ("the default galaxy", ()), ("`worlds/uniform.toml`", uniform):
        rates = (stars_a_second(program, *world) for program in (released(), FARFIELD))
        cells = (f"{rate / baseline:.1f}×: {rate / 1e6:.1f} million" for rate in rates)
        row(f"Typed stars a CPU second over the baseline, in {name}", *cells)
    names = "InGalaxy/median_cluster", "Stars/uniform"
    both = (median_rates(b, f"^({'|'.join(names)})$") for b in (released(BENCH.name), BENCH))
    shares = (f"{rates[names[0]] / rates[names[1]]:.2f}" for rates in both)
    row("In the median globular cluster, over the uniform world's", *shares)


def sky():
    with new_world() as world:
        picture = "--format=png", "--out", world.folder / "sky.png"
        for name, flags in ("`sky` to magnitude 6.5", ()), ("Its picture", picture):
            old, new = (timed(p, "sky", *flags, repeats=3)[0] for p in (released(), FARFIELD))
            row(name, f"{old * 1e3:,.0f} ms", f"{new / old:.2f} of that: {new * 1e3:,.0f} ms")


def systems():
    name = "Systems/local"
    old, new = (median_rates(b, f"^{name}$")[name] for b in (released(BENCH.name), BENCH))
    row("Whole systems a second", f"{old:,.0f}", f"{new / old:.2f}×: {new:,.0f}")
