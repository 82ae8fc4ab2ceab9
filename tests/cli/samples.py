"""Code for the tests of excerpts and duplicates."""

FILLER = "".join(f"    step_{number}()\n" for number in range(30))

# Line 67 needs lines 1, 2 and 35, and none of the rest.
LONG = f"""\
def ship_order(order, courier):
    weight = order.weigh()
{FILLER}    unrelated = 1
    print(unrelated)
    if courier.is_open:
{FILLER.replace("    ", "        ")}        pause()
        courier.book("overweight parcel surcharge", weight)
        pause()
"""
LONG_QUERY = '"overweight parcel surcharge"'

ORIGINAL = """\
def average_price(items, currency):
    total = 0
    count = 0
    for item in items:
        if item.currency == currency:
            total += item.price
            count += 1
    return total / max(count, 1)
"""
RENAMED = """\
def mean_cost(rows, unit):
    # Nothing here is new.
    running_sum = 0
    seen = 0
    for row in rows:
        if row.currency == unit:
            running_sum += row.price
            seen += 1
    return running_sum / max(
        seen, 1
    )
"""
SAME_SHAPE = """\
def slowest_host(pings, region):
    worst = None
    tries = []
    for ping in pings:
        if ping.zone != region:
            worst = later(worst, ping.answered_at)
            tries.append("timeout")
    return report(worst, tries)
"""
