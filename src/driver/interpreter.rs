//! Chooses the CPython that a build matches and falls back to.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::cache::{Cache, Key};
use super::stages::timed;
use crate::files;
use crate::version::PythonVersion;

const PROBE: &str = include_str!("python/probe.py");

/// The CPython whose behaviour a build must have.
pub enum Target {
    Installed(Interpreter),
    /// Nobody chose one and `python3` is no use, for this reason. Native builds match the newest version.
    Absent(String),
}

/// What `python/probe.py` reports.
#[derive(Serialize, Deserialize)]
pub struct Interpreter {
    pub executable: PathBuf,
    /// How the file names of its extension modules end.
    pub extension_suffix: String,
    implementation: String,
    major: u8,
    minor: u8,
    micro: u8,
    /// It was configured `--with-trace-refs`, which can move every object's fields.
    traces_references: bool,
    free_threaded: bool,
}

impl Target {
    /// The interpreter named by `--python`, else that of the active virtual environment, else `python3`.
    pub fn choose(requested: Option<&Path>) -> Result<Self> {
        let environment = env::var_os("VIRTUAL_ENV").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        timed("interpreter", || match (requested, environment) {
            (Some(name), _) => Interpreter::find(name).map(Self::Installed),
            (None, Some(folder)) => Interpreter::find(&folder.join("bin/python"))
                .map(Self::Installed)
                .context("the active virtual environment is unusable"),
            (None, None) => Ok(Interpreter::find(Path::new("python3"))
                .map_or_else(|why| Self::Absent(format!("{why:#}")), Self::Installed)),
        })
    }

    pub fn version(&self) -> PythonVersion {
        match self {
            Self::Installed(interpreter) => interpreter.version(),
            Self::Absent(_) => PythonVersion::NEWEST,
        }
    }

    pub fn interpreter(&self) -> Result<&Interpreter> {
        match self {
            Self::Installed(interpreter) => Ok(interpreter),
            Self::Absent(why) => bail!("{why}"),
        }
    }
}

impl Interpreter {
    /// What `link::launcher` embeds to have this interpreter run `script`, which reads `bundle`.
    pub fn launcher_payload(&self, script: &str, bundle: &[u8]) -> Vec<u8> {
        let version = format!("3.{}", self.minor);
        [self.executable.as_os_str().as_encoded_bytes(), version.as_bytes(), script.as_bytes(), bundle]
            .join(&0)
    }

    pub fn version(&self) -> PythonVersion {
        PythonVersion { minor: self.minor, micro: self.micro }
    }

    /// A command that runs it out of reach of the user's modules and settings.
    pub(super) fn isolated(&self) -> Command {
        isolated(&self.executable)
    }

    fn find(name: &Path) -> Result<Self> {
        let (oldest, newest) = (PythonVersion::OLDEST, PythonVersion::NEWEST);
        let help = format!("help: choose CPython 3.{} to 3.{} with `--python`", oldest.minor, newest.minor);
        let shown = name.display();
        let in_environment = name.join("bin/python");
        let path = files::find_program(name)
            .or_else(|| files::find_program(in_environment))
            .or_else(|| files::find_program(format!("python{shown}")))
            .ok_or_else(|| anyhow!("cannot find the interpreter `{shown}`\n{help}"))?;
        let found = Self::recall_or_probe(&path)
            .ok_or_else(|| anyhow!("`{shown}` does not run as a Python interpreter\n{help}"))?;
        let Self { implementation, major, minor, .. } = &found;
        ensure!(
            implementation == "CPython" && *major == 3 && (oldest..=newest).contains(&found.version()),
            "`{shown}` is {implementation} {major}.{minor}, which pycc does not support\n{help}"
        );
        ensure!(!found.free_threaded, "`{shown}` is free-threaded, which pycc does not support\n{help}");
        ensure!(!found.traces_references, "`{shown}` traces references, which pycc does not support\n{help}");
        Ok(found)
    }

    /// Starting an interpreter costs more than all the rest of a cached run, so its answer is kept.
    fn recall_or_probe(path: &Path) -> Option<Self> {
        let slot = Cache::open().ok().zip(identity(path));
        if let Some((cache, key)) = &slot
            && let Some((known, stamp)) = cache.load::<(Self, Option<String>)>(key)
            && files::stamp(&known.executable) == stamp
        {
            return Some(known);
        }
        let output = isolated(path).args(["-c", PROBE]).output().ok()?;
        let found: Self = serde_json::from_slice(&output.stdout).ok()?;
        if let Some((cache, key)) = &slot {
            cache.save(key, &(&found, files::stamp(&found.executable)));
        }
        Some(found)
    }
}

fn isolated(executable: &Path) -> Command {
    let mut command = Command::new(executable);
    command.args(["-I", "-S", "-B"]).stdin(Stdio::null());
    command
}

/// Everything that decides which interpreter `path` starts, where that can be known.
fn identity(path: &Path) -> Option<Key> {
    let key = Key::default().with(PROBE).with(path).with(files::stamp(path)?);
    let mut magic = [0; 4];
    File::open(path).ok()?.read_exact(&mut magic).ok()?;
    let shims = path.parent()?;
    let pyenv = shims.parent()?;
    if shims.file_name() == Some(OsStr::new("shims")) {
        return pyenv.join("versions").is_dir().then(|| pyenv_selection(key, pyenv))?;
    }
    // Any other script may choose a different interpreter each time.
    (&magic == b"\x7fELF").then_some(key)
}

/// Adds the settings by which pyenv's shims choose a version.
fn pyenv_selection(mut key: Key, pyenv: &Path) -> Option<Key> {
    for variable in ["PYENV_VERSION", "PYENV_DIR", "PATH"] {
        key = key.with(env::var_os(variable).unwrap_or_default());
    }
    let starts = env::var_os("PYENV_DIR").map(PathBuf::from).into_iter().chain([env::current_dir().ok()?]);
    for start in starts {
        let local =
            start.ancestors().find_map(|folder| fs::read_to_string(folder.join(".python-version")).ok());
        key = key.with(local.unwrap_or_default());
    }
    let global = fs::read_to_string(pyenv.join("version")).unwrap_or_default();
    Some(key.with(global).with(files::stamp(&pyenv.join("versions"))?))
}
