//! The start and end of each kind of function.

use std::rc::Rc;

use super::Builder;
use super::cleanup::Cleanup;
use super::display::CONSTANT_SET;
use crate::hir::{Binding, Constant, GlobalId, Op, ParamKind, Reg, Terminator};
use crate::resolve::functions::Source;
use crate::resolve::release;
use crate::resolve::scope::{Collector, Lookup, VarId};
use crate::resolve::{Env, Origin, Program, Result};
use crate::syntax::ast::{Comprehension, FunctionDef, ScopeId};

impl Builder<'_> {
    pub(super) fn function_body(&mut self) {
        if let Err(diagnostic) = self.source(self.program.code.sources[self.function].clone()) {
            let count = self.program.functions[self.function].params.len();
            self.body.params = (0..count).map(|_| self.temporary()).collect();
            self.refuse(diagnostic);
        }
    }

    fn source(&mut self, source: Source) -> Result<()> {
        match source {
            Source::Module => self.module(),
            Source::Def(env, def) => self.plain(env, &def),
            Source::Lone(env, def) => {
                let Program { parsed, sources, functions, .. } = &*self.program;
                let name = functions[self.function].qualified_name;
                let (def, scopes) = match env.origin {
                    Origin::Library => parsed.function(&sources[def.span.file], def.span, name)?,
                    _ => (def.clone(), Rc::new(Collector::lone_function(&def, name)?)),
                };
                self.plain(Env { scopes, ..env }, &def);
            }
            Source::Resumable(env, def) => self.resumable(env, &def),
            Source::GeneratorExpression(env, generator) => self.generator_body(env, &generator),
            Source::Value(env, value) => {
                self.env = Env { scopes: Rc::new(Collector::lone_expression(&value)?), ..env };
                let value = self.expression(&value);
                self.terminate(Terminator::Return(value));
            }
            Source::Call(helper, arguments) => {
                let arguments: Vec<Reg> =
                    arguments.into_iter().map(|argument| self.constant(argument)).collect();
                let value = match helper {
                    CONSTANT_SET => self.constant_set(&arguments),
                    _ => self.call_helper(helper, &arguments),
                };
                self.terminate(Terminator::Return(value));
            }
            Source::Refusal(diagnostic) => return Err(diagnostic),
        }
        Ok(())
    }

    fn module(&mut self) {
        let id = self.env.module;
        let module = &self.program.user.modules[&id];
        let (env, tree) = (module.env.clone(), module.tree.clone());
        self.env = env.clone();
        if id != self.program.main {
            let entered = self.enter_module();
            self.set_running(true);
            self.protect(Cleanup::Import(entered), |this| this.statements(&tree.body));
            return self.return_none();
        }
        if self.polls() {
            self.call_helper(("_support", "handle_interrupts"), &[]);
        }
        for (&name, &variable) in &env.scopes.scopes[ScopeId::MODULE].variables {
            if self.program.is_module_register(&env, variable)
                && env.scopes.variables[variable].is_read
                && let Some(builtin) = self.program.outside(&env, name)
            {
                let register = self.register(variable);
                self.push(Some(register), Op::Load(builtin));
            }
        }
        self.statements(&tree.body);
        self.return_none();
    }

    /// Returns at once if the module has been entered before.
    fn enter_module(&mut self) -> GlobalId {
        let first = Source::Call(("builtins", "bool"), vec![]);
        let Binding::Global(global) = self.program.lazy_global("<entered>".into(), None, first) else {
            unreachable!("a lazy global is a global")
        };
        let (entered, fresh) = (self.load(Binding::Global(global)), self.new_block());
        self.continue_if(entered, true, fresh);
        self.return_none();
        self.start(fresh);
        let value = self.constant(Constant::Bool(true));
        self.effect(Op::StoreGlobal { global, value, always: false });
        global
    }

    pub(super) fn set_running(&mut self, is_running: bool) {
        let (global, value) =
            (self.program.running_flag(self.env.module), self.constant(Constant::Bool(is_running)));
        self.effect(Op::StoreGlobal { global, value, always: false });
    }

    fn enter_frame(&mut self, env: Env, scope: ScopeId) {
        (self.env, self.frame, self.scope, self.is_unconditional) = (env, scope, scope, false);
    }

    fn parameters(&self, def: &FunctionDef) -> Vec<VarId> {
        def.params.iter().map(|param| self.env.scopes.scopes[def.scope].variables[&param.name]).collect()
    }

    fn captured(&self) -> Vec<VarId> {
        self.env.scopes.scopes[self.frame].captures.iter().copied().collect()
    }

    /// Gives their registers. The first is the capture at `first`.
    fn take_captures(&mut self, variables: &[VarId], first: u32) -> Vec<Reg> {
        let take = |(&variable, index)| {
            let register = self.register(variable);
            self.push(Some(register), Op::Capture(index));
            register
        };
        variables.iter().zip(first..).map(take).collect()
    }

    fn plain(&mut self, env: Env, def: &Rc<FunctionDef>) {
        self.enter_frame(env.clone(), def.scope);
        let scope = &env.scopes.scopes[def.scope];
        self.body.params = self.parameters(def).into_iter().map(|param| self.register(param)).collect();
        let mut captures = self.take_captures(&self.captured(), 0);
        if let Some(variable) = scope.itself {
            let register = self.register(variable);
            self.push(Some(register), Op::Itself);
            captures.push(register);
        }
        if !def.is_async && !scope.yields {
            return self.run(def);
        }
        let resumable = self.program.resumable_half(self.function, &env, def);
        let generator = self.emit(Op::Generator(resumable, [&self.body.params[..], &captures].concat()));
        if self.is_marked_coroutine(def) {
            self.call_helper(("_awaiting", "make_awaitable"), &[generator]);
        }
        self.terminate(Terminator::Return(generator));
    }

    fn resumable(&mut self, env: Env, def: &FunctionDef) {
        self.enter_frame(env, def.scope);
        self.is_resumable = true;
        let itself = Vec::from_iter(self.env.scopes.scopes[def.scope].itself);
        self.take_captures(&[self.parameters(def), self.captured(), itself].concat(), 0);
        self.run(def);
    }

    fn run(&mut self, def: &FunctionDef) {
        let scopes = self.env.scopes.clone();
        if let Some(keywords) = def.params.last().filter(|param| param.kind == ParamKind::DoubleStar)
            && let Lookup::Variable(id) = scopes.lookup(def.scope, keywords.name)
            && scopes.variables[id].is_inspected
            && !self.program.modules[self.env.module].is_library
        {
            let register = self.register(id);
            let converted = self.call_helper(("_support", "keywords_dict"), &[register]);
            self.copy_to(register, converted);
        }
        self.make_cells(def.params.len());
        self.keeping_locals(None, |this| {
            if this.is_resumable {
                this.call_generator("$begin", &[]);
            }
            this.statements(&def.body);
            this.return_none();
        });
    }

    fn generator_body(&mut self, env: Env, generator: &Comprehension) {
        self.enter_frame(env, generator.scope);
        self.is_resumable = true;
        let iterator = self.emit(Op::Capture(0));
        self.take_captures(&self.captured(), 1);
        self.make_cells(0);
        self.keeping_locals(Some(iterator), |this| {
            this.call_generator("$begin", &[]);
            this.all_clauses(&generator.clauses, iterator, &mut |this| {
                let item = this.expression(&generator.element);
                this.yield_value(item);
            });
            this.return_none();
        });
    }

    /// Makes the cells of the current scope, of whose variables the first `bound` have values.
    pub(super) fn make_cells(&mut self, bound: usize) {
        let scopes = self.env.scopes.clone();
        for (index, &variable) in scopes.scopes[self.scope].variables.values().enumerate() {
            if scopes.variables[variable].is_cell {
                let first =
                    if index < bound { self.register(variable) } else { self.constant(Constant::Unbound) };
                let cell = self.emit(Op::NewCell(first));
                self.variables.insert(variable, cell);
            } else if self.scope != self.frame {
                // A comprehension in a loop must not find, or keep alive, what it bound the last time.
                let register = self.register(variable);
                self.push(Some(register), Op::Load(Binding::Constant(Constant::Unbound)));
            }
        }
    }

    /// Keeps the variables of the current scope alive until `lower` is left, if finalisers could tell.
    /// A comprehension that has a frame also has its iterator for a variable.
    pub(super) fn keeping_locals(&mut self, iterator: Option<Reg>, lower: impl FnOnce(&mut Self)) {
        if !self.keeps_locals() {
            return lower(self);
        }
        let scopes = self.env.scopes.clone();
        let mut variables: Vec<VarId> = scopes.scopes[self.scope].variables.values().copied().collect();
        variables.sort_by_key(|&id| {
            let variable = &scopes.variables[id];
            let is_late_cell = variable.is_captured && !variable.is_parameter();
            (
                is_late_cell.then_some(variable.name.as_str()),
                !variable.is_parameter(),
                variable.is_collector(),
                variable.first_use,
            )
        });
        let has_frame = self.scope == self.frame || !self.program.version.inlines_comprehensions();
        let variables = variables.into_iter().map(|variable| self.register(variable));
        let mut registers: Vec<Reg> = iterator.into_iter().chain(variables).collect();
        if !has_frame {
            registers[1..].reverse();
            if self.stored_at_once == Some(self.span) && registers.len() > 1 {
                registers[1..].rotate_left(1);
            }
            return self.protect(Cleanup::Keep(registers), lower);
        }
        let is_whole = self.scope == self.frame;
        let cells = release::cells(&self.env, self.frame).filter(|_| is_whole);
        let cells: Vec<Reg> = cells.map(|(_, id)| self.register(id)).collect();
        registers.extend(cells.iter().rev());
        if self.program.version.releases_last_operand_first() {
            registers.reverse();
        }
        // A generator has its function's cells in place of the function.
        let function = if is_whole && !self.is_resumable { vec![self.emit(Op::Itself)] } else { cells };
        let count = if self.is_resumable { "catches_before_generator" } else { "catches_so_far" };
        let catches = self.holds_frames().then(|| self.call_helper(("_runtime", count), &[]));
        self.protect(Cleanup::Locals { registers, function, catches }, lower);
    }

    pub(super) fn return_none(&mut self) {
        let none = self.none();
        self.return_value(none);
    }

    pub(super) fn return_value(&mut self, value: Reg) {
        let mut value = if self.regions.is_empty() { value } else { self.snapshot(value) };
        self.leave_regions(0, Some(value), |this| {
            if this.is_resumable {
                this.call_generator("$finish", &[value]);
                value = this.none();
            }
            this.terminate(Terminator::Return(value));
        });
    }
}
