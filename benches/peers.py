"""Install pycc's peers and measure them side by side on folders of NAME.py + NAME.out.

Everything is kept under $PEERS_HOME (default ~/.cache/pycc-peers). Each peer is given its
optimising settings, but none that drops a run-time check such as list bounds. Times are CPU seconds
of the whole process. With --pycc, the last lines are the speed of its executables and of its extension
modules against the best peer per program.
"""

import argparse
import hashlib
import json
import os
import shutil
import statistics
import subprocess
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path

HOME = Path(os.environ.get("PEERS_HOME") or "~/.cache/pycc-peers").expanduser().resolve()
BIN = HOME / "cpython" / "bin"
PYTHON, PYPY = str(BIN / "python"), str(HOME / "pypy" / "bin" / "pypy3")
APT_PACKAGES = ["g++", "make", "time", "libgc-dev", "libpcre2-dev"]
PIP_PACKAGES = ["mypy", "Cython", "Nuitka", "shed-skin", "setuptools"]
PYPY_PACKAGES = ["pypy3.11", "pypy3.10", "pypy3.9"]
CHANNEL = ["--override-channels", "-c", "conda-forge"]
EXACT = ["pypy", "mypyc", "cython", "nuitka"]
# What pycc builds: a strict executable, and an extension module that is imported like those of its peers.
OURS = ["pycc", "pycc-ext"]
BEST = "best exact peer per program"
KILLED = -9
ENV = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}


@dataclass(frozen=True)
class Peer:
    """Commands run in a private folder, where the program is copied to prog.py or prog.rs."""

    version: list[str]
    run: list[str]
    build: list[list[str]] = field(default_factory=list)
    product: str = ""  # glob for what the build must leave behind


@dataclass
class Result:
    status: str = "ok"  # or "no build", "WRONG", "timeout"
    build_seconds: float | None = None
    size_bytes: int | None = None
    cpu_seconds: list[float] = field(default_factory=list)
    peak_rss_kib: int = 0
    folder: str = ""  # holds build.log and the last run's stdout and stderr

    @property
    def median(self) -> float | None:
        right = self.status == "ok" and self.cpu_seconds
        return statistics.median(self.cpu_seconds) if right else None


def pip_version(package: str) -> list[str]:
    return [PYTHON, "-c", f"import importlib.metadata as m; print(m.version({package!r}))"]


IMPORT = [PYTHON, "-c", "import prog; prog.main()"]  # prog*.so takes precedence over prog.py
MYPYC = ["env", "MYPYC_OPT_LEVEL=3", "MYPYC_DEBUG_LEVEL=0", str(BIN / "mypyc"), "prog.py"]
CYTHON = ["env", "CFLAGS=-O3 -DNDEBUG -fno-strict-overflow", str(BIN / "cythonize"), "-i", "-3", "prog.py"]
NUITKA = [
    "env",
    f"NUITKA_CACHE_DIR={HOME / 'nuitka'}",
    PYTHON,
    "-m",
    "nuitka",
    "--mode=module",
    "--lto=yes",
    "--disable-cache=ccache",
    "--remove-output",
    "--no-pyi-file",
    "prog.py",
]
SHEDSKIN = [
    # It ignores annotations, yet would refuse every program over this one line.
    ["sed", "-i", "s/^from __future__ import annotations$//", "prog.py"],
    [str(BIN / "shedskin"), "translate", "--int64", "prog.py"],
    ["make", "CPPFLAGS=-O3 -ffp-contract=off"],
]
RUSTC = ["rustc", "-O", "--edition=2021", "prog.rs"]
PEERS = {
    "cpython": Peer([PYTHON, "-VV"], [PYTHON, "prog.py"]),
    "pypy": Peer([PYPY, "-VV"], [PYPY, "prog.py"]),
    "mypyc": Peer(pip_version("mypy"), IMPORT, [MYPYC], "prog*.so"),
    "cython": Peer(pip_version("Cython"), IMPORT, [CYTHON], "prog*.so"),
    "nuitka": Peer(pip_version("Nuitka"), IMPORT, [NUITKA], "prog*.so"),
    "shedskin": Peer(pip_version("shed-skin"), ["./prog"], SHEDSKIN, "prog"),
    "rust": Peer(["rustc", "-V"], ["./prog"], [RUSTC], "prog"),
}


def pycc_peer(pycc: str, ext: bool) -> Peer:
    build = [os.path.abspath(pycc), "build", "prog.py", "--python", PYTHON]
    if ext:
        return Peer([], IMPORT, [[*build, "--ext", "-o", "."]], "prog*.so")
    return Peer([], ["./prog"], [[*build, "--strict", "-o", "prog"]], "prog")


