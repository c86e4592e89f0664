"""The grammar of the random programs. `<kind>` stands for an expression or a block, `<$kind>` for a variable."""

EDGES = [
    sign * (2**bits + step)
    for bits in (31, 32, 53, 61, 62, 63, 64)
    for step in (-1, 0, 1)
    for sign in (1, -1)
]

LEAVES = {
    "small": ["0", "1", "2", "3", "5", "7", "-1", "-2"],
    "count": ["0", "1", "2", "3", "4", "6"],
    "shift": ["0", "1", "7", "30", "31", "32", "61", "62", "63", "64", "65"],
    "modulus": ["2", "7", "1000000007", "(1 << 32)", "(1 << 64)", "(2**61 - 1)", "(2**63 - 25)", "-5"],
    "mask": ["1", "255", "0xFFFFFFFF", "0x7FFFFFFFFFFFFFFF", "0xFFFFFFFFFFFFFFFF", "(2**62 - 1)", "-256"],
    "int": ["<$int>"] * 40 + ["<small>"] * 20 + [f"({edge})" for edge in EDGES],
    "float": ["<$float>"] * 4 + ["0.0", "-0.0", "0.5", "-2.25", "1e18", "9.223372036854775807e18", "1e308"],
    "str": ["<$str>"] * 6
    + ["''", "'a'", "'é'", "'語'", "'seven77'", "'eight888'", "'a b  c'", "'12'", "'😀x'"],
    "bool": ["True", "False", "(<$int> < <$int>)", "(<$any> is None)"],
    "list": ["<$list>"],
    "dict": ["<$dict>"],
    "set": ["<$set>"],
    "node": ["<$node>"],
    "pair": ["<$pair>"],
    "any": ["<$any>", "<$any>", "None", "<int>", "<str>"],
    "iter": ["<$list>", "<$iter>", "range(<count>)"],
    "call": ["<$call>"],
    "error": ["ValueError", "KeyError", "Trouble", "ZeroDivisionError", "StopIteration"],
    "caught": ["Exception", "ArithmeticError", "LookupError", "(Trouble, TypeError)", "ValueError"],
    "order": ["<", "<=", "==", "!=", ">", ">="],
    "sign": ["+", "-", "*"],
}

