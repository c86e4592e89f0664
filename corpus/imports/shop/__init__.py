print("running", __name__)
from .parts import Part
from .till import total

__all__ = ["Part", "total"]
hidden = 1
