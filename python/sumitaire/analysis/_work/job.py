"""One run of an analysis, from its source of deals to its report."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

from sumitaire._research import Choose
from sumitaire.analysis._deals import Source
from sumitaire.analysis._folder.reader import Folder
from sumitaire.analysis._folder.writer import Writer, open_writer
from sumitaire.analysis._report.report import Report, make_report
from sumitaire.analysis._settings import Settings
from sumitaire.analysis._table.scratch import Scratch
from sumitaire.analysis._table.spans import Keys, gaps, merge, size
from sumitaire.analysis._table.tally import Tally
from sumitaire.analysis._work.batch import Batch, Outcome
from sumitaire.analysis._work.schedule import Backlog, drive
from sumitaire.analysis._work.workers import cores, open_workers


@dataclass(frozen=True)
class Job:
    settings: Settings
    source: Source
    executor: Any
    threads: int | None
    seconds: float | None
    progress: bool
    choose: Choose | None

    def run(self, *, table: bool) -> Report:
        """Analyse without a folder."""
        scratch = Scratch(self.settings) if table else None
        keys = self.source.keys
        tally = self._work([keys], Counter(), scratch, save=lambda: None)
        done = merge([keys[: tally.counts["deals"]]])
        return make_report(self.settings, done, tally, scratch)

    def run_into(self, out: Path, *, retry: bool) -> Report:
        """Do what the folder lacks, then report from the folder alone."""
        keys = self.source.keys
        with open_writer(out, self.settings, keys.start, retry=retry) as writer:
            before = writer.before
            saved = before.tally(keys).counts
            # Until limits are raised, every unknown deal has been tried under the present ones.
            stale: Iterable[Keys] = ()
            if before.retries:
                stale = self._undertried(before)
                for rows in before.undertried(keys, str(self.settings.limits)):
                    saved -= Tally.of(rows).counts
            self._work(chain(stale, gaps(keys, before.spans)), saved, writer, writer.save)
            writer.save(everything=True)
            after = replace(Folder.scan(before.path) or before, settings=self.settings)
            # After a time budget, rows beyond a gap that an earlier run left would be a biased few.
            missing = gaps(keys, after.spans)
            done = range(keys.start, missing[0].start) if missing else keys
            return make_report(self.settings, merge([done]), after.tally(done), after)

    def _undertried(self, folder: Folder) -> Iterator[list[int]]:
        origin = self.settings.deals
        for rows in folder.undertried(self.source.keys, str(self.settings.limits)):
            yield [origin.key(value) for value in rows[origin.column].to_pylist()]

    def _work(
        self,
        work: Iterable[Keys],
        saved: Counter[str],
        store: Writer | Scratch | None,
        save: Callable[[], None],
    ) -> Tally:
        fresh = Tally()
        with ExitStack() as stack:
            workers = stack.enter_context(
                open_workers(self.executor, self.threads, inline=self.choose is not None)
            )
            bar = None
            if self.progress:
                from sumitaire.analysis._work.progress import Progress

                total = size(self.source.keys)
                bar = Progress(saved, total, self.settings.player, self.seconds)
                stack.callback(bar.close)

            def make_batch(keys: Keys) -> Batch:
                return Batch(
                    self.settings,
                    keys,
                    self.source.take(keys),
                    budget=2 * workers.batch_seconds,
                    wants_rows=store is not None,
                    wants_effort=not isinstance(store, Writer),
                    choose=self.choose,
                )

            def collect(outcome: Outcome) -> None:
                if store is not None:
                    store.add(outcome.keys, outcome.rows)
                fresh.add(outcome.tally)

            def tick() -> None:
                save()
                if bar:
                    bar.show(fresh.counts, workers.count())

            backlog = Backlog(work, workers.batch_seconds, self._largest_batch())
            drive(backlog, workers, make_batch, collect, tick, self.seconds)
            if bar:
                bar.finish(fresh.counts["deals"])
        return fresh

    def _largest_batch(self) -> int:
        """Bounds the memory of the batches under way, whatever the rate."""
        if self.executor is not None:
            return self.settings.block
        # The more threads, the less often each may stop to hand a batch over.
        return min(self.settings.block, 50_000, 10_000 * (self.threads or cores()))
