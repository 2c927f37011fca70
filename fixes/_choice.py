"""Which of a result's fixes are made."""

from collections.abc import Sequence

from trigpoint.triangulation._result import Fix, Result


def chosen_fixes(result: Result, fields: Sequence[str] = (), *, faults_only: bool = False) -> list[Fix]:
    """The fixes to the named fields or groups, or else all but those for findings that the user has accepted.

    `faults_only` leaves out mere suggestions, such as a published version, where nobody is asked before they are made.
    """
    if fields:
        named = [fix for fix in result.fixes if fix.group in fields or (fix.field in fields and not fix.group)]
        named += [fix for fix in result.fixes if fix.field in fields and fix.field not in {f.field for f in named}]
    else:
        unwanted = {f.code for f in result.findings if f.accepted or (faults_only and f.severity == "info")}
        named = [fix for fix in result.fixes if fix.finding not in unwanted]
    groups = {fix.group for fix in named if fix.group}
    fixes = [fix for fix in result.fixes if fix in named or fix.group in groups]
    # Where a group and a single fix both set a field, the group's value goes with the rest of the group.
    return list({fix.field: fix for fix in sorted(fixes, key=lambda fix: fix.group is not None)}.values())
