"""`sumitaire prove` and `sumitaire check`: evidence that a position is lost."""

import json
from pathlib import Path
from typing import Annotated

import typer

import sumitaire as sm
from sumitaire import _core
from sumitaire.cli import _deals, _words
from sumitaire.cli._arguments import GameArgument, JsonOption, spare_inputs
from sumitaire.cli._deals import CardsOption, DealOption, FileOption, MovesOption
from sumitaire.cli._output import emit, say, warn

_NOT_PROVED = 1


def prove(
    game: GameArgument,
    *,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the evidence.")],
    deal: DealOption = None,
    cards: CardsOption = None,
    file: FileOption = None,
    moves: MovesOption = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, help="Give up after this long.")
    ] = 300,
    as_json: JsonOption = False,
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
        raise typer.Exit(_NOT_PROVED) from None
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


def check(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `prove` wrote.")],
    *,
    as_json: JsonOption = False,
) -> None:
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
        raise typer.Exit(_NOT_PROVED)


def _condition(position: sm.Position) -> str:
    return " without a reshuffle" if _words.can_reshuffle(position) else ""
