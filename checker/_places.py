"""Where the config, the state and the cache live."""

import os
from pathlib import Path

import platformdirs
from msgspec import Struct


class Places(Struct, frozen=True):
    config: Path
    state: Path
    cache: Path

    @property
    def config_file(self) -> Path:
        return self.config / "config.toml"


def find_places() -> Places:
    """The platform's folders, or `TRIGPOINT_HOME` for all three. They may not exist yet."""
    if home := os.environ.get("TRIGPOINT_HOME"):
        folder = Path(home).expanduser().absolute()
        return Places(folder, folder, folder)
    folders = platformdirs.PlatformDirs("trigpoint", appauthor=False)
    return Places(folders.user_config_path, folders.user_data_path, folders.user_cache_path)


def read_token(places: Places) -> str | None:
    """The daemon's token, once there is one."""
    try:
        return (places.state / "token").read_text(encoding="ascii").strip() or None
    except (FileNotFoundError, UnicodeDecodeError):
        return None
