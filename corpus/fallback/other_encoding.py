"""An encoding that only CPython has."""

print("€".encode("cp1252"))
