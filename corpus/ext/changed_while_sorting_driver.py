import changed_while_sorting as m

for change in m.append, m.append_and_pop, m.pop, m.extend:
    print(m.meddle(change))