BRANCHES = {
    "int": [
        *(f"(<int> {op} <int>)" for op in ("+", "+", "-", "-", "*", "//", "%", "&", "|", "^")),
        *("(<int> << <shift>)", "(<int> >> <shift>)", "(<int> % <modulus>)", "(<int> // <modulus>)"),
        *("(<int> * <int> % <modulus>)", "((<int> * <int> + <int>) & <mask>)", "(<int> & <mask>)"),
        *("(-<int>)", "(~<int>)", "abs(<int>)", "(<int> ** 2)", "min(<int>, <int>)", "max(<int>, <int>)"),
        *("(<int> if <bool> else <int>)", "(<int> or <int>)", "(<int> + <bool>)", "int(<float>)"),
        *("len(<list>)", "len(<str>)", "<list>[<small>]", "<list>[<int> % 3]", "<list>.pop()", "sum(<iter>)"),
        *("<dict>.get(<int>, <int>)", "<dict>[<small>]", "<pair>[0]", "<node>.value", "<node>.bump(<int>)"),
        *("next(<$iter>, <int>)", "<call>(<int>)", "<helper>", "note(<int>)", "<int>.bit_length()", "tally"),
    ],
    "float": [
        *("(<float> <sign> <float>)", "(<float> <sign> <int>)", "(<int> / <int>)", "(<float> / <float>)"),
        *("(<float> % <float>)", "(<float> // <float>)", "float(<int>)", "abs(<float>)", "(-<float>)"),
    ],
    "str": [
        *("(<str> + <str>)", "<str>[<small>]", "<str>[<small>:<small>]", "<str>[::-1]", "(<str> * <count>)"),
        *(
            "str(<any>)",
            "repr(<any>)",
            "<str>.upper()",
            "<str>.strip()",
            "<pair>[1]",
            "'-'.join(<str>.split())",
        ),
        *("f'{<$int>:x}|{<$float>:.2f}|{<$str>:>4}'", "<str>.replace(<str>, <str>)"),
    ],
    "bool": [
        *("(<int> <order> <int>)", "(<int> <order> <int>)", "(<int> <order> <int> <order> <int>)"),
        *("(<float> <order> <int>)", "(<str> <order> <str>)", "(<pair> <order> <pair>)", "(<any> == <any>)"),
        *("(<list> <order> <list>)", "(not <any>)", "(<bool> and <bool>)", "(<bool> or <bool>)"),
        *(
            "(<int> in <list>)",
            "(<int> in <dict>)",
            "(<int> in <set>)",
            "(<str> in <str>)",
            "(<node> is <node>)",
        ),
        *("isinstance(<$any>, int)", "isinstance(<$any>, (str, tuple))", "any(x % 2 for x in <iter>)"),
    ],
    "list": [
        *(
            "[<int>, <int>]",
            "[]",
            "list(<iter>)",
            "sorted(<iter>)",
            "<list>[<small>:]",
            "(<list> + <list>)[:9]",
        ),
        *("[x <sign> <$int> for x in <iter> if x % 3]", "[<int>] * <count>", "<node>.items", "list(<set>)"),
        *("sorted(<list>, key=<call>)", "list(<dict>.values())"),
    ],
    "dict": ["{<int>: <int>, <small>: <int>}", "{x: <$int> for x in <iter>}", "dict(<dict>)"],
    "set": ["set(<iter>)", "(<set> | <set>)", "(<set> - <set>)", "(<set> & <set>)"],
    "node": ["Node(<int>)", "Leaf(<int>)", "(<node>.link or <node>)", "(<node> + <int>)"],
    "pair": ["(<int>, <str>)", "max(<pair>, <pair>)"],
    "any": [
        *("<float>", "<bool>", "<pair>", "<list>", "<node>", "(<int>, <any>)", "(<int>,)", "<node>.extra"),
        *("(<any> if <bool> else <any>)", "(<any> or <any>)", "(<any> + <any>)", "note(<any>)"),
    ],
    "iter": [
        *("<generator>", "<generator>", "(x <sign> <$int> for x in <iter>)", "map(<call>, <iter>)"),
        *("filter(<call>, <iter>)", "reversed(<list>)", "range(<small>, <count>, 2)", "<dict>", "<set>"),
        *("(a ^ b for a, b in zip(<iter>, <iter>))", "range(<$int>, <$int> + <count>)[:5]"),
    ],
    "call": ["(lambda x: x <sign> <$int>)", "<node>.bump", "abs", "adder(<int>)"],
}

STATEMENTS = [
    *["<$int> = <int> % <modulus>", "<$int> = <int> & <mask>", "<$int> = bounded(<int>)"] * 2,
    *("<$int> += <small>", "<$int> ^= <$int> >> <shift>", "<$int> += <$int>", "<$int> -= <$int>"),
    *("<$int>, <$int> = <$int>, <$int>", "<$int>, <$str> = <pair>", "tally = (tally + <int>) & <mask>"),
    *(
        "<$float> = <float>",
        "<$str> = (<str>)[:20]",
        "<$str> += <str>[:3]",
        "<$any> = <any>",
        "<$any> = <any>",
    ),
    *("<$list> = <list>", "<$dict> = <dict>", "<$set> = <set>", "<$node> = <node>", "<$pair> = <pair>"),
    *("<$iter> = iter(<iter>)", "<$call> = <call>", "<node>.link = <node>", "<node>.link = None"),
    *("<node>.extra = <any>", "<node>.value = bounded(<int>)", "<node>.items = <list>"),
    *(
        "grow(<list>, <int>)",
        "<list>[<small>] = bounded(<int>)",
        "<list>[<small>] += 1",
        "del <list>[<small>]",
    ),
    *("<list>.reverse()", "<list>.sort()", "<dict>[<int> % 9] = bounded(<int>)", "<dict>.pop(<small>, None)"),
    *("<set>.add(<int> % 40)", "<set>.discard(<small>)", "print(<any>)", "print(<int>, <float>, <str>)"),
    *("if <bool>:\n    raise <error>(<small>)", "<jump>", "<jump>"),
]

