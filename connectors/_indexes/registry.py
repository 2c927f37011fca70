"""Every index that can be asked, by its name."""

from trigpoint.connectors._connector import Connector
from trigpoint.connectors._indexes.arxiv import Arxiv
from trigpoint.connectors._indexes.crossref import Crossref
from trigpoint.connectors._indexes.datacite import DataCite
from trigpoint.connectors._indexes.dblp import Dblp
from trigpoint.connectors._indexes.doi import DoiOrg
from trigpoint.connectors._indexes.openalex import OpenAlex

_ALL: tuple[type[Connector], ...] = (
    Arxiv,
    Crossref,
    DataCite,
    Dblp,
    DoiOrg,
    OpenAlex,
)

CONNECTORS: dict[str, type[Connector]] = {connector.name: connector for connector in _ALL}
