"""Finds the imports and the licence at the start of some code, by line patterns alone."""

import re

from sencs.analysis.masks import Extent

_SPACE = re.compile(rb"\s*+")
# Lines that only frame the code. Some come between definitions, or after the last.
_FRAME = re.compile(
    rb"(?:#!.*|<\?php(?: declare\(.*)?|<\?xml.*|<!DOCTYPE.*|</?script\b[^<>\n]*>|declare ?\(.*"
    rb"""|["']use \w+["'];?|(?:package|namespace|library|module) [\w.:\\]+[ ;{]*"""
    rb"|#[ \t]*(?:pragma once|endif\b.*|ifndef (\w+)\s+#[ \t]*define \1)"
    rb"|end|[{}][);]*(?:[ \t]*//.*)?)[ \t]*$",
    re.MULTILINE,
)
_IMPORT = re.compile(
    rb"""(?:@?import[ \t{"']|import \(|from [\w.]+ import\b|#[ \t]*(?:include|import)\b"""
    rb"|(?:global )?using (?!var )(?:static |namespace )?[\w.:]+(?: =.*)?;"
    rb"|(?:pub(?:\(\w+\))? )?(?:use [\w\\:{]++(?:[;,{*\n]| as |(?<=function) )|mod \w+;)"
    rb"""|extern crate |@use |(?:require|include)(?:_once|_relative)?[ (]+(?:["']|__DIR__)"""
    rb"""|(?:const|let|var|local) (?:[\w$]+|\{[^{}]*\}) *= *require[ ("']"""
    rb"|export (?:type )?(?:\*|\{[^{}]*\}) (?:as \w+ )?from\b)"
)
_COMMENT = re.compile(
    rb"/\*(?s:.*?)\*/|<!--(?s:.*?)-->|(?P<marker>//|#(?![\w\[])|--|;).*(?:\n[ \t]*+(?P=marker).*)*+"
)
_LICENCE = re.compile(
    rb"(?i)copyright|spdx-|\blicen[cs]ed\b|\b(?:public|mit|apache) licen[cs]e|-\*-"
    rb"|frozen_string_literal|go:build"
)
_LINE = re.compile(rb".+")


def preamble(data: bytes, start: int, end: int) -> list[Extent]:
    """The runs of imports and licence text that come before any other code in an extent.

    A comment of one line goes with the import below it. A longer one is worth finding, so it
    parts two runs.
    """
    runs: list[Extent] = []
    run_start = position = start
    while space := _SPACE.match(data, position, end):
        position = space.end()
        if statement_end := _end_of_statement(data, position, end):
            position = statement_end
        elif comment := _COMMENT.match(data, position, end):
            position = comment.end()
            if not _LICENCE.search(comment[0]):
                run_start = position if b"\n" in comment[0] else run_start
                continue
        else:
            break
        if runs and runs[-1][0] == run_start:
            runs.pop()
        runs.append((run_start, position))
    return runs


def _end_of_statement(data: bytes, start: int, end: int) -> int | None:
    """Where the import or the framing line that starts here ends, if it is one."""
    if frame := _FRAME.match(data, start, end):
        return frame.end()
    if _IMPORT.match(data, start, end):
        open_brackets = 0
        for line in _LINE.finditer(data, start, end):
            open_brackets += sum(map(line[0].count, b"({")) - sum(map(line[0].count, b")}"))
            if open_brackets <= 0:
                return line.end()
    return None
