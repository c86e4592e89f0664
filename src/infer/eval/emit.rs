//! Writing the typed body: values, instructions, branches on types, and failures.

use super::Frame;
use crate::abi::ErrorKind;
use crate::diagnostics::{Code, Diagnostic};
use crate::ids::Name;
use crate::infer::typed::{BlockId, Fact, Inst, Op, Terminator, Value};
use crate::infer::types::{Atom, Atoms, Type, Types};
use crate::mir::{Lane, Prim};

/// The open end of a path, and the value that it gives.
pub(super) type Arm = (BlockId, Value);

impl Frame<'_, '_> {
    pub(super) fn types(&mut self) -> &mut Types {
        &mut self.inference.heap.types
    }

    pub(super) fn atoms(&self, value: Value) -> Atoms {
        Atoms::from_slice(self.inference.heap.types.atoms(self.body.ty(value)))
    }

    /// The atom of a value that has been split. Either bool stands for both.
    pub(super) fn atom(&self, value: Value) -> Atom {
        self.inference.heap.types.atoms(self.body.ty(value))[0]
    }

    /// The value's atom, if it has just one.
    pub(super) fn only(&self, value: Value) -> Option<Atom> {
        match self.inference.heap.types.atoms(self.body.ty(value))[..] {
            [atom] => Some(atom),
            _ => None,
        }
    }

    pub(super) fn literal_int(&self, value: Value) -> Option<i128> {
        match self.only(value)? {
            Atom::IntLiteral(number) => Some(number),
            _ => None,
        }
    }

    pub(super) fn literal_text(&self, value: Value) -> Option<Name> {
        match self.only(value)? {
            Atom::StrLiteral(text) => Some(text),
            _ => None,
        }
    }

    /// The value of a singleton or literal.
    pub(super) fn constant(&mut self, atom: Atom) -> Value {
        let ty = self.types().of(atom);
        self.body.new_value(ty)
    }

    pub(super) fn none(&mut self) -> Value {
        self.body.new_value(Type::NONE)
    }

    pub(super) fn bool(&mut self, value: bool) -> Value {
        self.constant(Atom::bool(value))
    }

    pub(super) fn int(&mut self, value: usize) -> Value {
        self.constant(Atom::IntLiteral(value as i128))
    }

    pub(super) fn text(&mut self, text: &str) -> Value {
        self.constant(Atom::text(text))
    }

    fn push(&mut self, op: Op, args: &[Value], result: Option<Value>, error: Option<BlockId>) {
        let inst = Inst { op, args: args.into(), result, error, span: self.span };
        self.body.block_mut(self.block).insts.push(inst);
    }

    pub(super) fn effect(&mut self, op: Op, args: &[Value]) {
        self.push(op, args, None, None);
    }

    pub(super) fn compute(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        let result = self.body.new_value(ty);
        self.push(op, args, Some(result), None);
        result
    }

    /// A read, which cannot happen if nothing was ever stored.
    pub(super) fn load(&mut self, op: Op, args: &[Value], ty: Type) -> Option<Value> {
        (ty != Type::NEVER).then(|| self.compute(op, args, ty))
    }

    pub(super) fn invoke(&mut self, op: Op, args: &[Value], ty: Type) -> Option<Value> {
        let result = (ty != Type::NEVER).then(|| self.body.new_value(ty));
        let error = self.landing();
        self.push(op, args, result, Some(error));
        result
    }

    pub(super) fn prim(&mut self, prim: Prim, args: &[Value]) -> Value {
        let ty = match prim.signature().1 {
            Lane::Bool => Type::BOOL,
            Lane::Word => Type::WORD,
            Lane::Float => Type::FLOAT,
            _ => Type::INT,
        };
        self.compute(Op::Prim(prim), args, ty)
    }

    pub(super) fn terminate(&mut self, terminator: Terminator) {
        self.body.block_mut(self.block).terminator = terminator;
    }

    pub(super) fn convert(&mut self, value: Value, ty: Type) -> Value {
        if self.body.ty(value) == ty { value } else { self.compute(Op::Convert, &[value], ty) }
    }

