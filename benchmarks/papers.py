"""Read real PDFs, and compare the references found with the sources that the PDFs were made from.

    python benchmarks/papers.py FOLDER [--half first|second] [--wrong]

The folder is searched for PDFs made with hyperref, which names a destination after the key of each reference. That
gives the true count, and a .bib file beside the PDF gives the true titles and authors. A hash of its folder's name
puts each paper in one of two halves, so that the rules can be tuned on one and measured on the other.
"""

import argparse
import ctypes
import gzip
import time
from collections import Counter
from pathlib import Path

import pypdfium2
from styles import in_half, last_word

from trigpoint.normalizers._titles import title_key
from trigpoint.readers._pdf import read_pdf
from trigpoint.readers._read import read_bytes

FEWEST_REFERENCES = 8


def content(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def cited_keys(document):
    keys = set()
    for index in range(pypdfium2.raw.FPDF_CountNamedDests(document)):
        name, length = ctypes.create_string_buffer(1024), ctypes.c_long(1024)
        pypdfium2.raw.FPDF_GetNamedDest(document, index, name, length)
        text = name.raw[: max(length.value - 2, 0)].decode("utf-16-le", "replace")
        if text.startswith("cite."):
            keys.add(text.removeprefix("cite.").rpartition("@")[2])
    return keys


def papers(folder):
    """Each PDF with its keys and its count of pages. Of those that print much the same list, only the first."""
    seen = []
    for path in sorted(folder.rglob("*.pdf*")):
        try:
            document = pypdfium2.PdfDocument(content(path))
        except (OSError, pypdfium2.PdfiumError):
            continue
        keys = cited_keys(document)
        if len(keys) >= FEWEST_REFERENCES and not any(len(keys & other) > 0.8 * len(keys) for other in seen):
            seen.append(keys)
            yield path, keys, len(document)


def true_works(path, keys):
    sources = [*path.parent.glob("*.bib*"), *path.parent.parent.glob("*.bib"), *path.parent.parent.glob("bib/*.bib")]
    entries = (entry for source in sources if source.is_file() for entry in read_bytes(content(source), "a.bib").entries)
    return {entry.key: entry for entry in entries if entry.key in keys}.values()


def compare(works, entries):
    """For each work whose title the paper prints: whether the title, and then the first author, were read."""
    for work in works:
        key = title_key(work.title or "")
        holders = [entry for entry in entries if len(key) > 8 and key in title_key(entry.raw)]
        if not holders:
            continue
        holders.sort(key=lambda entry: (title_key(entry.title or "") != key, entry.year != work.year))
        yield "titles", title_key(holders[0].title or "") == key, holders[0]
        if work.authors:
            firsts = [last_word(entry.authors[0]) for entry in holders if entry.authors]
            yield "first authors", last_word(work.authors[0]) in firsts, holders[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=("first", "second"), default="second")
    parser.add_argument("--wrong", action="store_true", help="show each reference that was misread")
    options = parser.parse_args()
    right, total = Counter(), Counter()
    for path, keys, pages in papers(options.folder):
        name = "/".join(part for part in path.parts[-3:] if part != "doc")
        if not in_half(name.rpartition("/")[0], options.half):
            continue
        started = time.process_time()
        entries = read_pdf(content(path), name).entries
        seconds = time.process_time() - started
        checks = list(compare(true_works(path, keys), entries))
        wrong = [(field, entry) for field, is_right, entry in checks if not is_right]
        print(f"{name}: {len(entries)} of {len(keys)}, {len(wrong)} of {len(checks)} fields wrong, {pages} pages in {seconds:.2f} s")
        for field, entry in wrong if options.wrong else ():
            print(f"    {entry.raw[:220]}\n      {field} => {entry.title if field == 'titles' else [*map(str, entry.authors[:1])]}")
        for field, is_right, _ in [("exact counts", len(entries) == len(keys), None), *checks]:
            total[field] += 1
            right[field] += is_right
    print({field: f"{right[field]} of {total[field]}" for field in total})


if __name__ == "__main__":
    main()
