"""The variables of a comprehension end with it, however often it runs."""


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("gone", self.name)


def in_function():
    for turn in 1, 2:
        print([item.name for item in [Noisy(turn)]])
        print({key: 0 for key, _ in [(turn, Noisy(-turn))] for _ in [Noisy(turn * 10)]})
        print("next")


def read_early():
    for turn in 1, 2:
        try:
            print([late for _ in "a" if turn == 1 or late for late in "b"])
        except NameError as error:
            print(type(error).__name__)


in_function()
read_early()
for turn in 1, 2:
    print([1 for _ in [Noisy(turn)]])
    print("next")
