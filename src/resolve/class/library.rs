//! The members of library classes, and those that the compiler writes for a user's class.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::UNHASHABLE;
use super::members::method_member;
use crate::hir::{Binding, ClassId, Constant, Member};
use crate::ids::Name;
use crate::resolve::functions::{Source, is_hint};
use crate::resolve::{Env, Origin, Program, Result, fault};
use crate::source::SourceFile;
use crate::syntax;
use crate::syntax::ast::{Expr, ExprKind, FunctionDef, Stmt, StmtKind};

impl Program {
    pub(super) fn library_members(&mut self, env: &Env, body: &[Stmt], id: ClassId) -> Result<()> {
        self.library_statements(env, body, id)?;
        if self.defines(id, "__eq__") && !self.defines(id, "__hash_word__") {
            self.classes[id].members.entry("__hash__".into()).or_insert(UNHASHABLE);
        }
        Ok(())
    }

    /// A string that the class itself declares.
    pub fn own_text(&self, class: ClassId, name: &str) -> Option<Name> {
        match self.classes[class].members.get(&Name::from(name)) {
            Some(&Member::Value(Binding::Constant(Constant::Str(text)))) => Some(text),
            _ => None,
        }
    }

    /// The members that CPython's class has and the library's lacks.
    pub fn unsupported_members(&self, class: ClassId) -> impl Iterator<Item = &'static str> {
        let lists = self.classes[class].mro.iter().filter_map(|&base| self.own_text(base, "__unsupported__"));
        lists.flat_map(|list| list.as_str().split_whitespace())
    }

    /// Adds the members in `text`, which sees the names of the library's `module`, and `extra`.
    pub(super) fn generate(
        &mut self,
        id: ClassId,
        module: &str,
        text: String,
        extra: FxHashMap<Name, Binding>,
    ) -> Result<()> {
        let missing = fault(format!("the library has no module `{module}`"), self.classes[id].span);
        let module = self.library_module(module.into()).ok_or(missing)?;
        let file = self.sources.push(SourceFile::new("<string>".into(), text));
        let tree = syntax::parse(self.parsed.input(&self.sources[file]))?;
        let env = Env { class: Some(id), extra: Rc::new(extra), ..Env::new(module, Origin::Generated) };
        self.library_statements(&env, &tree.body, id)
    }

    fn library_statements(&mut self, env: &Env, body: &[Stmt], id: ClassId) -> Result<()> {
        for statement in body {
            match &statement.kind {
                StmtKind::Function(def) => self.library_method(env, def, id)?,
                StmtKind::If { test, body, otherwise } => {
                    let taken = if self.library_condition(env, test)? { body } else { otherwise };
                    self.library_statements(env, taken, id)?;
                }
                StmtKind::Pass | StmtKind::Annotated { value: None, .. } | StmtKind::Expr(_) => {}
                StmtKind::Assign { targets, value } => {
                    for target in targets {
                        let name = target.name().ok_or_else(|| fault("this is not a name", target.span))?;
                        self.library_attribute(env, name, value, id);
                    }
                }
                _ => match statement.simple_assignment() {
                    Some((name, value)) => self.library_attribute(env, name, value, id),
                    None => return Err(fault("a library class cannot run this statement", statement.span)),
                },
            }
        }
        Ok(())
    }

    fn library_method(&mut self, env: &Env, def: &Rc<FunctionDef>, id: ClassId) -> Result<()> {
        let name = env.attribute(def.variable);
        let function =
            self.lone_function(env, def, format!("{}.{}", self.classes[id].qualified_name, def.name).into())?;
        let decorators = def.decorators.iter().filter(|decorator| !is_hint(decorator));
        let decorators: Vec<&str> =
            decorators.map(|decorator| decorator.last_name().map_or("?", |n| n.as_str())).collect();
        let member = method_member(name, function, &decorators, self.classes[id].members.get(&name).copied());
        let member = member.ok_or_else(|| fault("the library cannot use this decorator", def.span))?;
        self.classes[id].members.insert(name, member);
        if decorators.contains(&"abstractmethod") {
            self.class_table.info[id].abstracts.push(name);
        }
        Ok(())
    }

    fn library_attribute(&mut self, env: &Env, name: Name, value: &Rc<Expr>, id: ClassId) {
        let class = &mut self.classes[id];
        match (name.as_str(), value.string()) {
            ("__module__", Some(text)) => return class.module_name = text,
            ("__name__", Some(text)) => return (class.name, class.qualified_name) = (text, text),
            ("__qualname__", Some(text)) => return class.qualified_name = text,
            ("__structure__", Some(text)) => {
                return class.structure = text.split_whitespace().map(Name::from).collect();
            }
            ("__slots__", _) => class.slots = value.strings(),
            ("__match_args__", _) => self.class_table.info[id].match_args = Some(value.strings()),
            _ => {}
        }
        let sibling =
            value.name().and_then(|name| self.classes[id].members.get(&env.attribute(name)).copied());
        let member = sibling.or_else(|| self.inherited_member(env, value)).unwrap_or_else(|| {
            match self.library_value(env, value) {
                Some(Binding::Function(function)) => Member::Method(function),
                Some(binding) => Member::Value(binding),
                None => {
                    Member::Value(self.lazy_global(name, None, Source::Value(env.clone(), value.clone())))
                }
            }
        });
        self.classes[id].members.insert(env.attribute(name), member);
    }

    /// `Other.name`
    fn inherited_member(&mut self, env: &Env, value: &Expr) -> Option<Member> {
        let ExprKind::Attribute(owner, name) = &value.kind else { return None };
        let Binding::Class(owner) = self.library_value(env, owner)? else { return None };
        self.find_member(owner, env.attribute(*name))
    }
}
