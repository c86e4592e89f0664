"""The grammar of the random programs. `<kind>` stands for an expression or a block, `<$kind>` for a variable."""

import re
import sys


def rules(text: str) -> list[str]:
    """Rules are separated by lines and by ` ; `. Within one, a literal `\\n` starts a new line."""
    return [rule.strip().replace("\\n", "\n") for rule in re.split(r"\n| ; ", text) if rule.strip()]


EDGES = [
    sign * (2**bits + step)
    for bits in (31, 32, 53, 61, 62, 63, 64)
    for step in (-1, 0, 1)
    for sign in (1, -1)
]

LEAVES = {
    "small": rules("0 ; 1 ; 2 ; 3 ; 5 ; 7 ; -1 ; -2"),
    "count": rules("0 ; 1 ; 2 ; 3 ; 4 ; 6"),
    "shift": rules("0 ; 1 ; 7 ; 30 ; 31 ; 32 ; 61 ; 62 ; 63 ; 64 ; 65"),
    "modulus": rules("2 ; 7 ; 1000000007 ; (1 << 32) ; (1 << 64) ; (2**61 - 1) ; (2**63 - 25) ; -5"),
    "mask": rules("1 ; 255 ; 0xFFFFFFFF ; 0x7FFFFFFFFFFFFFFF ; 0xFFFFFFFFFFFFFFFF ; (2**62 - 1) ; -256"),
    "int": ["<$int>"] * 40 + ["<small>"] * 20 + [f"({edge})" for edge in EDGES],
    "float": ["<$float>"] * 4 + rules("0.0 ; -0.0 ; 0.5 ; -2.25 ; 1e18 ; 9.223372036854775807e18 ; 1e308"),
    "str": ["<$str>"] * 6 + rules("'' ; 'a' ; 'é' ; '語' ; 'seven77' ; 'eight888' ; 'a b  c' ; '12' ; '😀x'"),
    "bool": rules("True ; False ; (<$int> < <$int>) ; (<$any> is None)"),
    "any": rules("<$any> ; <$any> ; None ; <int> ; <str>"),
    "iter": rules("<$list> ; <$iter> ; range(<count>)"),
    "error": rules("ValueError ; KeyError ; Trouble ; ZeroDivisionError ; StopIteration"),
    "caught": rules("Exception ; ArithmeticError ; LookupError ; (Trouble, TypeError) ; ValueError"),
    "order": rules("< ; <= ; == ; != ; > ; >="),
    "sign": rules("+ ; - ; *"),
    "spec": rules("""
        '' ; '>6' ; '+' ; '08' ; ',' ; '_x' ; '#b' ; '.3f' ; '.2e' ; '^9.4g' ; '.0%' ; 'd' ; 's' ; 'é<5' ; '=+07,.1f'
        ' z.0f' ; '#o' ; '.2' ; '#.3G' ; '010_d'
    """),
    "percent": rules(
        "'%s' ; '%r' ; '%-6a|' ; '%+05d' ; '%#x' ; '%.2f' ; '% g' ; '%.3s' ; '%d %s' ; '%%%5.1e'"
    ),
    "bytes": rules("<$bytes> ; <$bytes> ; b'' ; b'a b' ; b'\\xff\\x00'"),
    "reraise": rules("pass ; raise ; raise <error>(<small>) ; raise Trouble from None"),
    "rights": rules("<$rights> ; Rights.READ ; Rights.WRITE ; Rights(0)"),
    "weigher": rules("weigh ; Node.outweigh ; <$node>.balance"),
    "group": rules("ExceptionGroup('one', [<error>(<small>)])"),
} | {
    kind: [f"<${kind}>"]
    for kind in rules(
        "list ; dict ; set ; queue ; node ; pair ; point ; call ; record ; vector ; shape ; span ; ordered"
    )
}

