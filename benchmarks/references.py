"""The definitions that other tools find in a file. None of them uses tree-sitter."""

import json
import re
import subprocess
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

# We should have a unit for each "definition" (a function or a type) and for each "constant".
# Any "other" name, such as a prototype, may be a unit. A "local" may be one only as a function.
Role = Literal["definition", "constant", "other", "local"]


class Tag(NamedTuple):
    path: Path
    name: str
    line: int  # from 1
    role: Role


Json = dict[str, Any]
Tagger = Callable[[list[Path]], Iterator[Tag]]

_FUNCTION_KINDS = {"function", "func", "method", "singletonMethod", "subroutine"}
_COMMENT_OR_STRING = r'''"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|'\\?.'|//.*|/\*[\s\S]*?\*/'''
_LOCAL_KINDS = {"local", "parameter", "macroparam", "tparam", "receiver", "label"}


def ctags(parser: str, definitions: str, constants: str = "") -> Tagger:
    """Universal Ctags, given the name of its parser and the kinds of tag in each role."""

    def role(tag: Json, functions: list[Json]) -> Role:
        kind = tag["kind"]
        if "anonymous" in tag.get("extras", ""):
            return "other"
        if kind in definitions.split():
            return "definition"
        if kind in _LOCAL_KINDS or any(_holds(function, tag) for function in functions):
            return "local"
        # Neither a macro with parameters nor a bare `#define GUARD` is a constant.
        is_valueless = kind == "macro" and ("signature" in tag or not tag.get("macrodef"))
        return "constant" if kind in constants.split() and not is_valueless else "other"

    def tags(paths: list[Path]) -> Iterator[Tag]:
        command = ["ctags", "--quiet", "--options=NONE", "--output-format=json", "--sort=no"]
        command += [f"--language-force={parser}", f"--kinds-{parser}=*", "--fields=+neKSE"]
        command += ["--fields-C=+{macrodef}", "--fields-C++=+{macrodef}", "-f", "-"]
        rows = map(json.loads, _output_lines([*command, *map(str, paths)]))
        for path, group in groupby(rows, key=lambda tag: tag["path"]):
            in_file = list(group)
            functions = [tag for tag in in_file if tag["kind"] in _FUNCTION_KINDS]
            for tag in in_file:
                yield Tag(Path(path), tag["name"], tag["line"], role(tag, functions))

    return tags


def _holds(function: Json, tag: Json) -> bool:
    """Whether a tag lies in a function. Some parsers give no last lines, but only scopes."""
    if "end" in function:
        return bool(function["line"] < tag["line"] <= function["end"])
    return function["name"] in re.split(r"[:.\\]+", tag.get("scope", ""))


def compiler(runner: str, program: str) -> Tagger:
    """A program in compilers/ that prints what a language's own parser finds, a tag to a line."""

    def tags(paths: list[Path]) -> Iterator[Tag]:
        source = Path(__file__).with_name("compilers") / program
        command = [word.format(source) for word in runner.split()]
        for row in _output_lines([*command, *map(str, paths)]):
            path, line, role, name = row.split("\t", 3)
            yield Tag(Path(path), name, int(line), cast(Role, role))

    return tags


def keywords(pattern: str, hidden: str = _COMMENT_OR_STRING) -> Tagger:
    """Where ctags is absent or unreliable: the words that start a definition, in code.

    The first group of the pattern that matches is the name. A group named `other` is optional.
    """

    def tags(paths: list[Path]) -> Iterator[Tag]:
        for path in paths:
            text = path.read_text("utf-8", "replace")
            code = re.sub(hidden, lambda match: "\n" * match[0].count("\n"), text)
            for number, line in enumerate(code.split("\n"), 1):
                for match in re.finditer(pattern, line):
                    name = next(filter(None, match.groups()))
                    yield Tag(
                        path,
                        name,
                        number,
                        "other" if match.groupdict().get("other") else "definition",
                    )

    return tags


def _output_lines(command: list[str]) -> list[str]:
    output = subprocess.check_output(command, encoding="utf-8", errors="replace")
    return output.split("\n")[:-1]
