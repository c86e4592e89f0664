//! `@total_ordering`.

use super::invalid;
use crate::hir::{Binding, ClassId, Member};
use crate::resolve::{Program, Result, fault};
use crate::source::Span;

/// In the order in which one is chosen to derive the others from.
const OPERATORS: [&str; 4] = ["lt", "le", "gt", "ge"];

impl Program {
    pub(super) fn complete_ordering(&mut self, id: ClassId, span: Span) -> Result<()> {
        let object = self.library_class("_object", "object", span)?;
        let has = |operator: &&str| {
            let name = format!("__{operator}__").into();
            self.find_member(id, name) != self.find_member(object, name)
        };
        let (present, absent): (Vec<&str>, Vec<&str>) = OPERATORS.into_iter().partition(has);
        let error = "ValueError: must define at least one ordering operation: < > <= >=";
        let root = present.first().ok_or_else(|| invalid(error, span))?;
        for operator in absent {
            let Some(Binding::Function(function)) =
                self.library("_ordering", &format!("{operator}_from_{root}"))
            else {
                return Err(fault(format!("the library cannot derive `{operator}` from `{root}`"), span));
            };
            self.classes[id].members.insert(format!("__{operator}__").into(), Member::Method(function));
        }
        Ok(())
    }
}
