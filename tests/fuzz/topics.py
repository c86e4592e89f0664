"""Further rules, by what they expand. A program uses one topic at most, which keeps it small and goes deeper."""

from grammar import rules

AWAITING = {"int": rules("<coroutine>")}

CONTROL = {
    "statement": rules("if <bool>:\\n    raise <group>"),
    "compound": rules("""
        match <list>:\\n    case []:<case>\\n    case [c, *<$list>, 1 | 2]:<case>\\n    case [_, c] as <$list>:<case>
        with Guard(<bool>), contextlib.suppress(<caught>):<block>
        with contextlib.ExitStack() as stack:\\n    stack.callback(print, <int>)\\n    stack.push(Guard(<bool>))<block>
        try:<block>\\nexcept* <caught> as errors:\\n    trace(errors)\\n    <reraise>\\nexcept* KeyError:\\n    print('keys')
        try:<block>\\nexcept <caught> as error:\\n    error.add_note(<str>)\\n    <reraise>
        try:<block>\\nexcept Exception as error:\\n    trace(error)\\nfinally:\\n    print(repr(sys.exception()))
        while fuel():<loop>\\nelse:<block>
    """),
}

CLASSES = {
    "int": rules("""
        <vector>.x ; len(<vector>) ; <vector>(<int>) ; <shape>.area() ; <shape>.size ; <shape>.sides
        Lenient(<int>).missing
    """),
    "str": rules("<shape>.describe() ; format(<vector>, <spec>)[:30]"),
    "bool": rules("""
        (not <vector>) ; (<vector> == <any>) ; isinstance(<shape>, Outlined) ; callable(<any>)
    """),
    "any": rules("<vector>"),
    "iter": rules("<vector>"),
    "call": rules("<vector>"),
    "statement": rules("""
        <$vector> = <vector> ; <$shape> = <shape> ; <$vector> += <vector> ; <shape>.size = <int>
        <shape>.sides = <small>
    """),
}

RECORDS = {
    "int": rules("""
        <span>.high ; <rights>.value ; (Level(<count>) <sign> <int>) ; len(<record>) ; hash(<span>)
    """),
    "str": rules("str(<rights>) ; json.dumps(<record>)[:40]"),
    "bool": rules("(<span> <order> <span>) ; (<rights> in <rights>)"),
    "list": rules("Order(<int>).lines"),
    "any": rules("<record>[<str>] ; <span> ; <rights> ; Level.HIGH ; Order(<int>) ; <record>.get('k')"),
    "iter": rules("<span>"),
    "statement": rules("""
        <$record> = <record> ; <$span> = <span> ; <$rights> = <rights> ; <record>[<str>] = <any>
        <$int>, <$int> = <span> ; Order(<int>).number = <small>
    """),
    "compound": rules("""
        match <record>:\\n    case {'k': int(c), **rest}:\\n        print(rest)<case>\\n    case {'a': <$any>}:<case>
        match <any>:\\n    case Span(c, 0) | Vector(c):<case>\\n    case Shade.DARK | 'a' | 0.5 | True:<case>
    """),
}

ITERATORS = {
    "int": rules("""
        functools.reduce(combine, <iter>) ; remembered(<int>) ; math.gcd(<int>, <int>) ; math.isqrt(<int>)
        round(<int>, <small>) ; bisect.bisect(sorted(<list>), <int>) ; min(<iter>, key=<call>)
    """),
    "bool": rules("all(map(<call>, <iter>))"),
    "list": rules("""
        sorted(<iter>, reverse=<bool>) ; [len(list(x)) for _, x in itertools.groupby(<iter>, <call>)]
    """),
    "iter": rules("""
        itertools.takewhile(<call>, <iter>) ; itertools.starmap(combine, itertools.pairwise(<iter>))
        itertools.compress(<iter>, <iter>) ; map(sum, itertools.combinations(<list>[:4], 2))
        itertools.chain(*itertools.tee(<iter>)) ; map(max, itertools.zip_longest(<iter>, <iter>, fillvalue=<int>))
        heapq.merge(<iter>, <iter>) ; map(min, zip(<iter>, <iter>, strict=True))
        itertools.dropwhile(<call>, <iter>)
    """),
    "call": rules("remembered"),
    "statement": rules("<list>.sort(key=<call>, reverse=<bool>) ; <queue>.extendleft(<list>)"),
}

TABLES = {
    "int": rules("""
        <set>.pop() ; <dict>.popitem()[1] ; <ordered>[<small>] ; <ordered>.popitem(<bool>)[0] ; <list>.count(<any>)
    """),
    "bool": rules("""
        (<set> <order> <set>) ; (<dict> == <dict>) ; <set>.isdisjoint(<iter>) ; (<ordered> == <dict>)
    """),
    "dict": rules("""
        dict.fromkeys(<iter>, <int>) ; collections.defaultdict(int, <dict>) ; dict(<ordered>)
    """),
    "set": rules("""
        (<set> ^ <set>) ; {<$int>, <int>, <int>} ; (<dict>.keys() & <set>) ; <set>.union(<iter>) ; <set>.copy()
    """),
    "iter": rules("<ordered> ; reversed(<dict>) ; map(sum, <dict>.items())"),
    "statement": rules("""
        <$ordered> = <ordered> ; del <dict>[<small>] ; <dict>.update(<dict>) ; <dict>.clear()
        <dict>[<small>] += 1 ; <$set> ^= <set> ; <$set> -= <set> ; <$set> &= <set> ; <set>.remove(<small>)
        <set>.update(<list>) ; <ordered>[<small>] = <small> ; <ordered>.move_to_end(<small>, <bool>)
        <list>.remove(<int>) ; del <list>[<small>::2]
    """),
}

TEXT = {
    "int": rules("""
        <str>.find(<str>, <small>) ; <str>.count(<str>) ; int(<str>) ; <bytes>[<small>]
        int.from_bytes(<bytes>, 'little')
    """),
    "str": rules("""
        (<percent> % <any>)[:30] ; format(<int>, <spec>) ; format(<float>, <spec>)[:30] ; <str>.title()
        hex(<int>) ; f'{<$any>!r:>{<count>}.9}{<$int>=}' ; '{0}{k!s:4}{0}'.format(<any>, k=<any>)[:30]
        <str>.center(<count>, '語') ; <str>.zfill(<count>) ; <str>.rsplit(<str>, <small>)[0]
        <str>.removeprefix(<str>) ; <str>.lstrip(<str>) ; <bytes>.hex() ; <bytes>.decode(errors='replace')
        ascii(<str>)[:30] ; <str>.join(map(str, <iter>))[:30]
    """),
    "bool": rules("<str>.startswith((<str>, <str>)) ; <str>.isalpha() ; (<bytes> <order> <bytes>)"),
    "list": rules("list(<bytes>)[:9]"),
    "any": rules("bytes(<bytes>)"),
    "statement": rules("<$bytes> = <bytes> ; print(<any>, <any>, sep=<str>, end='|\\x0a')"),
}

ALL = [AWAITING, CONTROL, CLASSES, RECORDS, ITERATORS, TABLES, TEXT]
