//! Links compiled modules into the library that `import` loads.
//!
//! A whole package is one library, so that it is linked once, loaded once and has one copy of the runtime.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::builder::Builder;
use super::module::{Compiled, Source};
use crate::driver::cache::Key;
use crate::driver::{Failure, parallel};
use crate::link::{self, Extension, Modules};

pub struct Library<'a> {
    /// That of the module or package which it stands for.
    pub name: &'a str,
    /// The path of that one's source within the output folder.
    pub relative: &'a Path,
    pub parts: Vec<Part>,
}

pub struct Part {
    /// The path of its source within the output folder.
    pub relative: PathBuf,
    pub source: Source,
    pub compiled: Compiled,
}

impl Library<'_> {
    /// The library itself and one for each twin that it cannot hold, by their paths within the output folder.
    pub fn link_all(&self, builder: &Builder) -> Result<Vec<(PathBuf, Vec<u8>)>, Failure> {
        let suffix = builder.assistant.interpreter.extension_suffix.trim_start_matches('.');
        let mut jobs = vec![(self.relative.with_extension(suffix), None)];
        jobs.extend(
            self.parts.iter().filter_map(|part| Some((self.twin_path(part)?, Some(&part.compiled.twin)))),
        );
        let link = |(path, twin): &(PathBuf, Option<&Vec<Vec<u8>>>)| {
            let library = match twin {
                None => self.link(builder),
                Some(twin) => {
                    builder.link(key_of(*twin), || Ok(link::extension(&Extension { modules: None, twin })?))
                }
            };
            Ok((path.clone(), library?))
        };
        parallel::map(&jobs, || link)?.into_iter().collect()
    }

    pub fn link(&self, builder: &Builder) -> Result<Vec<u8>, Failure> {
        let (index, body) = self.index_and_body();
        let objects: Vec<_> = self.parts.iter().flat_map(|part| part.compiled.objects.clone()).collect();
        let own_part = self.parts.iter().find(|part| part.relative == self.relative);
        let twin = own_part.map_or(&[][..], |part| &part.compiled.twin);
        let file_name = file_name(self.relative);
        let inputs =
            key_of(objects.iter().chain(twin).chain([&index, &body])).with(self.name).with(&file_name);
        builder.link(inputs, || {
            let (symbol, head): (String, _) =
                builder.assistant.ask_about("library", self.relative, &index, &[self.name, &file_name])?;
            let modules = Modules { symbol: &symbol, payload: &[head, body].concat(), objects: &objects };
            Ok(link::extension(&Extension { modules: Some(modules), twin })?)
        })
    }

    /// The listings that `importer.py` reads, as JSON, and the records and sources that they point into.
    fn index_and_body(&self) -> (Vec<u8>, Vec<u8>) {
        let pieces = self.parts.iter().flat_map(|part| [&part.compiled.record, &part.source.bytes]);
        let body: Vec<u8> = pieces.map(Vec::as_slice).collect::<Vec<_>>().concat();
        let (mut index, mut left) = (BTreeMap::new(), body.len());
        for part in &self.parts {
            let (record, source) = (left, left - part.compiled.record.len());
            left = source - part.source.bytes.len();
            let twin = self.twin_path(part).map_or(String::new(), |path| file_name(&path));
            let path = self.relative.parent().and_then(|folder| part.relative.strip_prefix(folder).ok());
            index
                .insert(path.expect("it is in the package"), (&part.source.name, record, source, left, twin));
        }
        (serde_json::to_vec(&index).expect("the paths of modules are text"), body)
    }

    /// Where the part's twin goes, if it needs a file of its own. No import statement can name it.
    fn twin_path(&self, part: &Part) -> Option<PathBuf> {
        let twin = &part.compiled.twin;
        (!twin.is_empty() && part.relative != self.relative)
            .then(|| part.relative.with_extension(format!("twin-{}.so", &key_of(twin).digest()[..12])))
    }
}

fn key_of<'a>(inputs: impl IntoIterator<Item = &'a Vec<u8>>) -> Key {
    inputs.into_iter().fold(Key::default(), |key, input| key.with_bytes(input))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
