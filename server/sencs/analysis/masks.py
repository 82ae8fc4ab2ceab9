"""What a parser is shown in place of text that would confuse it. Every offset stays the same."""

import re
from collections.abc import Callable

Mask = Callable[[bytes], bytes]

_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))

_MACRO = rb"_*[A-Z][A-Z0-9_]{2,}\b"
_ARGUMENTS = rb"(?:\((?:[^()\n]|\([^()\n]*\))*+\))"
_C_MACROS = re.compile(
    rb"""(?<=[ \t\n])(?=[A-Z_]{2})(?:
        # alone on its line: BEGIN_NAMESPACE, Q_OBJECT
        (?=[A-Z0-9]*_) %(macro)s (?= \n\n | \n[ \t]*(?:[#/}]|(?:namespace|template|public)\b))
        | (?<=\n) %(macro)s %(arguments)s (?=\n(?![ \t]*\{))
        # before a type: EXPORT int f()
        | %(macro)s %(arguments)s?+ (?= \s+ (?!const\b\ ?[*&]) (?:~|[\w:]++ (?:<|[ \t*&\n]+[A-Za-z_])))
        # between a type and its name: class EXPORT Name {, int WINAPI f()
        | (?:(?<=class\ )|(?<=struct\ )) %(macro)s %(arguments)s?+ (?=\ \w+\s*[:{])
        | (?:(?<=void\ )|(?<=\bint\ )|(?<=[A-Z*]\ )) %(macro)s (?=\s+\w+\()
        # after the parameters: void f() NOEXCEPT {
        | (?:(?<=\)\ )|(?<=const\ )) (?=[A-Z0-9]*_) %(macro)s (?=\s*(?:\{|->))
    )""".replace(b"[#/}]", rb"[\#/}]")
    % {b"macro": _MACRO, b"arguments": _ARGUMENTS},
    re.VERBOSE,
)
_C_TEST_TITLE = re.compile(rb"(\n[A-Z_]*(?:TEST|SCENARIO)\w*\()(.+)(?=\)\s*\{)")
_RUST_ITEM_MACRO = re.compile(rb"\n(?!macro_rules)\w+!(?= \{\n\s*(?:/// |#\[|pub\b|impl\b|fn ))")
_BATS_TEST = re.compile(rb"""(@test ["'])(.+)["'] (?=\{)""")


def c_macros(data: bytes) -> bytes:
    """Hides macros that stand for attributes, and makes `TEST("a title") {` a function."""
    data = _C_TEST_TITLE.sub(lambda test: test[1] + b"_" * len(test[2]), b"\n" + data)
    return _C_MACROS.sub(_blank, data)[1:]


def rust_macros(data: bytes) -> bytes:
    """Makes `cfg_unix! { fn f() {} }` a block, so that the items in it are parsed."""
    return _RUST_ITEM_MACRO.sub(_blank, data)


def bats_tests(data: bytes) -> bytes:
    """Makes `@test "a title" {` a function."""
    return _BATS_TEST.sub(lambda test: b" " * len(test[1]) + b"_" * len(test[2]) + b"()", data)


def _blank(match: re.Match[bytes]) -> bytes:
    return match[0].translate(_SPACES)
