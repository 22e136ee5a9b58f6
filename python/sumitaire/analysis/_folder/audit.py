"""Check a part of format 1, which has no checksum of its own, against its rows.

Parquet's page checksums cover the rows, so whatever in the footer follows from them is checked.
"""

import pyarrow as pa
import pyarrow.compute as pc

import sumitaire as sm
from sumitaire.analysis._settings import Settings
from sumitaire.analysis._table.rows import number_column, schema_of
from sumitaire.analysis._table.tally import Tally


def check_rows(rows: pa.Table, settings: Settings, spans: list[range], tally: Tally) -> None:
    """Raise ``ValueError`` unless these are the rows that the footer describes."""
    origin = settings.deals
    rows.validate(full=True)
    if rows.schema != schema_of(settings):
        raise ValueError("its columns are not those of its settings")
    if Tally.of(rows) != tally:
        raise ValueError("its footer's counts are not those of its rows")
    listed = pa.chunked_array([number_column(origin.values(span)) for span in spans])
    if not rows[origin.column].equals(listed) or (
        origin.kind == "pysol" and rows["deal"][0].as_py() != origin.pysol_name(spans[0].start)
    ):
        raise ValueError("its footer lists other deals than it holds")
    if not rows["limit"].is_valid().equals(pc.equal(rows["verdict"], "unknown")):
        raise ValueError("its limits do not belong to its unknown deals")


def check_settings(rows: pa.Table, settings: Settings, retries: int) -> None:
    """Raise ``ValueError`` unless a run could have had these settings, and made these rows."""
    origin = settings.deals
    known = (
        str(sm.Game(settings.game)) == settings.game
        and settings.player in (None, *sm.PLAYERS)
        and origin.kind in ("numbers", "pysol", "list", "file")
        and (origin.kind == "file" or not origin.rejected)
    )
    if not known:
        raise ValueError("its settings are not those of any run")
    if not retries and set(rows["limit"].unique().to_pylist()) - {None, str(settings.limits)}:
        raise ValueError("its footer's limits are not those of its rows")
