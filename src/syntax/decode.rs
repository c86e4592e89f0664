//! Source bytes to text: the byte order mark, the coding line and line ends.

use encoding_rs::Encoding;

/// Gives UTF-8 with `\n` line ends, or what is wrong with the file.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let after_mark = bytes.strip_prefix(b"\xef\xbb\xbf");
    let bytes = after_mark.unwrap_or(bytes);
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err("it is UTF-16, which Python does not read; save it as UTF-8".into());
    }
    if bytes.contains(&0) {
        return Err("it has null bytes, so it is not Python source; name the `.py` file".into());
    }
    let coding = declared_coding(bytes).unwrap_or_else(|| "utf-8".into());
    let is = |family: &[&str]| {
        family
            .iter()
            .any(|name| coding.strip_prefix(name).is_some_and(|s| s.is_empty() || s.starts_with('-')))
    };
    let text = if is(&["utf-8", "utf8"]) {
        String::from_utf8(bytes.to_vec()).map_err(|error| {
            let valid = &bytes[..error.utf8_error().valid_up_to()];
            let line = valid.iter().filter(|&&byte| byte == b'\n').count() + 1;
            format!("line {line} is not UTF-8, and no other encoding is declared; save it as UTF-8")
        })?
    } else if after_mark.is_some() {
        return Err(format!("it starts with a UTF-8 byte order mark but declares {coding}"));
    } else if is(&["latin-1", "latin1", "iso-8859-1", "iso8859-1", "iso-latin-1", "l1"]) {
        bytes.iter().map(|&byte| char::from(byte)).collect()
    } else {
        decode_legacy(bytes, &coding)?
    };
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

fn decode_legacy(bytes: &[u8], coding: &str) -> Result<String, String> {
    let encoding = [coding.to_owned(), coding.replace('-', "_")]
        .iter()
        .find_map(|label| Encoding::for_label(label.as_bytes()))
        .filter(|encoding| encoding.is_ascii_compatible())
        .ok_or_else(|| format!("the encoding {coding} is unknown"))?;
    let invalid = || format!("it is not valid {coding}");
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(invalid)?;
    // The web's tables fill the gaps of Windows code pages, and read some ISO labels as such pages.
    let is_code_page = encoding.name().starts_with("windows");
    let names_code_page = coding.starts_with("cp") || coding.starts_with("windows");
    let has_gap = text.chars().any(|c| ('\u{80}'..'\u{a0}').contains(&c));
    let has_control = bytes.iter().any(|byte| (0x80..0xa0).contains(byte));
    if coding.ends_with("ascii") && !bytes.is_ascii() || is_code_page && has_gap {
        return Err(invalid());
    }
    if is_code_page && !names_code_page && has_control {
        return Err(format!("control characters in {coding} are not supported"));
    }
    Ok(text.into_owned())
}

/// The lower-case name in a `coding:` comment on one of the first two lines.
fn declared_coding(bytes: &[u8]) -> Option<String> {
    for line in bytes.split(|&byte| byte == b'\n').take(2) {
        let line = String::from_utf8_lossy(line.trim_ascii());
        if !line.is_empty() && !line.starts_with('#') {
            return None;
        }
        for rest in line.split("coding").skip(1).filter_map(|rest| rest.strip_prefix([':', '='])) {
            let is_name = |c: &char| c.is_ascii_alphanumeric() || "-_.".contains(*c);
            let name: String = rest.trim_start().chars().take_while(is_name).collect();
            if !name.is_empty() {
                return Some(name.to_ascii_lowercase().replace('_', "-"));
            }
        }
    }
    None
}
