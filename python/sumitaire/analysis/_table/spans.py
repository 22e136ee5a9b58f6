"""Sets of keys as sorted, disjoint ranges, so that their size never depends on the key count."""

from collections.abc import Iterable

# The keys of a batch, ascending: a run of new deals, or scattered ones that are tried again.
Keys = range | list[int]


def size(keys: Keys) -> int:
    """Count keys; ``len`` overflows on a range of 2**63 or more."""
    return max(0, keys.stop - keys.start) if isinstance(keys, range) else len(keys)


def merge(spans: Iterable[range]) -> list[range]:
    """Join the spans that touch or overlap."""
    merged: list[range] = []
    for span in sorted(filter(None, spans), key=lambda span: span.start):
        if merged and span.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, span.stop))
        else:
            merged.append(span)
    return merged


def overlap(a: range, b: range) -> range:
    """The keys that are in both."""
    return range(max(a.start, b.start), min(a.stop, b.stop))


def gaps(wanted: range, held: list[range]) -> list[range]:
    """The keys of ``wanted`` that the merged spans ``held`` lack."""
    starts = [wanted.start, *(span.stop for span in held)]
    stops = [*(span.start for span in held), wanted.stop]
    return [
        gap for ends in zip(starts, stops, strict=True) if (gap := overlap(range(*ends), wanted))
    ]
