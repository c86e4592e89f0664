//! Finds the Python files under some paths, and checks them in parallel.

use std::path::{self, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use ignore::WalkBuilder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;

use super::parallel;
use crate::diagnostics::{Finding, Format};

/// Folders of other people's code.
const INSTALLED: [&str; 3] = ["site-packages", "dist-packages", "node_modules"];

/// The `[tool.pycc]` table of a `pyproject.toml`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Patterns as in `.gitignore`, relative to `root`. With none, everything is included.
    include: Vec<String>,
    exclude: Vec<String>,
    pub deny_warnings: bool,
    pub output_format: Format,
    /// Only the build backend reads these two.
    #[serde(rename = "backend")]
    _backend: String,
    #[serde(rename = "strict")]
    _strict: bool,
    #[serde(skip)]
    root: PathBuf,
}

impl Settings {
    /// Those of the nearest `pyproject.toml` that has any, from the current folder upwards.
    pub fn load() -> Result<Self> {
        #[derive(Deserialize)]
        struct Project {
            tool: Option<Tools>,
        }
        #[derive(Deserialize)]
        struct Tools {
            pycc: Option<Settings>,
        }
        for folder in env::current_dir().context("cannot find the current folder")?.ancestors() {
            let path = folder.join("pyproject.toml");
            let Ok(text) = fs::read_to_string(&path) else { continue };
            let project: Project =
                toml::from_str(&text).with_context(|| format!("cannot use `{}`", path.display()))?;
            if let Some(settings) = project.tool.and_then(|tools| tools.pycc) {
                return Ok(Self { root: folder.to_owned(), ..settings });
            }
        }
        Ok(Self::default())
    }

    fn matcher(&self, key: &str, patterns: &[String]) -> Result<Gitignore> {
        let mut builder = GitignoreBuilder::new(&self.root);
        for pattern in patterns {
            builder
                .add_line(None, pattern)
                .with_context(|| format!("`{key}` in `[tool.pycc]` has a bad pattern"))?;
        }
        Ok(builder.build()?)
    }
}

/// The files to check, in order. A file that is named outright is checked even if it is ignored or excluded.
pub fn discover(paths: &[PathBuf], settings: &Settings) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let exclusions = settings.matcher("exclude", &settings.exclude)?;
        let inclusions = settings.matcher("include", &settings.include)?;
        let is_included = |file: PathBuf| {
            let within = file.strip_prefix(&settings.root);
            within.is_ok_and(|file| inclusions.matched_path_or_any_parents(file, false).is_ignore())
        };
        let mut walk = WalkBuilder::new(path);
        walk.require_git(false).filter_entry(move |entry| {
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            let is_installed = INSTALLED.iter().any(|name| entry.file_name() == *name);
            let is_environment = is_folder && (is_installed || entry.path().join("pyvenv.cfg").exists());
            let is_excluded = |path| exclusions.matched(path, is_folder).is_ignore();
            !is_environment && !path::absolute(entry.path()).is_ok_and(is_excluded)
        });
        for entry in walk.build() {
            let file = entry.with_context(|| format!("cannot search `{}`", path.display()))?.into_path();
            if file.extension().is_some_and(|extension| extension == "py")
                && file.is_file()
                && (inclusions.is_empty() || path::absolute(&file).is_ok_and(is_included))
            {
                found.push(file.strip_prefix(".").unwrap_or(&file).to_owned());
            }
        }
    }
    found.sort();
    found.dedup();
    Ok(found)
}

/// Checks every subject, and gives the findings in a stable order, each once. Each thread makes its own checker.
pub fn check_all<S: Sync, C: Fn(&S) -> Vec<Finding>>(
    subjects: &[S],
    checker: impl Fn() -> C + Sync,
) -> Vec<Finding> {
    Finding::in_order(parallel::map(subjects, checker).map_or_else(|failure| failure, |found| found.concat()))
}
