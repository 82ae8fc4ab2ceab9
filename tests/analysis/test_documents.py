import pytest

from tests.analysis.check import units_of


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


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rst", "=====\nGuide\n=====\n\nSet up\n======\nRun it.\n\nUse\n===\n"),
        ("a.adoc", "= Guide\n\n== Set up\nRun it.\n----\n= no heading\n----\n== Use\n"),
    ],
)
def test_other_markups(name, text):
    assert [(u.container, u.name) for u in units_of(name, text)] == [
        (None, "Guide"),
        ("Guide", "Set up"),
        ("Guide", "Use"),
    ]


def test_a_long_section_has_passages():
    paragraphs = "".join(f"Step {n} starts,\ngoes on\nand ends.\n\n" for n in range(20))
    section, *passages = units_of("a.md", "# Steps\n\n" + paragraphs)
    assert [(u.name, u.part) for u in passages] == [("Steps", n + 1) for n in range(len(passages))]
    assert b"\n\n".join(u.code for u in passages) == section.code
    assert all(u.code.endswith(b"ends.") for u in passages)
