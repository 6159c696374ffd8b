"""`--save`, `--no-save`, `--resume` and `--force`, for whatever trains."""

from pathlib import Path

import click

from mazegame.cli import options
from mazegame.cli.options import Decorator
from mazegame.cli.output import tell
from mazegame.errors import MazeError
from mazegame.storage.checkpoints import Checkpoints, Savable
from mazegame.storage.files import Claim, blaming, is_same_file, refuse_to_replace, require_file


def saving_options(what: str) -> Decorator:
    where = f"Where the {what} goes. Default: your data folder."
    return options.stacked(
        [
            click.option("--save", type=options.FILE, help=where),
            click.option("--no-save", is_flag=True, help="Keep nothing."),
            click.option(
                "--resume", type=options.FILE, help=f"Go on with this {what}, in this file."
            ),
            options.force,
        ]
    )


class SavePlan:
    def __init__(self, save: Path | None, no_save: bool, resume: Path | None, force: bool) -> None:
        if save and no_save:
            raise MazeError("--save and --no-save contradict each other: leave one out")
        in_place = resume is not None and not no_save and (not save or is_same_file(save, resume))
        if save and not in_place:
            refuse_to_replace(save, force)
        self._save, self._no_save, self._claim = save, no_save, None
        if resume is not None:
            with blaming(resume):
                require_file(resume)
            self._claim = Claim(resume) if in_place else None  # now, so that we read its last save

    def checkpoints(self, subject: Savable) -> Checkpoints | None:
        if self._no_save:
            return None
        claim = self._claim or (Claim(self._save) if self._save else subject.claim_new_file())
        return Checkpoints(subject, claim, tell)
