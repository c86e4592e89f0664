"""The parts of a build that need the chosen CPython's own parser or bytecode. None runs the user's code.

Arguments: a job, a source file, and the job's own. Prints a line of JSON, then the job's payload.
"""

import json
import sys
import warnings

from validity import syntax_error


def run(job: str, path: str, *arguments: str) -> tuple[object, bytes]:
    with open(path, "rb") as file:
        source = file.read()
    if error := syntax_error(path, source):
        return {"invalid": error}, b""
    answer: object
    if job == "bundle":
        from bundle import bundle

        answer, payload = bundle(path, *arguments)
    else:
        from extension import prepare

        sys.setrecursionlimit(20_000)
        answer, payload = {"survey": prepare.survey, "pack": prepare.pack}[job](path, source, *arguments)
    return {"done": answer}, payload


warnings.simplefilter("ignore")
reply, payload = run(*sys.argv[1:])
sys.stdout.buffer.write(json.dumps(reply).encode() + b"\n" + payload)
