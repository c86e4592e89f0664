import io
import time
from contextlib import redirect_stdout, suppress


class Case:
    registry = []

    def __init_subclass__(cls, **kwargs):
        super().__init_subclass__(**kwargs)
        Case.registry.append(cls)

    def equal(self, got, want):
        if got != want:
            raise AssertionError("%r != %r" % (got, want))


class Strings(Case):
    def test_center(self):
        self.equal("a".center(4, "-"), "-a--")

    def test_split(self):
        print("splitting")
        self.equal("a,,b".split(","), ["a", "b"])


class Numbers(Case):
    def test_round(self):
        with suppress(OverflowError):
            round(float("inf"))
        self.equal(round(2.5), 2)

    def test_ratio(self):
        self.equal(1 / len([]), 0)


started = time.perf_counter()
for cls in Case.registry:
    for name in sorted(n for n in dir(cls) if n.startswith("test_")):
        with redirect_stdout(io.StringIO()) as log:
            try:
                getattr(cls(), name)()
                verdict = "ok"
            except AssertionError as e:
                verdict = f"FAIL {e}"
            except Exception as e:
                verdict = f"ERROR {e!r}"
        print(f"{cls.__name__}.{name}", verdict, log.getvalue().splitlines() or "")
print(time.perf_counter() >= started)
