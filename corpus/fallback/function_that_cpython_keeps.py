"""Only a callee that is known to be done with a function when it returns may call it back."""
import sqlite3

database = sqlite3.connect(":memory:")
database.create_function("double", 1, lambda n: 2 * n)
print(database.execute("select double(21)").fetchone())
database.close()
