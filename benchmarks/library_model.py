"""The long form of the model of a library: `python benchmarks/library_model.py [--runs N] [--seed N] [ROUTE...]`.

The routes `10`, `addon` and `web` are stand-ins on loopback. `real-local` and `real-addon` need ZOTERO_BIN.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.library_model import run_model
from support.library_rig import FAKES, Computer, running


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("routes", nargs="*", default=FAKES)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--steps", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for route in options.routes:
        with tempfile.TemporaryDirectory() as folder, running(route, Path(folder)) as (library, environment):
            os.environ.update(environment, TRIGPOINT_PACE="0")
            done = run_model(Computer(library, Path(folder), environment), options.runs, options.steps, options.seed)
            print(f"{route}: {done['runs']} runs, {done['steps']} steps, no harm done", flush=True)


if __name__ == "__main__":
    main()
