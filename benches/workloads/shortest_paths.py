"""Dijkstra, Floyd-Warshall and Kruskal on a random graph, with distances that start as infinity."""

import heapq
import sys
from collections import defaultdict

INF = float("inf")
seed = 7


def rand(bound):
    global seed
    seed = (seed * 1103515245 + 12345) % 2147483648
    return (seed >> 8) % bound


def dijkstra(graph, count, source):
    dist = [INF] * count
    dist[source] = 0
    heap = [(0, source)]
    while heap:
        d, u = heapq.heappop(heap)
        if d > dist[u]:
            continue
        for v, w in graph[u]:
            if d + w < dist[v]:
                dist[v] = d + w
                heapq.heappush(heap, (d + w, v))
    return dist


def floyd(count):
    dist = [[0 if i == j else INF for j in range(count)] for i in range(count)]
    for _ in range(count * 5):
        a, b = rand(count), rand(count)
        dist[a][b] = min(dist[a][b], 1 + rand(100))
    for k in range(count):
        for i in range(count):
            for j in range(count):
                if dist[i][k] + dist[k][j] < dist[i][j]:
                    dist[i][j] = dist[i][k] + dist[k][j]
    return sum(d for row in dist for d in row if d != INF)


def kruskal(count, edges):
    parent = list(range(count))

    def find(x):
        while parent[x] != x:
            parent[x] = parent[parent[x]]
            x = parent[x]
        return x

    total = 0
    for w, a, b in sorted(edges):
        ra, rb = find(a), find(b)
        if ra != rb:
            parent[ra] = rb
            total += w
    return total


def main():
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 12
    count = 20000
    edges = [(1 + rand(1000), rand(count), rand(count)) for _ in range(count * 4)]
    graph = defaultdict(list)
    for w, a, b in edges:
        graph[a].append((b, w))
        graph[b].append((a, w))
    for source in range(size):
        reached = [d for d in dijkstra(graph, count, source) if d < INF]
        print(source, len(reached), max(reached), sum(reached))
    for _ in range(size // 4):
        print("all pairs", floyd(160), "tree", kruskal(count, edges))


if __name__ == "__main__":
    main()
