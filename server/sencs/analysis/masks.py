"""What a parser is shown in place of text that would confuse it. Every offset stays the same."""

import re
from collections.abc import Callable

Mask = Callable[[bytes], bytes]

_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))

_RUST_ITEM_MACRO = re.compile(rb"\n(?!macro_rules)\w++!(?= \{\n\s*+(?:/// |#\[|pub\b|impl\b|fn ))")
_BATS_TEST = re.compile(rb"""(@test ["'])(.{1,300})["'] (?=\{)""")


def blank(text: bytes | bytearray) -> bytes:
    """Spaces, on the same lines."""
    return bytes(text.translate(_SPACES))


def fill(text: bytes | bytearray) -> bytes:
    """One identifier."""
    return b"_" * len(text)


def rust_macros(data: bytes) -> bytes:
    """Makes `cfg_unix! { fn f() {} }` a block, so that the items in it are parsed."""
    return _RUST_ITEM_MACRO.sub(lambda macro: blank(macro[0]), data)


def bats_tests(data: bytes) -> bytes:
    """Makes `@test "a title" {` a function."""
    return _BATS_TEST.sub(lambda test: blank(test[1]) + fill(test[2]) + b"()", data)