BRANCHES = {
    "int": [f"(<int> {op} <int>)" for op in ("+", "+", "-", "-", "*", "//", "%", "&", "|", "^")]
    # From 3.14 two temporaries here die in one order on the first run of a line, and in the other on later runs.
    + ["<node>[<node>]" if sys.version_info < (3, 14) else "<$node>[<node>]"]
    + rules("""
        (<int> << <shift>) ; (<int> >> <shift>) ; (<int> % <modulus>) ; (<int> // <modulus>) ; (<int> & <mask>)
        (<int> * <int> % <modulus>) ; ((<int> * <int> + <int>) & <mask>) ; (-<int>) ; (~<int>) ; abs(<int>)
        (<int> ** 2) ; min(<int>, <int>) ; max(<int>, <int>) ; (<int> if <bool> else <int>) ; (<int> or <int>)
        (<int> + <bool>) ; int(<float>) ; len(<list>) ; len(<str>) ; <list>[<small>] ; <list>[<int> % 3]
        <list>.pop() ; sum(<iter>) ; <dict>.get(<int>, <int>) ; <dict>[<small>] ; <pair>[0] ; <node>.value
        <node>.bump(<int>) ; next(<$iter>, <int>) ; <call>(<int>) ; <helper> ; <helper> ; note(<int>) ; tally
        <int>.bit_length() ; divmod(<int>, <int>)[1] ; pow(<int>, <count>, <modulus>) ; round(<float>)
        <node>.doubled ; <point>.x ; <queue>.popleft() ; hash(<int>) ; max(<iter>, default=<int>)
        combine(<int>, scale=<small>) ; combine(<int>, *<list>) ; combine(**{'first': <int>}) ; descend(<count>, <int>)
        <dict>.setdefault(<small>, <int>) ; <list>.index(<int>) ; Shade(<count>).value ; weigh(<node>, <node>, <int>)
        <weigher>(<node>, <node>, <int>) ; <weigher>(*[<node>, <node>], <int>)
        <weigher>(<node>, **{'second': <node>}, number=<int>)
    """),
    "float": rules("""
        (<float> <sign> <float>) ; (<float> <sign> <int>) ; (<int> / <int>) ; (<float> / <float>) ; (-<float>)
        (<float> % <float>) ; (<float> // <float>) ; float(<int>) ; abs(<float>) ; round(<float>, <small>)
        math.sqrt(<float>) ; max(<float>, <int>) ; float(<str>)
    """),
    "str": rules("""
        (<str> + <str>) ; <str>[<small>] ; <str>[<small>:<small>] ; <str>[::-1] ; (<str> * <count>) ; <pair>[1]
        str(<any>)[:30] ; repr(<any>)[:30] ; <str>.upper() ; <str>.strip() ; '-'.join(<str>.split())
        f'{<$int>:x}|{<$float>:.2f}|{<$str>:>4}' ; <str>.replace(<str>, <str>)[:30] ; format(<any>, <spec>)[:30]
        ('%5s|%d' % (<str>, <int>)) ; <str>.encode()[:3].decode() ; <str>.partition(<str>)[2] ; type(<any>).__name__
    """),
    "bool": rules("""
        (<int> <order> <int>) ; (<int> <order> <int>) ; (<int> <order> <int> <order> <int>) ; (<float> <order> <int>)
        (<str> <order> <str>) ; (<pair> <order> <pair>) ; (<any> == <any>) ; (<list> <order> <list>) ; (not <any>)
        (<bool> and <bool>) ; (<bool> or <bool>) ; (<int> in <list>) ; (<int> in <dict>) ; (<int> in <set>)
        (<str> in <str>) ; (<node> is <node>) ; isinstance(<$any>, int) ; isinstance(<$any>, (str, tuple))
        any(x % 2 for x in <iter>) ; (<node> < <node>) ; (<node> in <node>) ; hasattr(<any>, 'extra')
        (<point> <order> <point>) ; (<int> in <iter>)
    """),
    "list": rules("""
        [<int>, <int>] ; [] ; list(<iter>) ; sorted(<iter>) ; <list>[<small>:] ; (<list> + <list>)[:9] ; list(<set>)
        [x <sign> <$int> for x in <iter> if x % 3] ; ([<int>] * <count>) ; <node>.items ; sorted(<list>, key=<call>)
        list(<dict>.values()) ; [*<iter>, <int>][:9] ; [x ^ y for x in <iter> for y in range(2)][:9] ; <list>[::-2]
        [f() for f in [lambda: x for x in <iter>]] ; heapq.nsmallest(<count>, <iter>)
    """),
    "dict": rules("""
        {<int>: <int>, <small>: <int>} ; {x: <$int> for x in <iter>} ; dict(<dict>) ; {**<dict>, <small>: <int>}
        (<dict> | <dict>) ; collections.Counter(<iter>) ; dict(zip(<iter>, <iter>))
    """),
    "set": rules(
        "set(<iter>) ; (<set> | <set>) ; (<set> - <set>) ; (<set> & <set>) ; {x % 50 for x in <iter>}"
    ),
    "ordered": rules("collections.OrderedDict(<dict>) ; <ordered>.copy()"),
    "record": rules("{<str>: <int>, 'k': <str>} ; dict(k=<float>, a=None) ; dataclasses.asdict(<point>)"),
    "bytes": rules("""
        <str>.encode() ; (<bytes> + <bytes>)[:12] ; <bytes>[<small>:] ; bytes(<list>) ; bytearray(<bytes>)
        <int>.to_bytes(8, 'big', signed=<bool>) ; <bytes>.replace(<bytes>, b'.')[:12]
    """),
    "vector": rules("""
        Vector(<int>) ; (<vector> + <vector>) ; (<int> + <vector>) ; Scaled(<int>) ; (-<vector>) ; copy.copy(<vector>)
        sum([<vector>, <vector>])
    """),
    "shape": rules("Square(<int>) ; Frame(<int>) ; <shape>.unit() ; copy.deepcopy(<shape>)"),
    "span": rules("Span(<int>) ; <span>._replace(high=<int>) ; Span(*divmod(<int>, <modulus>))"),
    "rights": rules("(<rights> | <rights>) ; (<rights> ^ <rights>) ; (~<rights>) ; Rights(<count>)"),
    "group": rules(
        "ExceptionGroup('two', [<group>, <error>(<int>)]) ; ExceptionGroup(<str>, [Trouble(), KeyError(1)])"
    ),
    "queue": rules("collections.deque(<iter>, <count>) ; <queue>.copy()"),
    "node": rules(
        "Node(<int>) ; Node(<int>) ; Leaf(<int>) ; (<node>.link or <node>) ; (<node> + <any>) ; note(<node>)"
    ),
    "weigher": rules(
        "weigh ; Node.outweigh ; <node>.outweigh ; <node>.balance ; (<weigher> if <bool> else <weigher>)"
    ),
    "pair": rules("(<int>, <str>) ; max(<pair>, <pair>)"),
    "point": rules("Point(<int>) ; Point(y=<int>, x=<int>) ; dataclasses.replace(<point>, y=<int>)"),
    "any": rules("""
        <float> ; <bool> ; <pair> ; <list> ; <node> ; <node> ; <point> ; (<int>, <any>) ; (<int>,) ; <node>.extra
        (<any> if <bool> else <any>) ; (<any> or <any>) ; clipped(<any> + <any>) ; note(<any>) ; (-<any>)
        <any>[<small>] ; Shade.DARK ; [<any>, <any>][<small>] ; {'k': <any>}.get(<str>) ; (<any> and <any>)
        (<node>, <node>) ; {<small>: <node>, <small>: <any>}.get(<small>) ; '{1}{0}'.format(<node>, <node>)
    """),
    "iter": rules("""
        <generator> ; <generator> ; (x <sign> <$int> for x in <iter>) ; map(<call>, <iter>) ; filter(<call>, <iter>)
        reversed(<list>) ; range(<small>, <count>, 2) ; <dict> ; <set> ; <queue> ; <dict>.values() ; Countdown(<count>)
        (x ^ y for x, y in zip(<iter>, <iter>)) ; range(<$int>, <$int> + <count>)[:5] ; itertools.chain(<iter>, <iter>)
        itertools.islice(<iter>, <count>) ; itertools.accumulate(<iter>)
    """),
    "call": rules("""
        (lambda x: x <sign> <$int>) ; <node>.bump ; abs ; adder(<int>) ; (lambda x, y=<int>: x - y)
        functools.partial(combine, <int>) ; traced(<call>) ; (lambda x, y=<node>, z=<node>: x + y.value)
    """),
}

