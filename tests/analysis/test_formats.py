"""Files that are not program code."""

import pytest

from sencs.analysis import LANGUAGES, Role, detect
from tests.analysis.check import FIXTURES, check_constants, check_text_is_kept, units_of

FOLDER = FIXTURES / "formats"

ENTRIES = {
    "compose.yml": """
        2-18 constant services: Every service of the shop.
        4-8 constant services.web: Serves the pages.
        9-18 constant services.worker
        20-20 constant quoted key
        """,
    "app.jsonc": """
        3-3 constant port: Where to listen.
        4-6 constant hosts
        7-7 constant half
        """,
    "app.toml": """
        2-4 constant title: Shown in the title.
        5-7 constant sizes
        9-10 constant tool.shop
        """,
    "Info.plist": """
        3-4 constant Version: The bundle.
        5-5 constant save
        """,
    "lang/en.json": """
        1-1 constant cart
        1-1 constant cart.empty: Your "cart" is empty. Add a thing.
        1-1 constant cart.items: One Many
        """,
    "lang/en/auth.php": """
        5-5 constant locked: You can't sign in.
        6-8 constant reset
        7-7 constant reset.sent: We sent a link.
        """,
    "lang/en.ts": """
        3-7 constant cart
        4-4 constant cart.empty: Empty
        5-6 constant cart.full: Full
        8-8 constant ok: OK
        """,
    "lang/en.yml": """
        1-5 constant en
        2-2 constant en.hello: Hello, %{name}
        3-5 constant en.terms: Read these with care.
        """,
    "values/strings.xml": """
        1-5 constant resources
        3-3 constant resources.save: Save all & close
        4-4 constant resources.open: Open
        """,
    "shop.pot": "6-9 constant Your cart is empty: Your cart is empty",
    "messages.properties": """
        1-2 constant cart.empty: Your cart is: empty
        3-3 constant cart.full: Full
        """,
}


@pytest.mark.parametrize("name", ENTRIES)
def test_entries(name):
    text = (FOLDER / name).read_text("utf-8")
    check_constants(name, text, ENTRIES[name])
    check_text_is_kept(text, units_of(name, text))
    assert units_of(name, text.replace("\n", "\r\n")) == units_of(name, text)


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("README", "text"),
        ("home.blade.php", "blade"),
        (".env.local.example", "dotenv"),
        ("database.yml.sample", "yaml"),
        (".env", "dotenv"),
        (".env.production", "dotenv"),
        ("logo.svg", None),
    ],
)
def test_detect(name, language):
    found = detect(name)
    assert (found and found.name) == language


def test_only_program_code_can_lack_a_grammar():
    names = ["a.cob", "a.py", "a.yml", "a.html", "a.md"]
    assert [name for name in names if detect(name).lacks_grammar] == ["a.cob"]


def test_no_two_languages_claim_a_file():
    files = [file for language in LANGUAGES for file in language.files.split()]
    assert len(files) == len(set(files))


def test_styles_are_named_by_their_selectors():
    rule = ".box{} {{\n" + "  top: 0;\n" * 14 + "}}\n"
    units = units_of("a.css", "".join(rule.format(n) for n in range(3)))
    assert [(u.name, u.selection.line) for u in units] == [(f".box{n}", 16 * n) for n in range(3)]


def test_a_translation_is_plain_blocks():
    units = units_of("lang/de.json", '"key": "Größe",\n' * 120)
    assert [u.range for u in units] == [(0, 0, 49, 15), (50, 0, 99, 15), (100, 0, 119, 15)]
    assert {(u.kind, u.role) for u in units} == {("module", Role.TRANSLATION)}


@pytest.mark.parametrize(
    ("name", "opener"), [("lang/en.json", '{"a":'), ("a.xml", "<a>\n"), ("a.ipynb", '{"a":')]
)
def test_deep_nesting_loses_no_text(name, opener):
    check_text_is_kept(opener * 3000, units_of(name, opener * 3000))
