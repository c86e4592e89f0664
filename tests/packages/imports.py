"""What must work with or without the package's source files."""

import doctest
import importlib
import importlib.resources
import inspect
import pickle
import pkgutil
import sys
import traceback
import warnings

import atlas.plugins.ferry
import atlas.routes.plan
from atlas import cities, roads, units

found = []
for module in atlas, cities, atlas.routes, atlas.routes.plan, atlas.plugins.ferry:
    found += [list(vars(module)), module.__doc__, module.__file__, module.__package__, module.__cached__]
    found += [getattr(module, "__path__", None), module.__spec__.parent, inspect.getsource(module)]
found += [atlas.FLAVOUR, atlas.triangle(5), atlas.routes.plan.length(5), list(atlas.plugins.__path__)]
found += map(inspect.getsourcelines, [cities.City, cities.City.roads, units.triangle, units.Tally])
found += [doctest.testmod(cities), doctest.testmod(units)]
found += [pkgutil.get_data("atlas", "data/capitals.txt")]
found += [importlib.resources.files("atlas").joinpath("data/.keep").read_text()]
found += [importlib.resources.files("atlas.data").joinpath("capitals.txt").read_text()]
found += [pickle.loads(pickle.dumps(cities.City("Bern"))).roads(), pickle.dumps(units.triangle)]

old_class, old_function = cities.City, units.triangle
for module in atlas, cities, units, atlas:
    importlib.reload(module)
found += [atlas.LOADS, cities.City is old_class, units.triangle is old_function, old_function(3), atlas.triangle(3)]

for name in [name for name in sys.modules if name.startswith("atlas")]:
    del sys.modules[name]
sys.path_importer_cache.clear()
found += [importlib.import_module("atlas.routes.plan").length(3), sys.modules["atlas"].LOADS]

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    import atlas.old
found += [(each.filename, each.lineno) for each in caught]

for attempt in lambda: roads.named_after(None), lambda: __import__("atlas.faulty"), lambda: __import__("atlas.no"):
    try:
        attempt()
    except Exception:
        found.append(traceback.format_exc())
sys.stdout.write(repr(found))
