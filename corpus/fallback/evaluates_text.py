"""`eval` and `exec` need an interpreter."""

scope = {"width": 6}
exec("height = width + 1", scope)
print(eval("width * height", scope))
