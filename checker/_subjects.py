"""Guess an entry's field of research from its venue. A wrong guess costs time, and never a record."""

import re

from trigpoint.triangulation._entry import Entry

_COMPUTING = re.compile(
    r"""(?ix) \b (?: comput | artif\w*\.?\ intell | mach\w*\.?\ learn | neural\ (?:inf|netw) | learning\ (?:rep|theory)
        | linguistics | language\ process | pattern\ (?:rec|anal) | data\ min | softw | robot | algorithm | cryptol
        | (?: acm | ieee | corr | lncs | jmlr | tmlr | pmlr | tacl | jair | t?pami | ijcv | neurips | nips | icml | iclr
            | aaai | ijcai | aistats | uai | colt | colm | cvpr | iccv | eccv | acl | naacl | emnlp | kdd
            | usenix ) \b )"""
)


def is_computing(entry: Entry) -> bool:
    """Conference papers count, since few other fields cite them much and DBLP alone holds many."""
    return entry.kind == "conference" or bool(_COMPUTING.search(entry.venue or ""))
