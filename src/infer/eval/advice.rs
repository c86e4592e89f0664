//! What the user may have meant by a statement that can only raise.

use super::Frame;
use crate::diagnostics::did_you_mean;
use crate::hir::{self, Binding, Op, Reg, VariableScope};
use crate::ids::Name;
use crate::infer::heap::Slot;
use crate::infer::specs::Code;
use crate::infer::typed::Value;
use crate::infer::types::Family;

impl Frame<'_, '_> {
    pub(super) fn advice(&mut self, body: &hir::Body, op: &Op) -> Option<String> {
        match *op {
            Op::Load(Binding::Global(global)) => {
                self.for_name(body, self.inference.program.globals[global].name)
            }
            Op::CheckBound { name, scope: VariableScope::Local, .. } => Some(format!(
                "assign it first; to use the module's variable, write `global {name}` at the top of the function"
            )),
            Op::CheckBound { .. } => Some("assign it before this line".into()),
            Op::GetAttr(object, name) | Op::LoadMethod(object, name) => self.for_attribute(object, name),
            Op::CallMethod { object, name, .. } => {
                let method = self.direct_method(self.only(self.held(object)?)?, name)?;
                let params = &self.inference.program.functions[method].params;
                params.is_empty().then(|| "give the method a first parameter, `self`".into())
            }
            Op::Binary(_, a, b) | Op::InPlace(_, a, b) | Op::Compare(_, a, b) => {
                let mut families = [a, b].map(|reg| Some(self.only(self.held(reg)?)?.family()));
                families.sort();
                matches!(families, [Some(Family::Int | Family::Float), Some(Family::Str)])
                    .then(|| "convert one of them first, with `str`, `int` or `float`".into())
            }
            _ => None,
        }
    }

    fn held(&self, reg: Reg) -> Option<Value> {
        self.graph.registers[reg]
    }

    fn for_name(&self, body: &hir::Body, name: Name) -> Option<String> {
        let Code::Function(function) = self.inference.specs.all[self.site.spec].code else { return None };
        let program = &self.inference.program;
        let locals = body.registers.values().flatten().copied();
        program.advice_for_name(program.functions[function].module, name, locals)
    }

    fn for_attribute(&mut self, object: Reg, name: Name) -> Option<String> {
        let object = self.held(object)?;
        let class = self.inference.class_of(self.only(object)?);
        let classes = &self.inference.program.classes;
        let members = classes[class].mro.iter().flat_map(|&base| classes[base].members.keys().copied());
        let slots = self.var(object).into_iter().flat_map(|var| self.inference.heap.slots(var));
        let fields =
            slots.filter_map(|(slot, _)| if let Slot::Field(name) = slot { Some(name) } else { None });
        let habit = match (classes[class].name.as_str(), name.as_str()) {
            ("list", "push" | "add") => Some("append"),
            ("set", "append") => Some("add"),
            ("dict", "iteritems") => Some("items"),
            ("list" | "str" | "dict" | "set" | "tuple", "length" | "size" | "len") => Some("len(...)"),
            _ => None,
        };
        let visible = members.chain(fields).map(|it| it.as_str()).filter(|it| !it.starts_with('$'));
        habit.map(|other| format!("write `{other}`")).or_else(|| did_you_mean(&name, visible))
    }
}
