from textwrap import dedent

from hypothesis import given, settings
from hypothesis import strategies as st

from sencs.analysis import detect, graph_at
from sencs.analysis.slices import slice_at


def sliced(name, code, line, **options):
    graph = graph_at(code, name, detect(name), line)
    return set(slice_at(graph, code.split("\n"), line, **options))


def check(name, code, **options):
    """The slice of the line that ends in `here` is that line and those that end in `yes`."""
    lines = dedent(code).split("\n")
    (here,) = (number for number, line in enumerate(lines) if line.endswith("here"))
    expected = {number for number, line in enumerate(lines) if line.endswith(("here", "yes"))}
    assert sliced(name, dedent(code), here, **options) == expected


def test_definitions_and_guards_but_nothing_else():
    check(
        "a.py",
        """
        def bill(items, log):  # yes
            total = 0  # yes
            count = 0
            for item in items:  # yes
                count += 1
                total += price(  # yes
                    # a comment is no part of it
                    item,  # yes
                )  # yes
            log(count)
            return total  # here
        """,
    )


def test_a_guard_comes_with_its_jump():
    check(
        "a.go",
        """
        package a
        func save(path string) { // yes
            file, err := open(path) // yes
            if err != nil { // yes
                report(err)
                return // yes
            }
            file.write() // here
            if late { return }
        }
        """,
    )


def test_an_else_is_shown_so_that_the_condition_does_not_mislead():
    check(
        "A.cs",
        """
        class A {
            void Pick(bool fast) // yes
            {
                if (fast) // yes
                {
                    Run();
                }
                else // yes
                {
                    Walk(); // here
                }
            }
        }
        """,
    )


def test_forward():
    check(
        "a.py",
        """
        def bill(price):
            tax = price * 0.2  # here
            label = str(price)
            if tax > 10:  # yes
                warn()  # yes
            print(label)
        """,
        forward=True,
    )


def test_a_line_with_no_statement_has_no_slice():
    assert sliced("a.py", "def f():\n    # why\n    go()\n", 1) == set()


NAME = st.sampled_from("abcd")
STATEMENT = st.tuples(
    st.sampled_from(
        [
            "    {0} = {1} + 2 * {2} + 1",
            "    if {1} > {2}:\n        {0} = {1} - 3\n    else:\n        {2} = 7",
            "    if {1} % 3 == 0:\n        {0} = {2} * 5",
            "    for _ in range({1} % 3):\n        {0} += {2}",
        ]
    ),
    NAME,
    NAME,
    NAME,
).map(lambda parts: parts[0].format(*parts[1:]))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(STATEMENT, max_size=8), st.tuples(*[st.integers(0, 9)] * 4))
def test_a_slice_computes_what_the_whole_function_does(statements, arguments):
    code = "\n".join(["def f(a, b, c, d):", *statements, "    return a"])
    lines = code.split("\n")
    kept = sliced("a.py", code, len(lines) - 1)
    part = []
    for number in sorted(kept):
        indentation = lines[number][: -len(lines[number].lstrip())]
        part += [lines[number], f"{indentation}    pass"][: 1 + lines[number].endswith(":")]
    whole_scope, part_scope = {}, {}
    exec(code, whole_scope)
    exec("\n".join(part), part_scope)
    assert part_scope["f"](*arguments) == whole_scope["f"](*arguments)
