"""`pathlib` reads the environment that the program has changed."""
import os
from pathlib import Path

os.environ["HOME"] = "/nowhere"
print(Path.home())
