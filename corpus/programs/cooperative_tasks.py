from collections import deque
from heapq import heappop, heappush
from itertools import count
from types import coroutine


class Cancelled(BaseException):
    pass


class Task:
    ids = count(1)

    def __init__(self, coro):
        self.coro, self.id, self.waiters, self.done = coro, next(Task.ids), [], False
        self.name = f"{coro.__name__}#{self.id}"
        ready.append((self, None))

    def __await__(self):
        if not self.done:
            yield "join", self
        if isinstance(self.result, BaseException):
            raise self.result
        return self.result


@coroutine
def sleep(delay):
    yield "sleep", delay


async def ticker(n):
    for i in range(n):
        await sleep(1.5)
        yield i


async def worker(n):
    try:
        return [i * i async for i in ticker(n)], 10 // n
    finally:
        print(now, "worker", n, "leaves")


async def main():
    tasks = [Task(worker(n)) for n in (2, 0, 9)]
    print(await tasks[0])
    ready.append((tasks[2], Cancelled("enough")))
    for task in tasks[1:]:
        try:
            await task
        except (Cancelled, ArithmeticError) as e:
            print(task.name, repr(e))


ready, timers, now = deque(), [], 0
Task(main())
while ready or timers:
    if not ready:
        now, _, task = heappop(timers)
        ready.append((task, None))
    task, error = ready.popleft()
    if task.done:
        continue
    try:
        kind, argument = task.coro.throw(error) if error else task.coro.send(None)
    except BaseException as end:
        task.done, task.result = True, end.value if type(end) is StopIteration else end
        ready.extend((w, None) for w in task.waiters)
    else:
        heappush(timers, (now + argument, task.id, task)) if kind == "sleep" else argument.waiters.append(task)
