import copy
from collections import OrderedDict


class Recent(OrderedDict):
    def __init__(self, limit=8):
        print("made")
        super().__init__()
        self.limit = limit


class Tags(set):
    def __init__(self, tags):
        super().__init__(tag + "!" for tag in tags)


print(copy.copy(Recent(3)).limit, copy.deepcopy(Tags(["a"])))
