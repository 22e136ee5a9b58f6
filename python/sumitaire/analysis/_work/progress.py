"""Progress on standard error: a bar on a terminal, and now and then a line in a log."""

import time
from collections import Counter

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

from sumitaire.analysis._report import wording
from sumitaire.analysis._table.tally import estimate

_BAR_SECONDS = 0.25
_LOG_SECONDS = 10.0


class Progress:
    def __init__(
        self, saved: Counter[str], total: int, player: str | None, seconds: float | None
    ) -> None:
        stderr = Console(stderr=True)
        self._live = Live(console=stderr, auto_refresh=False, transient=True, redirect_stdout=False)
        self._saved = saved
        self._total = total
        self._player = player
        self._seconds = seconds
        self._began = self._shown = time.monotonic()
        if stderr.is_interactive or stderr.is_jupyter:
            self._live.start()

    def close(self) -> None:
        self._live.stop()

    def show(self, fresh: Counter[str], workers: int) -> None:
        """Draw the state after this run's ``fresh`` counts, unless that was done just now."""
        now = time.monotonic()
        if now - self._shown < (_BAR_SECONDS if self._live.is_started else _LOG_SECONDS):
            return
        self._shown = now
        elapsed = now - self._began
        counts = self._saved + fresh
        share = counts["deals"] / self._total
        if self._seconds is not None:
            share = max(share, elapsed / self._seconds)
        pace = self._pace(fresh["deals"], counts["deals"], elapsed, workers)
        lines = [pace, self._estimate(counts)] if counts["deals"] else [pace]
        if self._live.is_started:
            bar = ProgressBar(total=1, completed=min(share, 1), width=60)
            self._live.update(Group(*map(Text, lines), bar), refresh=True)
        else:
            print("; ".join(lines), file=self._live.console.file, flush=True)

    def finish(self, fresh: int) -> None:
        elapsed = time.monotonic() - self._began
        text = f"Analysed {fresh:,} deal{'s' * (fresh != 1)} in {wording.duration(elapsed)}"
        if fresh:
            text += f" ({wording.speed(fresh, elapsed)})"
        if self._saved["deals"]:
            text += f"; {self._saved['deals']:,} had been saved before"
        self._live.stop()
        print(text, file=self._live.console.file, flush=True)

    def _pace(self, fresh: int, done: int, elapsed: float, workers: int) -> str:
        text = f"{done:,} deals" if self._seconds else f"{done:,} of {self._total:,} deals"
        if not workers:
            return f"{text}, waiting for workers"
        if not fresh:
            return text
        left = (self._total - done) * elapsed / fresh
        if self._seconds is not None:
            left = min(left, self._seconds - elapsed)
        ending = f"{wording.duration(left)} left" if left >= 0 else "finishing the deals under way"
        return f"{text}, {wording.speed(fresh, elapsed)}, {ending}"

    def _estimate(self, counts: Counter[str]) -> str:
        rate, low, high = wording.percentages(*estimate(counts, played=bool(self._player)))
        subject = f"{self._player} wins" if self._player else "winnable"
        unknown = f", {counts['unknown']:,} unknown" if counts["unknown"] else ""
        return f"{subject} {rate} ({low} to {high}){unknown}"
