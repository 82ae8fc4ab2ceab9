"""Precision and recall of definitions, against other tools: python -m benchmarks.definitions"""

import argparse
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.quality import DATA, read_table
from benchmarks.references import Tag, Tagger, compiler, ctags, keywords
from sencs.analysis import Unit, analyse, detect

MAX_BYTES = 200_000
MAX_LINE = 1000  # a file with a longer line is minified or data


class Reference(NamedTuple):
    """What a language is compared with."""

    tagger: Tagger
    constants: bool = True  # whether the tool lists constants
    unknown: str = "(?!)"  # matches the signatures of units that the tool has no notion of
    titles: bool = True  # whether a name of several words is a title, as in `it "starts empty"`
    headers: str | None = None  # the suffix of files of declarations, whose tags are optional
    clauses: bool = False  # a function may be several clauses, or a value, and each has a tag


_C_KINDS = "function class struct union enum", "variable member enumerator macro"
_KOTLIN = (
    r"(?<![.:\w])(?:class|(?<!fun )interface|object|typealias|fun interface) +(\w+)"
    r"|\bfun (?:<.*?> )?(?:[^(`=]+\.|\(.*?\)\.)?(`.+?`|\w+)(?=\()"
    r"|(?:\bva[lr] (?:<.*?> )?(?:[\w.]+(?:<.*?>)?\??\.)?"
    r"|\b(?=(?:init|set|constructor)\b))(?P<other>\w+)"
)
_LUA = r"\bfunction +([\w.:]+)|([\w.]+) *= *function\b"
_LUA_COMMENT_OR_STRING = r"""\[(=*)\[[\s\S]*?\]\1\]|--(?!\[=*\[).*|(["'])(?:\\.|(?!\2).)*\2"""
_SCALA = (
    r"(?<![.\w])(?:def|class|trait|object|enum) +(`.+?`|\w+(?:(?<=_)[^\w\s(\[]+)?|[^\w\s(\[]+)"
    r"|\b(?:val|type|given) +`?(?P<other>\w+|[^\w\s\[]+)"
)
_SWIFT = (
    r"(?<![.\w])(?:func|class(?! (?:func|var|let|override)\b)|struct|enum|protocol|actor)"
    r" +`?(\w+|[^\w\s(]+)|(?<![.\w])(init(?=[?!]?[(<])|deinit|subscript)\b"
    r"|\b(?:var|let|typealias) +`?(?P<other>\w+)"
)
_SOLIDITY = (
    r"\b(?:function|modifier|contract|library|interface|struct|enum) +([\w$]+)"
    r"|\b(constructor|fallback|receive)(?=\()|\b(?:event|error|type) +(?P<other>\w+)"
)
_ZIG = (
    r"(?<!extern )\bfn (\w+)|\bconst (\w+) = (?:packed |extern )?(?:struct|enum|union|opaque)\b"
    r"|\b(?:const|var|test) (?P<other>\w+)"
)
_ZIG_COMMENT_OR_STRING = r"""//.*|\\\\.*|'\\?.'|"(?:[^"\\\n]|\\.)*\""""
_ELIXIR = (
    r"^\s*def(?:p|macrop?|guardp?|delegate|module|protocol)? +(?!unquote\b)([\w.?!]+)"
    r"|@(?:typep?|opaque|callback|macrocallback) +(?P<other>[\w?!]+)"
)
_ELIXIR_COMMENT_OR_STRING = r'("{3}|\'{3})[\s\S]*?\1|"(?:[^"\\\n]|\\.)*"|#.*'
_ECMASCRIPT = Reference(compiler("node {}", "typescript.cjs"))

