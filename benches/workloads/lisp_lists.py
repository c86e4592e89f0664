"""A Lisp whose programs are nested lists and whose values are anything: fully dynamic typing."""

import operator
import sys

SOURCE = """
(begin
  (define fib (lambda (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))))
  (define upto (lambda (a b) (if (= a b) (quote ()) (cons a (upto (+ a 1) b)))))
  (define map (lambda (f xs) (if (null? xs) xs (cons (f (car xs)) (map f (cdr xs))))))
  (define fold (lambda (f z xs) (if (null? xs) z (fold f (f z (car xs)) (cdr xs)))))
  (define scale (lambda (k) (lambda (x) (* k x))))
  (list (fib 15) (fold + 0 (map (scale 1.5) (upto 0 60)))))
"""


class Env(dict):
    def __init__(self, names=(), values=(), outer=None):
        super().__init__(zip(names, values))
        self.outer = outer

    def find(self, name):
        return self if name in self else self.outer.find(name)


class Procedure:
    def __init__(self, parameters, body, env):
        self.parameters, self.body, self.env = parameters, body, env

    def __call__(self, *args):
        return evaluate(self.body, Env(self.parameters, args, self.env))


def atom(token):
    try:
        return int(token)
    except ValueError:
        try:
            return float(token)
        except ValueError:
            return token


def read(tokens):
    token = tokens.pop(0)
    if token != "(":
        return atom(token)
    items = []
    while tokens[0] != ")":
        items.append(read(tokens))
    tokens.pop(0)
    return items


def evaluate(x, env):
    if isinstance(x, str):
        return env.find(x)[x]
    if not isinstance(x, list):
        return x
    head = x[0]
    if head == "quote":
        return x[1]
    if head == "if":
        _, test, then, otherwise = x
        return evaluate(then if evaluate(test, env) else otherwise, env)
    if head == "define":
        env[x[1]] = evaluate(x[2], env)
        return None
    if head == "lambda":
        return Procedure(x[1], x[2], env)
    function = evaluate(head, env)
    return function(*[evaluate(argument, env) for argument in x[1:]])


def standard_env():
    env = Env()
    env.update(
        {
            "+": operator.add,
            "-": operator.sub,
            "*": operator.mul,
            "<": operator.lt,
            "=": operator.eq,
            "begin": lambda *values: values[-1],
            "list": lambda *values: list(values),
            "car": lambda xs: xs[0],
            "cdr": lambda xs: xs[1:],
            "cons": lambda x, xs: [x] + xs,
            "null?": lambda xs: xs == [],
        }
    )
    return env


def main():
    for turn in range(int(sys.argv[1]) if len(sys.argv) > 1 else 120):
        program = read(SOURCE.replace("(", " ( ").replace(")", " ) ").split())
        result = evaluate(program, standard_env())
        if turn % 40 == 0:
            print(turn, result)


if __name__ == "__main__":
    main()
