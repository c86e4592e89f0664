//! The syntax tree. Names are normalised and mangled, and arithmetic on literals is folded.

use std::rc::Rc;

use crate::define_id;
use crate::hir::{BinaryOp, CompareOp, Constant, ParamKind, UnaryOp};
use crate::ids::Name;
use crate::source::Span;

define_id!(
    /// Numbers the functions, classes and comprehensions of one parsed text. Zero is the module.
    ScopeId,
    "scope"
);

pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

pub enum StmtKind {
    Function(Rc<FunctionDef>),
    Class(Rc<ClassDef>),
    TypeAlias(Name),
    Return(Option<Expr>),
    Delete(Vec<Expr>),
    Assign {
        targets: Vec<Expr>,
        value: Rc<Expr>,
    },
    Annotated {
        target: Expr,
        annotation: Box<Expr>,
        value: Option<Rc<Expr>>,
    },
    Augmented {
        target: Expr,
        op: BinaryOp,
        value: Expr,
    },
    For(Box<For>),
    While {
        test: Expr,
        body: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    If {
        test: Expr,
        body: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    With {
        items: Vec<WithItem>,
        body: Vec<Stmt>,
        is_async: bool,
    },
    Match {
        subject: Expr,
        cases: Vec<Case>,
    },
    Raise {
        exception: Option<Expr>,
        cause: Option<Expr>,
    },
    Try(Rc<Try>),
    Assert {
        test: Expr,
        message: Option<Expr>,
    },
    Import(Vec<Alias>),
    /// `names` is empty for `import *`.
    ImportFrom {
        source: ModulePath,
        names: Vec<Alias>,
    },
    Global(Vec<Name>),
    Nonlocal(Vec<Name>),
    Expr(Expr),
    Pass,
    Break,
    Continue,
}

/// A `def` or a `lambda`.
pub struct FunctionDef {
    pub name: Name,
    /// The mangled name that the statement binds.
    pub variable: Name,
    pub scope: ScopeId,
    pub span: Span,
    pub is_async: bool,
    pub decorators: Vec<Expr>,
    pub type_params: Rc<[TypeParam]>,
    pub params: Vec<Parameter>,
    pub returns: Option<Expr>,
    pub doc: Option<Name>,
    pub body: Vec<Stmt>,
}

pub struct Parameter {
    pub name: Name,
    pub kind: ParamKind,
    pub annotation: Option<Expr>,
    pub default: Option<Expr>,
}

/// The `T` of `def f[T]` or `class C[T]`.
pub struct TypeParam {
    pub name: Name,
    pub span: Span,
    /// A tuple gives constraints.
    pub bound: Option<Expr>,
    /// `*Ts` or `**P`.
    pub is_variadic: bool,
}

pub struct ClassDef {
    pub name: Name,
    /// The mangled name that the statement binds.
    pub variable: Name,
    pub scope: ScopeId,
    pub span: Span,
    pub decorators: Vec<Expr>,
    pub type_params: Rc<[TypeParam]>,
    pub arguments: Arguments,
    pub doc: Option<Name>,
    pub body: Vec<Stmt>,
}

pub struct For {
    pub target: Expr,
    pub iterable: Expr,
    pub body: Vec<Stmt>,
    pub otherwise: Vec<Stmt>,
    pub is_async: bool,
}

pub struct WithItem {
    pub manager: Expr,
    pub target: Option<Expr>,
}

pub struct Try {
    pub body: Vec<Stmt>,
    pub handlers: Vec<Handler>,
    pub otherwise: Vec<Stmt>,
    pub finally: Vec<Stmt>,
    /// Whether the handlers are `except*`.
    pub is_star: bool,
}

pub struct Handler {
    pub classes: Option<Expr>,
    pub name: Option<Name>,
    pub body: Vec<Stmt>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Alias {
    pub name: Name,
    pub variable: Name,
    pub is_renamed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ModulePath {
    /// The number of leading dots.
    pub level: u32,
    pub dotted: Name,
}

pub struct Case {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Vec<Stmt>,
}

pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

pub enum PatternKind {
    Value(Expr),
    Singleton(Constant),
    Sequence(Vec<Pattern>),
    Star(Option<Name>),
    Mapping {
        entries: Vec<(Expr, Pattern)>,
        rest: Option<Name>,
    },
    Class {
        class: Expr,
        positional: Vec<Pattern>,
        keywords: Vec<(Name, Pattern)>,
    },
    /// `pattern as name`, a capture, or `_`.
    As(Option<Box<Pattern>>, Option<Name>),
    Or(Vec<Pattern>),
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub enum ExprKind {
    Constant(Constant),
    /// One character for each byte.
    Bytes(Name),
    Imaginary(f64),
    FString(Vec<Piece>),
    Name(Name),
    Attribute(Box<Expr>, Name),
    Subscript(Box<Expr>, Box<Expr>),
    Slice(Box<[Option<Expr>; 3]>),
    Starred(Box<Expr>),
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    /// An entry without a key is `**value`.
    Dict(Vec<(Option<Expr>, Expr)>),
    Unary(UnaryOp, Box<Expr>),
    Not(Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Logical {
        is_and: bool,
        operands: Vec<Expr>,
    },
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    Conditional {
        test: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Walrus(Name, Box<Expr>),
    Call(Box<Expr>, Arguments),
    Lambda(Rc<FunctionDef>),
    Comprehension(Rc<Comprehension>),
    Await(Box<Expr>),
    Yield(Option<Box<Expr>>),
    YieldFrom(Box<Expr>),
}

#[derive(Default)]
pub struct Arguments {
    pub positional: Vec<Expr>,
    /// An entry without a name is `**value`.
    pub keywords: Vec<(Option<Name>, Expr)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Rich(CompareOp),
    Is { negated: bool },
    In { negated: bool },
}

pub enum Piece {
    Text(Name),
    /// A code point that UTF-8 cannot hold.
    Surrogate(u32),
    Field {
        value: Expr,
        conversion: Option<Conversion>,
        spec: Option<Vec<Piece>>,
    },
}

#[derive(Clone, Copy)]
pub enum Conversion {
    Str,
    Repr,
    Ascii,
}

pub struct Comprehension {
    pub kind: ComprehensionKind,
    pub scope: ScopeId,
    pub span: Span,
    pub clauses: Vec<Clause>,
    /// The key, in a dict comprehension.
    pub element: Expr,
    pub value: Option<Expr>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ComprehensionKind {
    List,
    Set,
    Dict,
    Generator,
}

pub struct Clause {
    pub target: Expr,
    pub iterable: Expr,
    pub conditions: Vec<Expr>,
    pub is_async: bool,
}

impl Comparison {
    pub fn rich(self) -> Option<CompareOp> {
        if let Self::Rich(op) = self { Some(op) } else { None }
    }
}

impl ScopeId {
    pub const MODULE: Self = Self(0);
}

impl ModulePath {
    pub fn absolute(dotted: Name) -> Self {
        Self { level: 0, dotted }
    }
}

impl Alias {
    /// The module that `import a.b` or `import a.b as c` binds.
    pub fn bound_module(&self) -> Name {
        if self.is_renamed { self.name } else { self.name.split('.').next().unwrap_or_default().into() }
    }
}

impl FunctionDef {
    pub fn is_lambda(&self) -> bool {
        self.name == "<lambda>"
    }
}

impl Handler {
    pub fn may_catch_memory_error(&self) -> bool {
        let is_wide = |class: &Expr| {
            class
                .name()
                .is_some_and(|name| matches!(name.as_str(), "BaseException" | "Exception" | "MemoryError"))
        };
        self.classes
            .as_ref()
            .is_none_or(|it| is_wide(it) || it.items().is_some_and(|all| all.iter().any(is_wide)))
    }
}

impl Stmt {
    /// The statement lists directly inside it that belong to the same scope.
    pub fn blocks(&self) -> Vec<&[Stmt]> {
        match &self.kind {
            StmtKind::For(each) => vec![&each.body, &each.otherwise],
            StmtKind::While { body, otherwise, .. } | StmtKind::If { body, otherwise, .. } => {
                vec![body, otherwise]
            }
            StmtKind::With { body, .. } => vec![body],
            StmtKind::Match { cases, .. } => cases.iter().map(|case| &case.body[..]).collect(),
            StmtKind::Try(attempt) => {
                let handlers = attempt.handlers.iter().map(|handler| &handler.body[..]);
                [&attempt.body[..], &attempt.otherwise, &attempt.finally]
                    .into_iter()
                    .chain(handlers)
                    .collect()
            }
            _ => vec![],
        }
    }

    /// The parts of `name = value` or `name: annotation = value`.
    pub fn simple_assignment(&self) -> Option<(Name, &Rc<Expr>)> {
        match &self.kind {
            StmtKind::Assign { targets, value } if targets.len() == 1 => Some((targets[0].name()?, value)),
            StmtKind::Annotated { target, value, .. } => Some((target.name()?, value.as_ref()?)),
            _ => None,
        }
    }
}

impl Expr {
    pub fn name(&self) -> Option<Name> {
        if let ExprKind::Name(name) = self.kind { Some(name) } else { None }
    }

    /// The `b` of `b` or `a.b`.
    pub fn last_name(&self) -> Option<Name> {
        if let ExprKind::Name(name) | ExprKind::Attribute(_, name) = self.kind { Some(name) } else { None }
    }

    pub fn constant(&self) -> Option<Constant> {
        if let ExprKind::Constant(constant) = self.kind { Some(constant) } else { None }
    }

    pub fn string(&self) -> Option<Name> {
        if let Some(Constant::Str(text)) = self.constant() { Some(text) } else { None }
    }

    /// The items of a tuple or list display.
    pub fn items(&self) -> Option<&[Expr]> {
        if let ExprKind::Tuple(items) | ExprKind::List(items) = &self.kind { Some(items) } else { None }
    }

    /// The items of a tuple or list display that has no `*`.
    pub fn plain_items(&self) -> Option<&[Expr]> {
        self.items().filter(|items| !items.iter().any(Expr::is_starred))
    }

    /// The items of a tuple or list display of string literals.
    pub fn strings(&self) -> Option<Vec<Name>> {
        self.items()?.iter().map(Expr::string).collect()
    }

    pub fn is_starred(&self) -> bool {
        matches!(self.kind, ExprKind::Starred(_))
    }

    /// Whether evaluating it runs no code of the program.
    pub fn is_atom(&self) -> bool {
        matches!(self.kind, ExprKind::Constant(_) | ExprKind::Name(_))
    }

    /// The `f` of `f` or `f(...)`, and the arguments if it is called.
    pub fn split_call(&self) -> (&Expr, Option<&Arguments>) {
        if let ExprKind::Call(callee, arguments) = &self.kind {
            (callee, Some(arguments))
        } else {
            (self, None)
        }
    }
}

impl Arguments {
    pub fn keyword(&self, wanted: &str) -> Option<&Expr> {
        self.keywords.iter().find(|(name, _)| name.is_some_and(|name| name == wanted)).map(|(_, value)| value)
    }

    pub fn is_empty(&self) -> bool {
        self.positional.is_empty() && self.keywords.is_empty()
    }

    pub fn has_stars(&self) -> bool {
        self.positional.iter().any(Expr::is_starred) || self.keywords.iter().any(|(name, _)| name.is_none())
    }
}

impl Pattern {
    /// The names that it binds, in order.
    pub fn captures(&self) -> Vec<Name> {
        fn all<'a>(patterns: impl IntoIterator<Item = &'a Pattern>, last: Option<Name>) -> Vec<Name> {
            patterns.into_iter().flat_map(Pattern::captures).chain(last).collect()
        }
        match &self.kind {
            PatternKind::Value(_) | PatternKind::Singleton(_) => vec![],
            PatternKind::Sequence(items) => all(items, None),
            PatternKind::Star(name) => all([], *name),
            PatternKind::Mapping { entries, rest } => all(entries.iter().map(|entry| &entry.1), *rest),
            PatternKind::Class { positional, keywords, .. } => {
                all(positional.iter().chain(keywords.iter().map(|keyword| &keyword.1)), None)
            }
            PatternKind::As(inner, name) => all(inner.as_deref(), *name),
            PatternKind::Or(alternatives) => all(alternatives.first(), None),
        }
    }

    pub fn is_irrefutable(&self) -> bool {
        match &self.kind {
            PatternKind::As(inner, _) => inner.as_deref().is_none_or(Pattern::is_irrefutable),
            PatternKind::Or(alternatives) => alternatives.iter().any(Pattern::is_irrefutable),
            _ => false,
        }
    }
}
