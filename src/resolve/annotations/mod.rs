//! What the user's annotations mean, for `lint`. Nothing here runs unless it asks.

mod declarations;
mod hints;
mod names;

use rustc_hash::FxHashMap;

use super::functions::Source;
use super::{Env, Origin, Program};
use crate::define_id;
use crate::hir::{ClassId, Constant, FuncId, ParamKind};
use crate::ids::{Name, PrimaryMap};
use crate::source::Span;
use crate::syntax::ast::ScopeId;

define_id!(TypeParamId, "param");

/// How long a chain of names, each defined by the last, is followed.
const MAX_CHAIN: usize = 50;

/// The values that an annotation allows. Whatever is not understood is `Any`.
#[derive(Clone)]
pub enum Hint {
    Any,
    None,
    Literal(Constant),
    /// With its type arguments, if they are the types of a builtin container's contents.
    Instance(ClassId, Vec<Hint>),
    /// A protocol: whatever has these methods. Then the types of the contents, as for `Instance`.
    Methods(Vec<Name>, Vec<Hint>),
    /// A tuple of known length.
    Tuple(Vec<Hint>),
    /// `type[...]`
    Class(Box<Hint>),
    Union(Vec<Hint>),
    Param(TypeParamId),
}

#[derive(Clone)]
pub struct Annotation {
    pub hint: Hint,
    pub span: Span,
}

pub struct TypeParam {
    pub name: Name,
    /// The bound, or two or more constraints, or nothing.
    pub limits: Vec<Annotation>,
    /// Whether it takes exactly one type argument: it is not variadic and has no default.
    is_plain: bool,
}

pub struct Signature {
    pub params: Vec<Parameter>,
    pub result: Option<Annotation>,
    /// Whether `result` describes what a call gives, although no `return` gives it.
    pub has_implicit_result: bool,
    /// The `@overload`s that come before this implementation.
    pub overloads: Vec<Signature>,
}

pub struct Parameter {
    pub name: Name,
    pub kind: ParamKind,
    pub annotation: Option<Annotation>,
    pub has_default: bool,
}

/// Where a value meets an annotation, other than in a call or a field.
pub enum Destination {
    Variable(Name),
    Result(Name),
}

/// `Name[arguments]`, where the name's parameters are known.
pub struct Application {
    pub name: Name,
    pub span: Span,
    /// `None` for those of the library.
    pub params: Vec<Option<TypeParamId>>,
    pub arguments: Vec<Annotation>,
}

#[derive(Default)]
pub struct Annotations {
    pub type_params: PrimaryMap<TypeParamId, TypeParam>,
    /// By the span of the `def`.
    pub signatures: FxHashMap<Span, Signature>,
    /// By the span of the assignment's target, or of the `return`.
    pub destinations: FxHashMap<Span, (Destination, Annotation)>,
    pub fields: FxHashMap<(ClassId, Name), Annotation>,
    pub applications: Vec<Application>,
    /// The type parameters that are used where no generic binds them.
    pub strays: Vec<(Name, Span)>,
}

struct Reader<'p> {
    program: &'p mut Program,
    found: Annotations,
    /// Type parameters and aliases, by the spans of their definitions.
    type_params: FxHashMap<Span, TypeParamId>,
    aliases: FxHashMap<Span, Hint>,
    class_params: FxHashMap<ClassId, Option<Vec<TypeParamId>>>,
    /// The definitions that are being followed, innermost last.
    following: Vec<Span>,
    seen: Seen,
}

/// What the annotations being read have named.
#[derive(Default)]
struct Seen {
    params: Vec<Mention>,
    has_unknown: bool,
}

struct Mention {
    param: TypeParamId,
    span: Span,
    /// False inside `Callable[...]`, which can be generic by itself.
    needs_generic: bool,
}

/// Where an annotation is written.
#[derive(Clone, Copy)]
struct Place<'a> {
    env: &'a Env,
    scope: ScopeId,
    /// The function or class in whose header it is.
    header: Option<ScopeId>,
    /// The string literal that it is inside.
    quotation: Option<Span>,
}

impl Program {
    pub fn annotations(&mut self) -> Annotations {
        let mut reader = Reader {
            program: self,
            found: Annotations::default(),
            type_params: FxHashMap::default(),
            aliases: FxHashMap::default(),
            class_params: FxHashMap::default(),
            following: vec![],
            seen: Seen::default(),
        };
        reader.read_program();
        reader.found
    }

    /// The dataclass or named tuple whose fields this generated function takes.
    pub fn constructed_record(&self, function: FuncId) -> Option<ClassId> {
        let Source::Lone(env, def) = &self.code.sources[function] else { return None };
        env.class.filter(|_| env.origin == Origin::Generated && matches!(&*def.name, "__init__" | "__new__"))
    }
}

impl Hint {
    fn parts(&self) -> &[Hint] {
        match self {
            Self::Instance(_, parts) | Self::Methods(_, parts) | Self::Tuple(parts) | Self::Union(parts) => {
                parts
            }
            Self::Class(instance) => std::slice::from_ref(instance),
            Self::Any | Self::None | Self::Literal(_) | Self::Param(_) => &[],
        }
    }

    /// This hint, and all those inside it.
    pub fn flattened(&self) -> Vec<&Hint> {
        std::iter::once(self).chain(self.parts().iter().flat_map(Self::flattened)).collect()
    }
}

impl Seen {
    /// In the order of the source.
    fn all_params(&self) -> impl Iterator<Item = TypeParamId> {
        self.params.iter().map(|mention| mention.param)
    }

    fn excuse_params_from(&mut self, first: usize) {
        self.params[first..].iter_mut().for_each(|mention| mention.needs_generic = false);
    }
}

impl Reader<'_> {
    /// Reads something apart from the annotation that led to it.
    fn watching<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, Seen) {
        let outer = std::mem::take(&mut self.seen);
        let result = read(self);
        (result, std::mem::replace(&mut self.seen, outer))
    }
}

impl<'a> Place<'a> {
    fn new(env: &'a Env, scope: ScopeId) -> Self {
        Self { env, scope, header: None, quotation: None }
    }

    /// The parameters and result, or the bases, of the definition with this scope.
    fn header(env: &'a Env, scope: ScopeId) -> Self {
        let outer = env.scopes.scopes[scope].parent.unwrap_or(ScopeId::MODULE);
        Self { header: Some(scope), ..Self::new(env, outer) }
    }

    fn shown(self, span: Span) -> Span {
        self.quotation.unwrap_or(span)
    }
}
