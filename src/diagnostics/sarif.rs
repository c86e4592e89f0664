//! Findings as a SARIF 2.1.0 log.

use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::Code;
use super::finding::{Finding, Location};
use super::render::explanation;

pub fn log(findings: &[Finding]) -> Value {
    let driver = json!({
        "name": "pycc",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Code::iter().map(rule).collect::<Value>(),
    });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": driver },
            "columnKind": "unicodeCodePoints",
            "results": findings.iter().map(result).collect::<Value>(),
        }],
    })
}

fn rule(code: Code) -> Value {
    let entry = code.entry();
    json!({
        "id": code,
        "shortDescription": { "text": entry.summary },
        "help": { "text": entry.details, "markdown": entry.details },
    })
}

fn result(finding: &Finding) -> Value {
    let caller = |(id, at)| json!({ "id": id, "physicalLocation": physical(at), "message": { "text": "reached from this call" } });
    // In a SARIF message, braces mark placeholders and brackets mark links.
    let text = explanation(finding).replace('{', "{{").replace('}', "}}").replace("](", "\\](");
    json!({
        "ruleId": finding.code,
        "level": finding.severity,
        "message": { "text": text },
        "locations": finding.location.iter().map(|at| json!({ "physicalLocation": physical(at) })).collect::<Value>(),
        "relatedLocations": finding.callers.iter().enumerate().map(caller).collect::<Value>(),
    })
}

fn physical(at: &Location) -> Value {
    json!({
        "artifactLocation": { "uri": uri(&at.path) },
        "region": {
            "startLine": at.line,
            "startColumn": at.column,
            "endLine": at.end_line,
            "endColumn": at.end_column,
        },
    })
}

fn uri(path: &str) -> String {
    let escape = |byte: u8| match byte {
        b'/' | b'-' | b'.' | b'_' | b'~' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    format!("{scheme}{}", path.bytes().map(escape).collect::<String>())
}
