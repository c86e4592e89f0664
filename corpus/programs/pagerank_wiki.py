from collections import defaultdict
from operator import itemgetter

PAGES = {
    "Home": "See [[About]] and [[Blog|our blog]] or [[Shop]].",
    "About": "Back [[Home]]. Meet the [[Team]].",
    "Blog": "[[Home]] [[Shop]] [[Shop|buy]] [[Missing]]",
    "Shop": "Nothing here.",
    "Team": "[[About]] [[Blog]]",
}


def links(text):
    pos = 0
    while (start := text.find("[[", pos)) != -1:
        pos = text.index("]]", start)
        yield text[start + 2 : pos].split("|")[0]


def pagerank(graph, damping=0.85, eps=1e-9):
    rank = dict.fromkeys(graph, 1 / len(graph))
    delta, n = float("inf"), 0
    while delta > eps:
        new = defaultdict(lambda: (1 - damping) / len(graph))
        for page, outs in graph.items():
            for target in outs or graph:
                new[target] += damping * rank[page] / len(outs or graph)
        delta = sum(abs(new[p] - rank[p]) for p in graph)
        rank, n = new, n + 1
    return rank, n


found = {p: set(links(t)) for p, t in PAGES.items()}
print("broken:", sorted(set.union(*found.values()) - PAGES.keys()))
rank, n = pagerank({p: sorted(s & PAGES.keys()) for p, s in found.items()})
for i, (page, r) in enumerate(sorted(rank.items(), key=itemgetter(1), reverse=True), start=1):
    print("{0}. {1:.<10}{2:.4f}".format(i, page, r))
print(n, "iterations")
