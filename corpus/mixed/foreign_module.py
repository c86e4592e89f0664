"""A module with no native version, used with data from standard input."""

import sqlite3
import sys

database = sqlite3.connect(":memory:")
database.execute("create table words (word)")
database.executemany("insert into words values (?)", [(word,) for word in sys.stdin.read().split()])
print(database.execute("select word, count(*) from words group by word order by word").fetchall())
database.close()
