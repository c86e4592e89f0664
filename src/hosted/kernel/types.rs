//! Bets on the types in a kernel. The code checks every bet, so a wrong one only costs time.

use std::collections::{BTreeMap, BTreeSet};

use super::{Expr, Kernel, Unknown};
use crate::hosted::{Operator, abi};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Int,
    Float,
    /// Borrowed. In a loop it is never an `int` or a `float`, which a store could destroy.
    Object,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Types(pub BTreeMap<Unknown, Type>);

pub fn is_len(shortcut: usize) -> bool {
    abi::SHORTCUTS[shortcut].name == "len"
}

fn needs_ints(operator: Operator) -> bool {
    !matches!(operator, Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide)
}

impl Types {
    /// One typing for each guess at what the loop's data is, if they differ.
    pub fn of(kernel: &Kernel) -> Vec<Self> {
        let mut sure = Self::default();
        sure.settle(kernel, Self::follow_uses);
        sure.settle(kernel, Self::follow_counters);
        // A leaf passes on what it does not compute with as it is.
        let mut operands = BTreeSet::new();
        kernel.visit_expressions(&mut |expr| {
            operands.extend(expr.parts().into_iter().filter_map(Expr::unknown))
        });
        kernel.visit_results(&mut |result| {
            if result.unknown().is_some_and(|each| !operands.contains(&each)) {
                sure.demand_of_leaf(result, Type::Object);
            }
        });
        let assigned = kernel.assigned();
        let mut typings = Vec::from([Type::Float, Type::Int].map(|guess| {
            let mut types = sure.clone();
            for takes_variables in [false, true] {
                kernel.visit_expressions(&mut |expr| match expr.unknown() {
                    Some(variable) if assigned.contains(&variable) && !takes_variables => {}
                    _ => types.demand_of_leaf(expr, guess),
                });
                types.settle(kernel, Self::follow_uses);
            }
            types
        }));
        typings.dedup();
        typings
    }

    fn settle(&mut self, kernel: &Kernel, learn: fn(&mut Self, &Kernel)) {
        let mut known = usize::MAX;
        while std::mem::replace(&mut known, self.0.len()) != self.0.len() {
            learn(self, kernel);
        }
    }

    fn follow_uses(&mut self, kernel: &Kernel) {
        kernel.visit_expressions(&mut |expr| match expr {
            Expr::Item { container, index, .. } => {
                self.demand(container, Type::Object);
                self.demand(index, Type::Int);
            }
            Expr::Attribute { object, .. } | Expr::Is(object, _) => self.demand(object, Type::Object),
            Expr::Builtin { shortcut, arguments, .. } if is_len(*shortcut) => {
                self.demand(&arguments[0], Type::Object)
            }
            Expr::Binary(operator, left, right) if needs_ints(*operator) => {
                [left, right].into_iter().for_each(|operand| self.demand(operand, Type::Int));
            }
            _ => {}
        });
        kernel.visit_stores(&mut |store| match (self.known(&store.place), self.known(&store.value)) {
            (None, Some(stored)) => self.demand(&store.place, stored),
            (Some(wanted @ (Type::Int | Type::Object)), None) => self.demand(&store.value, wanted),
            _ => {}
        });
    }

    /// What goes up in whole steps, or is compared with such a thing, is likely to be an `int`.
    fn follow_counters(&mut self, kernel: &Kernel) {
        kernel.visit_stores(&mut |store| {
            if let (Expr::Input(_), Expr::Binary(Operator::Add | Operator::Subtract, old, step)) =
                (&*store.place, &*store.value)
                && old.unknown() == store.place.unknown()
                && self.known(step) == Some(Type::Int)
            {
                self.demand(old, Type::Int);
            }
        });
        kernel.visit_expressions(&mut |expr| {
            if let Expr::Compare(_, left, right) = expr {
                for (one, other) in [(left, right), (right, left)] {
                    if self.known(one) == Some(Type::Int) && !matches!(**one, Expr::Int(_)) {
                        self.demand(other, Type::Int);
                    }
                }
            }
        });
        self.follow_uses(kernel);
    }

    fn demand_of_leaf(&mut self, expr: &Expr, wanted: Type) {
        if let Some(unknown) = expr.unknown() {
            self.0.entry(unknown).or_insert(wanted);
        }
    }

    fn demand(&mut self, expr: &Expr, wanted: Type) {
        self.demand_of_leaf(expr, wanted);
        let keeps_type = match expr {
            Expr::Binary(operator, ..) => *operator != Operator::Divide,
            Expr::Builtin { shortcut, .. } => !is_len(*shortcut),
            other => matches!(other, Expr::Negate(_)),
        };
        if keeps_type && wanted == Type::Int {
            expr.parts().into_iter().for_each(|part| self.demand(part, wanted));
        }
    }

    /// A test has no type.
    pub fn known(&self, expr: &Expr) -> Option<Type> {
        match *expr {
            Expr::Int(_) | Expr::Counter => Some(Type::Int),
            Expr::Float(_) | Expr::Binary(Operator::Divide, ..) => Some(Type::Float),
            Expr::Singleton(_) => Some(Type::Object),
            Expr::Binary(operator, ..) if needs_ints(operator) => Some(Type::Int),
            Expr::Builtin { shortcut, .. } if is_len(shortcut) => Some(Type::Int),
            Expr::Binary(..) | Expr::Negate(_) | Expr::Builtin { .. } => {
                let parts: Vec<_> = expr.parts().into_iter().map(|part| self.known(part)).collect();
                match parts.contains(&Some(Type::Float)) {
                    true => Some(Type::Float),
                    false => parts.iter().all(|&part| part == Some(Type::Int)).then_some(Type::Int),
                }
            }
            _ => self.0.get(&expr.unknown()?).copied(),
        }
    }

    /// The inputs that never change and only ever meet a true `float`. An `int` does as well for those.
    pub fn convertible(&self, kernel: &Kernel) -> BTreeSet<Unknown> {
        let assigned = kernel.assigned();
        let fixed = |expr: &Expr| match *expr {
            Expr::Input(variable) if assigned.contains(&variable) => None,
            Expr::Input(Unknown::Item(_)) => None,
            Expr::Input(input) => Some(input),
            _ => None,
        };
        let mut other_uses: BTreeMap<Unknown, isize> = BTreeMap::new();
        kernel.visit_expressions(&mut |expr| {
            fixed(expr).into_iter().for_each(|input| *other_uses.entry(input).or_default() += 1);
            if let Expr::Binary(_, left, right) | Expr::Compare(_, left, right) = expr {
                for (one, other) in [(left, right), (right, left)] {
                    if let Some(input) = fixed(one)
                        .filter(|_| fixed(other).is_none() && self.known(other) == Some(Type::Float))
                    {
                        *other_uses.entry(input).or_default() -= 1;
                    }
                }
            }
        });
        other_uses.into_iter().filter(|&(_, count)| count == 0).map(|(input, _)| input).collect()
    }
}
