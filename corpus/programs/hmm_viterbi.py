from math import log, exp, inf, fsum

states = ("Healthy", "Fever")
start = {"Healthy": 0.6, "Fever": 0.4}
trans = {"Healthy": {"Healthy": 0.7, "Fever": 0.3}, "Fever": {"Healthy": 0.4, "Fever": 0.6}}
emit = {"Healthy": dict(normal=0.5, cold=0.5, dizzy=0), "Fever": dict(normal=0.1, cold=0.3, dizzy=0.6)}


def ln(p):
    return log(p) if p else -inf


def viterbi(obs):
    table = [{s: {"p": ln(start[s] * emit[s][obs[0]]), "prev": None} for s in states}]
    for o in obs[1:]:
        column = {}
        for s in states:
            p, prev = max((table[-1][q]["p"] + ln(trans[q][s]), q) for q in states)
            column[s] = {"p": p + ln(emit[s][o]), "prev": prev}
        table.append(column)
    state = max(states, key=lambda s: table[-1][s]["p"])
    best = table[-1][state]["p"]
    path = []
    for column in reversed(table):
        path.insert(0, state)
        state = column[state]["prev"]
    return exp(best), path


def forward(obs):
    alpha = {s: start[s] * emit[s][obs[0]] for s in states}
    for o in obs[1:]:
        alpha = {s: emit[s][o] * fsum(alpha[q] * trans[q][s] for q in states) for s in states}
    return fsum(alpha.values())


for text in ("normal cold dizzy", "dizzy dizzy normal cold normal"):
    p, path = viterbi(text.split())
    print(" > ".join(path), f"{p:.3e} {p / forward(text.split()):.1%}")
