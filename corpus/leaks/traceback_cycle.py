"""An exception that is stored in an object which its traceback keeps alive is a cycle."""

import gc


class Job:
    def __init__(self, name):
        self.name = name
        self.error = None

    def __del__(self):
        print("del", self.name)

    def run(self):
        raise ValueError(self.name)


def attempt(name):
    job = Job(name)
    try:
        job.run()
    except ValueError as error:
        job.error = error
    return job


def main():
    gc.disable()
    attempt("dropped")
    kept = attempt("kept")
    print("before")
    gc.collect()
    print("after", kept.error)
    kept = None
    gc.collect()
    print("end")


main()