def output_of(command: list[str]) -> str | None:
    """The command's output on one line, or None if it is missing or fails."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, env=ENV, cwd="/", check=False)
    except OSError:
        return None
    return " ".join(done.stdout.split()) if done.returncode == 0 else None


def install() -> None:
    missing = [
        package
        for package in APT_PACKAGES
        if output_of(["dpkg-query", "-Wf", "${db:Status-Status}", package]) != "installed"
    ]
    if missing:
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "-y", *missing], check=True)
    create = ["micromamba", "create", "-y", "-q", *CHANNEL, "-p"]
    if not Path(PYTHON).exists():
        subprocess.run([*create, str(HOME / "cpython"), "python=3.14", "pip"], check=True)
    if not Path(PYPY).exists():
        newest = next(
            (
                package
                for package in PYPY_PACKAGES
                if output_of([*create, str(HOME / "pypy"), package]) is not None
            ),
            None,
        )
        if newest is None:
            sys.exit(f"peers: could not install any of {', '.join(PYPY_PACKAGES)}")
    pip = [PYTHON, "-m", "pip", "install", "-q", "--root-user-action=ignore"]
    subprocess.run([*pip, *PIP_PACKAGES], check=True, env=ENV, cwd=HOME)
    for name, peer in PEERS.items():
        print(f"{name}: {output_of(peer.version) or 'not installed'}")


def execute(command: list[str], folder: Path, out: str, err: str, limit: int) -> tuple[int, float]:
    """Return the exit status (KILLED after `limit` seconds) and the user+sys seconds."""
    with open(folder / out, "ab") as stdout, open(folder / err, "ab") as stderr:
        child = subprocess.Popen(
            ["timeout", "-s", "KILL", str(limit), *command],
            cwd=folder,
            env=ENV,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
        )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return child.returncode, usage.ru_utime + usage.ru_stime


def build(name: str, peer: Peer, toolchain: str, source: Path, limit: int) -> Result:
    """Build or reuse. Failures are remembered too: delete the folder to try one again."""
    key = hashlib.sha256(f"{peer}{toolchain}".encode() + source.read_bytes()).hexdigest()[:16]
    folder = HOME / "builds" / name / f"{source.stem}-{key}"
    record = folder / "build.json"
    if record.exists() and name in PEERS:
        return Result(**{**json.loads(record.read_text()), "folder": str(folder)})
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.copyfile(source, folder / f"prog{source.suffix}")
    result, seconds = Result(folder=str(folder)), 0.0
    for command in peer.build:
        status, cpu = execute(command, folder, "build.log", "build.log", limit)
        seconds += cpu
        if status != 0:
            result.status = "no build"
            break
    if peer.build and result.status == "ok":
        size = sum(path.stat().st_size for path in folder.glob(peer.product))
        result = Result("ok" if size else "no build", seconds, size, folder=str(folder))
    record.write_text(json.dumps(asdict(result)))
    return result


def measure(command: list[str], result: Result, expected: bytes, limit: int) -> None:
    folder = Path(result.folder)
    for name in ("stdout", "stderr"):
        (folder / name).unlink(missing_ok=True)
    # A direct child would inherit this script's own peak RSS; one started by time(1) does not.
    timed = ["/usr/bin/time", "-f", "%M", "-o", "rss", *command]
    status, cpu = execute(timed, folder, "stdout", "stderr", limit)
    if status != 0 or (folder / "stdout").read_bytes() != expected:
        result.status = "timeout" if status == KILLED else "WRONG"
        return
    result.cpu_seconds.append(cpu)
    result.peak_rss_kib = max(result.peak_rss_kib, int((folder / "rss").read_text()))


def cell(result: Result | None) -> str:
    if result is None:
        return "-"
    if result.median is None:
        return "built" if result.status == "ok" else result.status
    return f"{result.median:.3f} s, {result.peak_rss_kib / 1024:.0f} MiB"


def speedups(results: dict[str, dict[str, Result]], names: list[str], over: list[str]) -> list[float]:
    """Per program, the best time among `over` divided by the best among `names`; right runs only."""

    def best(row: dict[str, Result], group: list[str]) -> float | None:
        return min((t for name in group if name in row and (t := row[name].median)), default=None)

    return [
        slow / fast for row in results.values() if (fast := best(row, names)) and (slow := best(row, over))
    ]


def verdict(results: dict[str, dict[str, Result]], name: str, args: argparse.Namespace) -> bool:
    lead = speedups(results, [name], ["cpython", *EXACT])
    if len(lead) < len(results):
        print(f"\n{name} ran only {len(lead)} of {len(results)} programs right")
        return False
    mean, lag = statistics.geometric_mean(lead), speedups(results, ["rust"], [name])
    rust = statistics.geometric_mean(lag) if lag else 0
    memory = [row[name].peak_rss_kib / row["cpython"].peak_rss_kib for row in results.values()]
    print(
        f"\n{name}: {mean:.2f}x the best peer (worst {min(lead):.2f}x; 2x or more on "
        f"{sum(x >= 2 for x in lead)} of {len(lead)})"
        + (f", {rust:.2f}x Rust's time" if lag else "")
        + f", {statistics.geometric_mean(memory):.0%} of CPython's memory (at most {max(memory):.0%})"
    )
    return bool(
        mean >= args.need and min(lead) >= args.need_worst and (rust <= args.need_rust or name != "pycc")
    )


def report(results: dict[str, dict[str, Result]], names: list[str]) -> dict[str, dict[str, float]]:
    print("| program | " + " | ".join(names) + " |\n|---|" + "---:|" * len(names))
    for program, row in results.items():
        print(f"| {program} | " + " | ".join(cell(row.get(name)) for name in names) + " |")
    print("\n| peer | geometric-mean speed-up over CPython | programs right |\n|---|---:|---:|")
    summary: dict[str, dict[str, float]] = {}
    for label, group in [*((name, [name]) for name in names if name != "cpython"), (BEST, EXACT)]:
        ratios = speedups(results, group, ["cpython"])
        if ratios:
            summary[label] = {"speedup": statistics.geometric_mean(ratios), "count": len(ratios)}
        mean = f"{summary[label]['speedup']:.2f}x" if ratios else "-"
        print(f"| {label} | {mean} | {len(ratios)} of {len(results)} |")
    return summary


def run(args: argparse.Namespace) -> None:
    sources: list[Path] = [
        path
        for folder in args.dirs
        for path in sorted(folder.glob("*.py"))
        if not args.only or path.stem in args.only
    ]
    problems = [f"no folder {folder}" for folder in args.dirs if not folder.is_dir()]
    problems += [f"no program {name}" for name in set(args.only) - {s.stem for s in sources}]
    problems += [f"no .out for {s}" for s in sources if not s.with_suffix(".out").exists()]
    problems += [f"no peer {name}" for name in set(args.peers) - {*PEERS}]
    wanted = args.peers or list(PEERS)
    rust = {s: rs for s in sources if (rs := s.parent / "rust" / f"{s.stem}.rs").exists()}
    versions = {
        name: output_of(peer.version)
        for name, peer in PEERS.items()
        if name == "cpython" or (name in wanted and (name != "rust" or rust))
    }
    problems += [f"{name} is not installed" for name, version in versions.items() if not version]
    pycc = shutil.which(args.pycc) if args.pycc else None
    if args.pycc and not pycc:
        problems.append("--pycc must name an executable")
    if problems or not sources:
        sys.exit("peers: " + ("; ".join(problems) or "no programs"))

    ours = {name: pycc_peer(pycc, name == "pycc-ext") for name in OURS} if pycc else {}
    peers = PEERS | ours
    results: dict[str, dict[str, Result]] = {}
    for source in sources:
        label = f"{source.resolve().parent.name}/{source.stem}" if args.dirs[1:] else source.stem
        print(f"{label} ...", file=sys.stderr)
        row = results[label] = {}
        for name, version in versions.items():
            if (text := rust.get(source) if name == "rust" else source) is not None:
                toolchain = f"{version} {versions['cpython']}"
                row[name] = build(name, PEERS[name], toolchain, text, args.build_limit)
        for name, peer in ours.items():
            row[name] = build(name, peer, "", source, args.build_limit)
        expected = source.with_suffix(".out").read_bytes()
        for _ in range(args.runs):
            for name, result in row.items():
                if result.status == "ok":
                    measure(peers[name].run, result, expected, args.run_limit)
        for name, result in row.items():
            if result.status != "ok":
                print(f"  {name}: {result.status}, see {result.folder}", file=sys.stderr)

    summary = report(results, [*versions, *ours])
    if args.json:
        programs = {
            label: {
                name: {**asdict(r), "median_cpu_seconds": r.median, "folder": None} for name, r in row.items()
            }
            for label, row in results.items()
        }
        document = {"versions": versions, "programs": programs, "summary": summary}
        args.json.write_text(json.dumps(document, indent=1) + "\n")
    if args.runs and False in [verdict(results, name, args) for name in ours]:
        sys.exit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    verbs = parser.add_subparsers(dest="verb", required=True)
    verbs.add_parser("install", help="install whichever peers are missing")
    add = verbs.add_parser("run", help="build, check and time programs").add_argument
    add("dirs", nargs="+", type=Path, metavar="DIR")
    add("--only", type=lambda text: text.split(","), default=[], metavar="a,b")
    add(
        "--peers",
        type=lambda text: text.split(","),
        default=[],
        metavar="x,y",
        help=f"from {', '.join(PEERS)} (default all; cpython always runs)",
    )
    add("--runs", type=int, default=3, metavar="N", help="default 3; 0 only builds")
    add("--pycc", metavar="PATH", help="also measure this pycc")
    add("--need", type=float, default=0, metavar="X", help="least mean lead over the best peer")
    add("--need-worst", type=float, default=0, metavar="X", help="least lead on any program")
    add("--need-rust", type=float, default=float("inf"), metavar="X", help="most mean time over Rust's")
    add("--json", type=Path, metavar="FILE", help="every sample, build CPU seconds and sizes")
    add("--build-limit", type=int, default=300, metavar="SECONDS")
    add("--run-limit", type=int, default=60, metavar="SECONDS")
    args = parser.parse_args()
    if args.verb == "install":
        install()
    else:
        run(args)


if __name__ == "__main__":
    main()
