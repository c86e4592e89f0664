from .. import till
from . import Part

print("running", __name__, till.RATE)


class Wheel(Part):
    def price(self):
        return super().price() + 5
