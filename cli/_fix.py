"""`trigpoint fix`: preview and apply the fixes that the checks proposed."""

import sys

import click

from trigpoint.cli._briefs import checked_entries
from trigpoint.cli._exit import INCOMPLETE
from trigpoint.reports._wording import counted, one_line

_COLOURS = {"+": "green", "-": "red"}


@click.command()
@click.argument("target")
@click.argument("keys", nargs=-1, metavar="[KEY]...")
@click.option("--field", "fields", multiple=True, help="Only this field, or published-version. May be repeated.")
@click.option("--dry-run", is_flag=True, help="Only show the diff.")
@click.option("--yes", is_flag=True, help="Apply without asking.")
@click.option("--in-file", is_flag=True, help="Fix the file even if Zotero exports it automatically.")
def command(
    target: str, keys: tuple[str, ...], fields: tuple[str, ...], dry_run: bool, yes: bool, in_file: bool
) -> int:
    """Show the proposed fixes as a diff, and apply them as one change that `undo` takes back.

    TARGET is a .bib, a library (user, group-123) or a collection's name. KEYs are citation keys, or Zotero's item keys.
    """
    with checked_entries(target, keys, writes=not dry_run) as (client, briefs):
        choice = {"ids": [brief["id"] for brief in briefs if brief["fixable"]], "fields": fields, "in_file": in_file}
        preview = client.post("/v1/fixes/preview", choice)
        if unchecked := sum(brief["verdict"] in (None, "unavailable") for brief in briefs):
            click.echo(f"Left out, having no verdict yet: {counted(unchecked, 'entry', 'entries')}.", err=True)
        if not preview["changes"]:
            click.echo("There is nothing to fix.", err=True)
            return INCOMPLETE if unchecked else 0
        for line in preview["diff"].splitlines():
            click.secho("\t".join(map(one_line, line.split("\t"))), fg=_COLOURS.get(line[:1]))
        entries = counted(len(preview["changes"]), "entry", "entries")
        if {change["id"] for change in preview["changes"]} - {brief["id"] for brief in briefs}:
            click.echo("Zotero exports this file automatically, so the fixes go to its items.", err=True)
        if dry_run or not (yes or _agrees(entries)):
            return 0
        change = client.post("/v1/fixes", choice | {"digest": preview["digest"]})["change"]
        click.echo(f"Fixed {entries}. To take it back: trigpoint undo {change}", err=True)
    return 0


def _agrees(entries: str) -> bool:
    if sys.stdin.isatty():
        return click.confirm(f"Fix {entries}?", err=True)
    click.echo(f"Nothing was changed. To fix {entries}, add --yes.", err=True)
    return False
