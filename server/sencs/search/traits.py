"""Code that is not the real thing, and queries that ask for it all the same."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

_TEST = re.compile(
    r"(^|/)(_*tests?_*|specs?|testing|e2e|_*(fixture|mock)s?_*|testdata|test-?suite)/"
    r"|(^|/)(test_[^/]*|conftest\.py|tests?\.\w+|[^/]*\.bats)$"
    r"|[._-](test|spec|unittest)s?(\.[^/]+$|/)"
    r"|[a-z](Tests?|Spec|TestCase|Suite)(\.(java|kt|cs|scala|swift|php)$|/)|(^|/|\.)Tests?/"
)
_EXAMPLE = re.compile(
    r"(^|/)(_*examples?|samples?|demos?|tutorials?|bench(es|marks?)?|docs?(_src)?)/"
    r"|\.stories\.\w+$",
    re.IGNORECASE,
)
_PACKAGE_PATH = re.compile(r"/(com|org|net|io)/examples?/")  # a Java package, not an example
_BORROWED = re.compile(
    r"(^|/)(_?vendor(ed)?|(third|3rd)[-_]?party|external|deps|node_modules|site-packages"
    r"|_*generated_*|dist)/|[._](pb2?(_grpc)?|gen|generated|g|designer)\.\w+$",
    re.IGNORECASE,
)
_ASKING = (
    {"test", "tests", "testcase", "unittest", "fixture", "fixtures", "mock", "mocks"},
    {"example", "examples", "demo", "demos", "tutorial", "benchmark", "benchmarks"},
    {"vendor", "vendored", "generated"},
)


class Traits(NamedTuple):
    test: bool
    example: bool
    borrowed: bool  # vendored or generated


@lru_cache(maxsize=20_000)
def path_traits(path: str) -> Traits:
    path = _PACKAGE_PATH.sub("/", path)
    return Traits(*(bool(pattern.search(path)) for pattern in (_TEST, _EXAMPLE, _BORROWED)))


def asked_traits(words: Sequence[str]) -> Traits:
    return Traits(*(not asking.isdisjoint(words) for asking in _ASKING))
