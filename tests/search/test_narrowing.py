import pytest

from sencs.analysis import LANGUAGES
from sencs.results import Filters
from sencs.search.narrowing import narrow


@pytest.mark.parametrize(
    ("query", "words", "filters"),
    [
        ("lang:py parse a date", "parse a date", Filters(languages=("python",))),
        ("sort lang:C++,c# kind:struct", "sort", Filters(("cpp", "csharp"), ("class",))),
        ('path:!*.test.ts retry path:"My App/"', "retry", Filters(paths=("!*.test.ts", "My App/"))),
        ("path::join", "path::join", Filters()),
        ("xpath:a kind: of lang:", "xpath:a kind: of lang:", Filters()),
    ],
)
def test_narrow(query, words, filters):
    assert narrow(query, Filters()) == (words, filters)


def test_words_join_the_filters_given():
    assert narrow("lang:go x", Filters(("js",)))[1].languages == ("javascript", "go")


@pytest.mark.parametrize("name", sorted({language.name for language in LANGUAGES}))
def test_no_alias_hides_a_language(name):
    assert narrow(f"lang:{name}", Filters())[1].languages == (name,)
