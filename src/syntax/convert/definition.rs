//! Functions and classes.

use std::rc::Rc;

use rustpython_parser::ast as py;

use super::{Converter, Frame, normalized, require};
use crate::hir::ParamKind;
use crate::ids::Name;
use crate::source::Span;
use crate::syntax::ast::{ClassDef, FunctionDef, Parameter, Stmt, StmtKind, TypeParam};
use crate::syntax::{Result, needs_version};

/// The parts that `def` and `async def` share.
pub struct Def<'a> {
    pub name: &'a str,
    pub args: &'a py::Arguments,
    pub body: &'a [py::Stmt],
    pub decorators: &'a [py::Expr],
    pub returns: Option<&'a py::Expr>,
    pub type_params: &'a [py::TypeParam],
    pub is_async: bool,
}

impl Converter<'_> {
    pub fn function(&mut self, def: &Def, span: Span) -> Result<StmtKind> {
        let frame = if def.is_async { Frame::AsyncFunction } else { Frame::Function };
        let (doc, body) = self.in_frame(frame, |this| this.documented(def.body))?;
        Ok(StmtKind::Function(Rc::new(FunctionDef {
            name: normalized(def.name),
            variable: self.variable(def.name, span)?,
            scope: self.new_scope(),
            span,
            is_async: def.is_async,
            decorators: self.expressions(def.decorators)?,
            type_params: self.type_params(def.type_params, span)?,
            params: self.parameters(def.args, span)?,
            returns: self.optional(def.returns)?,
            doc,
            body,
        })))
    }

    pub fn lambda(&mut self, lambda: &py::ExprLambda, span: Span) -> Result<Rc<FunctionDef>> {
        let value = self.in_frame(Frame::Function, |this| this.expression(&lambda.body))?;
        Ok(Rc::new(FunctionDef {
            name: "<lambda>".into(),
            variable: "<lambda>".into(),
            scope: self.new_scope(),
            span,
            is_async: false,
            decorators: vec![],
            type_params: Rc::default(),
            params: self.parameters(&lambda.args, span)?,
            returns: None,
            doc: None,
            body: vec![Stmt { span: value.span, kind: StmtKind::Return(Some(value)) }],
        }))
    }

    pub fn class(&mut self, class: &py::StmtClassDef, span: Span) -> Result<StmtKind> {
        let name = normalized(&class.name);
        let outer = self.class.replace(name);
        let (doc, body) = self.in_frame(Frame::Class, |this| this.documented(&class.body))?;
        self.class = outer;
        Ok(StmtKind::Class(Rc::new(ClassDef {
            name,
            variable: self.variable(&class.name, span)?,
            scope: self.new_scope(),
            span,
            decorators: self.expressions(&class.decorator_list)?,
            type_params: self.type_params(&class.type_params, span)?,
            arguments: self.arguments(&class.bases, &class.keywords)?,
            doc,
            body,
        })))
    }

    pub fn type_params(&mut self, params: &[py::TypeParam], span: Span) -> Result<Rc<[TypeParam]>> {
        if let Some(first) = params.first().filter(|_| self.input.version.minor < 12) {
            return Err(needs_version("a type parameter", 12, self.span(first)));
        }
        let convert = |param: &py::TypeParam| {
            let (name, bound) = match param {
                py::TypeParam::TypeVar(param) => (&param.name, param.bound.as_deref()),
                py::TypeParam::ParamSpec(param) => (&param.name, None),
                py::TypeParam::TypeVarTuple(param) => (&param.name, None),
            };
            let (name, span, is_variadic) = (self.mangled(name), self.span(param), !param.is_type_var());
            Ok(TypeParam { name, span, bound: self.optional(bound)?, is_variadic })
        };
        let params: Rc<[TypeParam]> = params.iter().map(convert).collect::<Result<_>>()?;
        let names: Vec<Name> = params.iter().map(|param| param.name).collect();
        require(super::first_repeat(&names).is_none(), "duplicate type parameter", span)?;
        Ok(params)
    }

    fn parameters(&mut self, args: &py::Arguments, span: Span) -> Result<Vec<Parameter>> {
        fn named(
            args: &[py::ArgWithDefault],
            kind: ParamKind,
        ) -> impl Iterator<Item = (&py::Arg, Option<&py::Expr>, ParamKind)> {
            args.iter().map(move |arg| (&arg.def, arg.default.as_deref(), kind))
        }
        let all = named(&args.posonlyargs, ParamKind::PositionalOnly)
            .chain(named(&args.args, ParamKind::Positional))
            .chain(args.vararg.as_deref().map(|arg| (arg, None, ParamKind::Star)))
            .chain(named(&args.kwonlyargs, ParamKind::KeywordOnly))
            .chain(args.kwarg.as_deref().map(|arg| (arg, None, ParamKind::DoubleStar)));
        let mut params: Vec<Parameter> = vec![];
        for (arg, default, kind) in all {
            let name = self.variable(&arg.arg, span)?;
            let is_new = params.iter().all(|param| param.name != name);
            require(is_new, "duplicate argument in function definition", self.span(arg))?;
            let annotation = arg.annotation.as_deref().map(|annotation| self.item(annotation)).transpose()?;
            params.push(Parameter { name, kind, annotation, default: self.optional(default)? });
        }
        Ok(params)
    }

    /// A body, and its docstring.
    pub fn documented(&mut self, body: &[py::Stmt]) -> Result<(Option<Name>, Vec<Stmt>)> {
        let doc =
            body.first().and_then(|first| first.as_expr_stmt()?.value.as_constant_expr()?.value.as_str());
        let statements = self.statements(&body[usize::from(doc.is_some())..])?;
        let clean =
            |doc: &String| if self.input.version.dedents_docstrings() { dedented(doc) } else { doc.clone() };
        Ok((doc.map(|doc| clean(doc).into()), statements))
    }
}

/// Expands tabs and removes the common indentation, as the compiler does since 3.13.
fn dedented(doc: &str) -> String {
    let (mut expanded, mut column) = (String::new(), 0);
    for c in doc.chars() {
        let width = if c == '\t' { 8 - column % 8 } else { 1 };
        expanded.extend(std::iter::repeat_n(if c == '\t' { ' ' } else { c }, width));
        column = if c == '\n' || c == '\r' { 0 } else { column + width };
    }
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let mut lines = expanded.split_inclusive('\n');
    let first = lines.next().unwrap_or("").trim_start_matches(' ');
    let margin = lines.clone().filter(|line| &line[indent(line)..] != "\n").map(indent).min().unwrap_or(0);
    std::iter::once(first).chain(lines.map(|line| &line[margin.min(indent(line))..])).collect()
}
