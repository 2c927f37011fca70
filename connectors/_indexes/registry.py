"""Every index that can be asked, by its name."""

from trigpoint.connectors._connector import Connector
from trigpoint.connectors._indexes.acl import AclAnthology
from trigpoint.connectors._indexes.arxiv import Arxiv
from trigpoint.connectors._indexes.cinii import Cinii
from trigpoint.connectors._indexes.crossref import Crossref
from trigpoint.connectors._indexes.datacite import DataCite
from trigpoint.connectors._indexes.dblp import Dblp
from trigpoint.connectors._indexes.doi import DoiOrg
from trigpoint.connectors._indexes.europepmc import EuropePmc
from trigpoint.connectors._indexes.inspire import Inspire
from trigpoint.connectors._indexes.jalc import Jalc
from trigpoint.connectors._indexes.jstage import JStage
from trigpoint.connectors._indexes.openalex import OpenAlex
from trigpoint.connectors._indexes.openlibrary import OpenLibrary
from trigpoint.connectors._indexes.openreview import OpenReview
from trigpoint.connectors._indexes.pubmed import PubMed
from trigpoint.connectors._indexes.scielo import Scielo
from trigpoint.connectors._indexes.semanticscholar import SemanticScholar

_ALL: tuple[type[Connector], ...] = (
    AclAnthology,
    Arxiv,
    Cinii,
    Crossref,
    DataCite,
    Dblp,
    DoiOrg,
    EuropePmc,
    Inspire,
    Jalc,
    JStage,
    OpenAlex,
    OpenLibrary,
    OpenReview,
    PubMed,
    Scielo,
    SemanticScholar,
)

CONNECTORS: dict[str, type[Connector]] = {connector.name: connector for connector in _ALL}
