import ring
import ring.inner as itself

for attempt in [lambda: itself.late, lambda: ring.inner]:
    try:
        attempt()
    except AttributeError as error:
        ring.show(error)
try:
    from ring.inner import never
except ImportError as error:
    ring.show(error)
late = 1
