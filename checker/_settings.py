"""Every setting, with its default."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from trigpoint.triangulation._thresholds import Thresholds

CONFIG_FORMAT = 1

Library = Annotated[str, Meta(pattern=r"^(user|group-[0-9]+)$")]
Collection = Annotated[str, Meta(pattern=r"^(user|group-[0-9]+)/[A-Z0-9]{8}$")]
Address = Annotated[str, Meta(pattern=r"^(https?://\S+)?$")]
Days = Annotated[float, Meta(gt=0)]


class _Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class IndexSettings(_Section, frozen=True, kw_only=True):
    off: tuple[str, ...] = ()
    required: tuple[str, ...] = ()  # beyond those that each kind of work requires
    trusted_files: tuple[str, ...] = ()
    record_days: Days = 30
    miss_days: Days = 3


class ZoteroSettings(_Section, frozen=True, kw_only=True):
    route: Literal["local", "web", "off"] = "local"
    libraries: tuple[Library, ...] = ("user",)
    collections: tuple[Collection, ...] = ()  # if any of a library's are named, only those are watched
    write_to: tuple[Library, ...] = ("user",)
    tags: Literal["all", "problems"] = "all"
    settle_seconds: Annotated[float, Meta(ge=0)] = 2


class AuditSettings(_Section, frozen=True, kw_only=True):
    nightly: bool = True
    at: Annotated[str, Meta(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")] = "03:00"
    libraries: tuple[Library, ...] = ()  # with none here and no collections, all that is watched
    collections: tuple[Collection, ...] = ()
    files: bool = True


class DaemonSettings(_Section, frozen=True, kw_only=True):
    port: Annotated[int, Meta(ge=0, le=65535)] = 23129
    watch: tuple[str, ...] = ()


class WebSettings(_Section, frozen=True, kw_only=True):
    check_links: bool = False
    search: Literal["off", "searxng", "brave"] = "off"
    searxng_url: Address = ""


class ModelSettings(_Section, frozen=True, kw_only=True):
    url: Address = ""
    name: str = ""
    max_calls: Annotated[int, Meta(ge=0)] = 50


class Settings(_Section, frozen=True, kw_only=True):
    format: int = CONFIG_FORMAT
    contact: Annotated[str, Meta(pattern=r"^([A-Za-z0-9._%+'-]+@[A-Za-z0-9.-]+)?$")] = ""
    grobid_url: Address = ""
    indexes: IndexSettings = field(default_factory=IndexSettings)
    zotero: ZoteroSettings = field(default_factory=ZoteroSettings)
    audit: AuditSettings = field(default_factory=AuditSettings)
    daemon: DaemonSettings = field(default_factory=DaemonSettings)
    web: WebSettings = field(default_factory=WebSettings)
    model: ModelSettings = field(default_factory=ModelSettings)
    thresholds: Thresholds = field(default_factory=Thresholds)