    pub(super) fn widen(&mut self, value: Value) -> Value {
        let ty = self.body.ty(value);
        let ty = self.types().widen(ty);
        self.convert(value, ty)
    }

    /// The value, known to be of one of the families of `allowed`.
    pub(super) fn narrow(&mut self, value: Value, allowed: Type) -> Option<Value> {
        let ty = self.body.ty(value);
        match self.types().restrict(ty, allowed) {
            Type::NEVER => None,
            narrower if narrower == ty => Some(value),
            narrower => {
                let view = self.convert(value, narrower);
                self.body.info_mut(view).narrows = Some(value);
                Some(view)
            }
        }
    }

    pub(super) fn narrow_to(&mut self, value: Value, keep: impl Fn(Atom) -> bool) -> Option<Value> {
        let ty = self.body.ty(value);
        let allowed = self.types().filter(ty, keep);
        self.narrow(value, allowed)
    }

    /// Whether the value's atom passes: static where all agree, and narrowing where they do not.
    pub(super) fn test(&mut self, value: Value, mut passes: impl FnMut(&mut Self, Atom) -> bool) -> Value {
        let (yes, no): (Vec<_>, Vec<_>) = self.atoms(value).into_iter().partition(|&atom| passes(self, atom));
        if yes.is_empty() || no.is_empty() {
            return self.bool(no.is_empty());
        }
        let (if_true, if_false) = (self.types().union(yes), self.types().union(no));
        let result = self.compute(Op::Test(if_true), &[value], Type::BOOL);
        self.body.info_mut(result).fact = Some(Fact { subject: value, if_true, if_false });
        result
    }

    /// Runs `arm` for each member of the value's type.
    pub(super) fn split(
        &mut self,
        value: Value,
        mut arm: impl FnMut(&mut Self, Value) -> Option<Value>,
    ) -> Option<Value> {
        if self.only(value).is_some() {
            return arm(self, value);
        }
        let atoms = self.atoms(value);
        let members = atoms.chunk_by(|a, b| a.is_bool() && b.is_bool());
        self.select(value, members.map(|atoms| ((), atoms.into())).collect(), |frame, value, ()| {
            arm(frame, value)
        })
    }

    /// Runs `arm` for each group of members that have the same key.
    pub(super) fn split_by<K: PartialEq>(
        &mut self,
        value: Value,
        mut key: impl FnMut(&mut Self, Atom) -> K,
        mut arm: impl FnMut(&mut Self, Value, K) -> Option<Value>,
    ) -> Option<Value> {
        if let Some(atom) = self.only(value) {
            let key = key(self, atom);
            return arm(self, value, key);
        }
        let mut groups: Vec<(K, Atoms)> = vec![];
        for atom in self.atoms(value) {
            let key = key(self, atom);
            match groups.iter_mut().find(|(other, _)| *other == key) {
                Some((_, atoms)) => atoms.push(atom),
                None => groups.push((key, Atoms::from_elem(atom, 1))),
            }
        }
        self.select(value, groups, arm)
    }

    fn select<K>(
        &mut self,
        value: Value,
        mut groups: Vec<(K, Atoms)>,
        mut arm: impl FnMut(&mut Self, Value, K) -> Option<Value>,
    ) -> Option<Value> {
        if groups.len() == 1 {
            return arm(self, value, groups.pop()?.0);
        }
        let source = self.block;
        let (mut targets, mut ends) = (vec![], vec![]);
        for (key, atoms) in groups {
            let ty = self.types().union(atoms);
            self.block = self.body.new_block();
            targets.push((ty, self.block));
            let result = self.narrow(value, ty).and_then(|member| arm(self, member, key));
            ends.extend(result.map(|result| (self.block, result)));
        }
        self.body.block_mut(source).terminator = Terminator::Select(value, targets);
        self.merge(&ends)
    }

    /// Runs `arm` for each value that a bool can have.
    pub(super) fn branch(
        &mut self,
        condition: Value,
        mut arm: impl FnMut(&mut Self, bool) -> Option<Value>,
    ) -> Option<Value> {
        self.split_by(condition, |_, atom| atom == Atom::TRUE, |frame, _, holds| arm(frame, holds))
    }

