//! What a build tells its user.

use serde::Serialize;

use super::module::Source;
use crate::diagnostics::{Finding, printable};
use crate::driver::Request;

/// A note lists this many native functions, and counts the rest.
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
    /// It is compiled, with these native functions.
    Native(Vec<String>),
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
        serde_json::json!({ "native": self.native(), "modules": self.modules })
    }

    pub fn notes(&self, request: &Request) -> Vec<String> {
        let native = self.native();
        let cpython = format!("CPython 3.{}", request.target.version().0);
        let hint = if request.strict { "" } else { " (`pycc check --ext` says why)" };
        let mut notes = vec![match &native[..] {
            [] => format!("no function is native; everything runs on {cpython}{hint}"),
            _ => format!("native: {}; the rest runs on {cpython}{hint}", listed(&native)),
        }];
        for Row { name, fate, .. } in &self.modules {
            if let Fate::Interpreted(reason) = fate {
                notes.push(format!("`{name}` ships interpreted: {reason}"));
            }
        }
        notes.iter().map(|note| printable(note)).collect()
    }

    fn native(&self) -> Vec<String> {
        let mut names = Vec::new();
        for Row { name, fate, .. } in &self.modules {
            let Fate::Native(functions) = fate else { continue };
            let prefix = if self.is_package { format!("{name}.") } else { String::new() };
            names.extend(functions.iter().map(|function| format!("{prefix}{function}")));
        }
        names
    }
}

pub fn listed(native: &[String]) -> String {
    let mut names = native[..native.len().min(NAMES_SHOWN)].join(", ");
    if let more @ 1.. = native.len().saturating_sub(NAMES_SHOWN) {
        names += &format!(" and {more} more");
    }
    names
}
