"""Clustering and a small neural network on lists of floats, written with zip, sum and comprehensions."""

import math
import random
import sys


def distance(a, b):
    return math.sqrt(sum((x - y) ** 2 for x, y in zip(a, b)))


def k_means(points, k, rounds):
    centres = points[:k]
    for _ in range(rounds):
        clusters = [[] for _ in range(k)]
        for point in points:
            nearest = min(range(k), key=lambda i: distance(point, centres[i]))
            clusters[nearest].append(point)
        centres = [[sum(column) / len(cluster) for column in zip(*cluster)] for cluster in clusters]
    return sorted(len(cluster) for cluster in clusters)


def dot(a, b):
    total = 0
    for x, y in zip(a, b):
        total += x * y
    return total


class Layer:
    def __init__(self, inputs, outputs):
        self.weights = [[random.uniform(-1, 1) for _ in range(inputs)] for _ in range(outputs)]
        self.biases = [0] * outputs

    def forward(self, values):
        self.inputs = values
        self.outputs = [
            1 / (1 + math.exp(-dot(row, values) - b)) for row, b in zip(self.weights, self.biases)
        ]
        return self.outputs

    def backward(self, errors, rate):
        deltas = [e * o * (1 - o) for e, o in zip(errors, self.outputs)]
        earlier = [dot(column, deltas) for column in zip(*self.weights)]
        for i, delta in enumerate(deltas):
            self.biases[i] -= rate * delta
            for j, value in enumerate(self.inputs):
                self.weights[i][j] -= rate * delta * value
        return earlier


def train(points, epochs):
    layers = [Layer(6, 16), Layer(16, 8), Layer(8, 1)]
    for _ in range(epochs):
        loss = 0
        for point in points:
            values = point
            for layer in layers:
                values = layer.forward(values)
            errors = [values[0] - (point[0] * point[1] > 0)]
            loss += errors[0] ** 2
            for layer in reversed(layers):
                errors = layer.backward(errors, 0.3)
    return loss / len(points)


def main():
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 16
    random.seed(4)
    points = [[random.random() * 4 - 2 for _ in range(6)] for _ in range(4000)]
    print(k_means(points, 10, rounds))
    print(f"{train(points[:800], rounds):.4f}")


if __name__ == "__main__":
    main()
