"""Mark the findings that a user has accepted."""

from collections.abc import Iterable

from msgspec.structs import replace

from trigpoint.triangulation._result import ALARMS, Acceptance, Flag, Result


def with_acceptances(result: Result, acceptances: Iterable[Acceptance]) -> Result:
    """The result with exactly these acceptances: any earlier one that is not among them is withdrawn."""
    digests = {acceptance.digest for acceptance in acceptances}
    if all(finding.accepted == (finding.digest in digests) for finding in result.findings):
        return result
    findings = tuple(replace(finding, accepted=finding.digest in digests) for finding in result.findings)
    alarming = [finding for finding in findings if finding.severity != "info"]
    # A retraction is accepted apart from the verdict, since it stands beside it.
    if result.verdict in ALARMS:
        alarming = [finding for finding in alarming if finding.code != "retracted"]
    flags: tuple[Flag, ...] = tuple(flag for flag in result.flags if flag != "accepted")
    if alarming and all(finding.accepted for finding in alarming):
        flags += ("accepted",)
    return replace(result, findings=findings, flags=flags)
