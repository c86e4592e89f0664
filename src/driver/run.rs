//! Builds a program into the cache, unless it is there already, to run it.

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{env, fs};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::cache::{Cache, Key};
use super::fallback::Precedence;
use super::{Built, Failure, Product, Request, produce};
use crate::files::Input;

/// File times come from a clock that lags the true time by up to a tick.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// How to start a program.
pub struct Launch {
    /// Lacks only the program's own arguments.
    pub command: Command,
    /// One line that says why the program runs on CPython, if it does.
    pub note: Option<String>,
}

/// What the cache knows about the last build of a program.
#[derive(Serialize, Deserialize)]
struct Record {
    inputs: Vec<(PathBuf, Contents)>,
    outcome: Outcome,
}

#[derive(Serialize, Deserialize)]
enum Outcome {
    Executable {
        name: String,
        note: Option<String>,
    },
    /// The interpreter runs the script itself.
    Interpreted {
        note: String,
    },
}

#[derive(Serialize, Deserialize, PartialEq)]
enum Contents {
    Missing,
    /// What it holds decides whether it is a package.
    Folder {
        modules: BTreeSet<PathBuf>,
    },
    File {
        hash: String,
    },
}

pub fn prepare(request: &Request) -> Result<Launch, Failure> {
    let cache = Cache::open()?;
    let key = key(request);
    let known = key.as_ref().and_then(|key| cache.load::<Record>(key)).filter(Record::is_current);
    if let Some(launch) = known.and_then(|record| record.outcome.launch(request, &cache)) {
        return Ok(launch);
    }

    let started = SystemTime::now() - CLOCK_TICK;
    let (outcome, inputs) = build(request, &cache)?;
    let contents = inputs.iter().map(|input| (input.path.clone(), Contents::of(&input.path))).collect();
    let record = Record { inputs: contents, outcome };
    // What changed during the build may not be as it was compiled. A stamp misses a second change in one tick.
    if let Some(key) = key
        && inputs.iter().all(|input| input.is_unchanged() && !changed_since(&input.path, started))
    {
        cache.save(&key, &record);
    }
    Ok(record.outcome.launch(request, &cache).context("the cache was cleaned during the build")?)
}

fn build(request: &Request, cache: &Cache) -> Result<(Outcome, Vec<Input>), Failure> {
    let (product, mut inputs) = produce(request, Precedence::Files)?;
    inputs.push(Input::note(request.source));
    let Built { contents, note } = match product {
        Product::Executable(built) => built,
        Product::Bundle(bundle) if bundle.has_native_code => bundle.link()?,
        Product::Bundle(bundle) => return Ok((Outcome::Interpreted { note: bundle.note }, inputs)),
    };
    Ok((Outcome::Executable { name: cache.save_executable(&contents)?, note }, inputs))
}

/// Everything but the sources that a build depends on.
fn key(request: &Request) -> Option<Key> {
    let interpreter = request.target.interpreter().ok().map(|found| &found.executable);
    let key = request.settings()?.with(format!("{interpreter:?}"));
    let real_path = fs::canonicalize(request.source).ok().filter(|path| path.is_file())?;
    Some(key.with(env::current_dir().ok()?).with(request.source).with(real_path))
}

fn changed_since(path: &Path, moment: SystemTime) -> bool {
    let changed =
        |file: &fs::Metadata| UNIX_EPOCH + Duration::new(file.ctime() as u64, file.ctime_nsec() as u32);
    fs::metadata(path).is_ok_and(|file| file.is_file() && changed(&file) >= moment)
}

impl Record {
    fn is_current(&self) -> bool {
        self.inputs.iter().all(|(path, contents)| Contents::of(path) == *contents)
    }
}

impl Contents {
    fn of(path: &Path) -> Self {
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => {
                let entries = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
                let is_module =
                    |entry: &PathBuf| entry.extension().is_some_and(|end| end == "py") || entry.is_dir();
                Self::Folder { modules: entries.filter(is_module).collect() }
            }
            Ok(found) if found.is_file() => fs::read(path).map_or(Self::Missing, |bytes| Self::File {
                hash: blake3::hash(&bytes).to_hex().to_string(),
            }),
            _ => Self::Missing,
        }
    }
}

impl Outcome {
    fn launch(self, request: &Request, cache: &Cache) -> Option<Launch> {
        match self {
            Self::Executable { name, note } => {
                let mut command = Command::new(cache.find(&name)?);
                command.arg0(request.source);
                Some(Launch { command, note })
            }
            Self::Interpreted { note } => {
                let mut command = Command::new(&request.target.interpreter().ok()?.executable);
                command.arg("--").arg(request.source);
                Some(Launch { command, note: Some(note) })
            }
        }
    }
}
