import failed_operands as m

for operation in m.add, m.index, m.compare, m.test, m.contain, m.store, m.delete, m.cut, m.paste, m.call:
    m.attempt(operation)
