"""What a study found."""

from __future__ import annotations

import html
import json
import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._arguments import StrPath
from .errors import InputError

if TYPE_CHECKING:
    import pandas

_UNSAVED = "There is no results folder until you call `save(FOLDER)`, or run with `out=FOLDER`."


class Table(dict[str, list[Any]]):
    """The columns of one CSV file. An estimate has its interval in `KEY_low` and `KEY_high`."""

    def to_pandas(self) -> pandas.DataFrame:
        """The same as a DataFrame. It needs pandas."""
        import pandas

        return pandas.DataFrame(self)


class Results:
    """The findings of `match` or `run`. It prints as the command does; a notebook shows the report.

    Attributes:
        title: The question.
        answer: The finding, in plain sentences.
        summary: What `summary.json` holds.
        tables: Each table, by the name of its CSV file without `.csv`, and `games` if asked for.
        warnings: What went wrong or looks suspect. Each was also given as a `UserWarning`.
        files: The text of each file of the report, by name: tables, charts, `report.html`, any
            bot that the study made, and `experiment.toml` unless a Python bot played.
    """

    def __init__(self, described: str, files: list[tuple[str, str]]) -> None:
        found = json.loads(described)
        self.files: dict[str, str] = dict(files)
        self.title: str = found["title"]
        self.summary: dict[str, Any] = json.loads(self.files["summary.json"])
        unsaved = [_UNSAVED] if found["has_unsaved_files"] else []
        self.answer: str = "\n\n".join(self.summary["answer"] + unsaved)
        self.tables = {name: Table(columns) for name, columns in found["tables"].items()}
        self.warnings: list[str] = found["warnings"]
        self._text: str = "\n\n".join([found["text"].rstrip(), *unsaved])

    def to_pandas(self, table: str | None = None) -> pandas.DataFrame:
        """One of the `tables` as a DataFrame: the first, unless named. It needs pandas."""
        name = next(iter(self.tables), "") if table is None else table
        if name not in self.tables:
            raise InputError(f"no table {name!r}: there are {', '.join(self.tables)}")
        return self.tables[name].to_pandas()

    def save(self, folder: StrPath) -> None:
        """Writes the `files` to a folder that is new or empty. `report.html` is the one to read."""
        check_unused(folder)
        for name, text in self.files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        # Without a base of its own, a link within the page would load the notebook into the frame.
        page = self.files["report.html"].replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (
            f'<iframe sandbox="allow-downloads" srcdoc="{html.escape(page)}" '
            'style="width:100%;height:40rem;border:0"></iframe>'
        )


class Trained(Results):
    """The findings of `train`. It also stands for the trained bot, wherever a bot file is taken.

    That file lasts as long as this object, unless it is saved or `out` was given.
    """

    def __init__(self, described: str, files: list[tuple[str, str]]) -> None:
        super().__init__(described, files)
        self._folder = tempfile.TemporaryDirectory(prefix="bellwether-")
        self.save(self._folder.name)

    def __fspath__(self) -> str:
        return os.path.join(self._folder.name, "trained.toml")


def check_unused(folder: StrPath) -> None:
    path = Path(folder)
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path}: this is not an empty folder; name a new one")
