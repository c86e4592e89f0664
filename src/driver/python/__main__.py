"""Does the parts of a build that need the chosen CPython's own parser or bytecode. None runs the user's code.

A request is a job, a file's path and contents, and the job's own arguments. The reply is JSON and a payload.
Both are in the form of `frames.rs`.
"""

import gc
import json
import os
import sys
import warnings
from collections.abc import Callable
from typing import BinaryIO

from bundle import bundle
from extension.library import library
from extension.prepare import pack, survey, twins
from validity import syntax_error

Job = Callable[..., tuple[object, bytes]]

JOBS: dict[str, Job] = {job.__name__: job for job in (bundle, library, pack, survey, twins)}


def read_frames(stream: BinaryIO) -> list[bytes]:
    def number() -> int:
        return int.from_bytes(stream.read(8), "little")

    return [stream.read(number()) for _ in range(number())]


def framed(reply: object, payload: bytes = b"") -> bytes:
    frames = [json.dumps(reply).encode(), payload]
    return len(frames).to_bytes(8, "little") + b"".join(
        len(each).to_bytes(8, "little") + each for each in frames
    )


def answer(job: Job, path: str, source: bytes, arguments: list[str]) -> bytes:
    # The other jobs come after one of these.
    if job in (bundle, survey) and (invalid := syntax_error(path, source)):
        return framed({"invalid": invalid})
    sys.setrecursionlimit(20_000)
    try:
        result, payload = job(path, source, *arguments)
    except Exception as error:  # noqa: BLE001 (the driver reports it)
        return framed({"failed": repr(error)})
    return framed({"done": result}, payload)


def answer_in_child(job: Job, path: str, source: bytes, arguments: list[str]) -> bytes:
    """What `marshal` writes depends on the state of the process, so every job starts from the same one."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        status = 1
        try:
            with open(writer, "wb") as pipe:
                pipe.write(answer(job, path, source, arguments))
            status = 0
        finally:
            os._exit(status)
    os.close(writer)
    with open(reader, "rb") as replies:
        reply = replies.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return reply if status == 0 else framed({"failed": f"CPython ended with status {status}"})


def serve() -> None:
    while request := read_frames(sys.stdin.buffer):
        name, path, source, *arguments = request
        texts = [each.decode() for each in arguments]
        sys.stdout.buffer.write(answer_in_child(JOBS[name.decode()], os.fsdecode(path), source, texts))
        sys.stdout.buffer.flush()


gc.disable()
warnings.simplefilter("ignore")
serve()
