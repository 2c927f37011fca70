import pytest

from trigpoint.checker._config import change_settings, load_settings
from trigpoint.triangulation._errors import TrigpointError


def test_a_change_is_stored(home):
    change_settings(home / "config.toml", {"zotero.tags": "problems"})
    assert load_settings(home / "config.toml").zotero.tags == "problems"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[zotero]\ntags = 3", "zotero.tags"),
        ("[zotero]\ntag = 'all'", "zotero.tag"),
        ("format = 2", "newer Trigpoint"),
        pytest.param("a = " + "[" * 9999, "could not be read", id="nested"),
    ],
)
def test_a_bad_setting_is_named(home, text, named):
    (home / "config.toml").write_text(text)
    with pytest.raises(TrigpointError, match=named):
        load_settings(home / "config.toml")
