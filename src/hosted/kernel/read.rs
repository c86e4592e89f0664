//! Reads one statement of a loop, by running its instructions on expressions instead of values.

use std::rc::Rc;

use super::{Expr, Source, Step, Store, Unknown};
use crate::hosted::{Function, Home, Literal, Op, Operator, abi};

/// Along all the paths through one statement. A value that is used twice is computed twice.
const MOST_INSTRUCTIONS: usize = 120;
const MOST_PARTS: usize = 80;
const BUILTINS: [(&str, usize); 4] = [("len", 1), ("abs", 1), ("min", 2), ("max", 2)];

pub struct Reader<'r> {
    pub function: &'r Function,
    pub names: &'r [String],
    pub header: usize,
    pub source: Source,
    pub is_leaf: bool,
}

#[derive(Clone, Default)]
struct State {
    /// `None` is the null beside a callee.
    stack: Vec<Option<Rc<Expr>>>,
    stores: Vec<Store>,
    takes_item: bool,
    tests: Vec<Rc<Expr>>,
}

impl State {
    fn push(&mut self, expr: Expr) -> Option<()> {
        let mut parts = 0;
        expr.visit(&mut |_| parts += 1);
        self.stack.push(Some(Rc::new(expr)));
        (parts <= MOST_PARTS).then_some(())
    }

    fn pop(&mut self) -> Option<Rc<Expr>> {
        self.stack.pop()?
    }

    fn pop_pair(&mut self) -> Option<(Rc<Expr>, Rc<Expr>)> {
        let second = self.pop()?;
        Some((self.pop()?, second))
    }

    fn load(&mut self, variable: Unknown) -> Option<()> {
        let stored = self.stores.iter().rfind(|store| store.place.unknown() == Some(variable));
        self.stack
            .push(Some(stored.map_or_else(|| Rc::new(Expr::Input(variable)), |store| store.value.clone())));
        Some(())
    }

    fn store(&mut self, place: Expr) -> Option<()> {
        let value = self.pop()?;
        self.stores.push(Store { place: Rc::new(place), value });
        Some(())
    }

    /// Memory is written only as the statement ends, so nothing may read it after a store.
    fn read(&mut self, expr: Expr) -> Option<()> {
        self.stores.iter().all(|store| matches!(*store.place, Expr::Input(_))).then(|| self.push(expr))?
    }
}

