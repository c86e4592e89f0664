"""CPython's side of a mixed program shares the text that `sys.stdout` holds back."""

import pprint
import sys

print("native text")
pprint.pprint({"text": "from CPython"})
sys.stdout.buffer.write(b"bytes\n")
print("more text")
