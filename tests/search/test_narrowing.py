import pytest

from sencs.results import Filters
from sencs.search.narrowing import narrow


@pytest.mark.parametrize(
    ("query", "words", "filters"),
    [
        ("lang:py parse a date", "parse a date", Filters(languages=("py",))),
        ("sort lang:C++,c# kind:struct", "sort", Filters(("C++,c#",), ("struct",))),
        ('lang:go "a path:b c" kind:fn', '"a path:b c"', Filters(("go",), ("fn",))),
        ("lang:go It fails\nkind:bug here", "It fails\nkind:bug here", Filters(("go",))),
        ("whole word ", "whole word ", Filters()),
        ('path:!*.test.ts retry path:"My App/"', "retry", Filters(paths=("!*.test.ts", "My App/"))),
        ("path::join", "path::join", Filters()),
        ("xpath:a kind: of lang:", "xpath:a kind: of lang:", Filters()),
    ],
)
def test_narrow(query, words, filters):
    assert narrow(query, Filters()) == (words, filters)


def test_words_join_the_filters_given():
    assert narrow("lang:go x", Filters(("js",)))[1].languages == ("js", "go")
