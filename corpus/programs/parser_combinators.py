class Failure(Exception):
    pass


class P:
    def __init__(self, run):
        self.run = run

    def bind(self, f):
        def run(s, i):
            value, i = self.run(s, i)
            return f(value).run(s, i)
        return P(run)

    def map(self, f):
        return self.bind(lambda v: pure(f(v)))

    def __rshift__(self, other):
        return self.bind(lambda _: other)

    def __lshift__(self, other):
        return self.bind(lambda v: other >> pure(v))

    def __add__(self, other):
        return self.bind(lambda a: other.map(lambda b: (a, b)))

    def __or__(self, other):
        def run(s, i):
            try:
                return self.run(s, i)
            except Failure:
                return other.run(s, i)
        return P(run)

    def many(self):
        return self.bind(lambda x: self.many().map(lambda xs: [x, *xs])) | pure([])

    def separated(self, by):
        return (self + (by >> self).many()).map(lambda p: [p[0]] + p[1]) | pure([])


def pure(value):
    return P(lambda s, i: (value, i))


def char(test):
    @P
    def run(s, i):
        if s[i:] and (test(s[i]) if callable(test) else s[i] == test):
            return s[i], i + 1
        raise Failure(i)
    return run


value = P(lambda s, i: (number | text | items | table).run(s, i))
number = (char(str.isdigit) + char(str.isdigit).many()).map(lambda p: int(p[0] + "".join(p[1])))
text = char("'") >> char(lambda c: c != "'").many().map("".join) << char("'")
items = char("[") >> value.separated(char(",")) << char("]")
table = (char("{") >> ((text << char(":")) + value).separated(char(",")) << char("}")).map(dict)
for source in ["42", "[1,[2,'x'],[]]", "{'a':{'b':[7]},'c':''}", "[1,"]:
    try:
        print(value.run(source, 0))
    except Failure as f:
        print("failed at", f)
