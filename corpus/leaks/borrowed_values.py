"""A value that is read without a count must survive whatever then happens to the place it came from."""


def long(n):
    return "a string on the heap " + str(n)


def churn():
    return [long(-k) for k in range(8)]


class Node:
    def __init__(self, text, following):
        self.text = text
        self.following = following

    def reset(self):
        self.text = long(0)
        self.following = None


def chain(n):
    head = None
    for k in range(n):
        head = Node(long(k), head)
    return head


current = chain(3)


def replace_current():
    global current
    current = chain(2)
    return len(churn())


def show_after_replacing(node):
    replace_current()
    print(node.text)


def overwritten(node):
    text = node.following.text
    node.reset()
    churn()
    print(text)


def unlinking(head):
    node = head.following
    while node is not None:
        head.following = None
        churn()
        print(node.text)
        node = node.following


def longest(rows):
    best = rows[0][0]
    for row in rows:
        for text in row:
            if len(text) > len(best):
                best = text
    rows.clear()
    churn()
    return best


def swapped(items):
    for k in range(len(items) // 2):
        items[k], items[-1 - k] = items[-1 - k], items[k]
    first = items[0]
    del items[0]
    second = items[0]
    items[:] = churn()
    third = items[0]
    items.sort()
    items.pop()
    return first, second, third


def popped(table):
    value = table["key"]
    table["key"] = long(5)
    other = table["key"]
    table.clear()
    churn()
    return value, other


def across_yield(node):
    text = node.text
    yield 1
    yield text


def raising(n):
    first, second = long(n), chain(n)
    third = 2**80 + n
    if n == 1:
        return [1][n]
    fourth = first + second.text
    return 1 // (n - 2) + len(fourth) + third % 7 + len(first)


def appended(node):
    text = node.text
    alias = text
    for k in range(3):
        text += str(k)
    return alias, text, node.text


for n in range(1, 4):
    show_after_replacing(current.following)
    print(current.text, replace_current())
    overwritten(chain(3))
    unlinking(chain(4))
    print(longest([[long(10**k), long(k)] for k in range(n + 1)]))
    print(swapped([long(k) for k in range(5)]))
    print(popped({"key": long(n)}))
    node = chain(1 + n)
    sources = [across_yield(node)]
    next(sources[0])
    node.reset()
    churn()
    print(next(sources[0]), appended(chain(2)))
    try:
        print(raising(n))
    except (IndexError, ZeroDivisionError) as error:
        print(type(error).__name__)
