"""`pprint` writes to whatever `sys.stdout` is, which native code would have its own copy of."""
import contextlib
import io
import pprint

with contextlib.redirect_stdout(io.StringIO()) as captured:
    pprint.pprint([1])
print(repr(captured.getvalue()))
