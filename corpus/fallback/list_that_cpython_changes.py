"""A list that CPython's code keeps cannot be a copy, so the program is not mixed."""
import difflib

before = ["a", "b"]
lines = difflib.unified_diff(before, ["a", "c"], lineterm="")
before.append("late")
print(list(lines))
