//! Finds *kernels*: innermost loops that only compute with numbers, and can run with all of them in registers.
//!
//! A kernel is a graph of statements. Each evaluates pure expressions and only then stores, so whenever one meets
//! something unexpected, the general code can take over from that statement's start.
//!
//! A whole function that stores nothing is a kernel too, a *leaf*. It needs no frame, since it can just start again.

mod read;
pub mod types;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use read::Reader;

use super::{Comparison, Function, Home, Op, Operator};

pub struct Kernel {
    pub header: usize,
    pub source: Source,
    /// By the instruction that each starts at. Going anywhere else leaves the kernel.
    pub statements: BTreeMap<usize, Step>,
}

/// What the loop's iterator is guessed to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    None,
    Range,
    Sequence,
    Enumeration,
    /// Of this many sequences.
    Zip(usize),
}

pub enum Step {
    /// The general code must do this statement.
    Leave,
    Branch {
        test: Rc<Expr>,
        then: Box<Step>,
        otherwise: Box<Step>,
    },
    Finish {
        stores: Vec<Store>,
        takes_item: bool,
        next: usize,
    },
    Return(Rc<Expr>),
}

#[derive(Clone)]
pub struct Store {
    /// A local or global variable, an item or an attribute.
    pub place: Rc<Expr>,
    pub value: Rc<Expr>,
}

/// Something whose type is not known from the code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unknown {
    Local(u32),
    Global(usize),
    Cell(u32),
    /// The current item of one of the source's sequences.
    Item(usize),
    /// What this instruction reads.
    Read(usize),
}

pub enum Expr {
    Int(i64),
    Float(Home),
    /// `None`, `True` or `False`.
    Singleton(Home),
    Input(Unknown),
    /// The current number of a range or an enumeration.
    Counter,
    Item {
        at: usize,
        container: Rc<Expr>,
        index: Rc<Expr>,
    },
    Attribute {
        at: usize,
        object: Rc<Expr>,
        name: usize,
    },
    Binary(Operator, Rc<Expr>, Rc<Expr>),
    Negate(Rc<Expr>),
    /// A global that should be the builtin at this place in `abi::SHORTCUTS`, called with these.
    Builtin {
        global: usize,
        shortcut: usize,
        arguments: Vec<Rc<Expr>>,
    },

    Compare(Comparison, Rc<Expr>, Rc<Expr>),
    Is(Rc<Expr>, Home),
    Truth(Rc<Expr>),
    Not(Rc<Expr>),
    HasItem,
    MayGoOn,
}

impl Kernel {
    /// The kernel of the loop that starts at `header`, if there is such a loop and it has one.
    pub fn find(function: &Function, names: &[String], header: usize, guess: Source) -> Option<Self> {
        let instructions = &function.instructions;
        let end = (header..instructions.len()).rfind(|&at| instructions[at].op.target() == Some(header))?;
        let source = match (&instructions[header].op, &instructions[header + 1].op, guess) {
            (Op::Next { .. }, &Op::Unpack { count, .. }, Source::Zip(_)) => Source::Zip(count),
            (Op::Next { .. }, _, Source::Zip(_)) => return None,
            (Op::Next { .. }, ..) => guess,
            _ => Source::None,
        };
        let kernel = Self::read(&Reader { function, names, header, source, is_leaf: false }, end)?;
        let (assigned, mut rebinds_callee) = (kernel.assigned(), false);
        kernel.visit_expressions(&mut |expr| {
            rebinds_callee |= matches!(*expr, Expr::Builtin { global, .. } if assigned.contains(&Unknown::Global(global)));
        });
        (kernel.computes() && !rebinds_callee).then_some(kernel)
    }

    pub fn leaf(function: &Function, names: &[String]) -> Option<Self> {
        let reader = Reader { function, names, header: 0, source: Source::None, is_leaf: true };
        (function.slots == function.positional).then(|| Self::read(&reader, function.instructions.len()))?
    }

