"""Searching a whole application: every kind of file, pasted text, reports, and the line."""

import json

import pytest

from sencs.engine import Engine
from tests.lsp.client import write
from tests.search.sample import copy_library

STEPS = "".join(f"    order.step_{n} = compute_{n}(order)\n" for n in range(40))
FILES = {
    "shop/settings.py": 'import os\n\nDEBUG = False\nINSTALLED_APPS = (\n    "shop.cart",\n)\n',
    "deploy/values.yml": "INSTALLED_APPS: none\nserver:\n  max_upload_size: 20\n",
    "shop/checkout.py": (
        f"def place_order(order):\n{STEPS}"
        "    if order.coupon.expired:\n"
        '        raise Refused(f"The coupon {order.coupon} ran out on {order.day}")\n'
        f"{STEPS}\n\n"
        "def cancel_order(order):\n"
        '    flash(t("orders.gone"))\n\n\n'
        "def weigh_parcel(parcel):\n"
        "    return sum(item.grams for item in parcel) / parcel.boxes\n"
    ),
    "locales/en.json": json.dumps(
        {"orders": {"gone": "Your purchase has been called off"}}, indent=2
    ),
    "locales/de.json": json.dumps({"orders": {"gone": "Ihr Kauf wurde storniert"}}, indent=2),
    "templates/cart.html": "<h1>Basket</h1>\n  <p>Nothing in here yet, go &amp; browse!</p>",
    "static/cart.css": ".basket-badge {\n  background: red;\n}\n",
    "docs/refunds.md": "# Shop\n\n## Refunds\n\nMoney goes back to the card within five days.\n",
    "web/Pets.vue": "<script lang='ts'>\nfunction feedAxolotl() {}\n</script>\n",
    "native/tank.h": "/* Fills the tank. */\nint fill_tank(void);\n",
}
FILLER = "We have been using this for a long time and like it very much. " * 400
REPORT = f"""Crash with an empty delivery
{FILLER}
Traceback (most recent call last):
  File "/srv/app/shop/checkout.py", line 30, in place_order
    order.weight = scale(order)
  File "/srv/app/shop/checkout.py", line 95, in weigh_parcel
    return sum(item.grams for item in parcel) / parcel.boxes
ZeroDivisionError: division by zero
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return write(copy_library(tmp_path_factory.mktemp("shop")), FILES)


@pytest.fixture(scope="module")
def search(root):
    with Engine([root], watch=False) as engine:
        engine.wait()
        yield engine.search


@pytest.mark.parametrize(
    ("query", "path", "text"),
    [
        ("INSTALLED_APPS", "shop/settings.py", "INSTALLED_APPS = ("),
        ("server.max_upload_size", "deploy/values.yml", "max_upload_size: 20"),
        ("refuse an expired coupon", "shop/checkout.py", "coupon"),
        ("The coupon SPRING24 ran out on 3 May", "shop/checkout.py", "raise Refused"),
        ("Nothing in here yet, go & browse!", "templates/cart.html", "<p>Nothing in here"),
        ("Ihr Kauf wurde storniert", "locales/de.json", "Ihr Kauf"),
        ("background colour of the basket badge", "static/cart.css", ""),
        ("refunds go back to the card", "docs/refunds.md", ""),
        ("feed the axolotl lang:typescript", "web/Pets.vue", "feedAxolotl"),
        ("fill the tank lang:c++", "native/tank.h", "fill_tank"),
        pytest.param(REPORT, "shop/checkout.py", "parcel", id="report"),
    ],
)
def test_the_first_result_is_at_its_line(search, root, query, path, text):
    best = search(query).results[0]
    assert (best.path, text in best.text) == (root / path, True)
    assert best.text == best.lines[best.focus.line].strip()


def test_a_long_function_comes_once_and_whole(search):
    (found,) = [
        it for it in search("compute each step of an order").results if it.name == "place_order"
    ]
    assert (found.range.line, found.range.end_line) == (0, 82)


def test_the_focus_is_the_name_when_the_name_answers(search):
    best = search("cancel order").results[0]
    assert (best.name, best.focus) == ("cancel_order", best.selection)


def test_text_from_the_screen_finds_the_message_and_its_use(search):
    found = {(it.name, it.text) for it in search("Your purchase has been called off").results[:3]}
    assert ("gone", '"gone": "Your purchase has been called off"') in found
    assert ("cancel_order", 'flash(t("orders.gone"))') in found


def test_hints_reach_what_the_words_do_not(search):
    query, hints = "how heavy is what we post", ["weigh", "parcel", "grams", "item"]
    assert search(query, hints=hints).results[0].name == "weigh_parcel"
    assert search("cancel an order", hints=["socket", "proxy"]).results[0].name == "cancel_order"


def test_an_answer_is_weak_when_nothing_answers(search):
    assert search("propagate a satellite's orbit under lunar gravity").weak
    assert not search("cancel an order").weak
