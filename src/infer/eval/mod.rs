//! Evaluates one specialisation on types, writing its typed body as it goes.
//!
//! A method that returns `None` has ended the current path: it raises, is refused, or reads from where
//! nothing has been stored yet.

mod advice;
mod arguments;
mod arrays;
mod attributes;
mod binding;
mod blocks;
mod calls;
mod dynamic;
mod emit;
mod exposure;
mod implicit;
mod intrinsics;
mod items;
mod misfits;
mod namespaces;
mod numeric;
mod objects;
mod observations;
mod operators;
mod parts;
mod recovery;
mod reflection;
mod shapes;
mod statements;
mod stores;
mod temporaries;
mod truth;
mod wide;

use rustc_hash::FxHashMap;

use super::Inference;
use super::specs::{Code, Site, SpecId};
use super::typed::{BlockId, Body, Terminator, Value};
use super::types::Type;
use crate::diagnostics::Diagnostic;
use crate::hir;
use crate::source::Span;

pub struct Outcome {
    pub body: Body,
    pub result: Type,
    pub diagnostics: Vec<Diagnostic>,
}

struct Frame<'a, 'p> {
    inference: &'a mut Inference<'p>,
    body: Body,
    /// The block being written.
    block: BlockId,
    /// The statement being evaluated.
    site: Site,
    span: Span,
    /// Whether errors here get a traceback entry.
    is_user: bool,
    mirrors_variables: bool,
    /// Whether the code is in a file of the library.
    is_library: bool,
    /// The running closure or generator.
    itself: Option<Value>,
    graph: blocks::Graph,
    temporaries: temporaries::Temporaries,
    /// Where the current statement's errors go.
    landing: Option<BlockId>,
    /// Landings that leave the function, by the line that they trace.
    exits: FxHashMap<Option<u32>, BlockId>,
    /// Reported if the current statement turns out never to complete.
    if_certain: Option<Diagnostic>,
    diagnostics: Vec<Diagnostic>,
}

pub fn evaluate(inference: &mut Inference, spec: SpecId) -> Outcome {
    let code = inference.specs.all[spec].code;
    let function = match code {
        Code::Function(function) => Some(&inference.program.functions[function]),
        Code::Operator(_) | Code::Access(..) => None,
    };
    let mut body = Body::default();
    let block = body.new_block();
    let params: Vec<_> = inference.specs.all[spec].params.iter().map(|&ty| body.new_value(ty)).collect();
    body.block_mut(block).params = params.clone();
    let mut frame = Frame {
        body,
        block,
        site: Site { spec, statement: 0 },
        span: function.map_or(inference.program.classes[inference.heap.tuple_class].span, |it| it.span),
        is_user: function.is_some_and(|it| it.is_user),
        is_library: function
            .map_or(matches!(code, Code::Operator(_)), |it| inference.program.modules[it.module].is_library),
        itself: None,
        graph: blocks::Graph::default(),
        temporaries: temporaries::Temporaries::default(),
        landing: None,
        exits: FxHashMap::default(),
        mirrors_variables: matches!(code, Code::Function(id) if inference.program.mirrors_variables(id)),
        if_certain: None,
        diagnostics: vec![],
        inference,
    };
    let result = match code {
        Code::Function(function) => {
            frame.function(function, &params);
            None
        }
        Code::Operator(operator) => frame.operator_in_line(operator, params[0], params[1]),
        Code::Access(access, name) => frame.access_in_line(access, name, params[0], &params[1..]),
    };
    if let Some(result) = result {
        frame.terminate(Terminator::Return(result));
    }
    frame.finish()
}

impl Frame<'_, '_> {
    fn function(&mut self, function: hir::FuncId, params: &[Value]) {
        let flow = self.inference.flow(function);
        let (itself, declared) = params.split_at(params.len() - flow.body.params.len());
        self.itself = itself.first().copied();
        self.walk(&flow, declared);
    }

    fn finish(mut self) -> Outcome {
        self.body.shrink_to_fit();
        let mut result = self.inference.specs.all[self.site.spec].result;
        for block in &self.body.blocks {
            if let Terminator::Return(value) = block.terminator {
                result = self.inference.heap.join(result, self.body.ty(value));
            }
        }
        Outcome { body: self.body, result, diagnostics: self.diagnostics }
    }
}
