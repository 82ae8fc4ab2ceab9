"""Results and statuses, written for a person or a pipe."""

from collections import Counter
from pathlib import Path

from sencs.cli.source import source_rows
from sencs.cli.terminal import BOLD, DIM, GREEN, MAGENTA, printable, styled
from sencs.results import Group, Result, Status
from sencs.search.excerpts import Line
from sencs.search.marks import Marker
from sencs.searcher import Results

_NAMED_FILES = 2  # with more for one reason, they are only counted
_NAMED_SUFFIXES = 6


def print_rows(results: Results) -> None:
    for result in results:
        print(_row(result))


def print_cards(results: Results, excerpts: list[list[Line]]) -> None:
    pairs = zip(results, excerpts, strict=True)
    print("\n\n".join(_card(result, lines, results.marker) for result, lines in pairs))


def print_groups(groups: list[Group]) -> None:
    blocks = []
    for group in groups:
        repeated = _count(group.repeated_lines, "repeated line")
        rows = [styled(f"{len(group.results)} copies, {repeated}, score {group.score:.2f}", BOLD)]
        for result in group.results:
            name = result.selection
            place = f"{styled(_shown(result.path), MAGENTA)}:{name.line + 1}:{name.column + 1}"
            size = styled(f"({_count(len(result.line_range), 'line')})", DIM)
            rows.append(f"{place}: {printable(result.full_name)} {size}")
        blocks.append("\n".join(rows))
    print("\n\n".join(blocks))


def print_summary(root: Path, status: Status) -> None:
    counts = f"{_count(status.units, 'unit')} in {_count(status.files, 'file')}"
    skipped = f", {len(status.skipped):,} skipped" if status.skipped else ""
    print(f"{styled(str(root), MAGENTA)}: {counts}{skipped}")


def print_remarks(status: Status, *, each_file: bool) -> None:
    """One line for each reason, or else for each file."""
    is_cut = False
    for label, remarks in (("skipped", status.skipped), ("degraded", status.degraded)):
        by_reason: dict[str, list[Path]] = {}
        for remark in remarks:
            by_reason.setdefault(remark.reason, []).append(remark.path)
        for reason, paths in sorted(by_reason.items(), key=lambda item: -len(item[1])):
            is_listed = each_file or len(paths) <= _NAMED_FILES
            for what in map(_shown, paths) if is_listed else [_count(len(paths), "file")]:
                print(f"{label} {styled(what, MAGENTA)}: {printable(reason)}")
            is_cut |= not is_listed
    if status.unknown:
        suffixes = Counter(status.unknown).most_common(None if each_file else _NAMED_SUFFIXES)
        counts = ", ".join(f"{count:,} {suffix or 'with no suffix'}" for suffix, count in suffixes)
        files = _count(sum(status.unknown.values()), "file")
        more = ", ..." if len(suffixes) < len(status.unknown) else ""
        print(printable(f"left out {files} of no known kind: {counts}{more}"))
    if is_cut:
        print(styled("--list names each file, and `sencs why FILE` explains one", DIM))


def _row(result: Result) -> str:
    place = f"{_shown(result.path)}:{result.focus.line + 1}:{result.focus.column + 1}"
    explanation = f"  [{_explanation(result)}]" if result.reasons else ""
    return printable(f"{place}: {result.text}{explanation}")


def _card(result: Result, lines: list[Line], marker: Marker) -> str:
    place = f"{styled(_shown(result.path), MAGENTA)}:{styled(str(result.focus.line + 1), GREEN)}"
    rows = [f"{place}  {styled(result.full_name, BOLD)}  {styled(result.kind, DIM)}"]
    if result.reasons:
        rows.append(styled(f"       {_explanation(result)}", DIM))
    return "\n".join(rows + source_rows(lines, result.language, marker, result.focus))


def _explanation(result: Result) -> str:
    shares = ", ".join(f"{signal} {share:+.3f}" for signal, share in result.reasons)
    return f"score {result.score:.3f}: {shares}"


def _shown(path: Path) -> str:
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
