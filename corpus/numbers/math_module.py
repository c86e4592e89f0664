"""The functions of math and cmath."""

import cmath
import math

from seeded import Source, outcome, sample

source = Source(3)
x, n = source.real, source.integer

UNARY = [math.acos, math.acosh, math.asin, math.asinh, math.atan, math.atanh, math.cbrt, math.cos, math.cosh]
UNARY += [math.degrees, math.erf, math.erfc, math.exp, math.exp2, math.expm1, math.fabs, math.gamma, math.lgamma]
UNARY += [math.log, math.log10, math.log1p, math.log2, math.radians, math.sin, math.sinh, math.sqrt, math.tan]
UNARY += [math.tanh, math.ulp]
COMPLEX = [cmath.exp, cmath.log, cmath.log10, cmath.sqrt, cmath.sin, cmath.cos, cmath.sinh, cmath.cosh]
for index, unary in enumerate(UNARY):
    sample(f"unary {index}", lambda: unary(x()))
for index, binary in enumerate([math.atan2, math.fmod, math.hypot, math.nextafter, math.pow, math.remainder]):
    sample(f"binary {index}", lambda: binary(x(), x()))
sample("whole", lambda: (math.floor(x()), math.ceil(x()), math.trunc(x()), math.floor(n())))
sample("parts", lambda: (math.modf(x()), math.frexp(x()), math.ldexp(x(), source.below(200) - 100)))
sample("tests", lambda: (math.isnan(x()), math.isinf(x()), math.isfinite(x()), math.isclose(x(), x(), rel_tol=0.5)))
sample("logs", lambda: (math.log(n() << 1000), math.log2(abs(n()) << 1000), math.log10(n()), math.log(n(), 3)))
sample("norms", lambda: (math.hypot(x(), x(), x(), x()), math.dist((x(), 1), (x(), x())), math.dist([x()], [x()])))
sample("fsum", lambda: math.fsum([x() for _ in range(source.below(6))]), 1000)
sample("divisors", lambda: (math.gcd(n(), n()), math.lcm(n(), n(), 6), math.gcd(), math.isqrt(n())))
sample("counts", lambda: (math.comb(n(), source.below(9)), math.perm(source.below(60), source.below(40))))
sample("products", lambda: (math.factorial(source.below(90) - 2), math.comb(source.below(140), 31), math.prod([n(), 3])))
for index, function in enumerate(COMPLEX):
    sample(f"complex {index}", lambda: function(complex(x(), x())), 3000)
sample("polar", lambda: (cmath.polar(complex(x(), x())), cmath.phase(x())), 2000)
sample("rect", lambda: cmath.rect(x(), x()), 3000)
print(outcome(lambda: math.sqrt("a")), outcome(lambda: math.factorial(1.0)), outcome(lambda: math.dist([1], [])))
