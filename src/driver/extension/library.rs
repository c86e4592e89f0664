//! Links compiled modules into the library that `import` loads.
//!
//! A whole package is one library, so that it is linked once, loaded once and has one copy of the runtime.

use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};

use super::builder::Builder;
use super::module::{Compiled, Source};
use super::twin::Twin;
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

/// Larger programs would leave processors idle, and take longer to build again after an edit.
const TWINS_PER_PROGRAM: usize = 16;

/// The compiled twins of some parts.
struct Program {
    objects: Vec<Vec<u8>>,
    /// The index of each part, and the number of its first entry.
    members: Vec<(usize, usize)>,
}

impl Library<'_> {
    /// The library, then one for each program of twins but the first, by their paths within the output folder.
    pub fn link(&self, builder: &Builder) -> Result<Vec<(PathBuf, Vec<u8>)>, Failure> {
        let programs = self.programs(builder)?;
        let suffix = builder.assistant.interpreter.extension_suffix.trim_start_matches('.');
        let link = |&number: &usize| match number {
            0 => Ok((self.relative.with_extension(suffix), self.link_modules(builder, &programs)?)),
            _ => {
                let program = &programs[number];
                let extension = Extension { modules: None, twin: &program.objects };
                let library = builder.link(key_of(&program.objects), || Ok(link::extension(&extension)?))?;
                Ok((self.relative.with_file_name(program.file_name()), library))
            }
        };
        let numbers: Vec<_> = (0..programs.len().max(1)).collect();
        parallel::map(&numbers, || link)?.into_iter().collect()
    }

    fn programs(&self, builder: &Builder) -> Result<Vec<Program>, Failure> {
        let parts = || self.parts.iter().map(|part| &part.compiled).enumerate();
        let pending: Vec<_> =
            parts().filter_map(|(index, part)| Some((index, part.pending_twin.as_ref()?))).collect();
        let compile = |group: &&[(usize, &Twin)]| Program::all_of(group, builder);
        let groups: Vec<_> = pending.chunks(TWINS_PER_PROGRAM).collect();
        let alone = parts().filter(|(_, part)| !part.twin.is_empty());
        let alone =
            alone.map(|(index, part)| Program { objects: part.twin.clone(), members: vec![(index, 0)] });
        let shared = parallel::map(&groups, || compile)?.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(shared.into_iter().flatten().chain(alone).collect())
    }

    fn link_modules(&self, builder: &Builder, programs: &[Program]) -> Result<Vec<u8>, Failure> {
        let (index, body) = self.index_and_body(programs);
        let objects: Vec<_> = self.parts.iter().flat_map(|part| part.compiled.objects.clone()).collect();
        let twin = programs.first().map_or(&[][..], |program| &program.objects);
        let file_name = self.relative.file_name().unwrap_or_default().to_string_lossy();
        let inputs =
            key_of(objects.iter().chain(twin).chain([&index, &body])).with(self.name).with(&*file_name);
        builder.link(inputs, || {
            let (symbol, head): (String, _) =
                builder.assistant.ask_about("library", self.relative, &index, &[self.name, &file_name])?;
            let modules = Modules { symbol: &symbol, payload: &[head, body].concat(), objects: &objects };
            Ok(link::extension(&Extension { modules: Some(modules), twin })?)
        })
    }

    /// The listings that `importer.py` reads, as JSON, and the records and sources that they point into.
    fn index_and_body(&self, programs: &[Program]) -> (Vec<u8>, Vec<u8>) {
        let mut twins = vec![(String::new(), 0); self.parts.len()];
        for (number, program) in programs.iter().enumerate() {
            let file_name = if number == 0 { String::new() } else { program.file_name() };
            program.members.iter().for_each(|&(index, first)| twins[index] = (file_name.clone(), first));
        }
        let pieces = self.parts.iter().flat_map(|part| [&part.compiled.record, &part.source.bytes]);
        let body: Vec<u8> = pieces.map(Vec::as_slice).collect::<Vec<_>>().concat();
        let (mut index, mut left) = (BTreeMap::new(), body.len());
        for (part, (twin, first_entry)) in self.parts.iter().zip(twins) {
            let (record, source) = (left, left - part.compiled.record.len());
            left = source - part.source.bytes.len();
            let path = self.relative.parent().and_then(|folder| part.relative.strip_prefix(folder).ok());
            let listing = (&part.source.name, record, source, left, twin, first_entry);
            index.insert(path.expect("it is in the package"), listing);
        }
        (serde_json::to_vec(&index).expect("the paths of modules are text"), body)
    }
}

impl Program {
    /// One program if possible. Twins that are fine alone can widen each other's types.
    fn all_of(group: &[(usize, &Twin)], builder: &Builder) -> Result<Vec<Self>, Failure> {
        let objects = builder.compile_twins(&group.iter().map(|&(_, twin)| twin).collect::<Vec<_>>())?;
        if objects.is_empty() {
            let (first, second) = group.split_at(group.len() / 2);
            return Ok(Self::all_of(first, builder)?
                .into_iter()
                .chain(Self::all_of(second, builder)?)
                .collect());
        }
        let number = |next: &mut usize, &(index, twin): &(usize, &Twin)| {
            Some((index, mem::replace(next, *next + twin.entries)))
        };
        Ok(vec![Self { objects, members: group.iter().scan(0, number).collect() }])
    }

    /// No import statement can name it.
    fn file_name(&self) -> String {
        format!("twins.{}.so", &key_of(&self.objects).digest()[..12])
    }
}

fn key_of<'a>(inputs: impl IntoIterator<Item = &'a Vec<u8>>) -> Key {
    inputs.into_iter().fold(Key::default(), |key, input| key.with_bytes(input))
}
