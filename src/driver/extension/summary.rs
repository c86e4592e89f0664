//! What a build tells its user.

use serde::Serialize;

use super::module::{Functions, Source};
use crate::diagnostics::{Finding, printable};
use crate::driver::Request;

/// A note lists this many functions of a kind, and counts the rest.
const NAMES_SHOWN: usize = 12;

pub struct Summary {
    is_package: bool,
    modules: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    path: String,
    name: String,
    #[serde(flatten)]
    fate: Fate,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Compiled(Functions),
    /// It could not be compiled, for this reason.
    Interpreted(String),
}

impl Fate {
    pub fn refused(findings: &[Finding]) -> Self {
        Self::Interpreted(findings.first().map(Finding::summary).unwrap_or_default())
    }
}

impl Summary {
    pub fn new(is_package: bool) -> Self {
        Self { is_package, modules: Vec::new() }
    }

    pub fn add(&mut self, source: &Source, fate: Fate) {
        self.modules.push(Row { path: source.path.display().to_string(), name: source.name.clone(), fate });
    }

    pub fn to_json(&self) -> serde_json::Value {
        let Functions { native, hosted, interpreted } = self.functions();
        serde_json::json!({ "native": native, "hosted": hosted, "interpreted": interpreted, "modules": self.modules })
    }

    pub fn notes(&self, request: &Request) -> Vec<String> {
        let (functions, version) = (self.functions(), request.target.version().minor);
        let mut notes = vec![match functions.any_compiled() {
            true => format!("{}; for CPython 3.{version}", functions.describe()),
            false => format!("no function is compiled; everything runs on CPython 3.{version}"),
        }];
        if !functions.interpreted.is_empty() {
            notes.push(format!(
                "interpreted: {} (`pycc check --ext` says why)",
                listed(&functions.interpreted)
            ));
        }
        for Row { name, fate, .. } in &self.modules {
            if let Fate::Interpreted(reason) = fate {
                notes.push(format!("`{name}` ships interpreted: {reason}"));
            }
        }
        notes.iter().map(|note| printable(note)).collect()
    }

    fn functions(&self) -> Functions {
        let mut all = Functions::default();
        for Row { name, fate, .. } in &self.modules {
            let Fate::Compiled(own) = fate else { continue };
            let prefix = if self.is_package { format!("{name}.") } else { String::new() };
            all.add(&prefix, own);
        }
        all
    }
}

impl Functions {
    pub fn add(&mut self, prefix: &str, more: &Self) {
        let qualified = |function: &String| format!("{prefix}{function}");
        self.native.extend(more.native.iter().map(qualified));
        self.hosted.extend(more.hosted.iter().map(qualified));
        self.interpreted.extend(more.interpreted.iter().map(qualified));
    }

    pub fn any_compiled(&self) -> bool {
        !self.native.is_empty() || !self.hosted.is_empty()
    }

    /// Those that are compiled.
    pub fn describe(&self) -> String {
        let groups = [("native", &self.native), ("hosted", &self.hosted)];
        let filled = groups.into_iter().filter(|(_, names)| !names.is_empty());
        filled.map(|(kind, names)| format!("{kind}: {}", listed(names))).collect::<Vec<_>>().join("; ")
    }
}

fn listed(native: &[String]) -> String {
    let mut names = native[..native.len().min(NAMES_SHOWN)].join(", ");
    if let more @ 1.. = native.len().saturating_sub(NAMES_SHOWN) {
        names += &format!(" and {more} more");
    }
    names
}
