"""Describes the running interpreter. Old versions must get far enough to be named, so it stays plain."""

import json
import platform
import sys
import sysconfig

description = {
    "executable": sys.executable,
    "extension_suffix": sysconfig.get_config_var("EXT_SUFFIX") or "",
    "implementation": platform.python_implementation(),
    "major": sys.version_info[0],
    "minor": sys.version_info[1],
    "micro": sys.version_info[2],
    "traces_references": hasattr(sys, "getobjects"),
    "free_threaded": bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
}
print(json.dumps(description))
