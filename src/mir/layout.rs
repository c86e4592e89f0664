//! Where things are in a heap object.

use super::{FuncId, Lane};
use crate::define_id;

define_id!(
    /// An object's header holds `abi::FIRST_PROGRAM_LAYOUT` plus this number.
    LayoutId,
    "layout"
);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub name: String,
    /// In bytes, header included; a multiple of eight.
    pub size: u32,
    /// Offset and lane of every field outside the arrays' headers, in the order of release.
    pub fields: Vec<(u32, Lane)>,
    pub arrays: Vec<ArrayLayout>,
    /// `(object)`: called once, before the object is freed. It does not raise, and may resurrect it.
    pub finalizer: Option<FuncId>,
    /// Such an object can be part of a cycle, so the collector must be able to find it.
    pub cyclic: bool,
    /// Such an object can reach a finaliser, so the moment of its death can be seen.
    pub observable: bool,
}

impl Layout {
    /// The lane of a field, or of a word of an array's header.
    pub fn lane_at(&self, offset: u32) -> Option<Lane> {
        let header_size = size_of::<crate::abi::Array>() as u32;
        if self.arrays.iter().any(|array| (array.offset..array.offset + header_size).contains(&offset)) {
            return Some(Lane::Word);
        }
        self.fields.iter().find(|field| field.0 == offset).map(|field| field.1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArrayLayout {
    /// Where its `abi::Array` is. The three words there are read and written as `Word` fields.
    pub offset: u32,
    /// Bytes per item; may be zero.
    pub stride: u32,
    /// Offset within an item, and lane.
    pub lanes: Vec<(u32, Lane)>,
    /// Whether the items are released last to first, as those of a list or tuple are.
    pub releases_backwards: bool,
    /// The offset of the `Word` field that says which item is released first, if a finaliser could tell.
    pub ring_head: Option<u32>,
}

/// Accesses to different `Field`s, `Item`s or raw arrays never alias.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Field {
    pub layout: LayoutId,
    pub offset: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ArrayRef {
    pub layout: LayoutId,
    /// An index into the layout's `arrays`.
    pub array: u32,
}

/// One lane of an array's items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Item {
    pub array: ArrayRef,
    pub offset: u32,
}
