//! Typed indices and interned names.

pub use cranelift_entity::{EntityRef, EntitySet, PrimaryMap, SecondaryMap};

/// A map in the order of insertion, with a quick hash.
pub type OrderedMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

/// An interned identifier or string literal.
pub type Name = ustr::Ustr;

/// Declares a 32-bit index type that prints as its prefix and number.
#[macro_export]
macro_rules! define_id {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        cranelift_entity::entity_impl!($name, $prefix);
    };
}
