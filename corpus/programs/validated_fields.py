"""Models whose fields check what is assigned to them."""


class Field:
    def __init__(self, kind, default=None, check=lambda value: True):
        self.kind, self.default, self.check = kind, default, check

    def __set_name__(self, owner, name):
        self.name = name
        self.slot = "_" + name

    def __get__(self, instance, owner=None):
        if instance is None:
            return self
        return getattr(instance, self.slot, self.default)

    def __set__(self, instance, value):
        if not isinstance(value, self.kind):
            raise TypeError(f"{self.name} must be {self.kind.__name__}, not {type(value).__name__}")
        if not self.check(value):
            raise ValueError(f"bad {self.name}: {value!r}")
        setattr(instance, self.slot, value)


class Model:
    fields = ()

    def __init__(self, **values):
        for name, value in values.items():
            if name not in self.fields:
                raise AttributeError(name)
            setattr(self, name, value)

    def to_dict(self):
        return {name: getattr(self, name) for name in self.fields}


class Book(Model):
    fields = ("title", "pages", "price")
    title = Field(str, "", str.istitle)
    pages = Field(int, 1, lambda n: n > 0)
    price = Field(float)


for values in [dict(title="Dune", pages=412), {"title": "dune"}, {"pages": "9"}, {"isbn": 3}, {"price": 2.5}]:
    try:
        book = Book(**values)
    except Exception as error:
        print(error.__class__.__name__, *error.args)
    else:
        print(book.to_dict())
print(Book.pages.name, Book.price.default)