REFERENCES = {
    "python": Reference(compiler("python3.14 {}", "python_ast.py")),
    "javascript": _ECMASCRIPT,
    "typescript": _ECMASCRIPT,
    "java": Reference(compiler("java {}", "Javac.java")),
    "csharp": Reference(compiler("dotnet run --project {}", "roslyn")),
    "go": Reference(compiler("go run {} --", "tags.go")),
    "ruby": Reference(compiler("ruby {}", "prism.rb")),
    "rust": Reference(
        ctags(
            "Rust",
            "function method struct enum interface macro",
            "constant variable field enumerator",
        )
    ),
    "c": Reference(ctags("C", *_C_KINDS)),
    "cpp": Reference(ctags("C++", *_C_KINDS)),
    "php": Reference(
        ctags("PHP", "class interface trait function", "define variable"),
        unknown=r"=> (static )?(function|fn)\b",
    ),
    "bash": Reference(ctags("Sh", "function"), constants=False, unknown="^@test"),
    "kotlin": Reference(keywords(_KOTLIN), constants=False),
    "swift": Reference(keywords(_SWIFT), constants=False),
    "scala": Reference(keywords(_SCALA), constants=False),
    "elixir": Reference(
        keywords(_ELIXIR, _ELIXIR_COMMENT_OR_STRING), constants=False, clauses=True
    ),
    "haskell": Reference(ctags("Haskell", "function type"), constants=False, clauses=True),
    "ocaml": Reference(
        ctags("OCaml", "function val type class method Exception"),
        constants=False,
        clauses=True,
        headers=".mli",
    ),
    "julia": Reference(ctags("Julia", "function macro struct type"), constants=False, clauses=True),
    "objective-c": Reference(
        ctags("ObjectiveC", "function method protocol"), constants=False, titles=False, headers=".h"
    ),
    "powershell": Reference(ctags("PowerShell", "function filter class enum"), constants=False),
    "perl": Reference(ctags("Perl", "subroutine"), constants=False, unknown=r"= sub\b"),
    "solidity": Reference(keywords(_SOLIDITY), constants=False),
    "zig": Reference(keywords(_ZIG, _ZIG_COMMENT_OR_STRING), constants=False),
    "protobuf": Reference(ctags("Protobuf", "message enum service rpc", "field enumerator")),
    "sql": Reference(
        ctags("SQL", "table view function procedure trigger"), constants=False, titles=False
    ),
    "terraform": Reference(ctags("Terraform", "resource data module", "variable output local")),
    "lua": Reference(keywords(_LUA, _LUA_COMMENT_OR_STRING), constants=False, unknown=r"\] *="),
}


class Verdict(NamedTuple):
    """Whether one of our units is confirmed, or one of the tool's tags is found."""

    measure: str  # "precision" or "recall"
    group: str  # "definition" or "constant"
    agreed: bool | None  # None for a unit that cannot be compared
    path: Path
    line: int  # from 1
    name: str


def sample(checkout: Path, language: str, size: int) -> list[Path]:
    """A seeded draw from a project's files in one language."""
    paths = sorted(path for path in checkout.rglob("*") if detect(path.name))
    random.Random(0).shuffle(paths)
    return list(islice((path for path in paths if _is_source(path, language)), size))


def _is_source(path: Path, language: str) -> bool:
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        return False
    text = path.read_text("utf-8-sig", "replace")
    found = detect(path.name, text)
    if not found or found.name != language or found.notebook:
        return False
    return all(len(line) <= MAX_LINE for line in text.split("\n"))


def compare(path: Path, tags: list[Tag], reference: Reference) -> Iterator[Verdict]:
    """A unit and a tag agree when they have one name, and the tag is in the unit's header."""
    text = path.read_text("utf-8-sig", "replace")
    language = detect(path.name, text)
    assert language
    tags_by_name = defaultdict(list)
    for tag in tags:
        tags_by_name[_bare(tag.name)].append(tag)
    found = set()
    for unit in analyse(text, path.name, language):
        if unit.kind == "module":
            continue
        is_constant = unit.kind == "constant"
        last = unit.range.end_line if reference.clauses else unit.selection.end_line
        header = range(unit.range.line + 1, last + 2)
        same = [tag for name in _names(unit) for tag in tags_by_name[name] if tag.line in header]
        # A function that we call a constant has no graph, so it does not count as found.
        has_no_graph = is_constant and not reference.clauses
        found |= {tag for tag in same if not (has_no_graph and tag.role == "definition")}
        agreed: bool | None = any(not (is_constant and tag.role == "local") for tag in same)
        if not agreed and _is_unknown(unit, reference):
            agreed = None
        group = "constant" if is_constant else "definition"
        yield Verdict("precision", group, agreed, path, unit.selection.line + 1, unit.name)
    for tag in tags:
        if tag.role in ("definition", "constant"):
            yield Verdict("recall", tag.role, tag in found, path, tag.line, tag.name)


