"""Every number that the decision turns on. Each is a setting."""

from typing import Annotated

from msgspec import Meta, Struct

Share = Annotated[float, Meta(ge=0, le=1)]


class Thresholds(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass_agreement: Share = 0.85
    pass_coverage: Share = 0.65
