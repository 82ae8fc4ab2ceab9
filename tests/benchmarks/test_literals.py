import re

from benchmarks.literals import constants, messages


def places(queries):
    return {it.text: f"{it.targets[0].path}:{it.targets[0].first}" for it in queries}


def test_messages_are_the_products_english_sentences_that_occur_once():
    texts = {
        "cart.py": 'say("Your cart is empty")\nsay("Too short")\nsay("This is said twice")\n'
        '# say("This is a comment")\n',
        "cart.html": "<p>this is said twice</p>\n<b>Proceed to the checkout</b>\n",
        "lang/en.json": '{\n"paid": "Thank you for paying"\n}',
        "lang/de.json": '{\n"paid": "Danke fur die Zahlung"\n}',
        "tests/test_cart.py": 'say("Only a test says this")\n',
    }
    assert places(messages("shop", texts)) == {
        "Your cart is empty": "shop/cart.py:1",
        "Proceed to the checkout": "shop/cart.html:2",
        "Thank you for paying": "shop/lang/en.json:2",
    }


def test_a_third_of_the_messages_have_values_and_the_draw_is_repeatable():
    lines = [f'say("Shelf {n} is empty")\nsay("Bin {n} now holds %d")\n' for n in range(100)]
    texts = {"stock.go": "".join(lines)}
    drawn = messages("shop", texts)
    filled = [it.text for it in drawn if it.category == "with values"]
    assert (len(filled), len(drawn)) == (20, 60)
    assert all(re.fullmatch(r"Bin \d+ now holds \d+", text) for text in filled)
    assert drawn == messages("shop", texts)


def test_constants_and_settings_are_defined_once():
    texts = {
        "Cart.java": "static final int MAX_ITEMS = 9;\nint MIN_ITEMS = 1;\nif (TAX_RATE == 2) {}\n",
        "limits.rs": "const MIN_ITEMS: u8 = 1;\npub const TAX_RATE: f32 = 0.2;\nlocal_name: 3,\n",
        "config/mail.php": "'reply_to' => null,\n'send_mail' => true,\n",
        "mail.php": "function send_mail() {}\n",
        "tests/cart.py": "FAKE_PRICE = 1\n",
    }
    assert places(constants("shop", texts)) == {
        "MAX_ITEMS": "shop/Cart.java:1",
        "TAX_RATE": "shop/limits.rs:2",
        "reply_to": "shop/config/mail.php:1",
    }
