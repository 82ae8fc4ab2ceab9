import json
import random

from tests.cli.samples import ORIGINAL, RENAMED, SAME_SHAPE
from tests.lsp.client import write


def groups(sencs, *options):
    found = json.loads(sencs("duplicates", "--json", *options)[1])["groups"]
    return [[it["uri"].partition("/project/")[2] for it in group["results"]] for group in found]


def test_a_renamed_copy_is_found_and_a_lookalike_is_not(sencs, root):
    assert sencs("duplicates") == (1, "", "")
    write(root, {"a.py": ORIGINAL, "b.py": RENAMED, "c.py": SAME_SHAPE})
    status, out, _ = sencs("duplicates")
    header, *rows = out.splitlines()
    assert (status, header[:-2]) == (0, "2 copies, 8 repeated lines, score 0.")
    assert rows == ["a.py:1:5: average_price (8 lines)", "b.py:1:5: mean_cost (11 lines)"]
    assert groups(sencs, "--threshold", "1") == []


def test_how_a_copy_is_saved_makes_no_difference(sencs, root):
    write(root, {"a.py": ORIGINAL})
    (root / "b.py").write_bytes(ORIGINAL.replace("\n", "\r\n").encode("utf-16"))
    (group,) = json.loads(sencs("duplicates", "--json", "--threshold", "1")[1])["groups"]
    assert (group["score"], len(group["results"])) == (1, 2)


def test_what_counts(sencs, root):
    five_lines = ORIGINAL.replace("    total = 0\n    count = 0\n", "").replace("\n    return", ";")
    names = ("a.py", "lib/b.py", "lib/c.py", "tests/test_a.py", "vendor/a.py")
    write(root, dict.fromkeys(names, ORIGINAL) | {"d.py": five_lines, "e.py": five_lines})
    assert groups(sencs) == [["a.py", "lib/b.py", "lib/c.py"]]
    assert groups(sencs, "--tests") == [list(names[:4])]
    assert groups(sencs, "lib") == [["lib/b.py", "lib/c.py"]]
    assert groups(sencs, "--glob", "!c.py") == [["a.py", "lib/b.py"]]


def test_most_repeated_lines_first_and_inner_functions_once(sencs, root):
    inner = "".join(f"    {line}\n" for line in SAME_SHAPE.splitlines())
    outer = f"def outer():\n{inner}    return slowest_host\n"
    write(root, {"a.py": ORIGINAL, "b.py": ORIGINAL, "x.py": outer, "y.py": outer})
    assert groups(sencs) == [["x.py", "y.py"], ["a.py", "b.py"]]
    assert groups(sencs, "-k", "1") == [["x.py", "y.py"]]


def test_every_edited_copy_is_found_among_many_functions(sencs, root):
    pick = random.Random(0)

    def statement():
        calls = (f"call_{pick.randrange(500)}" for _ in range(2))
        return "    {v} = {}({v}) + {}({v}.size)\n".format(*calls, v="VARIABLE")

    files = {}
    for number in range(60):
        body = [statement() for _ in range(12)]
        files[f"{number}/a.py"] = f"def first(VARIABLE):\n{''.join(body)}".replace("VARIABLE", "x")
        body[pick.randrange(12)] = statement()
        files[f"{number}/b.py"] = f"def other(VARIABLE):\n{''.join(body)}".replace("VARIABLE", "y")
    write(root, files)
    assert sorted(groups(sencs)) == sorted([f"{n}/a.py", f"{n}/b.py"] for n in range(60))
