//! The names of encodings. The compiler and the runtime both include this file.

/// The other spellings of each native encoding follow the first.
const NATIVE: [&str; 10] = [
    "utf_8 utf8 u8 utf cp65001",
    "utf_8_sig",
    "ascii us_ascii us 646 ansi_x3_4_1968",
    "latin_1 latin1 latin l1 iso_8859_1 iso8859_1 8859 cp819",
    "utf_16 utf16 u16",
    "utf_16_le utf_16le",
    "utf_16_be utf_16be",
    "utf_32 utf32 u32",
    "utf_32_le utf_32le",
    "utf_32_be utf_32be",
];

/// How the names of CPython's other encodings start, unless it is with a digit.
const FOREIGN: &str = "arabic asmo base big5 bz2 ch cp cs cyrillic ebcdic ecma elot euc gb greek hebrew hex hp hz \
    ibm idna iso jis johab koi ks kz latin mac ms namereplace palmos pt puny quo r8 raw rk roman rot s_jis shift \
    sjis thai tis u7 u_jis uhc ujis undefined unicode us utf_7 utf7 utf8_ucs uu windows x_mac zip zlib ansi locale";

pub enum CodecName {
    /// With its first spelling.
    Native(&'static str),
    /// CPython may know it, as an encoding or as an error handler.
    Foreign,
    Unknown,
}

impl CodecName {
    pub fn of(name: impl Iterator<Item = u8>) -> Self {
        let mut key: Vec<u8> =
            name.map(|b| if b.is_ascii_alphanumeric() { b | 0x20 } else { b'_' }).collect();
        key.dedup_by(|a, b| *a == b'_' && *b == b'_');
        let key = String::from_utf8_lossy(&key);
        let key = key.trim_matches('_');
        let native = NATIVE.iter().find(|names| names.split(' ').any(|name| name == key));
        let is_numbered = key.trim_start_matches('l').starts_with(|first: char| first.is_ascii_digit());
        match native.and_then(|names| names.split(' ').next()) {
            Some(name) => Self::Native(name),
            None if is_numbered || FOREIGN.split(' ').any(|start| key.starts_with(start)) => Self::Foreign,
            None => Self::Unknown,
        }
    }
}
