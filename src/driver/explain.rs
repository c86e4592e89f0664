//! Finds out what a build would make of each function, without building.

use std::collections::BTreeSet;
use std::path::Path;

use indexmap::IndexSet;
use serde::Serialize;

use super::assistant::Assistant;
use super::extension::Plan;
use super::stages::{self, Inferred};
use super::{Failure, Request, extension, mixed};
use crate::diagnostics::Finding;
use crate::hosted::Verdict;
use crate::infer::summary::{Cost, CostKind, FunctionSummary};

#[derive(Serialize)]
pub struct Explanation {
    pub build: Build,
    /// Why the build is not of the kind before it.
    pub refusals: Vec<Finding>,
    pub functions: Vec<Explained>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Build {
    Strict,
    Mixed,
    Fallback,
    Extension,
}

#[derive(Serialize)]
pub struct Explained {
    pub runs: Tier,
    #[serde(flatten)]
    pub summary: FunctionSummary,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Native,
    /// Compiled from its bytecode, over CPython's own objects.
    Hosted,
    Interpreted,
    /// Nothing calls it, so the program has no code for it.
    Never,
}

pub fn executable(request: &Request) -> Result<Explanation, Failure> {
    let (source, version) = (request.source, request.target.version());
    // What pycc cannot parse, CPython may.
    let unparsed = |refusals| Inferred { functions: vec![], refusals };
    let mut inferred = stages::explain(source, version, false).unwrap_or_else(unparsed);
    if inferred.refusals.is_empty() {
        return Ok(compiled_whole(Build::Strict, inferred));
    }
    if mixed::is_worth_trying(&inferred.refusals) {
        let mixed = stages::explain(source, version, true)?;
        if mixed.refusals.is_empty() {
            return Ok(compiled_whole(Build::Mixed, Inferred { refusals: inferred.refusals, ..mixed }));
        }
        inferred = mixed;
    }
    let Some(interpreter) = request.target.interpreter().ok().filter(|_| source.is_file()) else {
        return Err(inferred.refusals.into());
    };
    let assistant = Assistant::new(interpreter);
    let others = inferred.functions.iter().map(|function| Path::new(&function.path));
    let mut functions = vec![];
    for path in IndexSet::<&Path>::from_iter([source].into_iter().chain(others)) {
        functions.extend(over_cpython(path, &extension::plan(&assistant, path, Some(source))?));
    }
    Ok(Explanation { build: Build::Fallback, refusals: inferred.refusals, functions })
}

pub fn extension(request: &Request) -> Result<Explanation, Failure> {
    let plan = extension::plan(&Assistant::new(request.target.interpreter()?), request.source, None)?;
    Ok(Explanation {
        build: Build::Extension,
        refusals: vec![],
        functions: over_cpython(request.source, &plan),
    })
}

fn compiled_whole(build: Build, Inferred { functions, refusals }: Inferred) -> Explanation {
    let explain = |summary: FunctionSummary| {
        let is_used = !summary.signatures.is_empty() || summary.name == "<module>";
        Explained { runs: if is_used { Tier::Native } else { Tier::Never }, summary }
    };
    Explanation { build, refusals, functions: functions.into_iter().map(explain).collect() }
}

fn over_cpython(path: &Path, plan: &Plan) -> Vec<Explained> {
    let path = path.display().to_string();
    let cost = |line, message: &str, help: &str| Cost {
        kind: CostKind::Cpython,
        path: path.clone(),
        line,
        message: message.into(),
        help: help.into(),
    };
    let explain = |Verdict { name, line, obstacle }: &Verdict| {
        let runs = match obstacle {
            _ if plan.entries.contains(name) => Tier::Native,
            None => Tier::Hosted,
            Some(_) => Tier::Interpreted,
        };
        let notes = plan.notes.iter().filter(|note| note.message.contains(&format!("`{name}`")));
        let mut costs = BTreeSet::from_iter(notes.filter_map(|note| {
            Some(cost(
                note.location.as_ref()?.line,
                note.reason.as_ref()?,
                "without that, it could run on native objects",
            ))
        }));
        let obstacle = obstacle.iter().filter(|_| runs == Tier::Interpreted);
        costs.extend(obstacle.map(|it| cost(it.line, &it.reason, "without that, it would be compiled")));
        let copies = plan.twin.iter().filter(|copy| copy.name == *name);
        let signatures = copies.flat_map(|copy| copy.signatures.clone()).collect();
        let summary =
            FunctionSummary { path: path.clone(), line: *line, name: name.clone(), signatures, costs };
        Explained { runs, summary }
    };
    let mut functions: Vec<_> = plan.verdicts.iter().map(explain).collect();
    functions.sort_by_key(|function| function.summary.line);
    functions
}
