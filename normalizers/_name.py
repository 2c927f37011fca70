"""A person's or a group's name, as its source gave it."""

from typing import Literal

from msgspec import Struct


class Name(Struct, frozen=True, omit_defaults=True, gc=False):
    """One author or editor.

    `form` says how much the source knew. `split`: it set the family name apart, particles included. `whole`: it gave
    one string ("Smith JA", "Ludwig van Beethoven"), which stands in `family`. `group`: an organisation, in `family`.
    """

    family: str
    given: str = ""
    suffix: str = ""
    form: Literal["split", "whole", "group"] = "split"

    def __str__(self) -> str:
        return " ".join(part for part in (self.given, self.family, self.suffix) if part)
