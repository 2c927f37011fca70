"""Read real PDFs, and compare the references found with the sources that the PDFs were made from.

    python benchmarks/papers.py FOLDER [--set first|second] [--wrong]

The papers are in Debian 12's packages. Fetch them with `apt-get download`, and unpack each into FOLDER with
`dpkg-deb -x`: texlive-publishers-doc, texlive-bibtex-extra, and r-cran-NAME for each R package named below. The sources
give the true count, and the true titles and authors where the package holds the .bib file too.
"""

import argparse
import ctypes
import gzip
import re
import time
from collections import Counter
from pathlib import Path

import pypdfium2
from styles import last_word

from trigpoint.normalizers._titles import title_key
from trigpoint.readers._pdf import read_pdf
from trigpoint.readers._read import read_bytes

TEX = "usr/share/doc/texlive-doc"
R = "usr/lib/R/site-library"
CITATION = re.compile(r"\\(?:no|online)?cite\w*\*?(?:\[[^\]]*\])*\{([^}]*)\}")

# The rules were written against the first set. Only the finding and splitting of lists was mended against the second.
PAPERS = {
    "first": {
        TEX: """
            latex/acmart/samples/sample-sigconf latex/aomart/aomsample latex/asmejour/asmejour-template
            latex/erdc/erdc latex/elsarticle/elstest-5p latex/oup-authoring-template/oup-authoring-template
            latex/prtec/PRTEC19-template latex/sageep/sageep latex/aomart/aomart
            bibtex/economic/ajae-ex bibtex/economic/ecca-ex bibtex/zootaxa-bst/example
        """,
        R: """
            sandwich/doc/sandwich pscl/doc/countreg lme4/doc/lmer coin/doc/LegoCondInf vegan/doc/diversity-vegan
            strucchange/doc/strucchange-intro RcppEigen/doc/RcppEigen-Introduction TSP/doc/TSP
        """,
    },
    "second": {
        TEX: """
            latex/asmeconf/asmeconf-template latex/aiaa/author_guide latex/resphilosophica/rpsample
            latex/ijmart/ijmsample latex/dccpaper/dccpaper latex/hep-paper/hep-paper-documentation
            latex/philosophersimprint/philosophersimprint latex/lion-msc/lion-msc latex/mismath/mismath
            bibtex/econ-bst/econ-example bibtex/bestpapers/bestpapers-guide
        """,
        R: """
            kernlab/doc/kernlab sets/doc/sets party/doc/party multcomp/doc/generalsiminf seriation/doc/seriation
            flexmix/doc/mixture-regressions ordinal/doc/clm_article surveillance/doc/monitoringCounts coin/doc/MAXtest
        """,
    },
}


def content(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def destination_keys(document):
    keys = set()
    for index in range(pypdfium2.raw.FPDF_CountNamedDests(document)):
        name, length = ctypes.create_string_buffer(1024), ctypes.c_long(1024)
        pypdfium2.raw.FPDF_GetNamedDest(document, index, name, length)
        text = name.raw[: max(length.value - 2, 0)].decode("utf-16-le", "replace")
        if text.startswith("cite."):
            keys.add(text.removeprefix("cite.").rpartition("@")[2])
    return keys


def true_keys(path, document):
    """hyperref names a destination after each reference's key. Without those, the source's citations give the keys."""
    if keys := destination_keys(document):
        return keys
    stem = path.name.partition(".pdf")[0]
    source = next(
        found for suffix in ("Rnw", "tex", "tex.gz") if (found := path.with_name(f"{stem}.{suffix}")).exists()
    )
    text = re.sub(r"(?<!\\)%.*", "", content(source).decode("latin-1"))
    return {key.strip() for keys in CITATION.findall(text) for key in keys.split(",")}


def true_works(path, keys, folder):
    sources = [*path.parent.glob("*.bib*"), *(folder / R).glob("Rcpp/bib/*.bib")]
    entries = (entry for source in sources for entry in read_bytes(content(source), "a.bib").entries)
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
    parser.add_argument("--set", choices=PAPERS, default="second")
    parser.add_argument("--wrong", action="store_true", help="show each reference that was misread")
    options = parser.parse_args()
    right, total = Counter(), Counter()
    for root, name in ((root, name) for root, names in PAPERS[options.set].items() for name in names.split()):
        path = next((options.folder / root).glob(f"{name}.pdf*"))
        document = pypdfium2.PdfDocument(content(path))
        keys, pages = true_keys(path, document), len(document)
        started = time.process_time()
        entries = read_pdf(content(path), name).entries
        seconds = time.process_time() - started
        checks = list(compare(true_works(path, keys, options.folder), entries))
        wrong = [(field, entry) for field, is_right, entry in checks if not is_right]
        counts = f"{len(entries)} of {len(keys)} references, {len(wrong)} of {len(checks)} fields wrong"
        print(f"{name}: {counts}, {pages} pages in {seconds:.2f} s")
        for field, entry in wrong if options.wrong else ():
            print(f"    {entry.raw[:220]}\n      {field} => {entry.title if field == 'titles' else entry.authors[:1]}")
        for field, is_right, _ in [("exact counts", len(entries) == len(keys), None), *checks]:
            total[field] += 1
            right[field] += is_right
    print({field: f"{right[field]} of {total[field]}" for field in total})


if __name__ == "__main__":
    main()
