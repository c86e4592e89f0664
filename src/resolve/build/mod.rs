//! Lowers one function's tree to a graph of blocks. Each file here handles a kind of construct.

mod assign;
mod bound;
mod call;
mod classes;
mod cleanup;
mod comprehension;
mod condition;
mod definitions;
mod display;
mod enums;
mod exceptions;
mod expression;
mod foreign;
mod frame;
mod generator;
mod imports;
mod loops;
mod names;
mod pattern;
mod statement;
mod template;
mod text;

use rustc_hash::FxHashMap;

use self::cleanup::Region;
use super::functions::Helper;
use super::scope::VarId;
use super::{Env, Origin, Program, fault};
use crate::diagnostics::Diagnostic;
use crate::hir::{Argument, Binding, Block, BlockId, Body, Constant, FuncId, Op, Reg, Statement, Terminator};
use crate::ids::{EntitySet, Name, PrimaryMap};
use crate::source::Span;
use crate::syntax::ast::ScopeId;

pub fn lower(program: &mut Program, function: FuncId) -> Body {
    let (module, span) = (program.functions[function].module, program.functions[function].span);
    let mut builder = Builder {
        program,
        function,
        env: Env::new(module, Origin::Library),
        frame: ScopeId::MODULE,
        scope: ScopeId::MODULE,
        body: Body { params: vec![], registers: PrimaryMap::new(), blocks: PrimaryMap::new() },
        current: BlockId::from_u32(0),
        reachable: EntitySet::new(),
        handler: None,
        regions: vec![],
        variables: FxHashMap::default(),
        display_groups: FxHashMap::default(),
        span,
        statement: span.start,
        is_unconditional: true,
        stored_at_once: None,
        loop_depth: 0,
        is_resumable: false,
    };
    let entry = builder.new_block();
    builder.reachable.insert(entry);
    builder.function_body();
    let Builder { mut body, reachable, .. } = builder;
    for (_, block) in body.blocks.iter_mut().filter(|(id, _)| !reachable.contains(*id)) {
        *block = Block { statements: vec![], terminator: Terminator::Unreachable, span, handler: None };
    }
    bound::remove_checks(&mut body);
    body
}

struct Builder<'a> {
    program: &'a mut Program,
    function: FuncId,
    env: Env,
    /// The scope of the function itself, and that of the class body or comprehension within it.
    frame: ScopeId,
    scope: ScopeId,
    body: Body,
    current: BlockId,
    reachable: EntitySet<BlockId>,
    handler: Option<BlockId>,
    regions: Vec<Region>,
    /// The register of each variable, or of its cell.
    variables: FxHashMap<VarId, Reg>,
    /// The displays that have one number here have one type.
    display_groups: FxHashMap<Span, u32>,
    span: Span,
    /// The expression whose value goes straight to a variable or is dropped. If it is an inlined comprehension,
    /// CPython saves a swap by restoring the variables in another order.
    stored_at_once: Option<Span>,
    /// Where the current statement starts.
    statement: u32,
    /// Outside every branch, loop and `try`.
    is_unconditional: bool,
    loop_depth: u32,
    is_resumable: bool,
}

