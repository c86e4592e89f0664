"""Seeded generators give CPython's sequences."""

import random

from seeded import outcome, sample

for seed in [0, -5, 2**70 + 3]:
    print(random.Random(seed).random())
print(random.Random("seed é").random(), random.Random(2.5).random(), random.Random(b"x").getrandbits(100))

random.seed(7)
letters = list("abcdefghij")
sample("bits", lambda: random.getrandbits(random.randrange(140)))
sample("ints", lambda: (random.randint(-3, 3), random.randrange(5, -90, -7), random.randrange(10**30)))
sample("pick", lambda: (random.choice(letters), random.sample(letters, 3), random.sample(range(999), 9)))
sample("weights", lambda: (random.choices(letters, k=2), random.choices("ab", [1, 2.5]), random.sample("ab", 3, counts=[2, 3])))
sample("shuffle", lambda: (random.shuffle(letters), "".join(letters), random.randbytes(5)))
sample("flat", lambda: (random.uniform(1, 5), random.triangular(0, 9, 2), random.expovariate(2)))
sample("normal", lambda: (random.gauss(1, 2), random.normalvariate(), random.lognormvariate(0, 1)))
sample("gamma", lambda: (random.gammavariate(0.4, 2), random.betavariate(1, 3), random.vonmisesvariate(1, 2)))
sample("tails", lambda: (random.paretovariate(2), random.weibullvariate(1, 2)))

state = random.getstate()
first = random.random()
random.setstate(state)
print(first == random.random(), outcome(lambda: random.randint(2, 1)), outcome(lambda: random.sample([1], 2)))
