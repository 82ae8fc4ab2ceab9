"""The shopping basket and its prices."""


class Basket:
    """The items that a customer means to buy."""

    def __init__(self):
        self.items = {}

    def add(self, product, quantity=1):
        """Put a product into the basket."""
        self.items[product] = self.items.get(product, 0) + quantity

    def total(self, prices):
        """Sum the price of every item in the basket."""
        return sum(prices[product] * quantity for product, quantity in self.items.items())


def apply_coupon(total, coupon):
    """Take a coupon's discount off the price."""
    if coupon.expired:
        return total
    return total * (1 - coupon.discount)


def price_tag(cents):
    """Format cents for the shelf, such as $(alert) 4.99."""
    return f"{cents / 100:.2f}"
