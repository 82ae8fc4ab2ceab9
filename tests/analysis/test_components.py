from sencs.analysis import Span
from tests.analysis.check import check_units, units_of


def test_vue():
    check_units(
        "sample.vue",
        """
        8-10 function refill: Fetches more from the store room.
        16-16 function close
        """,
    )


def test_svelte():
    check_units("sample.svelte", "5-7 function refill: Fetches more from the store room.")


def test_a_script_keeps_its_place_after_wide_characters():
    *_, unit = units_of("a.vue", "<p>😀</p><script>function go() {}</script>")
    assert unit.selection == Span(0, 25, 0, 27)