STATEMENTS = 2 * rules(
    "<$int> = <int> % <modulus> ; <$int> = <int> & <mask> ; <$int> = bounded(<int>)"
) + rules("""
    <$int> += <small> ; <$int> ^= <$int> >> <shift> ; <$int> += <$int> ; <$int> -= <$int> ; <$float> = <float>
    <$int>, <$int> = <$int>, <$int> ; <$int>, <$str> = <pair> ; tally = (tally + <int>) & <mask> ; <$any> = <any>
    <$str> = (<str>)[:20] ; <$str> += <str>[:3] ; <$any> = <any> ; <$list> = <list> ; <$dict> = <dict> ; <$set> = <set>
    <$node> = <node> ; <$pair> = <pair> ; <$iter> = iter(<iter>) ; <$call> = <call> ; <$point> = <point>
    <node>.link = <node> ; <node>.link = None ; <node>.extra = <any> ; <node>.value = bounded(<int>) ; del <node>.extra
    <node>.items = <list> ; grow(<list>, <int>) ; <list>[<small>] = bounded(<int>) ; <list>[<small>] += 1
    del <list>[<small>] ; <list>.reverse() ; <list>.sort() ; <dict>[<int> % 9] = bounded(<int>) ; <list>.clear()
    <dict>.pop(<small>, None) ; <set>.add(<int> % 40) ; <set>.discard(<small>) ; print(<any>) ; <node>.doubled = <small>
    print(<int>, <float>, <str>) ; if <bool>:\\n    raise <error>(<small>) ; <jump> ; <jump> ; <$queue> = <queue>
    <$int>, *<$list> = <iter> ; <list>[<small>:<small>] = [1] * fuel() ; <queue>.append(<small>) ; <queue>.rotate(<small>)
    <point>.y = <small> ; assert <bool>, <str> ; print((<$any> := <any>), <$any>) ; <$any> = <$any> = <any> ; <any>
    if <bool>:\\n    del <$any> ; <node>[<node>] = <node> ; heapq.heappushpop(<list>, <small>) ; Node.made += 1
    <$int> = next(<$iter>) ; print(<generator>.send(None)) ; drive(<generator>, <count>, <small>)
    def function(x):\\n    nonlocal c\\n    c = bounded(c + x)\\n    return c - <$int>
""")

