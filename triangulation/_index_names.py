"""What each index is called in front of a user."""

_NAMES = {
    "acl": "ACL Anthology",
    "arxiv": "arXiv",
    "cinii": "CiNii",
    "crossref": "Crossref",
    "datacite": "DataCite",
    "dblp": "DBLP",
    "doi": "doi.org",
    "europepmc": "Europe PMC",
    "inspire": "INSPIRE-HEP",
    "jalc": "JaLC",
    "jstage": "J-STAGE",
    "openalex": "OpenAlex",
    "openlibrary": "Open Library",
    "openreview": "OpenReview",
    "page": "Web page",
    "pubmed": "PubMed",
    "scielo": "SciELO",
    "semanticscholar": "Semantic Scholar",
    "trusted": "Your trusted files",
    "wayback": "Wayback Machine",
    "websearch": "Web search",
}


def index_name(index: str) -> str:
    return _NAMES.get(index, index)