    /// Runs `arm` for each value of a word below `count`. The last arm also takes all greater values.
    pub(super) fn switch(
        &mut self,
        word: Value,
        count: usize,
        mut arm: impl FnMut(&mut Self, usize) -> Option<Value>,
    ) -> Option<Value> {
        let source = self.block;
        let (mut targets, mut ends) = (vec![], vec![]);
        for index in 0..count {
            self.block = self.body.new_block();
            targets.push(self.block);
            ends.extend(arm(self, index).map(|result| (self.block, result)));
        }
        if count > 0 {
            self.body.block_mut(source).terminator = Terminator::Switch(word, targets);
        }
        self.merge(&ends)
    }

    fn merge(&mut self, ends: &[Arm]) -> Option<Value> {
        if let [(block, value)] = *ends {
            self.block = block;
            return Some(value);
        }
        let ty = self.join_all(ends.iter().map(|&(_, value)| value));
        if ty == Type::NEVER {
            return None;
        }
        self.block = self.body.new_block();
        for &(end, value) in ends {
            self.body.block_mut(end).terminator = Terminator::Jump(self.block, vec![value]);
        }
        Some(self.new_param(ty))
    }

    pub(super) fn join_all(&mut self, values: impl IntoIterator<Item = Value>) -> Type {
        values.into_iter().fold(Type::NEVER, |ty, value| self.inference.heap.join(ty, self.body.ty(value)))
    }

    pub(super) fn new_param(&mut self, ty: Type) -> Value {
        let param = self.body.new_value(ty);
        self.body.block_mut(self.block).params.push(param);
        param
    }

    pub(super) fn warn_if_certain(&mut self, kind: ErrorKind, message: &str) {
        use ErrorKind::{AttributeError, NameError, TypeError, UnboundLocalError};
        if self.is_user
            && matches!(kind, TypeError | AttributeError | NameError | UnboundLocalError)
            && !self.is_guarded()
        {
            let warning = Diagnostic::warning(Code::AlwaysRaises, format!("this raises {kind:?}: {message}"));
            self.if_certain.get_or_insert(warning.at(self.span));
        }
    }

    pub(super) fn raise(&mut self, kind: ErrorKind, message: &str) -> Option<Value> {
        self.warn_if_certain(kind, message);
        let message = self.text(message);
        self.raise_computed(kind, message)
    }

    pub(super) fn raise_computed(&mut self, kind: ErrorKind, message: Value) -> Option<Value> {
        let kind = self.int(kind as usize);
        self.call_library("_intrinsics", "fail", &[kind, message])
    }

    pub(super) fn type_error(&mut self, message: &str) -> Option<Value> {
        self.raise(ErrorKind::TypeError, message)
    }

    pub(super) fn refuse(&mut self, diagnostic: Diagnostic) -> Option<Value> {
        self.diagnostics.push(Diagnostic { span: diagnostic.span.or(Some(self.span)), ..diagnostic });
        None
    }

    pub(super) fn unsupported(&mut self, what: &str) -> Option<Value> {
        self.refuse(cannot_compile(Code::Unsupported, what))
    }

    /// The library has broken one of its own rules.
    pub(super) fn fault(&mut self, what: &str, values: &[Value]) -> Option<Value> {
        let types: Vec<_> =
            values.iter().map(|&value| self.inference.describe(self.body.ty(value))).collect();
        let message = format!("{what} (given {})", types.join("; "));
        self.refuse(Diagnostic::error(Code::Internal, message).reason("this is a fault in pycc's library"))
    }
}

pub(super) fn cannot_compile(code: Code, what: &str) -> Diagnostic {
    let reason = match code {
        Code::NeedsInterpreter => "a strict build contains no Python interpreter",
        Code::DynamicShape => "compiled classes and objects have a shape that is fixed at compile time",
        _ => "pycc has no native version of it",
    };
    Diagnostic::error(code, format!("{what} cannot be compiled"))
        .reason(reason)
        .help("write it another way, or drop `--strict` to run the program on CPython")
}