impl Reader<'_> {
    pub fn statement(&self, at: usize) -> Step {
        self.path(at, State::default(), &mut { MOST_INSTRUCTIONS }).unwrap_or(Step::Leave)
    }

    /// From this instruction to the end of the statement.
    fn path(&self, mut at: usize, mut state: State, budget: &mut usize) -> Option<Step> {
        loop {
            *budget = budget.checked_sub(1)?;
            let branch = |test, then, otherwise| {
                Some(Step::Branch { test, then: Box::new(then), otherwise: Box::new(otherwise) })
            };
            match self.function.instructions[at].op {
                Op::Return if self.is_leaf => {
                    return state.pop().filter(|_| state.stack.is_empty()).map(Step::Return);
                }
                Op::Poll | Op::StoreLocal(_) | Op::StoreGlobal(_) | Op::SetItem | Op::StoreAttribute(_)
                    if self.is_leaf =>
                {
                    return None;
                }
                Op::Jump { target } => return Some(self.onward(target, state, budget)),
                Op::JumpIf { target, when } => {
                    let test = state.pop()?;
                    state.tests.push(test.clone());
                    let (taken, skipped) =
                        (self.onward(target, state.clone(), budget), self.onward(at + 1, state, budget));
                    return if when { branch(test, taken, skipped) } else { branch(test, skipped, taken) };
                }
                Op::Poll => {
                    return branch(Rc::new(Expr::MayGoOn), self.onward(at + 1, state, budget), Step::Leave);
                }
                Op::Next { .. } if at == self.header => {
                    let next = self.take_item(&mut state)?;
                    return branch(Rc::new(Expr::HasItem), self.onward(next, state, budget), Step::Leave);
                }
                ref op => self.run(op, at, &mut state)?,
            }
            at += 1;
            if state.stack.is_empty() {
                return Some(self.onward(at, state, budget));
            }
        }
    }

    fn onward(&self, next: usize, state: State, budget: &mut usize) -> Step {
        match state {
            State { stack, stores, takes_item, .. } if stack.is_empty() => {
                Step::Finish { stores, takes_item, next }
            }
            state => self.path(next, state, budget).unwrap_or(Step::Leave),
        }
    }

    /// Gives the instruction that follows.
    fn take_item(&self, state: &mut State) -> Option<usize> {
        state.takes_item = true;
        let item = |index| Expr::Input(Unknown::Item(index));
        let (parts, is_tuple) = match self.source {
            Source::Range => (vec![Expr::Counter], false),
            Source::Enumeration => (vec![Expr::Counter, item(0)], true),
            Source::Zip(count) => ((0..count).map(item).collect(), true),
            _ => (vec![item(0)], false),
        };
        let is_unpacked = matches!(self.function.instructions[self.header + 1].op, Op::Unpack { count, .. } if count == parts.len());
        parts.into_iter().rev().try_for_each(|part| state.push(part))?;
        (is_tuple == is_unpacked).then_some(self.header + 1 + usize::from(is_tuple))
    }

    fn run(&self, op: &Op, at: usize, state: &mut State) -> Option<()> {
        match *op {
            Op::Constant { literal: Literal::Int(value), .. } => state.push(Expr::Int(value)),
            Op::Constant { literal: Literal::Float, home } => state.push(Expr::Float(home)),
            Op::Constant { home: home @ (Home::None | Home::True | Home::False), .. } => {
                state.push(Expr::Singleton(home))
            }
            Op::Null => {
                state.stack.push(None);
                Some(())
            }
            // What is dropped could have raised, unless a test has computed it.
            Op::Pop => {
                let (dropped, mut is_computed) = (state.pop()?, false);
                state
                    .tests
                    .iter()
                    .for_each(|test| test.visit(&mut |part| is_computed |= std::ptr::eq(part, &*dropped)));
                is_computed.then_some(())
            }
            Op::Copy(depth) => {
                state.stack.push(state.stack[state.stack.len().checked_sub(depth)?].clone());
                Some(())
            }
            Op::Swap(depth) => {
                let (other, top) = (state.stack.len().checked_sub(depth)?, state.stack.len() - 1);
                state.stack.swap(other, top);
                Some(())
            }

            Op::LoadLocal { index, .. } => state.load(Unknown::Local(index)),
            Op::LoadGlobal(name) => state.load(Unknown::Global(name)),
            Op::StoreGlobal(name) => state.store(Expr::Input(Unknown::Global(name))),
            Op::LoadCell(index) => state.push(Expr::Input(Unknown::Cell(index))),
            Op::StoreLocal(index) => state.store(Expr::Input(Unknown::Local(index))),
            Op::GetItem | Op::SetItem => {
                let (container, index) = state.pop_pair()?;
                let item = Expr::Item { at, container, index };
                if matches!(op, Op::GetItem) { state.read(item) } else { state.store(item) }
            }
            Op::LoadAttribute(name) | Op::StoreAttribute(name) => {
                let attribute = Expr::Attribute { at, object: state.pop()?, name };
                if matches!(op, Op::LoadAttribute(_)) {
                    state.read(attribute)
                } else {
                    state.store(attribute)
                }
            }

            Op::Binary { operator, .. }
                if !matches!(operator, Operator::Power | Operator::MatrixMultiply) =>
            {
                let (left, right) = state.pop_pair()?;
                state.push(Expr::Binary(operator, left, right))
            }
            Op::Apply(ref apply) if apply.routine == "negate" => {
                state.pop().and_then(|only| state.push(Expr::Negate(only)))
            }
            Op::Call { count, has_keywords: false } => self.call(count, state),
            Op::Compare(comparison) => {
                let (left, right) = state.pop_pair()?;
                state.push(Expr::Compare(comparison, left, right))
            }
            Op::Is => match state.pop_pair()? {
                (left, right) if let Expr::Singleton(home) = *right => state.push(Expr::Is(left, home)),
                _ => None,
            },
            Op::ToBool => state.pop().and_then(|only| state.push(Expr::Truth(only))),
            Op::Not => state.pop().and_then(|only| state.push(Expr::Not(only))),
            _ => None,
        }
    }

    fn call(&self, count: usize, state: &mut State) -> Option<()> {
        let arguments = state
            .stack
            .split_off(state.stack.len().checked_sub(count)?)
            .into_iter()
            .collect::<Option<_>>()?;
        let ((Some(callee), None) | (None, Some(callee))) = (state.stack.pop()?, state.stack.pop()?) else {
            return None;
        };
        let Expr::Input(Unknown::Global(global)) = *callee else { return None };
        let name = self.names[global].as_str();
        let shortcut = abi::shortcut_number(name).filter(|_| BUILTINS.contains(&(name, count)))?;
        state.push(Expr::Builtin { global, shortcut, arguments })
    }
}
