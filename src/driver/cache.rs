//! A private folder of results that can be made again.
//!
//! Every file appears by a rename, so processes share the folder without locks. A file may vanish at
//! any moment, and its reader then does the work again.

use std::ffi::OsStr;
use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};

use anyhow::{Context, Result, ensure};
use ignore::WalkBuilder;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::frames;
use crate::files::{self, Mode};

/// Past this many bytes, the entries that have gone unused for longest are removed.
const CAPACITY: u64 = 256 << 20;

/// Entries used this recently are spared, since another process may be about to run them.
const IN_USE: Duration = Duration::from_secs(60);

pub struct Cache {
    folder: PathBuf,
}

/// The name of an entry: a hash of everything that its contents depend on.
#[derive(Clone, Default)]
pub struct Key(blake3::Hasher);

impl Key {
    /// The start of the key of anything that pycc compiles.
    pub fn of_compiler() -> Option<Self> {
        let mut key = Self::default().with(files::stamp(&env::current_exe().ok()?)?);
        // A debug build reads its Python files from the project.
        for folder in ["pyrt/lib", "src/driver/python"].into_iter().filter(|_| cfg!(debug_assertions)) {
            let mut walk = WalkBuilder::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
            for entry in walk.standard_filters(false).sort_by_file_name(Ord::cmp).build() {
                key = key.with(files::stamp(entry.ok()?.path())?);
            }
        }
        Some(key)
    }

    pub fn with(self, part: impl AsRef<OsStr>) -> Self {
        self.with_bytes(part.as_ref().as_encoded_bytes())
    }

    pub fn with_bytes(mut self, bytes: &[u8]) -> Self {
        self.0.update(&bytes.len().to_le_bytes()).update(bytes);
        self
    }

    pub fn digest(&self) -> String {
        self.0.finalize().to_hex().to_string()
    }
}

impl Cache {
    /// Opens the user's cache, or one under the temporary folder if the user has no usable home.
    pub fn open() -> Result<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        if let Some(chosen) = variable("PYCC_CACHE_DIR") {
            return Self::open_in(&chosen);
        }
        let usual = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
        match usual.and_then(|caches| Self::open_in(&caches.join("pycc")).ok()) {
            Some(cache) => Ok(cache),
            None => Self::open_private(env::temp_dir().join(format!("pycc-cache-{}", current_user()))),
        }
    }

    fn open_in(root: &Path) -> Result<Self> {
        // `clean` removes only this subfolder, whatever else the user keeps in `root`.
        Self::open_private(root.join("pycc-entries"))
    }

    fn open_private(folder: PathBuf) -> Result<Self> {
        let made = DirBuilder::new().recursive(true).mode(0o700).create(&folder);
        let found = made
            .and_then(|()| fs::symlink_metadata(&folder))
            .with_context(|| format!("cannot make the cache folder `{}`", folder.display()))?;
        ensure!(
            found.is_dir() && found.uid() == current_user() && found.mode() & 0o077 == 0,
            "the cache folder `{}` is not private to this user\n\
             help: remove it, or choose another with PYCC_CACHE_DIR",
            folder.display()
        );
        Ok(Self { folder })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn load<T: DeserializeOwned>(&self, key: &Key) -> Option<T> {
        serde_json::from_slice(self.load_parts(key)?.first()?).ok()
    }

    pub fn load_parts(&self, key: &Key) -> Option<Vec<Vec<u8>>> {
        frames::read(&*fs::read(self.find(&key.digest())?).ok()?).ok()
    }

    /// Remembers `record` if it can. Nothing is lost but time if it cannot.
    pub fn save(&self, key: &Key, record: &impl Serialize) {
        if let Ok(text) = serde_json::to_vec(record) {
            self.save_parts(key, &[&text]);
        }
    }

    /// Like [`Self::save`]. Whoever saves much must call [`Self::make_room`].
    pub fn save_parts(&self, key: &Key, parts: &[&[u8]]) {
        files::write_atomically(&self.folder.join(key.digest()), &frames::join(parts), Mode::Data).ok();
    }

    pub fn make_room(&self) {
        self.trim(CAPACITY);
    }

    /// Stores an executable under a name that its contents decide, and gives that name.
    pub fn save_executable(&self, contents: &[u8]) -> Result<String> {
        self.make_room();
        let name = blake3::hash(contents).to_hex().to_string();
        files::write_atomically(&self.folder.join(&name), contents, Mode::Executable)?;
        Ok(name)
    }

    /// The path of the entry called `name`, which now counts as just used.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        let path = self.folder.join(name);
        File::open(&path).ok()?.set_modified(SystemTime::now()).ok();
        Some(path)
    }

    /// Removes every entry, and gives the number of bytes freed.
    pub fn clean(&self) -> Result<u64> {
        let mut freed = 0;
        for entry in self.entries() {
            match fs::remove_file(&entry.path) {
                Ok(()) => freed += entry.size,
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error).context(format!("cannot remove `{}`", entry.path.display())),
            }
        }
        Ok(freed)
    }

    fn trim(&self, capacity: u64) {
        let mut entries = self.entries();
        entries.sort_by_key(|entry| entry.unused_for);
        let mut total = 0;
        for entry in entries {
            total += entry.size;
            if total > capacity && entry.unused_for > IN_USE {
                fs::remove_file(entry.path).ok();
            }
        }
    }

    fn entries(&self) -> Vec<Entry> {
        let describe = |entry: fs::DirEntry| {
            let file = entry.metadata().ok()?;
            let unused_for = file.modified().ok()?.elapsed().unwrap_or_default();
            Some(Entry { path: entry.path(), size: file.len(), unused_for })
        };
        fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(describe).collect()
    }
}

struct Entry {
    path: PathBuf,
    size: u64,
    unused_for: Duration,
}

fn current_user() -> u32 {
    // SAFETY: `geteuid` takes nothing and cannot fail.
    unsafe { libc::geteuid() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_removes_the_longest_unused_and_spares_the_fresh() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache::open_in(root.path()).unwrap();
        let store = |byte: u8, hours_ago: u64| {
            let path = cache.folder.join(cache.save_executable(&[byte; 100]).unwrap());
            let used = SystemTime::now() - Duration::from_secs(hours_ago * 3600);
            File::open(&path).unwrap().set_modified(used).unwrap();
            path
        };
        let paths = [store(0, 0), store(1, 1), store(2, 2)];
        cache.trim(250);
        assert_eq!(paths.each_ref().map(|path| path.exists()), [true, true, false]);
        cache.trim(0);
        assert_eq!(paths.each_ref().map(|path| path.exists()), [true, false, false]);
    }
}
