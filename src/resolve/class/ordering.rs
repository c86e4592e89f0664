//! `@total_ordering`.

use super::invalid;
use crate::hir::{Binding, ClassId, Member};
use crate::resolve::{Program, Result, fault};
use crate::source::Span;

/// In the order in which one is chosen to derive the others from.
const OPERATORS: [&str; 4] = ["lt", "le", "gt", "ge"];

impl Program {
    pub(super) fn complete_ordering(&mut self, id: ClassId, span: Span) -> Result<()> {
        let has = |operator: &&str| self.find_member(id, format!("__{operator}__").into()).is_some();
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
