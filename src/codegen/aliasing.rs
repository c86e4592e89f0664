//! Tells LLVM which accesses cannot touch the same memory.

use inkwell::values::{InstructionValue, MetadataValue};

use super::ir::{Type, Val};
use super::unit::Unit;
use crate::mir::{Field, GlobalId, Lane};

/// A set of memory locations. Two are disjoint unless one is an ancestor of the other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Region {
    /// All that allocating, counting and raising write, in a program without finalisers.
    Runtime,
    Count,
    FreeLists,
    LayoutNumber,
    /// The inside of a `str` or an `int`, which does not change while generated code can see it.
    Contents,
    Field(Field),
    Global(GlobalId),
    /// The storage of all arrays.
    Items,
    /// Told apart by offset and lane but not by array, since two arrays can exchange their storage.
    Item(u32, Lane),
    RawItem,
}

impl Region {
    fn parent(self) -> Option<Self> {
        match self {
            Self::Count | Self::FreeLists => Some(Self::Runtime),
            Self::Item(..) | Self::RawItem => Some(Self::Items),
            _ => None,
        }
    }

    fn name(self) -> String {
        match self {
            Self::Runtime => "runtime".into(),
            Self::Count => "count".into(),
            Self::FreeLists => "free lists".into(),
            Self::LayoutNumber => "layout number".into(),
            Self::Contents => "contents".into(),
            Self::Field(field) => format!("{}+{}", field.layout, field.offset),
            Self::Global(global) => global.to_string(),
            Self::Items => "items".into(),
            Self::Item(offset, lane) => format!("item+{offset} {lane:?}"),
            Self::RawItem => "raw item".into(),
        }
    }
}

impl<'c> Unit<'c> {
    pub fn load(&self, of: Type<'c>, address: Val<'c>, region: Region) -> Val<'c> {
        let (value, instruction) = self.ir.load(of, address);
        self.confine(instruction, region);
        value
    }

    pub fn store(&self, address: Val<'c>, value: Val<'c>, region: Region) {
        self.confine(self.ir.store(address, value), region);
    }

    /// States that the instruction reads and writes nothing outside the region.
    pub fn confine(&self, instruction: InstructionValue<'c>, region: Region) {
        let mut tags = self.region_tags.borrow_mut();
        let tag = *tags.entry(region).or_insert_with(|| {
            let node = self.region_type(Some(region)).into();
            self.ir.context.metadata_node(&[node, node, self.ir.word(0).into()])
        });
        self.ir.annotate(instruction, self.tbaa_kind, tag);
    }

    fn region_type(&self, region: Option<Region>) -> MetadataValue<'c> {
        let context = self.ir.context;
        let Some(region) = region else {
            return context.metadata_node(&[context.metadata_string("pycc").into()]);
        };
        let name = context.metadata_string(&region.name());
        context.metadata_node(&[
            name.into(),
            self.region_type(region.parent()).into(),
            self.ir.word(0).into(),
        ])
    }
}
