from .units import triangle

triangle(None)
