class Noisy:
    def __init__(self, name, held=None):
        self.name, self.held = name, held

    def __del__(self):
        print(self.name)


second, first = Noisy("older"), Noisy("newer")
second, first = first, second
outer = Noisy("outer", Noisy("inner"))
early = None
late = Noisy("late")
late.held = Noisy("held by late")
items = []
items.append(Noisy("item"))
items.append(Noisy("last item"))
early = Noisy("latest")
