import shop

print("running", __name__, __package__)
RATE = 2
sales = 0


def total(parts):
    global sales
    sales += shop.hidden
    return RATE * sum(part.price() for part in parts)
