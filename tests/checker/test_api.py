import pytest

import trigpoint.checker
from support.synthetic_indexes import synthetic_indexes
from trigpoint.checker import TrigpointError, check_file, check_text


@pytest.fixture
def bib(monkeypatch):
    with synthetic_indexes() as indexes:
        monkeypatch.setenv("TRIGPOINT_MIRROR", indexes.url)
        work = indexes.add("Sediment transport in braided tidal channels")
        fields = f"title={{{work.title}}}, author={{{' and '.join(work.authors)}}}, journal={{{work.venue}}}"
        yield f"@article{{quill, {fields}, year=2019, doi={{{work.doi}}}}}"


def test_a_file_is_checked_and_then_known_offline(bib, tmp_path):
    (tmp_path / "refs.bib").write_text(bib)
    for offline in (False, True):
        (result,) = check_file(tmp_path / "refs.bib", offline=offline).results
        assert (result.entry.key, result.verdict, result.needs_attention) == ("quill", "verified", False)


async def test_text_is_checked_even_inside_a_running_event_loop(bib):
    (result,) = check_text(bib.replace("2019", "2012")).results
    assert result.alarm
    assert ("year", 2012, 2019) in [(fix.field, fix.old, fix.new) for fix in result.fixes]


def test_a_missing_file_is_a_problem_and_a_bad_setting_an_error(home):
    assert "could not be opened" in check_file(home / "none.bib").problems[0].message
    (home / "config.toml").write_text("colour = 1")
    with pytest.raises(TrigpointError, match="colour"):
        check_text("")


def test_a_damaged_acceptance_file_is_a_problem_and_the_entries_are_still_checked(bib, tmp_path):
    (tmp_path / "refs.bib").write_text(bib)
    (tmp_path / "refs.bib.trigpoint-accepted").write_text("{")
    report = check_file(tmp_path / "refs.bib")
    assert (len(report.results), "damaged" in report.problems[0].message) == (1, True)


def test_every_public_name_loads_and_no_other():
    assert all(getattr(trigpoint.checker, name) for name in trigpoint.checker.__all__)
    assert not hasattr(trigpoint.checker, "Checker")
