"""Measures the built programs beside release 1.0's, and prints docs/performance.md's table.

scripts/benchmark runs it. Arguments choose parts by name.
"""

import sys

from content import sky, stars, systems
from crowds import capacity, crowd, scaling, start
from databases import postgres
from presence import presence

PARTS = stars, sky, systems, crowd, capacity, postgres, scaling, start, presence
BY_NAME = {part.__name__: part for part in PARTS}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(BY_NAME):
        sys.exit(f"The parts are {', '.join(BY_NAME)}")
    print("| Measure | Release 1.0 | Today |\n|---|---|---|")
    for name in sys.argv[1:] or BY_NAME:
        BY_NAME[name]()
