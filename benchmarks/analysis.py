"""Coverage and speed of the analysis: python -m benchmarks.analysis CHECKOUTS"""

import argparse
import time
from pathlib import Path

import webencodings

from benchmarks.quality import DATA, read_table
from sencs.analysis import Unit, analyse, detect


def analyse_folder(
    checkout: Path, root: str, name: str
) -> tuple[dict[str, list[Unit]], int, float]:
    """The units of each file in one language, how many files raised, and the CPU time."""
    units, raised, seconds, compiled = {}, 0, 0.0, set()
    for path in sorted(path for path in (checkout / root).rglob("*") if path.is_file()):
        text, _ = webencodings.decode(path.read_bytes(), "utf-8")
        language = detect(path.name, text)
        if language is None or name not in (language.name, *language.queries):
            continue
        if language not in compiled:
            analyse("", path.name, language)
            compiled.add(language)
        start = time.process_time()
        try:
            units[path.relative_to(checkout).as_posix()] = analyse(text, path.name, language)
        except Exception as error:
            print(f"raised: {path}: {error!r}")
            raised += 1
        seconds += time.process_time() - start
    return units, raised, seconds


def is_found(target: str, units: dict[str, list[Unit]], checkout: Path) -> bool:
    """Whether a function with a graph starts on the target's first line and ends with its code.

    Targets may leave out decorators, so the first line may be any from there down to the name.
    Some in Scala run on over blank lines and comments, to the start of the next definition.
    """
    path, _, lines = target.rpartition(":")
    first, last = (int(line) - 1 for line in lines.split("-"))
    text = (checkout / path).read_text("utf-8").split("\n")
    return any(
        unit.sequence
        and unit.range.line <= first <= unit.selection.line
        and (unit.range.end_line == last or is_gap(text[unit.range.end_line + 1 : last]))
        for unit in units.get(path, [])
    )


def is_gap(lines: list[str]) -> bool:
    return bool(lines) and all(line.strip()[:1] in ("", "/", "*") for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path, help="the folder that holds the repositories")
    parser.add_argument("--repo", action="append", help="only this repository; may be repeated")
    arguments = parser.parse_args()
    functions = read_table(DATA / "functions.tsv")
    print("language    repository   targets found  raised   units  units/s")
    for row in read_table(DATA / "repos.tsv"):
        repo, language = row["repo"], row["language"]
        if arguments.repo and repo not in arguments.repo:
            continue
        checkout = arguments.checkouts / repo
        units, raised, seconds = analyse_folder(checkout, row["root"], language)
        targets = {function["targets"] for function in functions if function["repo"] == repo}
        missed = sorted(target for target in targets if not is_found(target, units, checkout))
        found, count = len(targets) - len(missed), sum(map(len, units.values()))
        print(
            f"{language:<12}{repo:<13}{found:>3}/{len(targets):<3}{found / len(targets):>6.0%}"
            f"{raised:>8}{count:>8}{count / seconds:>9.0f}"
        )
        for target in missed:
            print(f"  missed {target}")


if __name__ == "__main__":
    main()