COMPOUND = [
    *["if <bool>:<block>", "if <bool>:<block>\nelse:<block>", "for <$int> in range(<count>):<loop>"] * 2,
    *(
        "for <$int> in <iter>:<loop>",
        "for <$int> in <iter>:<loop>\nelse:<block>",
        "while <bool> and fuel():<loop>",
    ),
    *("for <$int>, <$int> in enumerate(<iter>):<loop>", "with Guard(<bool>):<block>"),
    "if isinstance(<$any>, int):<block>\nelif <$any> is not None:<block>",
    *["try:<block>\nexcept <caught> as error:\n    show(error)<block>"] * 2,
    *(
        "try:<block>\nfinally:\n    print('finally')<block>",
        "try:<block>\nexcept <caught>:<block>\nelse:<block>",
    ),
]

IN_LOOP = ["if <bool>:\n    break", "if <bool>:\n    continue"]
IN_FUNCTION = ["if <bool>:\n    return <int>"]
IN_GENERATOR = ["yield <int>", "yield <int>", "<$any> = yield <int>", "yield from <iter>"]
DRIVING = ["<$int> = next(<$iter>)", "print(<generator>.send(None))", "drive(<generator>, <count>, <small>)"]

VARIABLES = {
    "int": ["a", "b", "c"],
    "float": ["real"],
    "str": ["text", "word"],
    "list": ["items", "others"],
    "dict": ["table"],
    "set": ["seen"],
    "node": ["node", "peer"],
    "pair": ["pair"],
    "any": ["value", "thing"],
    "iter": ["source"],
    "call": ["function"],
}

FUNCTION_START = """\
global tally
c, real, text, word, others, table, seen = <small>, 1.5, 'ab', 'a longer word', [3, 1, 2], {1: 2, 0: b}, {8, 0}
node, peer, pair, thing, source, function = Node(a), Leaf(b), (b, 'p'), None, iter(others), adder(1)"""
FUNCTION_END = "print(a, b, c, real, text, word, items, others, table, seen, node, peer, pair, value, thing)"

FINALIZER = """
    def __del__(self):
        print('del', self.value)
"""

PRELUDE = """\
tally = 0
steps = 0

class Trouble(Exception):
    pass

class Node:
    def __init__(self, value):
        self.value = value
        self.link = None
        self.items = [value]

    def bump(self, amount):
        self.value = bounded(self.value + amount)
        return self.value

    def __add__(self, other):
        return Node(self.value + other) if isinstance(other, int) else NotImplemented

    def __repr__(self):
        return f'{type(self).__name__}({self.value})'
<finalizer>
class Leaf(Node):
    extra = 'shared'

    def bump(self, amount):
        return super().bump(-amount)

class Guard:
    def __init__(self, swallows):
        self.swallows = swallows

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        print('exit', error is None)
        return self.swallows and isinstance(error, Exception)

def bounded(number):
    return number if -(2**130) < number < 2**130 else number % 2**64

def grow(items, number):
    if len(items) < 10:
        items.append(bounded(number))

def fuel():
    global steps
    steps += 1
    return steps % 5 != 0

def note(value):
    print('note', value)
    return value

def show(error):
    print(type(error).__name__, error)

def adder(amount):
    def add(number):
        nonlocal amount
        amount += 1
        return number + amount
    return add

def drive(generator, count, how):
    for step in range(count):
        print(generator.send(step if step else None))
    if how == 0:
        generator.close()
    elif how < 0:
        print(generator.throw(Trouble(how)))
"""
