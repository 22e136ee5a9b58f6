"""Lines that are no deal alone: a deal spread over several, deal numbers, or bad deals."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from sumitaire._core import part_label
from sumitaire._files.decoding import Line
from sumitaire._files.entries import Dealer, Entry, Piece
from sumitaire._files.shape import counts_up, whole_number

_LONGEST_RUN = 300  # pieces held at once; a deal has at most 64
_WIDEST_PIECE = 10_000


def gather(dealer: Dealer, items: Iterable[Entry | Piece]) -> Iterator[Entry]:
    """Pass entries on, and make entries of each run of pieces between them."""
    run: list[Piece] = []
    for item in items:
        if isinstance(item, Piece) and len(item.text) > _WIDEST_PIECE:
            item = _alone(dealer, item)
        if isinstance(item, Entry):
            if run:
                yield from _settle(dealer, run)
                run = []
            yield item
            continue
        run.append(item)
        if len(run) == _LONGEST_RUN:
            # The last paragraph may be the start of a deal, so it waits for the rest.
            waiting = _paragraphs(run)[-1]
            cut = len(run) - len(waiting) or len(run) - len(run) % _lines_a_deal(dealer, run)
            yield from _settle(dealer, run[:cut])
            run = run[cut:]
    if run:
        yield from _settle(dealer, run)


def _paragraphs(run: Sequence[Piece]) -> list[list[Piece]]:
    """Part a run wherever a line was left out: an empty one, a comment or a heading."""
    paragraphs: list[list[Piece]] = []
    for piece in run:
        if not paragraphs or piece.line != paragraphs[-1][-1].line + 1:
            paragraphs.append([])
        paragraphs[-1].append(piece)
    return paragraphs


def _named(run: Sequence[Piece]) -> list[list[Piece]]:
    """Part a run wherever a piece has a new label."""
    parts: list[list[Piece]] = []
    for piece in run:
        if not parts or piece.label not in (None, parts[-1][0].label):
            parts.append([])
        parts[-1].append(piece)
    return parts


def _settle(dealer: Dealer, run: list[Piece]) -> Iterator[Entry]:
    shape = dealer.shape
    together = _together(dealer, run)
    # The core refuses a number above a deal, which may be the count of its cards.
    is_counted = run[0].may_be_number and run[1:] and _together(dealer, run[1:]).position
    if together.position is not None or is_counted:
        yield together
        return
    spread = _looks_like_cards(dealer, [p.text for p in run if not shape.is_most_of_a_deal(p.text)])
    one_deal = spread and sum(dealer.shape.weight(piece.text) for piece in run) <= 1.5 * shape.cards
    for part in [run] if one_deal else _paragraphs(run):
        entry = _together(dealer, part)
        texts = [piece.text for piece in part]
        if entry.position is not None:
            yield entry
        elif spread and (entries := _back_to_back(dealer, part)):
            yield from entries
        elif spread and getattr(entry.error, "kind", "") == "labelled_apart" and _named(part)[1:]:
            for pieces in _named(part):
                yield from _settle(dealer, [p._replace(may_be_number=False) for p in pieces])
        elif one_deal or (
            spread
            and any(map(shape.could_be_cards, texts))
            and not any(map(shape.is_most_of_a_deal, texts))
        ):
            yield _with_advice(dealer, entry, part)
        else:
            yield from (_alone(dealer, piece) for piece in part)


def _lines_a_deal(dealer: Dealer, part: Sequence[Piece]) -> int:
    totals = itertools.accumulate(dealer.shape.weight(piece.text) for piece in part)
    return next((n for n, total in enumerate(totals, start=1) if total >= dealer.shape.cards), 1)


def _back_to_back(dealer: Dealer, part: Sequence[Piece]) -> list[Entry]:
    """Read deals of equally many lines with nothing between them; give nothing if these are not."""
    size = _lines_a_deal(dealer, part)
    if size == 1 or len(part) % size:
        return []
    entries = [_together(dealer, part[at : at + size]) for at in range(0, len(part), size)]
    return entries if 2 * sum(entry.error is None for entry in entries) >= len(entries) else []


def _looks_like_cards(dealer: Dealer, texts: list[str]) -> bool:
    """Tell a deal with a slip in it from a list of deal numbers, which it must not pass for."""
    numbers = {whole_number(text) for text in texts}
    if len(numbers) == len(texts) >= 44 and numbers <= {*range(53)}:
        return not counts_up(texts) and not counts_up(
            texts[::-1]
        )  # a program's numbers for its cards
    cards = [text for text in texts if dealer.shape.could_be_cards(text)]
    return (
        len(cards) >= max(2, 0.75 * len(texts))
        and sum(map(dealer.shape.weight, cards)) >= dealer.shape.cards / 3
        and not counts_up(texts)
    )


def _together(dealer: Dealer, part: Sequence[Piece]) -> Entry:
    first = part[0]
    labels = {piece.label for piece in part[1:]} - {None, first.label}
    # The core decides whether labels set cards apart. Those that only count cards or fans do not.
    named = _named(part) if labels else []
    most = max(dealer.shape.fan + 1, 2)
    matter = any(
        part_label(f"{pieces[0].prefix}:")
        or sum(dealer.shape.weight(piece.text) for piece in pieces) > most
        for pieces in named
    )
    prefixes = {
        pieces[0]: f"{pieces[0].prefix}: " for pieces in named if matter and pieces[0].prefix
    }
    lines = [Line(piece.line, prefixes.get(piece, "") + piece.text) for piece in part]
    return dealer.from_lines(lines, None if labels else first.label)


def _alone(dealer: Dealer, piece: Piece) -> Entry:
    read = dealer.from_either if piece.may_be_number else dealer.from_cards
    return read(piece.line, piece.text, piece.label)


def _with_advice(dealer: Dealer, entry: Entry, part: Sequence[Piece]) -> Entry:
    if entry.error is None or len(part) == 1:
        return entry
    advice = f"lines {part[0].line} to {part[-1].line} were read as one deal"
    if all(piece.may_be_number and whole_number(piece.text) is not None for piece in part):
        advice += '; if they are deal numbers, put the header "deal" at the top of the file'
    if sum(dealer.shape.weight(piece.text) for piece in part) > 1.5 * dealer.shape.cards:
        advice += "; if they are several, put an empty line after each"
    entry.error.args = (f"{entry.error} ({advice})",)
    return entry
