import random
import warnings

import pytest

from sencs.workspace.discovery import scan
from sencs.workspace.rules import glob_filter
from tests.engine.project import git
from tests.lsp.client import write

NAMES = ["a1.py", "ab.py", "a", "b ", "é", "]", "-", "[a", "!a", "#a", "x/k.py", "xbk.py", "xak.py"]
NAMES += ["gen/a", "gen/b/a", "gen/b/gen/ab.py", "b/gen/a1.py", "A\\"]
KNOWN = ["gen/**/", "a[[:digit:]].py", "x[!a]k.py", "/x[!a]k.py", "**/b/**/*.py", "gen/**\n!gen/a"]
KNOWN += [
    "b\\ ",
    "b ",
    "??",
    "[b-a]",
    "[]-]",
    "[[:nope:]]",
    "[[a]a",
    "A\\",
    "A\\\\",
    "\\#a",
    "a\r\nb",
]
KNOWN += ["[a&&b]", "[a||b]", "[~~a]", "[--a]", "[[:]a", "[[::]]", "\ufeffa", "***/a", "gen//a"]
WILDCARDS = ["*", "?", "[a-b]", "[!a]", "[^b]", "[[:alpha:]]", "[[:punct:]1]", "[]a]", "[\\]]"]
PIECES = [*WILDCARDS, *"ab1[]-!\\ é", "gen", ".py", "*"]


def random_rule(choose):
    def part():
        mixed = "".join(choose.choices(PIECES, k=choose.randint(1, 3)))
        # What `a**/b` means depends on git's version.
        return choose.choice([mixed.replace("**", "*").replace("**", "*"), "**", "gen", "b", "*"])

    path = "/".join(part() for _ in range(choose.choice([1, 1, 2, 3, 4])))
    return choose.choice(["", "", "/", "!"]) + path + choose.choice(["", "", "/"])


def test_sencsignore_matches_as_gitignore_does(tmp_path):
    choose = random.Random(0)
    cases = KNOWN + ["\n".join(random_rule(choose) for _ in range(3)) for _ in range(200)]
    for number, rules in enumerate(cases):
        write(tmp_path / str(number), dict.fromkeys(NAMES, "") | {".sencsignore": rules})
    with warnings.catch_warnings(action="error"):
        ours = set(scan(tmp_path).names)
    git(tmp_path, "init", "-q")
    listed = git(tmp_path, "ls-files", "-z", "--others", "--exclude-per-directory=.sencsignore")
    differences = ours.symmetric_difference(listed.split("\0")[:-1])
    assert {name: cases[int(name.partition("/")[0])] for name in differences} == {}


def test_a_glob_of_many_stars_does_not_hang():
    assert not glob_filter(["*a" * 30 + "*b"])("a" * 200)
    assert not glob_filter(["**/a/" * 30 + "b"])("a/" * 200 + "c")


@pytest.mark.parametrize(
    ("globs", "passed"),
    [
        (["src"], "src/a.py src/é.ts lib/src/b.py"),
        (["/src/"], "src/a.py src/é.ts"),
        (["src/**", "!*.py"], "src/é.ts"),
        (["?.ts", "srcs"], "src/é.ts srcs"),
        (["!src/"], "srcs"),
        (["[src"], ""),
    ],
)
def test_a_filter_matches_a_name_or_a_folder_above_it(globs, passed):
    names = ["src/a.py", "src/é.ts", "lib/src/b.py", "srcs"]
    assert list(filter(glob_filter(globs), names)) == passed.split()
