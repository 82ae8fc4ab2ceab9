import pytest

from sencs.analysis import LANGUAGES, detect
from tests.analysis.check import units_of


@pytest.mark.parametrize(
    ("name", "language", "prose"),
    [
        ("lib/shop.cr", "crystal", False),
        ("CMakeLists.txt", "cmake", False),
        ("Dockerfile.dev", "dockerfile", False),
        ("README.md", "markdown", True),
        ("ci.yml", "yaml", True),
        ("Cargo.toml", "toml", True),
    ],
)
def test_files_that_are_not_parsed(name, language, prose):
    found = detect(name)
    assert (found.name, found.prose, found.parsed) == (language, prose, False)


def test_no_two_languages_claim_a_file():
    files = [file for language in LANGUAGES for file in language.files.split()]
    assert len(files) == len(set(files))


def test_blocks_end_between_definitions():
    function = "  # A step.\n  def step{}(x) do\n" + "    go(x)\n\n" * 4 + "  end\n\n"
    text = "defmodule Shop do\n" + "".join(function.format(n) for n in range(7)) + "end\n"
    units = units_of("shop.cr", text)
    assert [(u.range.line, u.signature) for u in units[:3]] == [
        (0, "defmodule Shop do"),
        (13, "def step1(x) do"),
        (25, "def step2(x) do"),
    ]
    assert b" ".join(unit.code for unit in units).split() == text.encode().split()
    assert {(unit.name, unit.kind) for unit in units} == {("shop", "module")}


def test_text_without_gaps_is_cut_at_the_limit():
    units = units_of("a.prisma", "select 1;\n" * 120)
    assert [(u.range.line, u.range.end_line) for u in units] == [(0, 49), (50, 99), (100, 119)]


def test_markdown_sections():
    units = units_of(
        "guide.md",
        """
        Read this first.

        # Install ##
        Run `make`. Then wait.

        ```sh
        # not a heading
        ```

        On Linux
        --------

        Use the package.

        # Use
        """,
    )
    assert [(u.range.line, u.range.end_line, u.container, u.name, u.summary) for u in units] == [
        (0, 0, None, "guide", "Read this first."),
        (2, 7, None, "Install", "Run make."),
        (9, 12, "Install", "On Linux", "Use the package."),
        (14, 14, None, "Use", ""),
    ]
