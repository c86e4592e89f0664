//! The text that `--emit ir` shows.

use std::fmt::{self, Display, Formatter};

use super::*;
use crate::abi;

impl Display for Program {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for (id, layout) in &self.layouts {
            write_layout(f, id, layout)?;
        }
        for (id, global) in &self.globals {
            writeln!(f, "global {id} {}: {}", global.name, global.lane)?;
        }
        writeln!(f, "entry {}", self.entry)?;
        for (id, function) in &self.functions {
            write!(f, "\n{id} = {}", self.display(function))?;
        }
        Ok(())
    }
}

impl Program {
    /// The text of one function.
    pub fn display<'a>(&'a self, function: &'a Function) -> impl Display + 'a {
        FunctionText { program: self, function }
    }
}

impl Display for Lane {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Display for Constant {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Word(value) => write!(f, "{value}"),
            Self::Float(bits) => write!(f, "{:?}", f64::from_bits(bits)),
            Self::Immediate(abi::NONE) => f.write_str("None"),
            Self::Immediate(abi::FALSE) => f.write_str("False"),
            Self::Immediate(abi::TRUE) => f.write_str("True"),
            Self::Immediate(word) if word & 1 == 1 => write!(f, "{}", word as i64 >> 1),
            Self::Immediate(word) if word & abi::TAG_MASK == abi::SHORT_STR_TAG => {
                let bytes = word.to_le_bytes().into_iter().skip(1).take((word >> 3 & 7) as usize);
                write!(f, "{:?}", bytes.map(char::from).collect::<String>())
            }
            Self::Immediate(word) => write!(f, "{word:#x}"),
            Self::Str(text) => write!(f, "{:?}", text.as_str()),
            Self::BigInt(digits) => write!(f, "{digits}"),
        }
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}+{}", self.layout, self.offset)
    }
}

impl Display for ArrayRef {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}[{}]", self.layout, self.array)
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}+{}", self.array, self.offset)
    }
}

impl Display for Store {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Init { "init" } else { "replace" })
    }
}

impl Display for Edge {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}", self.block)?;
        if self.args.is_empty() { Ok(()) } else { write!(f, "({})", list(&self.args)) }
    }
}

fn list(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn write_flags(f: &mut Formatter, flags: &[(bool, &str)]) -> fmt::Result {
    flags.iter().filter(|(is_set, _)| *is_set).try_for_each(|(_, name)| write!(f, " {name}"))
}

fn write_layout(f: &mut Formatter, id: LayoutId, layout: &Layout) -> fmt::Result {
    let slots = |slots: &[(u32, Lane)]| list(slots.iter().map(|(offset, lane)| format!("{offset}: {lane}")));
    write!(f, "{id} = {} size {} {{{}}}", layout.name, layout.size, slots(&layout.fields))?;
    for array in &layout.arrays {
        write!(f, " array at {} stride {} {{{}}}", array.offset, array.stride, slots(&array.lanes))?;
    }
    if let Some(finalizer) = layout.finalizer {
        write!(f, " finalizer {finalizer}")?;
    }
    write_flags(f, &[(layout.cyclic, "cyclic"), (layout.observable, "observable")])?;
    writeln!(f)
}

struct FunctionText<'a> {
    program: &'a Program,
    function: &'a Function,
}

impl FunctionText<'_> {
    fn typed(&self, values: &[Value]) -> String {
        list(values.iter().map(|&value| format!("{value}: {}", self.function.values[value])))
    }

    fn callee(&self, callee: Callee) -> String {
        match callee {
            Callee::Function(id) => format!("{id}<{}>", self.program.functions[id].name),
            Callee::Resume(id) => format!("resume {id}<{}>", self.program.functions[id].name),
            Callee::Extern(id) => self.program.externs[id].symbol.clone(),
        }
    }

    fn op(&self, op: Op) -> String {
        match op {
            Op::Const(constant) => format!("const {constant}"),
            Op::Prim(prim) => prim.to_string(),
            Op::Call(callee) => format!("call {}", self.callee(callee)),
            Op::New(layout) => format!("new {layout}<{}>", self.program.layouts[layout].name),
            Op::LoadField(field) => format!("load_field {field}"),
            Op::TakeField(field) => format!("take_field {field}"),
            Op::StoreField(field, store) => format!("{store}_field {field}"),
            Op::LoadGlobal(id) => format!("load_global {id}<{}>", self.program.globals[id].name),
            Op::StoreGlobal(id) => format!("store_global {id}<{}>", self.program.globals[id].name),
            Op::LoadItem(item) => format!("load_item {item}"),
            Op::TakeItem(item) => format!("take_item {item}"),
            Op::StoreItem(item, store) => format!("{store}_item {item}"),
            Op::Reserve(array) => format!("reserve {array}"),
            Op::MoveItems(array) => format!("move_items {array}"),
            Op::LoadRaw(array, size) => format!("load_raw{size} {array}"),
            Op::StoreRaw(array, size) => format!("store_raw{size} {array}"),
            Op::Trace(site) => {
                format!("trace {}:{}", self.program.sites[site].function, self.program.sites[site].line)
            }
            _ => format!("{op:?}").to_lowercase(),
        }
    }

    fn terminator(&self, terminator: &Terminator) -> String {
        match terminator {
            Terminator::Jump(edge) => format!("jump {edge}"),
            Terminator::Branch { condition, then, otherwise } => {
                format!("branch {condition} then {then} else {otherwise}")
            }
            Terminator::Switch { value, cases, otherwise } => {
                let cases = list(cases.iter().map(|(case, edge)| format!("{case}: {edge}")));
                format!("switch {value} [{cases}] else {otherwise}")
            }
            Terminator::Invoke { callee, args, next, error, .. } => {
                format!("invoke {} {} then {next} error {error}", self.callee(*callee), list(args))
            }
            Terminator::Return(values) => format!("return {}", list(values)),
            Terminator::Unwind => "unwind".into(),
            Terminator::Suspend(edge) => format!("suspend {edge}"),
            Terminator::Unreachable => "unreachable".into(),
        }
    }
}

impl Display for FunctionText<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Function { name, results, blocks, traits, .. } = self.function;
        write!(f, "fn {name} -> ({})", list(results))?;
        let hints = [(traits.inline, "inline"), (traits.noinline, "noinline"), (traits.cold, "cold")];
        write_flags(f, &[(traits.is_user, "user")])?;
        write_flags(f, &hints)?;
        if let Some(layout) = traits.resumes {
            write!(f, " resumes {layout}")?;
        }
        writeln!(f)?;
        for (id, block) in blocks {
            match block.params.as_slice() {
                [] => writeln!(f, "  {id}:")?,
                params => writeln!(f, "  {id}({}):", self.typed(params))?,
            }
            for inst in &block.insts {
                let assigned = if inst.results.is_empty() { "" } else { " = " };
                let line = format!(
                    "{}{assigned}{} {}",
                    self.typed(&inst.results),
                    self.op(inst.op),
                    list(&inst.args)
                );
                writeln!(f, "    {}", line.trim_end())?;
            }
            writeln!(f, "    {}", self.terminator(&block.terminator).trim_end())?;
        }
        Ok(())
    }
}
