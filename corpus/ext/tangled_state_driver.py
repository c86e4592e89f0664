import tangled_state as m

result = m.main()
print(result is m.both, result[0] is result[1], m.pair, m.log, m.S.total, m.Base.count)
print(sorted(m.words), hasattr(m, "gone"), m.Base.fib.cache_info())
kid = m.things[3]
print(list(vars(kid)), kid.me is kid, {key: value for key, value in m.things.items() if type(key) is str})
length, link = 0, m.chain
while link:
    length, link = length + 1, link[1]
print(length)