def _names(unit: Unit) -> set[str]:
    """A unit's name, and the macro that defines it, since ctags calls `TEST(empty) {` `TEST`."""
    macro = re.match(r"(?:static )?([A-Z][A-Z0-9_]+)\(", unit.signature)
    return {_bare(unit.name), *(macro.groups() if macro else ())}


def _bare(name: str) -> str:
    """A name without its qualifiers, sigils, quotes and spaces, which tools spell differently."""
    if name.endswith(":"):  # an Objective-C selector
        name = name.replace(":", "")
    return re.sub(r"^.*[.:](?=\w)|^r#|[\s$@\"'`]", "", name)


def _is_unknown(unit: Unit, reference: Reference) -> bool:
    """Whether a unit is of a sort that the tool never lists, such as `it("starts empty", ...)`."""
    is_titled = (reference.titles and " " in unit.name) or re.search(
        r"""\((""|''),""", unit.signature
    )
    return (
        bool(is_titled)
        or unit.name == "default"
        or bool(re.search(reference.unknown, unit.signature))
    )


def judge(checkout: Path, language: str, size: int) -> Iterator[Verdict]:
    reference = REFERENCES[language]
    paths = sample(checkout, language, size)
    if not paths:
        raise SystemExit(f"{checkout} has no files in {language}")
    tags = defaultdict(list)
    for tag in reference.tagger(paths):
        is_declaration = tag.path.suffix == reference.headers
        tags[tag.path].append(tag._replace(role="other") if is_declaration else tag)
    for path in paths:
        for verdict in compare(path, tags[path], reference):
            if reference.constants or verdict.group != "constant":
                yield verdict


def table_row(language: str, verdicts: list[Verdict]) -> str:
    """Percentages are rounded down, so that 100% means all."""
    counts = Counter((verdict.group, verdict.measure, verdict.agreed) for verdict in verdicts)
    cells = [language]
    for group in ("definition", "constant"):
        for measure in ("precision", "recall"):
            agreed = counts[group, measure, True]
            total = agreed + counts[group, measure, False]
            cells.append(f"{1000 * agreed // total / 10}% of {total:,}" if total else "")
    cells.append(f"{sum(verdict.agreed is None for verdict in verdicts):,}")
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path, help="holds a folder OWNER+NAME for each project")
    parser.add_argument("--use", choices=("measured", "mended"), default="measured")
    parser.add_argument("--language", action="append", choices=REFERENCES, help="may be repeated")
    parser.add_argument("--files", type=int, default=200, help="of a project, in each language")
    parser.add_argument("--list", action="store_true", help="print each disagreement")
    arguments = parser.parse_args()
    projects = [row for row in read_table(DATA / "definitions.tsv") if row["use"] == arguments.use]
    print("| Language | Precision | Recall | Constants: precision | Recall | Not compared |")
    for language in arguments.language or REFERENCES:
        verdicts: list[Verdict] = []
        for project in projects:
            if language in project["languages"].split():
                checkout = arguments.checkouts / project["github"].replace("/", "+")
                verdicts += judge(checkout, language, arguments.files)
        print(table_row(language, verdicts), flush=True)
        for verdict in verdicts:
            if arguments.list and verdict.agreed is False:
                fault = "extra" if verdict.measure == "precision" else "missed"
                print(f"{verdict.path}:{verdict.line}: {fault} {verdict.group} {verdict.name}")


if __name__ == "__main__":
    main()
