//! Findings as text, for people and for tools.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::finding::{Finding, Location, printable};
use super::{Severity, sarif};

/// A longer chain of calls is cut short in the full format.
const CALLERS_SHOWN: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// Each finding with its source, reason and help
    #[default]
    Full,
    /// One line for each finding
    Concise,
    /// An array of objects
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

impl Format {
    pub fn render(self, findings: &[Finding], coloured: bool) -> String {
        let each =
            |render: &dyn Fn(&Finding) -> String| findings.iter().map(|one| render(one) + "\n").collect();
        match self {
            Self::Full => each(&|finding| full(finding, coloured) + "\n"),
            Self::Concise => each(&concise),
            Self::Github => each(&github),
            Self::Json => format!("{:#}\n", serde_json::json!(findings)),
            Self::Sarif => format!("{:#}\n", sarif::log(findings)),
        }
    }
}

fn full(finding: &Finding, coloured: bool) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let title = level.primary_title(printable(&finding.message)).id(finding.code.to_string());
    let reason =
        finding.reason.iter().map(|text| Level::NOTE.with_name("reason").message(printable_lines(text)));
    let help = finding.help.iter().map(|text| Level::HELP.message(printable_lines(text)));
    let main = Group::with_title(title)
        .elements(finding.location.iter().filter(|at| at.line > 1 || !at.excerpt.is_empty()).map(excerpt));
    let mut groups = vec![main.elements(reason.chain(help))];
    for caller in finding.callers.iter().take(CALLERS_SHOWN) {
        groups.push(Level::NOTE.secondary_title("reached from this call").element(excerpt(caller)));
    }
    if let more @ 1.. = finding.callers.len().saturating_sub(CALLERS_SHOWN) {
        groups.push(Group::with_title(Level::NOTE.secondary_title(format!("and from {more} more"))));
    }
    if coloured { Renderer::styled() } else { Renderer::plain() }.render(&groups)
}

fn excerpt(at: &Location) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
    Snippet::source(&at.excerpt)
        .path(printable(&at.path))
        .line_start(at.line as usize)
        .annotation(AnnotationKind::Primary.span(at.highlight()))
}

fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

fn concise(finding: &Finding) -> String {
    let Finding { severity, code, message, .. } = finding;
    let place = finding.location.as_ref().map(|at| format!("{}:{}:{}: ", at.path, at.line, at.column));
    let line = printable(&format!("{}{severity}[{code}]: {message}", place.unwrap_or_default()));
    // CI systems obey a line that starts with `::`, and a file can have such a name.
    if line.trim_start().starts_with("::") { format!("./{line}") } else { line }
}

fn github(finding: &Finding) -> String {
    let data = |text: &str| printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let mut properties = format!("title=pycc ({})", finding.code);
    if let Some(at) = &finding.location {
        properties += &format!(",file={},line={},endLine={}", property(&at.path), at.line, at.end_line);
        // GitHub accepts columns only within one line.
        if at.line == at.end_line {
            properties += &format!(",col={},endColumn={}", at.column, at.end_column);
        }
    }
    format!("::{} {properties}::{}", finding.severity, data(&explanation(finding)))
}

/// The message with its reason and help, for formats that have one field of text.
pub(super) fn explanation(finding: &Finding) -> String {
    let reason = finding.reason.iter().map(|text| format!("\nreason: {text}"));
    let help = finding.help.iter().map(|text| format!("\nhelp: {text}"));
    [finding.message.clone()].into_iter().chain(reason).chain(help).collect()
}
