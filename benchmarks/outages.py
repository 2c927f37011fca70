"""Check labelled references under each of the lab's faults, for all indexes and for each alone.

`python benchmarks/outages.py [--first N] [FAULT...]` prints a row for each, and exits 1 if a promise was broken.
"""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

from _runs import cases, check, running_lab, write_bib

from trigpoint.triangulation._result import ALARMS, PASSES

FAULTS = ["down", "throttled", "html", "truncated", "hang"]
SETS = ["hallmark", "real-bibtex", "retractions"]
LONGEST_HANG = 180


def outcome(result):
    if result["verdict"] in ALARMS or "retracted" in result["flags"]:
        return "alarm"
    return "pass" if result["verdict"] in PASSES else None


def standing(result):
    return result["verdict"], result["flags"]


def run(lab, some_cases, faults):
    """A run with the faults and an empty cache, then a healthy run on the cache that it left."""
    with tempfile.TemporaryDirectory() as home:
        path = write_bib(some_cases, home)
        lab.reset(**faults)
        first = check(path, lab, home)
        services = sorted(lab.stats())
        lab.reset()
        return first, check(path, lab, home), services


def breaches(some_cases, healthy, faulty, after):
    """The keys of the entries that gained an alarm, gained a pass, and did not recover."""
    gained = [
        (case["label"], outcome(now), now["key"])
        for case, was, now in zip(some_cases, healthy.results, faulty.results, strict=True)
        if outcome(now) != outcome(was)
    ]
    return (
        [key for label, now, key in gained if (label, now) == ("good", "alarm")],
        [key for label, now, key in gained if (label, now) == ("bad", "pass")],
        [now["key"] for was, now in zip(healthy.results, after.results, strict=True) if standing(now) != standing(was)],
    )


def trial(some_cases, healthy, service, fault):
    with running_lab() as lab:
        faulty, after, _ = run(lab, some_cases, {service: fault})
    broken = breaches(some_cases, healthy, faulty, after)
    unavailable = sum(result["verdict"] == "unavailable" for result in faulty.results)
    cells = [f"{len(keys)} ({', '.join(keys[:3])})" if keys else "0" for keys in broken]
    print(f"| {fault} | {service} | {unavailable} | {' | '.join(cells)} | {faulty.seconds:.0f} |", flush=True)
    return not any(broken) and faulty.seconds < LONGEST_HANG


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", metavar="FAULT", help=f"of {', '.join(FAULTS)}; all by default")
    parser.add_argument("--first", type=int, default=100, help=f"cases from each of {', '.join(SETS)}")
    options = parser.parse_args()
    some_cases = [case for name in SETS for case in cases(name, options.first)]
    with running_lab() as lab:
        healthy, _, services = run(lab, some_cases, {})
    services = ["all", *(service for service in services if "." not in service)]  # the lab does not model the others
    print("| Fault | Index | Unavailable | Gained an alarm | Gained a pass | Did not recover | Seconds |")
    print("|---" * 7 + "|")
    kept = []
    for fault in options.faults or FAULTS:
        with ThreadPoolExecutor(4 if fault == "hang" else 1) as threads:
            trials = [threads.submit(trial, some_cases, healthy, service, fault) for service in services]
        kept += [each.result() for each in trials]
    sys.exit(0 if all(kept) else 1)


if __name__ == "__main__":
    main()
