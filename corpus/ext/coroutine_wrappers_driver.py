import types

import coroutine_wrappers as m

running = m.twice(m.Handle())
print(running.__class__ is types.CoroutineType, running.send(None))
try:
    running.send(None)
except RuntimeError as error:
    print(error)

careless = m.Careless()
try:
    m.twice(careless).send(None)
except TypeError as error:
    print(error, careless.coroutine.send(None))

chain = m.outer()
next(chain)
print(chain.__class__ is types.GeneratorType, chain.throw(KeyError()), hasattr(chain, "__await__"))
