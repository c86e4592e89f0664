"""The operands of an operation that raises die in CPython's order."""


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print(self.name, end=" ")


def add():
    return Noisy("left") + Noisy("right")


def index():
    return Noisy("container")[Noisy("key")]


def compare():
    return Noisy("left") < Noisy("right")


def test():
    return 1 if Noisy("left") < Noisy("right") else 2


def contain():
    return Noisy("item") in Noisy("container")


def store():
    Noisy("container")[Noisy("key")] = Noisy("value")


def delete():
    del Noisy("container")[Noisy("key")]


def cut():
    return Noisy("container")[Noisy("lower") : Noisy("upper")]


def paste():
    Noisy("container")[Noisy("lower") : Noisy("upper")] = Noisy("value")


def call():
    return Noisy("callee")(Noisy("first"), Noisy("second"))


def attempt(operation):
    try:
        operation()
    except TypeError:
        print("raised")
