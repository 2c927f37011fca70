"""`trigpoint undo`: take back applied fixes."""

import click

from trigpoint.checker._places import find_places
from trigpoint.cli._client import connect
from trigpoint.reports._wording import one_line


@click.command()
@click.argument("change", required=False)
def command(change: str | None) -> None:
    """Take back the fixes of one CHANGE, by default the latest. What you have edited since stays."""
    with connect(find_places()) as client:
        click.echo(one_line(client.post("/v1/undo", {"change": change})["message"]))
