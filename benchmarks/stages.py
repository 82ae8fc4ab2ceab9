"""What each stage of a search adds, on the queries of benchmarks.quality.

    python -m benchmarks.stages CHECKOUTS --topics topics.tsv --cosqa cosqa

The daemon has one configuration, so this calls its parts directly.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import quality
from sencs.arrays import Ids, Scores
from sencs.encoder import Encoder
from sencs.index.segment import Segment
from sencs.index.snapshot import MaskedSegment, Snapshot
from sencs.search.query import read_query
from sencs.search.retrieve import CANDIDATES, bm25, cosines, first_stage
from sencs.search.score import Ranker
from sencs.terms.packed import SourceFile
from sencs.workspace.discovery import list_files
from training.corpus.pairs import read_file

Project = tuple[Path, list[SourceFile], list[quality.Query]]  # its folder, from the checkouts


def rankings(encoder: Encoder, ranker: Ranker, snapshot: Snapshot, text: str) -> dict[str, Ids]:
    def ordered(units: Ids, scores: Scores) -> Ids:
        return units[np.argsort(-scores, kind="stable")]

    query = read_query(encoder, snapshot, text)
    lexical = bm25(snapshot, query.matches, 1)
    matched, near = snapshot.best(lexical, CANDIDATES), snapshot.nearest(query.vector, CANDIDATES)
    candidates = first_stage(snapshot, query)
    cross = ranker.second_stage(query, candidates)[:, 0]
    return {
        "BM25F alone": ordered(matched, lexical[matched]),
        "vectors alone": ordered(near, cosines(snapshot.vectors(near), query.vector)),
        "first stage": ordered(candidates.units, candidates.score + candidates.exactness),
        "+ cross-encoder": ordered(candidates.units, cross + 100 * candidates.exactness),
        "+ blend": np.array([hit.unit for hit in ranker.search(snapshot, text, CANDIDATES)]),
    }


def measure(encoder: Encoder, projects: Sequence[Project]) -> dict[str, quality.Scores]:
    ranker, scores = Ranker(encoder), defaultdict(list)
    for folder, files, queries in projects:
        snapshot = Snapshot(
            [MaskedSegment(Segment.build(encoder.encode(files), encoder.bundle.manifest))]
        )
        places = [
            quality.Place((folder / f.path).as_posix(), u.range.line + 1, u.range.end_line + 1)
            for f in files
            for u in f.units
        ]
        for query in queries:
            for stage, units in rankings(encoder, ranker, snapshot, query.text).items():
                scores[stage].append((query, quality.score(query, [places[u] for u in units])))
    return scores


def read_projects(checkouts: Path, topics: Path | None, cosqa: Path | None) -> Iterator[Project]:
    def read(root: Path) -> list[SourceFile]:
        return [file for path in list_files(root) if (file := read_file(root, path))]

    queries = quality.function_queries() + (quality.topic_queries(topics) if topics else [])
    for repo, folder in quality.folders().items():
        own = [query for query in queries if query.repo == repo]
        yield folder, read((checkouts / folder).resolve()), own
    if cosqa:
        with TemporaryDirectory() as base:
            own = quality.unpack_cosqa(cosqa, Path(base))
            yield Path("cosqa"), read(Path(base, "cosqa")), own


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--topics", type=Path, help="the table of topic queries")
    parser.add_argument("--cosqa", type=Path, help="the folder of CoSQA's dev split")
    parser.add_argument("--model", type=Path, metavar="BUNDLE")
    options = parser.parse_args()
    projects = list(read_projects(options.checkouts, options.topics, options.cosqa))
    encoder, started = Encoder(options.model), time.process_time()
    for _, files, _ in projects:
        encoder.encode(files)
    print(f"Encodes {encoder.encoded / (time.process_time() - started):,.0f} units a second")
    for stage, scores in measure(encoder, projects).items():
        figures = (f"{suite} {figure:.3f}" for suite, figure in quality.figures(scores).items())
        print(f"{stage:18}", *figures, sep="  ")


if __name__ == "__main__":
    main()
