"""`trigpoint clean`: remove our tags and notes, and nothing else."""

from contextlib import closing

import click

from trigpoint.checker._config import load_settings
from trigpoint.checker._places import find_places
from trigpoint.checker._zotero import open_zotero
from trigpoint.cli._client import connect
from trigpoint.cli._exit import NOT_WRITTEN
from trigpoint.zotero_bridge._bridge import Bridge


@click.command()
@click.option("--library", "libraries", multiple=True, help="`user` or `group-ID`. By default, those written to.")
@click.option("--dry-run", is_flag=True, help="Say what would be removed.")
def command(libraries: tuple[str, ...], dry_run: bool) -> int:
    """Remove Trigpoint's tags and notes from Zotero, and turn writing off. A note that you typed in stays."""
    places = find_places()
    settings = load_settings(places.config_file)
    written_to = settings.zotero.write_to
    # A group that is only reported on may have another writer, whose tags are not ours to remove.
    libraries = libraries or written_to or ("user",)
    with closing(open_zotero(settings, places)) as zotero:
        zotero.require(libraries)
        if not dry_run:
            zotero.writable_route()
            # First, and through the daemon: it must not put the tags back, and must forget what it has written.
            with connect(places) as daemon:
                daemon.call("PATCH", "/v1/settings", {"zotero.write_to": [w for w in written_to if w not in libraries]})
        whole = [_clean(zotero, library, dry_run) for library in libraries]
    if not dry_run:
        click.echo("Writing is off. `trigpoint setup --write` turns it on again.")
    return 0 if all(whole) else NOT_WRITTEN


def _clean(zotero: Bridge, library: str, dry_run: bool) -> bool:
    tags = notes = failures = 0
    for item, outcome in zotero.clean(library, dry_run=dry_run):
        tags += outcome.tags_changed
        notes += outcome.note is not None
        failures += outcome.status == "failed"
        if outcome.remark:
            click.echo(f'Kept on {library}/{item.key}, "{item.entry.title or "no title"}": {outcome.remark}')
    click.echo(f"{library}: {'would remove' if dry_run else 'removed'} tags from {tags} and notes from {notes} items.")
    return not failures
