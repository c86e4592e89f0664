//! What the tests and benchmarks share: running `pycc` and its products in a scratch folder.

// Each test program uses a different part.
#![allow(dead_code)]

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fmt};

use tempfile::TempDir;
use wait_timeout::ChildExt;

/// Far more than any test needs: it only turns a hang into a failure.
const TIME_LIMIT: Duration = Duration::from_secs(300);

/// A path in the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The interpreter that has the packaging tools, NumPy and Dask.
pub fn python_with_tools() -> PathBuf {
    let python = in_repository("target/python-tools/bin/python");
    assert!(python.exists(), "the Python tools are missing: run `./x test`, which installs them");
    python
}

/// The files with this extension under `folder`, in order.
pub fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let walk = ignore::WalkBuilder::new(folder).standard_filters(false).sort_by_file_name(Ord::cmp).build();
    let paths = walk.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// The interpreter that tests build for.
pub struct Python {
    pub path: PathBuf,
    /// Such as `3.12`.
    pub version: String,
}

impl Python {
    /// The one named by `PYCC_TEST_PYTHON`, else `python3`.
    pub fn get() -> &'static Self {
        static FOUND: LazyLock<Python> = LazyLock::new(|| {
            let name = env::var_os("PYCC_TEST_PYTHON").unwrap_or("python3".into());
            let probe = "import sys; print(sys.executable); print(*sys.version_info[:2], sep='.')";
            let answer = run(Command::new(name).args(["-c", probe])).succeeded();
            let (path, version) = answer.trim().split_once('\n').unwrap();
            Python { path: path.into(), version: version.into() }
        });
        &FOUND
    }
}

/// A scratch folder with a cache of its own.
pub struct Sandbox {
    root: TempDir,
}

impl Sandbox {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("work")).unwrap();
        // `python3` on this PATH is the interpreter under test.
        fs::create_dir(root.path().join("bin")).unwrap();
        std::os::unix::fs::symlink(&Python::get().path, root.path().join("bin/python3")).unwrap();
        Self { root }
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// The names in the folder, in order.
    pub fn listing(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("")).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    /// Runs in the folder, unaffected by the settings of whoever runs the tests.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = [self.root.path().join("bin")].into_iter().chain(env::split_paths(&inherited));
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.path("")).stdin(Stdio::null());
        command.env("PATH", env::join_paths(path).unwrap()).env("LC_ALL", "C.UTF-8");
        command.env("PYCC_CACHE_DIR", self.root.path().join("cache")).env("PYTHONDONTWRITEBYTECODE", "1");
        for name in [
            "VIRTUAL_ENV",
            "NO_COLOR",
            "FORCE_COLOR",
            "CLICOLOR_FORCE",
            "PYCC_TIMINGS",
            "PYTHONUNBUFFERED",
            "RUST_BACKTRACE",
        ] {
            command.env_remove(name);
        }
        command
    }

    /// `pycc` with these space-separated arguments.
    pub fn pycc_command(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_pycc"));
        command.args(arguments.split_whitespace());
        command
    }

    pub fn pycc(&self, arguments: &str) -> Outcome {
        run(&mut self.pycc_command(arguments))
    }

    /// Runs the executable called `name` in the folder.
    pub fn execute(&self, name: &str) -> Outcome {
        run(&mut self.command(self.path(name)))
    }

    /// Runs CPython on these statements in the folder.
    pub fn python(&self, statements: &str) -> Outcome {
        run(self.command(&Python::get().path).args(["-c", statements]))
    }
}

/// How a process ended.
pub struct Outcome {
    pub status: ExitStatus,
    pub raw_stdout: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command) -> Outcome {
    let [stdout, stderr] = [(); 2].map(|()| tempfile::tempfile().unwrap());
    command.stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let Some(status) = child.wait_timeout(TIME_LIMIT).unwrap() else {
        child.kill().unwrap();
        child.wait().unwrap();
        panic!("{command:?} did not end in {TIME_LIMIT:?}");
    };
    let read = |mut file: File| {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
        bytes
    };
    let raw_stdout = read(stdout);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Outcome { status, stdout: text(&raw_stdout), stderr: text(&read(stderr)), raw_stdout }
}

impl Outcome {
    /// Asserts success, and gives the standard output.
    #[track_caller]
    pub fn succeeded(self) -> String {
        assert!(self.status.success(), "{self}");
        self.stdout
    }

    /// Asserts this exit status, and that standard error says `complaint`.
    #[track_caller]
    pub fn failed(self, status: i32, complaint: &str) -> Self {
        assert_eq!(self.status.code(), Some(status), "{self}");
        assert!(self.stderr.contains(complaint), "expected `{complaint}`, but got {self}");
        self
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let skipped = self.stdout.lines().count().saturating_sub(20);
        let tail = self.stdout.lines().skip(skipped).collect::<Vec<_>>().join("\n");
        write!(formatter, "{}\n--- end of stdout\n{tail}\n--- stderr\n{}", self.status, self.stderr)
    }
}
