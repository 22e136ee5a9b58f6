"""Folders that each hold a share of one analysis, read as one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import pyarrow as pa

from sumitaire.analysis._folder.reader import Folder
from sumitaire.analysis._settings import Settings
from sumitaire.analysis._table.spans import merge, overlap
from sumitaire.analysis._table.tally import Tally


@dataclass(frozen=True)
class Folders:
    settings: Settings
    tally: Tally
    shares: list[tuple[range, Folder]]
    """Each span of keys with the folder that holds it, in order."""

    @classmethod
    def join(cls, folders: list[Folder]) -> Self:
        """Raises ``ValueError`` if they are of different analyses, or share a deal."""
        first = folders[0]
        for folder in folders[1:]:
            conflict = folder.settings.conflict(first.settings)
            # Two releases were called 0.1.0, and only their formats tell them apart.
            is_played = first.settings.player or first.settings.difficulty
            if is_played and folder.first_format != first.first_format:
                conflict = conflict or "their releases have other players and grades"
            if conflict:
                raise ValueError(
                    f"{folder.path} holds another analysis than {first.path}: {conflict}"
                )
        shares = [(span, folder) for folder in folders for span in folder.spans]
        shares.sort(key=lambda share: share[0].start)
        for (span, folder), (next_span, next_folder) in pairwise(shares):
            if both := overlap(span, next_span):
                raise ValueError(
                    f"{folder.path} and {next_folder.path} both hold the deals "
                    f"{first.settings.deals.spell(both)}, which would be counted twice"
                )

        # Limits matter only where they left a deal unknown.
        total, limited = Tally(), []
        for folder in folders:
            tally = Tally()
            for span in folder.spans:
                tally.add(folder.tally(span))
            limited += [folder] * bool(tally.counts["unknown"])
            total.add(tally)
        for one, other in pairwise(limited):
            if one.settings.limits != other.settings.limits:
                raise ValueError(
                    f"{one.path} has unknown deals under the limits {one.settings.limits}, and "
                    f"{other.path} under {other.settings.limits}; raise the lower with --retry"
                )
        return cls((limited or folders)[0].settings, total, shares)

    @property
    def spans(self) -> list[range]:
        return merge(span for span, _ in self.shares)

    def tables(self, keys: range) -> Iterator[pa.Table]:
        for span, folder in self.shares:
            yield from folder.tables(overlap(span, keys))
