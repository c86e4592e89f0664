"""Opens, tags and closes wheels. The `wheel` package's only public interface is its command."""

import email
import os
import shutil
import subprocess
import sys
import sysconfig
from email.policy import compat32
from pathlib import Path

from packaging import tags

# 1980, the earliest date that a zip file can hold.
DEFAULT_TIMESTAMP = "315532800"


def unpack(wheel: Path, scratch: Path) -> Path:
    return run_wheel("unpack", wheel, scratch)


def pack(contents: Path, scratch: Path, destination: Path) -> str:
    """Gives the wheel's name. Its bytes depend on neither the time nor the umask."""
    for path in contents.rglob("*"):
        path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)
    wheel = run_wheel("pack", contents, scratch)
    destination.mkdir(parents=True, exist_ok=True)
    shutil.move(wheel, destination / wheel.name)
    return wheel.name


def tag_for_this_python(contents: Path) -> None:
    """The platform is plain `linux`: only auditwheel can vouch for a `manylinux` tag."""
    platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
    (path,) = contents.glob("*.dist-info/WHEEL")
    fields = email.message_from_bytes(path.read_bytes(), policy=compat32.clone(max_line_length=0))
    del fields["Tag"], fields["Root-Is-Purelib"]
    fields["Root-Is-Purelib"] = "false"
    fields["Tag"] = str(next(tags.cpython_tags(platforms=[platform])))
    path.write_bytes(fields.as_bytes())


def run_wheel(command: str, source: Path, scratch: Path) -> Path:
    """Gives what the command made in `scratch`."""
    scratch.mkdir()
    subprocess.run(
        [sys.executable, "-P", "-m", "wheel", command, "-d", scratch, source],
        env={"SOURCE_DATE_EPOCH": DEFAULT_TIMESTAMP, **os.environ},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    (made,) = scratch.iterdir()
    return made
