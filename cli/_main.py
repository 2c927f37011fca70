"""The `trigpoint` command: its list of subcommands, and the exit codes that they share."""

import importlib
import os
import sys

import click

from trigpoint.cli._exit import BAD_INPUT, INTERRUPTED, NOT_WRITTEN, OUR_FAULT

# A command is the click command `command` in `_<name>.py`, imported only when it runs, so that --help is quick.
_COMMANDS = {
    "check": "Check the references in files.",
    "serve": "Watch Zotero and bibliography files, and check what changes.",
    "setup": "Find Zotero and choose what Trigpoint may write.",
    "watch": "Add, remove or list watched files and folders.",
    "status": "Show what the daemon is doing and what needs attention.",
    "audit": "Check a whole library or collection.",
    "report": "Open the local page, or write a report of stored results.",
    "fix": "Preview and apply proposed fixes.",
    "undo": "Take back applied fixes.",
    "accept": "Accept a finding, with a reason.",
    "clean": "Remove Trigpoint's tags and notes from Zotero.",
    "compare": "Compare index records with each other, offline.",
    "doctor": "Name the cause and the cure of connection faults.",
    "service": "Start the daemon at login.",
    "config": "Show or change settings and keys.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"trigpoint.cli._{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="trigpoint", message="trigpoint %(version)s")
def trigpoint() -> None:
    """Check references against scholarly indexes."""


def run(words: list[str]) -> int:
    """Run one command line. A command returns its exit code, or None for 0; no traceback gets out."""
    try:
        return int(trigpoint.main(words, "trigpoint", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except click.Abort:
        return INTERRUPTED
    except SystemExit:  # click's own answer to a closed pipe
        return NOT_WRITTEN
    except Exception as error:
        return _explain(error)


def _explain(error: Exception) -> int:
    from trigpoint.checker._errors import TrigpointError
    from trigpoint.zotero_bridge._errors import ZoteroError

    if os.environ.get("TRIGPOINT_DEBUG"):
        sys.excepthook(type(error), error, error.__traceback__)
    if isinstance(error, TrigpointError | ZoteroError | OSError):
        click.echo(f"Error: {error}", err=True)
        return NOT_WRITTEN if isinstance(error, OSError) else BAD_INPUT
    click.echo(f"Trigpoint failed, by its own fault: {error!r}. Set TRIGPOINT_DEBUG=1 to see where.", err=True)
    return OUR_FAULT


def main() -> None:
    sys.exit(run(sys.argv[1:]))
