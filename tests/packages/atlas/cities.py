import atlas.roads


class City:
    """
    >>> City("Rome").roads()
    ['Rome road']
    """

    def __init__(self, name):
        self.name = name

    def roads(self):
        return [atlas.roads.named_after(self)]
