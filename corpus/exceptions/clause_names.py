"""The name of an `except` clause may be gone before the clause ends, and its classes may fail."""


class Noisy:
    def __del__(self):
        print("del")


kept = Noisy()
try:
    [][0]
except IndexError as error:
    try:
        {}[0]
    except KeyError as error:
        print(repr(error))
try:
    print(error)
except NameError as error:
    print(error)
    del error

for classes in KeyError, 5:
    try:
        try:
            [][0]
        except classes:
            pass
    except (IndexError, TypeError) as error:
        print(repr(error), repr(error.__context__))
try:
    try:
        [][0]
    except Missing:
        pass
except NameError as error:
    print(repr(error), repr(error.__context__))
