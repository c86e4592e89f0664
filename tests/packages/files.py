"""What needs the copies of the package's source files."""

import pkgutil
from pathlib import Path

import atlas

print([(each.name, each.ispkg) for each in pkgutil.walk_packages(atlas.__path__, "atlas.")])
print(repr(Path(atlas.cities.__file__).read_text()))
