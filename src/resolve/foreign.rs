//! Which of CPython's own modules a mixed executable may use.
//!
//! Native code has its own variables, frames, standard input and random numbers, and one thread. So a module is
//! admitted only if it cannot see or change those, or if each of its ways to do so is a name that is denied.

use super::Program;
use crate::ids::Name;

/// Nobody can tell when their objects die.
const INERT: &str = "argparse base64 binascii calendar colorsys csv datetime decimal difflib errno fnmatch \
    graphlib hashlib hmac html html.entities ipaddress keyword numpy numpy.fft numpy.linalg numpy.random \
    numpy.typing platform pprint re secrets shlex stat struct tomllib unicodedata urllib.parse uuid zlib zoneinfo";

/// Their objects may close or remove a file as they die.
const LIVELY: &str =
    "bz2 configparser glob gzip lzma pathlib shutil sqlite3 tempfile xml.etree.ElementTree zipfile";

/// What the native modules lack, and CPython's can give.
const SUPPLEMENTS: &str = "os.access os.chmod os.cpu_count os.getpid os.stat os.strerror os.urandom os.walk \
    posixpath.commonpath posixpath.commonprefix posixpath.expanduser posixpath.getmtime posixpath.getsize \
    posixpath.realpath posixpath.relpath string.Template sys.executable sys.hexversion sys.version time.asctime \
    time.ctime time.gmtime time.localtime time.mktime time.strftime time.strptime";

/// Attributes that lead to the interpreter's state, to a module that is not admitted, or round what the
/// library assumes.
const DENIED: &str = "DEBUG FileType atexit builtins codecs collections contextlib copyreg ctypes ctypeslib \
    distutils enum f2py functools gc gi_frame importlib index_exp inspect io lib locale logging main memmap ntpath \
    object_ operator os pickle posix posixpath register_dialect s_ signal subprocess sys tb_frame test testing \
    threading traceback types uuid1 uuid6 uuid8 warnings weakref zstd";

const ALLOWED_WITH_UNDERSCORE: &str = "__class__ __doc__ __members__ __module__ __name__ __notes__ __qualname__ __version__ _asdict _fields _replace";

pub fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

pub fn is_admitted(module: &str) -> bool {
    lists(INERT, module) || lists(LIVELY, module)
}

/// Whether the program may use this attribute of one of CPython's objects.
pub fn is_allowed_attribute(name: &str) -> bool {
    if name.starts_with('_') { lists(ALLOWED_WITH_UNDERSCORE, name) } else { !lists(DENIED, name) }
}

impl Program {
    /// Whether a mixed executable takes this name of a native module from CPython's.
    pub(super) fn is_supplement(&self, module: Name, name: Name) -> bool {
        // The native ones refuse the bytes and descriptors that a path from CPython might be.
        let takes_paths = module == "posixpath" || module == "os" && name == "listdir";
        lists(SUPPLEMENTS, &format!("{module}.{name}")) || takes_paths && self.imports_lively_modules()
    }

    /// Whether an object of CPython's must die exactly when it would there.
    pub fn imports_lively_modules(&self) -> bool {
        self.any_module(|facts| {
            facts.imports.iter().any(|(source, name)| {
                lists(LIVELY, &source.dotted)
                    || name.is_some_and(|name| lists(LIVELY, &format!("{}.{name}", source.dotted)))
            })
        })
    }
}
