import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

from sencs.workspace.attributes import Attributes, FileAttributes
from tests.engine.project import git
from tests.lsp.client import write

NAMES = ["a.inc", "a b.js", "é.js", "src/a.inc", "src/gen/b.js", "src/gen/deep/c.inc", "gen/d.js"]
PATTERNS = ["*", "*.inc", "/*.inc", "gen", "gen/", "gen/*", "gen/**", "**/gen/**", "src/**/*.js"]
PATTERNS += ['"a b.js"', '"\\303\\251.js"', "!*.js", "#*", "  [a-c].*", "[attr]made"]
SETTINGS = ["linguist-language=PHP", "linguist-language=C", "!linguist-language", "made", "-made"]
SETTINGS += ["linguist-generated", "-linguist-generated", "linguist-generated=false", "text"]
SETTINGS += ["linguist-vendored=true", "-linguist-vendored", "!linguist-generated"]

lines = st.tuples(st.sampled_from(PATTERNS), *[st.sampled_from(SETTINGS)] * 2).map(" ".join)
texts = st.lists(lines, max_size=6).map("\r\n".join)


def by_git(root, name):
    keys = ("linguist-language", "linguist-generated", "linguist-vendored")
    language, *origins = git(root, "check-attr", "-z", *keys, "--", name).split("\0")[2::3]
    origins = [value in ("set", "true") for value in origins if value != "unspecified"]
    return (None if language == "unspecified" else language, any(origins) if origins else None)


@settings(max_examples=50, deadline=None, derandomize=True, database=None)
@given(texts, texts, texts)
def test_attributes_are_gits(tmp_path_factory, outer, inner, info):
    root = tmp_path_factory.mktemp("project")
    git(root, "init", "-q")
    write(
        root, {".gitattributes": outer, "src/.gitattributes": inner, ".git/info/attributes": info}
    )
    from_top, from_below = Attributes(root), Attributes(root / "src")
    for name in NAMES:
        expected = by_git(root, name)
        assert from_top.of(name) == expected
        if name.startswith("src/"):
            assert from_below.of(name.removeprefix("src/")) == expected


def test_a_nested_repository_has_its_own_and_no_git_is_needed(tmp_path, monkeypatch):
    write(
        tmp_path,
        {".gitattributes": "[attr]made linguist-generated\n*.inc linguist-language=PHP made"},
    )
    git(write(tmp_path / "clone", {"a.inc": ""}), "init", "-q")
    monkeypatch.setenv("PATH", "")
    assert Attributes(tmp_path).of("clone/a.inc") == FileAttributes(None, None)
    shutil.rmtree(tmp_path / "clone/.git")
    assert Attributes(tmp_path).of("clone/a.inc") == FileAttributes("PHP", True)