    fn read(reader: &Reader, end: usize) -> Option<Self> {
        let &Reader { header, source, is_leaf, .. } = reader;
        let (mut statements, mut pending) = (BTreeMap::new(), vec![header]);
        while let Some(at) = pending.pop() {
            if (header..=end).contains(&at) && !statements.contains_key(&at) {
                let step = reader.statement(at);
                step.visit(&mut |step| pending.extend(step.next()));
                statements.insert(at, step);
            }
        }

        // Only the statements that can lead to another turn, or to a leaf's result, are worth having.
        let mut useful = BTreeSet::new();
        loop {
            let is_progress = |step: &Step| match step.next() {
                Some(next) => next == header && !is_leaf || useful.contains(&next),
                None => matches!(step, Step::Return(_)),
            };
            let leads_on = |step: &Step| {
                let mut does = false;
                step.visit(&mut |step| does |= is_progress(step));
                does
            };
            let more = statements.iter().filter(|(_, step)| leads_on(step)).map(|(&at, _)| at).collect();
            if std::mem::replace(&mut useful, more).len() == useful.len() {
                break;
            }
        }
        statements.retain(|at, _| useful.contains(at));
        useful.contains(&header).then_some(Self { header, source, statements })
    }

    /// Whether there is a sign that its values are numbers at all.
    fn computes(&self) -> bool {
        let mut does = self.source == Source::Range;
        self.visit_expressions(&mut |expr| match expr {
            Expr::Compare(Comparison::Equal | Comparison::Unequal, ..) => {}
            Expr::Binary(..) | Expr::Compare(..) | Expr::Builtin { .. } => does = true,
            _ => {}
        });
        does
    }

    pub fn visit_stores(&self, action: &mut impl FnMut(&Store)) {
        for statement in self.statements.values() {
            statement.visit(&mut |step| {
                if let Step::Finish { stores, .. } = step {
                    stores.iter().for_each(&mut *action);
                }
            });
        }
    }

    pub fn visit_results(&self, action: &mut impl FnMut(&Expr)) {
        for statement in self.statements.values() {
            statement.visit(&mut |step| {
                if let Step::Return(result) = step {
                    action(result);
                }
            });
        }
    }

    /// Every expression and every part of one, places included.
    pub fn visit_expressions(&self, action: &mut impl FnMut(&Expr)) {
        for statement in self.statements.values() {
            statement.visit(&mut |step| {
                if let Step::Branch { test: expr, .. } | Step::Return(expr) = step {
                    expr.visit(action);
                }
            });
        }
        self.visit_stores(&mut |store| {
            [&store.place, &store.value].iter().for_each(|each| each.visit(action))
        });
    }

    pub fn assigned(&self) -> BTreeSet<Unknown> {
        let mut assigned = BTreeSet::new();
        self.visit_stores(&mut |store| {
            if let Expr::Input(variable) = *store.place {
                assigned.insert(variable);
            }
        });
        assigned
    }

    /// Every instruction at which the general code may have to go on.
    pub fn exits(&self) -> BTreeSet<usize> {
        let mut exits: BTreeSet<_> = self.statements.keys().copied().collect();
        self.statements.values().for_each(|statement| statement.visit(&mut |step| exits.extend(step.next())));
        exits
    }
}

impl Step {
    fn visit(&self, action: &mut impl FnMut(&Self)) {
        action(self);
        if let Self::Branch { then, otherwise, .. } = self {
            then.visit(action);
            otherwise.visit(action);
        }
    }

    fn next(&self) -> Option<usize> {
        if let Self::Finish { next, .. } = *self { Some(next) } else { None }
    }
}

impl Expr {
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Item { container: first, index: second, .. }
            | Self::Binary(_, first, second)
            | Self::Compare(_, first, second) => vec![first, second],
            Self::Attribute { object: only, .. }
            | Self::Negate(only)
            | Self::Is(only, _)
            | Self::Truth(only)
            | Self::Not(only) => vec![only],
            Self::Builtin { arguments, .. } => arguments.iter().map(|each| &**each).collect(),
            _ => Vec::new(),
        }
    }

    fn visit(&self, action: &mut impl FnMut(&Self)) {
        action(self);
        self.parts().into_iter().for_each(|part| part.visit(action));
    }

    pub fn unknown(&self) -> Option<Unknown> {
        match *self {
            Self::Input(unknown) => Some(unknown),
            Self::Item { at, .. } | Self::Attribute { at, .. } => Some(Unknown::Read(at)),
            _ => None,
        }
    }
}
