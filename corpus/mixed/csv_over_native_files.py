"""CPython's CSV readers and writers work on the program's own files, lists and generators."""
import csv
import io
import os
import sys

rows = [["name", "note"], ["a,b", 'say "hi"'], ["two\nlines", None], (1, 2.5)]
with open("table.csv", "w", newline="") as file:
    writer = csv.writer(file, quoting=csv.QUOTE_MINIMAL)
    print(writer.writerow(rows[0]))
    writer.writerows(rows[1:])
with open("table.csv", newline="") as file:
    reader = csv.reader(file)
    print(next(reader), reader.line_num)
    for row in reader:
        row.append(len(row))
        print(row, reader.line_num)
    file.seek(0)
    print(next(reader), len(list(reader)), next(reader, "end"))
os.remove("table.csv")

records = csv.DictReader(io.StringIO("a;b\n1;2\n\n3\n4;5;6;7\n"), delimiter=";")
print(records.fieldnames)
records.fieldnames[0] = "first"
print(list(records))
print([row["y"] for row in csv.DictReader(["1,2", "3,4"], fieldnames=["x", "y"])])

names = ["x"]
output = csv.DictWriter(sys.stdout, fieldnames=names, lineterminator="|\n", restval="?")
output.writeheader()
names.append("y")
print("between")
output.writerows({"x": n} for n in range(2))
try:
    output.writerow({"z": 1})
except ValueError as error:
    print(error)


def lines():
    yield "a,b"
    print("asked again")
    raise KeyError("from the source")


try:
    for row in csv.reader(lines()):
        print(row)
except KeyError as error:
    print(error)
try:
    list(csv.reader(['"a"b'], strict=True))
except csv.Error as error:
    print(error)
