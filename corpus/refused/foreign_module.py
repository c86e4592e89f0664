import sqlite3  # error: [no-native-module]

print(sqlite3.connect(":memory:"))
