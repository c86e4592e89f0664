"""An admitted module's own imports lead to the interpreter's state."""
import calendar
import sys

sys.argv.append("added")
print(calendar.sys.argv[-1])
