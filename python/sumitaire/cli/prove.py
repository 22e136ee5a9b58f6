"""`sumitaire prove` and `sumitaire check`: evidence that a position is lost."""

import json
from pathlib import Path

import click

import sumitaire as sm
from sumitaire import _core
from sumitaire.cli import _deals, _words
from sumitaire.cli._arguments import PATH, game_argument, json_option, spare_inputs
from sumitaire.cli._deals import cards_option, deal_option, file_option, moves_option
from sumitaire.cli._exit import command
from sumitaire.cli._output import emit, say, warn

_NOT_PROVED = 1


@command
@game_argument
@click.option("--out", type=PATH, required=True, metavar="DIR", help="The folder for the evidence.")
@deal_option
@cards_option
@file_option
@moves_option
@click.option(
    "--timeout",
    type=click.FloatRange(0),
    default=300,
    metavar="SECONDS",
    help="Give up after this long.",
)
@json_option
def prove(
    *,
    game: str,
    out: Path,
    deal: str | None,
    cards: str | None,
    file: str | None,
    moves: str | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Write evidence that a position is lost, which anyone can check."""
    from sumitaire._proofs import check_free

    entry, position = _deals.only_deal(_deals.read_entries(game, deal, cards, file, moves))
    for name in _core.EVIDENCE_FILES:
        spare_inputs(out / name, game, file)
    check_free(out, position)
    try:
        certificate = sm.prove(position, timeout=timeout)
    except sm.PositionError:
        raise
    except (ValueError, TimeoutError) as why:
        advice = "; allow more with --timeout" if isinstance(why, TimeoutError) else ""
        if as_json:
            failed = {"position": str(position), "proved": False, "files": [], "reason": str(why)}
            emit(failed | {"pysolfc": None})
        warn(f"Not proved: {why}{advice}. Nothing was written.")
        raise SystemExit(_NOT_PROVED) from None
    certificate.save(out)
    names = sorted(certificate.files)
    theirs = json.loads(_core.pysolfc_json(position, _deals.from_pysolfc(entry), timeout))
    if as_json:
        proved = {"position": str(position), "proved": True, "files": names, "reason": None}
        emit(proved | {"pysolfc": theirs})
        return
    say(f"Proved lost{_condition(position)}: {position}")
    size = certificate.size
    shown = f"{size / 1e6:.1f} MB" if size >= 100_000 else f"{size:,} bytes"
    say(f"Wrote {', '.join(names)} to {out} ({shown}).")
    if theirs:
        say(f"{_words.under_pysolfc(**theirs)}.")


@command
@click.argument("folder", type=PATH, metavar="DIR", help="A folder that `prove` wrote.")
@json_option
def check(*, folder: Path, as_json: bool) -> None:
    """Check the evidence that a position is lost. The exit status is 1 if it does not hold."""
    result = sm.check(folder)
    theirs = result.position and json.loads(_core.pysolfc_json(result.position, False, None))
    if as_json:
        line = None if result.position is None else str(result.position)
        emit({"holds": result.holds, "position": line, "reason": result.reason, "pysolfc": theirs})
    elif result.position is not None:
        say(f"The evidence holds. This position is lost{_condition(result.position)}:")
        say(str(result.position))
        if theirs:
            say(f"{_words.under_pysolfc(**theirs)}.")
    else:
        say(f"The evidence does not hold: {result.reason}.")
    if not result:
        raise SystemExit(_NOT_PROVED)


def _condition(position: sm.Position) -> str:
    return " without a reshuffle" if _words.can_reshuffle(position) else ""
