import ring


def show(error):
    print(str(error).replace(__file__.removesuffix("__init__.py"), ""))


try:
    ring.late
except AttributeError as error:
    show(error)
try:
    from ring import late
except ImportError as error:
    show(error)
late = 1
