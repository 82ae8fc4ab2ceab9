"""A small project for the front ends' tests. Each query shares words with its target."""

FILES = {
    "shop/dates.py": '''\
def parse_date(header):
    """Parse a date from an HTTP header."""
    day, month, year = header.split()
    return int(year), month, int(day)


def format_date(year, month, day):
    """Write a date for an HTTP header."""
    return f"{day} {month} {year}"
''',
    "shop/cart.py": '''\
class Cart:
    """The items that a customer means to buy."""

    def total_price(self, tax):
        """Sum the price of every item, with tax."""
        total = 0
        for item in self.items:
            total += item.price
        return total * (1 + tax)
''',
    "web/retry.ts": """\
/** Retry a request with exponential backoff. */
export async function retryRequest(send: () => Promise<Response>, attempts: number) {
  for (let attempt = 0; attempt < attempts; attempt++) {
    const response = await send();
    if (response.ok) return response;
    await sleep(2 ** attempt);
  }
}
""",
}

UNSAVED = 'def feed_axolotl(tank):\n    """Feed the axolotl."""\n    tank.add("worms")\n'

# The name starts at code point 18, UTF-16 unit 19 and byte 22.
WIDE = "/* é😀 */ function greetVisitor(name) { return name; }\n"
ODD_FOLDER = "中文 café a b#1%41"