impl Builder<'_> {
    fn temporary(&mut self) -> Reg {
        self.body.registers.push(None)
    }

    fn push(&mut self, target: Option<Reg>, op: Op) {
        let statement = Statement { target, op, span: self.span, reraises: false };
        self.body.blocks[self.current].statements.push(statement);
    }

    fn emit(&mut self, op: Op) -> Reg {
        let target = self.temporary();
        self.push(Some(target), op);
        target
    }

    fn effect(&mut self, op: Op) {
        self.push(None, op);
    }

    fn copy_to(&mut self, target: Reg, value: Reg) {
        self.push(Some(target), Op::Copy(value));
    }

    /// The value in a register that no assignment can change.
    fn snapshot(&mut self, value: Reg) -> Reg {
        if self.body.registers[value].is_some() { self.emit(Op::Copy(value)) } else { value }
    }

    fn load(&mut self, binding: Binding) -> Reg {
        self.emit(Op::Load(binding))
    }

    fn constant(&mut self, constant: Constant) -> Reg {
        self.load(Binding::Constant(constant))
    }

    fn none(&mut self) -> Reg {
        self.constant(Constant::None)
    }

    fn integer(&mut self, value: impl TryInto<i64>) -> Reg {
        self.constant(Constant::Int(value.try_into().unwrap_or(i64::MAX)))
    }

    fn string(&mut self, text: impl Into<Name>) -> Reg {
        self.constant(Constant::Str(text.into()))
    }

    fn helper(&mut self, (module, name): Helper) -> Reg {
        match self.program.library(module, name) {
            Some(binding) => self.load(binding),
            None => self.refuse(fault(format!("the library has no `{module}.{name}`"), self.span)),
        }
    }

    fn call_value(&mut self, callee: Reg, arguments: &[Reg]) -> Reg {
        self.emit(Op::Call(callee, arguments.iter().copied().map(Argument::Positional).collect()))
    }

    fn call_helper(&mut self, helper: Helper, arguments: &[Reg]) -> Reg {
        let callee = self.helper(helper);
        self.call_value(callee, arguments)
    }

    /// An empty list, set or dict. `__init__` would only add code to empty it again.
    fn empty_container(&mut self, class: &'static str) -> Reg {
        let class = self.helper(("builtins", class));
        match self.display_groups.get(&self.span).copied().map(|group| self.integer(group)) {
            Some(group) => self.call_helper(("_intrinsics", "allocate_in_group"), &[class, group]),
            None => self.call_helper(("_intrinsics", "allocate"), &[class]),
        }
    }

    fn call_builtin(&mut self, name: &'static str, arguments: &[Reg]) -> Reg {
        self.call_helper(("builtins", name), arguments)
    }

    fn call_method(&mut self, object: Reg, name: &str, arguments: &[Reg]) -> Reg {
        let name = name.into();
        let method = self.emit(Op::LoadMethod(object, name));
        let arguments = arguments.iter().copied().map(Argument::Positional).collect();
        self.emit(Op::CallMethod { object, name, method, arguments })
    }

    /// Calls a helper that never returns.
    fn raise_with(&mut self, helper: Helper, arguments: &[Reg]) {
        self.call_helper(helper, arguments);
        self.terminate(Terminator::Unreachable);
    }

    /// Says that what the last statement raises already has this frame in its traceback.
    fn mark_reraise(&mut self) {
        if let Some(statement) = self.body.blocks[self.current].statements.last_mut() {
            statement.reraises = true;
        }
    }

    /// Ends the path. The register is for callers that need a value.
    fn refuse(&mut self, diagnostic: Box<Diagnostic>) -> Reg {
        self.refused_value(diagnostic);
        self.terminate(Terminator::Unreachable);
        self.none()
    }

    /// A refusal after which `check` can go on looking for others.
    fn refused_value(&mut self, mut diagnostic: Box<Diagnostic>) -> Reg {
        diagnostic.span.get_or_insert(self.span);
        self.emit(Op::Refuse(diagnostic))
    }

    fn new_block(&mut self) -> BlockId {
        let terminator = Terminator::Unreachable;
        self.body.blocks.push(Block { statements: vec![], terminator, span: self.span, handler: None })
    }

    fn is_reachable(&self) -> bool {
        self.reachable.contains(self.current)
    }

    /// Continues in `block`. Every jump to it from earlier code has been made.
    fn start(&mut self, block: BlockId) {
        self.current = block;
        self.body.blocks[block].handler = self.handler;
        if let Some(handler) = self.handler.filter(|_| self.is_reachable()) {
            self.reachable.insert(handler);
        }
    }

    /// Ends the current block, and continues in `next`.
    fn finish(&mut self, terminator: Terminator, next: BlockId) {
        if self.is_reachable() {
            for successor in terminator.successors() {
                self.reachable.insert(successor);
            }
        }
        let block = &mut self.body.blocks[self.current];
        (block.terminator, block.span) = (terminator, self.span);
        self.start(next);
    }

    /// Ends the current block. What follows is unreachable, until the next `start`.
    fn terminate(&mut self, terminator: Terminator) {
        let dead = if self.is_reachable() { self.new_block() } else { self.current };
        self.finish(terminator, dead);
    }

    fn jump(&mut self, target: BlockId, next: BlockId) {
        self.finish(Terminator::Jump(target), next);
    }

    fn fall_into(&mut self, block: BlockId) {
        self.jump(block, block);
    }

    /// Continues where the truth of `condition` is `wanted`, and otherwise goes to `elsewhere`.
    fn continue_if(&mut self, condition: Reg, wanted: bool, elsewhere: BlockId) {
        let next = self.new_block();
        let (then, otherwise) = if wanted { (next, elsewhere) } else { (elsewhere, next) };
        self.finish(Terminator::Branch { condition, then, otherwise }, next);
    }

    /// Continues unless `value` is this constant.
    fn continue_unless(&mut self, value: Reg, constant: Constant, elsewhere: BlockId) {
        let constant = self.constant(constant);
        let is_same = self.emit(Op::Is(value, constant));
        self.continue_if(is_same, false, elsewhere);
    }

    fn set_handler(&mut self, handler: Option<BlockId>) {
        if self.handler != handler {
            self.handler = handler;
            let next = self.new_block();
            self.fall_into(next);
        }
    }

    fn at<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.span, span);
        let result = lower(self);
        self.span = outer;
        result
    }

    fn conditionally<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_unconditional, false);
        let result = lower(self);
        self.is_unconditional = outer;
        result
    }

    fn in_scope<T>(&mut self, scope: ScopeId, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = lower(self);
        self.scope = outer;
        result
    }

    fn keeps_locals(&self) -> bool {
        self.program.keep_locals && self.env.is_user() || self.program.mirrors_variables(self.function)
    }

    /// Whether this is module code outside all loops, where size matters and speed does not.
    fn runs_once(&self) -> bool {
        self.frame == ScopeId::MODULE && self.loop_depth == 0
    }
}