COMPOUND = 2 * rules("""
    if <bool>:<block> ; if <bool>:<block>\\nelse:<block> ; for <$int> in range(<count>):<loop>
    try:<block>\\nexcept <caught> as error:\\n    show(error)<block>
""") + rules("""
    for <$int> in <iter>:<loop> ; for <$int> in <iter>:<loop>\\nelse:<block> ; while <bool> and fuel():<loop>
    for <$int>, <$int> in enumerate(<iter>):<loop> ; with Guard(<bool>):<block> ; with managed(<int>) as <$int>:<block>
    if isinstance(<$any>, int):<block>\\nelif <$any> is not None:<block>
    try:<block>\\nfinally:\\n    print('finally')<cleanup> ; try:<block>\\nexcept <caught>:<block>\\nelse:<block>
    try:<block>\\nexcept <caught> as error:\\n    raise Trouble(<small>) from error
    try:<block>\\nexcept BaseException as error:\\n    show(error)\\n    raise
    match <any>:\\n    case 0 | None:<case>\\n    case int(c) if <bool>:<case>\\n    case (_, <$any>):<case>
    match <any>:\\n    case Point(x=c) | Node(value=c):<case>\\n    case str() | [_, *_]:<case>\\n    case _:<case>
""")

IN_LOOP = rules("if <bool>:\\n    break ; if <bool>:\\n    continue")
IN_FUNCTION = rules("if <bool>:\\n    return <int>")
IN_GENERATOR = rules("yield <int> ; yield <int> ; <$any> = yield <int> ; yield from <iter>")
IN_COROUTINE = rules("<$any> = await Pause(<int>) ; <$int> = await doubled(<int>) ; await Pause(<int>)")
COMPOUND_IN_COROUTINE = rules("async for <$int> in <stream>:<loop> ; async with Guard(<bool>):<block>")

