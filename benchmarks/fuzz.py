"""Fuzz every parser, guided by coverage: `python benchmarks/fuzz.py [--seconds N] [TARGET...]`.

It needs the extras `test` and `fuzz`. The targets are in tests/support/fuzz*.py.
Each target runs in a process of its own. Its corpus, and one input for each fault, are kept in build/fuzz.
"""

import argparse
import importlib
import pkgutil
import random
import re
import subprocess
import sys
import traceback
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
OUTPUT = ROOT / "build" / "fuzz"
sys.path.insert(0, str(ROOT / "tests"))


def fuzz(name, seconds):
    import atheris

    with atheris.instrument_imports(include=["trigpoint"]):
        import trigpoint.readers
        from support.fuzz import TARGETS, damaged

        # Readers are imported when first needed, which would be too late to measure their coverage.
        for module in pkgutil.walk_packages(trigpoint.readers.__path__, "trigpoint.readers."):
            importlib.import_module(module.name)

    target, seeds = TARGETS[name]
    folder = OUTPUT / name
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed)

    def run_one(data):
        """A fault is written down and the run goes on, so that one does not hide the next."""
        try:
            target(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = folder / f"fault-{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
            if not fault.exists() or len(data) < fault.stat().st_size:
                fault.write_bytes(data)

    def mutate(data, most, seed):
        """libFuzzer's own changes seldom leave JSON valid, so one in three is ours."""
        return damaged(data, random.Random(seed))[:most] if seed % 3 == 0 else atheris.Mutate(data, most)

    limits = [f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=2048", "-max_len=4096"]
    output = [f"-artifact_prefix={folder}/fault-", "-print_final_stats=1", str(folder / "corpus")]
    atheris.Setup([sys.argv[0], *limits, *output], run_one, custom_mutator=mutate)
    atheris.Fuzz()


def run(name, seconds):
    """Print the target's counts, and say whether it ran to its end without a fault."""
    for old in (OUTPUT / name).glob("fault-*"):
        old.rename(old.parent / "corpus" / old.name)  # it is tried again first
    command = [sys.executable, __file__, "--child", "--seconds", str(seconds), name]
    child = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    inputs = re.search(r"number_of_executed_units: (\d+)", child.stderr)
    faults = sorted(path.name for path in (OUTPUT / name).glob("fault-*"))
    print(f"{name:14} {int(inputs[1]) if inputs else 0:>9,} inputs, {len(faults)} faults", *faults, flush=True)
    if child.returncode:
        print(child.stderr[-2000:], file=sys.stderr)
    return not faults and not child.returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30, help="for each target")
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("targets", nargs="*")
    arguments = parser.parse_args()
    if arguments.child:
        return fuzz(arguments.targets[0], arguments.seconds)
    from support.fuzz import TARGETS

    passed = [run(name, arguments.seconds) for name in arguments.targets or TARGETS]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
