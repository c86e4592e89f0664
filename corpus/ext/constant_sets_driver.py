import constant_sets as m

print(m.small(), m.grown(), m.equal_but_not_the_same(), m.MODULE_LEVEL, sep="\n")
