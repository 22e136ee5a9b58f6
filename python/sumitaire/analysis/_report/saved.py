"""Read reports back from where the command line left them."""

import json
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sumitaire.analysis._folder.reader import Folder
from sumitaire.analysis._folder.several import Folders
from sumitaire.analysis._report.report import Report, make_report
from sumitaire.analysis._table.spans import merge
from sumitaire.analysis._table.tally import Tally

Name = str | os.PathLike[str]

_MOST_BYTES = 16 << 20


def summarize(folder: Name | Iterable[Name], *more: Name) -> Report:
    """Report on all deals that ``analyze`` has saved in one or more folders, even while it runs.

    The rate leaves out the deals beyond the first gap of an unfinished run: see ``Report.basis``.

    Raises:
        ValueError: If a folder holds no analysis or a damaged one, if two hold different
            analyses, or if two hold the same deal.
        OSError: If a folder cannot be read.
    """
    paths = [folder, *more] if isinstance(folder, str | os.PathLike) else [*folder, *more]
    if not paths:
        raise ValueError("there is no folder to summarize")
    folders = [_scanned(path) for path in paths]
    joined = Folders.join(folders)
    report = make_report(joined.settings, joined.spans, joined.tally, joined)
    unbroken = [(span, folder) for folder in folders for span in folder.unbroken]
    spans = merge(span for span, _ in unbroken)
    if spans == joined.spans:
        return report
    tally = Tally()
    for span, holder in unbroken:
        tally.add(holder.tally(span))
    return replace(report, basis=make_report(joined.settings, spans, tally, None))


def _scanned(path: Name) -> Folder:
    found = Folder.scan(Path(path).resolve())
    if found is None:
        raise ValueError(f"{path} holds no results of an analysis")
    return found


def read_reports(path: Path) -> list[Report]:
    """The report of a folder, or those in a file that holds one or more outputs of ``--json``."""
    if path.is_dir():
        return [summarize(path)]
    with path.open("rb") as file:
        content = file.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise ValueError(f"{path} is over {_MOST_BYTES >> 20} MB, too large for a file of reports")
    reports = []
    try:
        text = content.decode(json.detect_encoding(content))  # PowerShell saves UTF-16
        while text := text.lstrip():
            saved, end = json.JSONDecoder().raw_decode(text)
            reports.append(Report.from_dict(saved))
            text = text[end:]
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is not the output of analyze --json: {error}") from None
    if not reports:
        raise ValueError(f"{path} is empty, and should hold the output of analyze --json")
    return reports
