"""Read, parse, encode: the steps that files on disk and unsaved buffers go through alike.

`root` scans for the files to read and `sync` commits their entries. `buffers` does both for the
texts that are open in an editor.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sencs.encoder import Encoder
from sencs.index.catalog import View
from sencs.index.records import Entry, Record
from sencs.index.segment import Segment
from sencs.indexing.backlog import Backlog
from sencs.indexing.pool import Pool
from sencs.indexing.reading import read
from sencs.indexing.worker import Job, Parsed


class Pipeline:
    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        # The latest segment of each buffer, so that an edit or a save repeats none of its work.
        self.drafts: Sequence[Segment] = ()

    def run(self, backlog: Backlog, pool: Pool, view: View) -> list[Entry]:
        """Indexes one batch of the backlog. Whatever `view` holds already is not made again."""
        earlier = self._with_drafts(view)
        entries: list[Entry] = []
        records: list[Record] = []
        jobs: list[Job] = []
        with pool.borrow() as worker:
            for source in backlog.take(worker):
                record, job = read(source)
                # A buffer is always parsed, so that the worker has its tree for the next edit.
                on_disk = job and source.text is None
                stored = earlier.find(record.name, record.digest) if on_disk else None
                if job and not stored:
                    records.append(record)
                    jobs.append(job)
                else:
                    entries.append(Entry(record, stored))
            parsed = worker.parse(jobs)

        packed = [it.file for it in parsed if it.file]
        encoded = iter(self.encoder.encode_packed(packed, earlier.vector_tables()))
        for record, outcome in zip(records, parsed, strict=True):
            entries.append(Entry(_amended(record, outcome), outcome.file and next(encoded)))
        return entries

    def _with_drafts(self, view: View) -> View:
        drafts = {draft: np.ones(len(draft.files), np.bool_) for draft in self.drafts}
        return replace(view, live=drafts | dict(view.live))


def _amended(record: Record, parsed: Parsed) -> Record:
    """Adds to a record what went wrong in the worker, if anything did."""
    if not parsed.failure:
        return record
    reason, lasting = parsed.failure
    if not parsed.file:
        return record._replace(skipped=reason, lasting=lasting)
    degraded = f"{reason}, so it is searched as blocks of text"
    return record._replace(digest=parsed.file.info.digest, degraded=degraded, lasting=lasting)
