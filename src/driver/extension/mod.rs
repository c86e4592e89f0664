//! Builds extension modules. `docs/extensions.md` explains how they work.

mod builder;
mod library;
mod module;
mod output;
mod package;
mod summary;
mod twin;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::assistant::Assistant;
use super::{Failure, Request, parallel};
use crate::diagnostics::Finding;
use crate::files;
use builder::Builder;
use library::{Library, Part};
pub(super) use module::Plan;
use module::{Functions, Module, Source, Twinning};
use output::Contents;
use package::{Layout, Member};
use summary::Fate;
pub use summary::Summary;

/// Builds the module or package at the request's source into `folder`, or else leaves that as it was.
///
/// The modules in the `excluded` files and folders stay interpreted.
pub fn build(request: &Request, folder: &Path, excluded: &[PathBuf]) -> Result<Summary, Failure> {
    let interpreter = request.target.interpreter().context("an extension needs CPython")?;
    let assistant = Assistant::new(interpreter);
    let builder = Builder::new(&assistant, request);
    let layout = Layout::of(request.source, folder, excluded)?;
    let (libraries, summary) = compile_all(&builder, &layout, request)?;

    let mut files: Vec<_> =
        layout.copies.iter().map(|(from, to)| (to.clone(), Contents::CopyOf(from.clone()))).collect();
    for library in libraries {
        files.extend(library.link(&builder)?.into_iter().map(|(to, made)| (to, Contents::Library(made))));
    }
    // Builds for several versions of CPython can share a folder.
    let product = format!("{}{}", layout.top.display(), interpreter.extension_suffix);
    output::write(folder, &product, files, builder.cache())?;
    Ok(summary)
}

/// Unless the build is strict, one module that compiles is enough: the others are left interpreted.
fn compile_all<'a>(
    builder: &Builder,
    layout: &'a Layout,
    request: &Request,
) -> Result<(Vec<Library<'a>>, Summary), Failure> {
    let chosen = layout.modules.iter().filter(|member| !member.is_excluded);
    let read = |member: &'a Member| {
        // In a twin, importing a submodule would rebind a name of its package.
        let is_plain = layout.library_owner(member) != member && !member.relative.ends_with("__init__.py");
        let twinning = if is_plain { Twinning::Together } else { Twinning::Alone };
        Ok((member, Source { twinning, ..Source::read(&member.path, &member.name)? }))
    };
    let mut sources = chosen.map(read).collect::<Result<Vec<_>>>()?;
    // A long job that started last would leave the other processors idle.
    sources.sort_by_key(|(_, source)| Reverse(source.bytes.len()));
    let outcomes = parallel::map(&sources, || |(_, source): &(_, Source)| builder.compile(source))?;
    let mut outcomes: Vec<_> = sources.into_iter().zip(outcomes).collect();
    outcomes.sort_by_key(|&((member, _), _)| member);

    let mut by_owner: BTreeMap<&Member, Vec<Part>> = BTreeMap::new();
    let (mut summary, mut refusals) = (Summary::new(request.source.is_dir()), Vec::new());
    for ((member, source), outcome) in outcomes {
        match outcome {
            Ok(compiled) => {
                summary.add(&source, Fate::Compiled(compiled.functions.clone()));
                let part = Part { relative: member.relative.clone(), source, compiled };
                by_owner.entry(layout.library_owner(member)).or_default().push(part);
            }
            Err(Failure::Refused(findings)) => {
                summary.add(&source, Fate::refused(&findings));
                refusals.extend(findings);
            }
            Err(failure) => return Err(failure),
        }
    }
    if !refusals.is_empty() && (request.strict || by_owner.is_empty()) {
        return Err(Finding::in_order(refusals).into());
    }
    let library =
        |(owner, parts): (&'a Member, _)| Library { name: &owner.name, relative: &owner.relative, parts };
    Ok((by_owner.into_iter().map(library).collect(), summary))
}

/// A script and the modules that it imports as one library, with its functions.
pub(super) fn of_script(
    assistant: &Assistant,
    request: &Request,
    imported: &[(String, PathBuf)],
) -> Option<(Vec<u8>, Functions)> {
    let twinning = twinning_of_script(request.source);
    let mut sources = vec![Source { twinning, ..Source::read(request.source, "__main__").ok()? }];
    let others = imported.iter().flat_map(|(name, path)| Source::read(path, name));
    sources.extend(others.map(|source| Source { twinning: Twinning::Nowhere, ..source }));

    let builder = Builder::new(assistant, request);
    let outcomes = parallel::map(&sources, || |source: &Source| builder.compile(source)).ok()?;
    let (mut parts, mut all) = (Vec::new(), Functions::default());
    for (source, outcome) in sources.into_iter().zip(outcomes) {
        let Ok(compiled) = outcome else { continue };
        let prefix = if source.name == "__main__" { String::new() } else { format!("{}.", source.name) };
        all.add(&prefix, &compiled.functions);
        parts.push(Part { relative: source.name.clone().into(), source, compiled });
    }
    let library = Library { name: "__main__", relative: Path::new("__main__"), parts };
    Some((library.link(&builder).ok()?.remove(0).1, all))
}

/// What a build would make of the file: as a module, or as a part of an executable with this script.
pub(super) fn plan(assistant: &Assistant, path: &Path, script: Option<&Path>) -> Result<Plan, Failure> {
    let name = if script == Some(path) { "__main__".into() } else { package::module_name(path)? };
    let twinning = match script {
        None => Twinning::Alone,
        Some(script) if script == path => twinning_of_script(script),
        Some(_) => Twinning::Nowhere,
    };
    Module::survey(assistant, &Source { twinning, ..Source::read(path, &name)? })?.plan()
}

/// A twin's loader imports these, and would get the user's.
fn twinning_of_script(script: &Path) -> Twinning {
    let hides_library = |name| files::folder_of(script).join(name).exists();
    let is_hidden = ["types.py", "types", "__future__.py"].into_iter().any(hides_library);
    if is_hidden { Twinning::Nowhere } else { Twinning::Alone }
}

/// What a strict build would say about the module in this file.
pub fn check(assistant: &Assistant, path: &Path) -> Vec<Finding> {
    let source = package::module_name(path).and_then(|name| Source::read(path, &name)).map_err(Failure::from);
    match source.and_then(|source| Module::survey(assistant, &source)?.choose(true).map(drop)) {
        Ok(()) => Vec::new(),
        Err(failure) => failure.into_findings(),
    }
}
