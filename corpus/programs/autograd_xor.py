import math
import random


class Value:
    def __init__(self, data, parents=()):
        self.data, self.grad = data, 0
        self._parents = parents
        self._backward = lambda: None

    def __add__(self, other):
        other = other if isinstance(other, Value) else Value(other)
        out = Value(self.data + other.data, (self, other))

        def backward():
            self.grad += out.grad
            other.grad += out.grad
        out._backward = backward
        return out

    def __mul__(self, other):
        other = other if isinstance(other, Value) else Value(other)
        out = Value(self.data * other.data, (self, other))

        def backward():
            self.grad += other.data * out.grad
            other.grad += self.data * out.grad
        out._backward = backward
        return out

    def tanh(self):
        out = Value(math.tanh(self.data), (self,))
        out._backward = lambda: setattr(self, "grad", self.grad + (1 - out.data ** 2) * out.grad)
        return out

    __radd__, __rmul__ = __add__, __mul__

    def backward(self):
        order, seen = [], set()

        def build(v):
            if id(v) not in seen:
                seen.add(id(v))
                [build(p) for p in v._parents]
                order.append(v)
        build(self)
        self.grad = 1
        for v in reversed(order):
            v._backward()


random.seed(1)
sizes = [2, 4, 1]
net = [[[Value(random.uniform(-1, 1)) for _ in range(a + 1)] for _ in range(b)] for a, b in zip(sizes, sizes[1:])]
params = sum(sum(net, []), [])


def forward(x):
    for layer in net:
        x = [sum((w * v for w, v in zip(weights, x)), bias).tanh() for *weights, bias in layer]
    return x[0] if len(x) == 1 else x


for epoch in range(61):
    loss = sum((e := forward((a, b)) + -(a ^ b)) * e for a in (0, 1) for b in (0, 1))
    for p in params:
        p.grad = 0.0
    loss.backward()
    for p in params:
        p.data -= 0.1 * p.grad
    if not epoch % 15:
        print(f"{epoch=:3d} {loss.data=:.5f}")
