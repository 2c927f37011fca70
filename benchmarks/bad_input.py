"""Check hostile files under a cap of 2 GB and 20 s of CPU time: `python benchmarks/bad_input.py`. Not for Windows."""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

TRIGPOINT = Path(sys.executable).with_name("trigpoint")


def swelling_docx(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("word/document.xml", "w") as part:
        for _ in range(1000):
            part.write(b"<w:p></w:p>" * 100_000)


def write_files(folder):
    """Each file, and the exit code that it should give."""
    doublings = "".join(f"@string{{m{step + 1} = m{step} # m{step}}}\n" for step in range(40))
    authors = " and ".join(f"Quill{number}, Mara" for number in range(5000))
    contents = {
        "random.bib": random.Random(1).randbytes(10**7),
        "braces.bib": b"@article{a, title = " + b"{" * 10**6,
        "braces.txt": b"{" * 10**6,
        "macros.bib": f"@string{{m0 = {{ha}}}}\n{doublings}@misc{{a, title = m40}}".encode(),
        "nested.json": b"[" * 10**6 + b"]" * 10**6,
        "cut.pdf": b"%PDF-1.7\n1 0 obj\n<< /Type /Catalog /Pages 2 0",
        "too-large.bib": b" " * 100_000_001,
        "too-many.ris": b"TY  - JOUR\nTI  - Tides\nER  - \n" * 200_001,
    }
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    swelling_docx(folder / "swelling.docx")
    (folder / "authors.bib").write_text(f"@article{{a, title={{Tides}}, year=2019, author={{{authors}}}}}")
    return dict.fromkeys([*contents, "swelling.docx"], 3) | {"authors.bib": 2}  # offline, so `unavailable`


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def check(path, expected):
    before = cpu_seconds()
    command = [TRIGPOINT, "check", "--offline", "--format", "json", path]
    environment = os.environ | {"TRIGPOINT_HOME": str(path.parent / "home")}
    run = subprocess.run(command, capture_output=True, env=environment, preexec_fn=cap, check=False)
    problems = json.loads(run.stdout)["problems"] if run.stdout else [{"message": run.stderr.decode()}]
    message = problems[0]["message"] if problems else ""
    print(f"{path.name:14} exit {run.returncode} {cpu_seconds() - before:5.1f} s  {message}", flush=True)
    return run.returncode == expected


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        passed = [check(folder / file, expected) for file, expected in write_files(folder).items()]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
