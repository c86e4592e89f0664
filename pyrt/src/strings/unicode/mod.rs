//! Character properties, as the chosen CPython has them. `scripts/unicode_tables.py` writes the tables.
//!
//! A three-level trie gives each point a class, and a class has one record for each version.

use super::Builder;

pub const ALPHA: u16 = 1;
pub const DECIMAL: u16 = 1 << 1;
pub const DIGIT: u16 = 1 << 2;
pub const NUMERIC: u16 = 1 << 3;
pub const PRINTABLE: u16 = 1 << 4;
pub const LOWER: u16 = 1 << 5;
pub const UPPER: u16 = 1 << 6;
pub const TITLE: u16 = 1 << 7;
pub const CASE_IGNORABLE: u16 = 1 << 8;
pub const NAME_START: u16 = 1 << 9;
pub const NAME_CONTINUE: u16 = 1 << 10;
pub const CASED: u16 = LOWER | UPPER | TITLE;

static ROOT: &[u8] = include_bytes!("root.bin");
static BRANCHES: &[u8] = include_bytes!("branches.bin");
static LEAVES: &[u8] = include_bytes!("leaves.bin");
static CLASSES: &[u8] = include_bytes!("classes.bin");
static RECORDS: &[u8] = include_bytes!("records.bin");
static EXPANSIONS: &[u8] = include_bytes!("expansions.bin");

const OLDEST_MINOR: usize = 11;
const VERSIONS: usize = 4;
/// A mapping from here up numbers an expansion; any other is a distance.
const EXPANSION: i32 = 0x20_0000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Lower = 1,
    Upper,
    Title,
    Fold,
}

fn entry(table: &[u8], index: usize) -> usize {
    u16::from_le_bytes(table.as_chunks().0[index]).into()
}

/// The flags and decimal value, then a mapping for each `Case`.
#[inline]
fn field(point: u32, field: usize) -> i32 {
    let point = point as usize;
    let leaf = entry(BRANCHES, usize::from(ROOT[point / 512]) * 32 + point / 16 % 32);
    let class = entry(LEAVES, leaf * 16 + point % 16);
    let record = entry(CLASSES, class * VERSIONS + crate::python_minor() as usize - OLDEST_MINOR);
    i32::from_le_bytes(RECORDS.as_chunks().0[record * 5 + field])
}

#[inline]
pub fn flags(point: u32) -> u16 {
    field(point, 0) as u16
}

pub fn decimal(point: u32) -> Option<u8> {
    let bits = field(point, 0);
    (bits as u16 & DECIMAL != 0).then_some((bits >> 16) as u8)
}

#[inline]
pub fn is_space(point: u32) -> bool {
    match point {
        0..=0x20 => 0x1_F000_3E00_u64 >> point & 1 != 0,
        0x21..0x85 => false,
        _ => matches!(
            point,
            0x85 | 0xA0 | 0x1680 | 0x2000..=0x200A | 0x2028 | 0x2029 | 0x202F | 0x205F | 0x3000
        ),
    }
}

#[inline]
pub fn is_line_break(point: u32) -> bool {
    matches!(point, 0x0A..=0x0D | 0x1C..=0x1E | 0x85 | 0x2028 | 0x2029)
}

/// The point in this case, unless that takes several.
#[inline]
pub fn mapped(point: u32, case: Case) -> Option<u32> {
    let mapping = field(point, case as usize);
    (mapping < EXPANSION).then(|| point.wrapping_add_signed(mapping))
}

#[inline]
pub fn push_mapped(out: &mut Builder, point: u32, case: Case) {
    let mapping = field(point, case as usize);
    if mapping < EXPANSION {
        return out.push(point.wrapping_add_signed(mapping));
    }
    let first = (mapping - EXPANSION) as usize * 3;
    for unit in (first..first + 3).map(|index| entry(EXPANSIONS, index)).filter(|&unit| unit != 0) {
        out.push(unit as u32);
    }
}