# What a mixed executable asks of CPython's modules.
MIXED = {
    "int": rules("""
        int(decimal.Decimal(<int>) % 1000) ; zlib.crc32(<str>.encode()) ; len(re.findall('[a-e]', <str>))
        int(struct.unpack('<q', struct.pack('<q', <int>))[0]) ; int(datetime.timedelta(<int>).days)
        int(datetime.date(2000, <count>, 1).toordinal())
    """),
    "float": rules("float(decimal.Decimal(<str>)) ; float(decimal.Decimal(<float>) / <int>)"),
    "str": rules("""
        re.sub('[aeiou]', lambda found: found[0] * 2, <str>)[:30] ; pprint.pformat(<list>)[:30]
        re.sub('.', lambda found: str(12 // (<$int> - found.end())), <str>)[:30] ; re.split(' +', <str>)[<small>]
        hashlib.md5(<str>.encode()).hexdigest()[:9] ; format(decimal.Decimal(<int>), <spec>)
    """),
    "bool": rules("(decimal.Decimal(<int>) <order> <float>) ; bool(re.search('e+', <str>))"),
    "list": rules("list(struct.pack('<h', <small>)) ; [len(x) for x in re.findall('[a-z]+', <str>)]"),
    "any": rules(
        "decimal.Decimal(<small>) ; (re.match('a', <str>) is None) ; (decimal.Decimal(<int>) <sign> <int>)"
    ),
    "iter": rules("(found.end() for found in re.finditer('e', <str>))"),
}

# What needs the program's own objects or frames to be CPython's.
FOREIGN = {
    "int": rules(
        "eval('a + 1') ; copied(<int>) ; line_number() ; queue_of(<iter>).qsize() ; getattr(<node>, 'VALUE'.lower())"
    ),
    "float": rules("copied(<float>)"),
    "str": rules("copied(<str>)"),
    "list": rules("copied(<list>) ; passed(<list>)"),
    "dict": rules("copied(<dict>) ; passed(<dict>)"),
    "node": rules("passed(<node>) ; weakref.ref(<$node>)()"),
    "any": rules("passed(<any>) ; locals().get('b')"),
    "iter": rules("passed(<iter>)"),
    "call": rules("passed(<call>) ; decimal.Decimal(<small>).__lt__"),
}
FOREIGN_STATEMENTS = rules("""
    Node.bump = Node.bump if <bool> else lambda self, amount: amount ; globals()['tally'] = <small>
    print(sorted(vars(<node>))) ; copied(<list>).append(<int>) ; grow(passed(<list>), <int>)
""")

# Each variable, and the value that it starts with unless it is a parameter.
VARIABLES: dict[str, dict[str, str | None]] = {
    "int": {"a": None, "b": None, "c": "<small>"},
    "float": {"real": "1.5"},
    "str": {"text": "'ab'", "word": "'a longer word'"},
    "list": {"items": "[b, 7, a]", "others": "[3, 1, 2]"},
    "dict": {"table": "{1: 2, 0: b}"},
    "set": {"seen": "{8, 0}"},
    "queue": {"line": "collections.deque([a, 4], 5)"},
    "node": {"node": "Node(a)", "peer": "Leaf(b)"},
    "pair": {"pair": "(b, 'p')"},
    "point": {"point": "Point(a)"},
    "any": {"value": None, "thing": "None"},
    "iter": {"source": "iter([5, a, 6])"},
    "call": {"function": "adder(1)"},
    "bytes": {"data": "b'seven77'"},
    "record": {"record": "{'k': a, 'a': None}"},
    "ordered": {"recent": "collections.OrderedDict({2: a, 0: 1, 5: b})"},
    "vector": {"vector": "Vector(b)"},
    "shape": {"shape": "Frame(3)"},
    "span": {"span": "Span(a, b)"},
    "rights": {"rights": "Rights.READ | Rights.RUN"},
}
