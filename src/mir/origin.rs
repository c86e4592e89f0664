//! Where an instruction came from, for debuggers and profilers.

use std::sync::Arc;

use super::{Block, Terminator};
use crate::ids::Name;

/// A line of the user's program, or unknown. No pass depends on it, and only `-g` makes any known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin(Option<Arc<Frame>>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub definition: Definition,
    pub line: u32,
    /// The call that was replaced with this code, if any was.
    pub inlined_at: Option<Origin>,
}

/// A function as the user wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Definition {
    pub name: Name,
    pub file: Name,
    pub line: u32,
}

impl Origin {
    pub fn new(definition: Definition, line: u32) -> Self {
        Self(Some(Arc::new(Frame { definition, line, inlined_at: None })))
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.0.as_deref()
    }

    /// The origin of a copy that replaces `call`. Library code has none, so it takes the call's.
    pub fn inlined_at(&self, call: &Self) -> Self {
        let Some(frame) = self.frame() else { return call.clone() };
        let caller = frame.inlined_at.as_ref().map_or_else(|| call.clone(), |outer| outer.inlined_at(call));
        Self(Some(Arc::new(Frame { inlined_at: Some(caller), ..*frame })))
    }

    /// The function that now holds the code, unless that is the library's.
    pub fn holder(&self) -> Option<Definition> {
        let frame = self.frame()?;
        frame.inlined_at.as_ref().map_or(Some(frame.definition), Self::holder)
    }
}

impl Block {
    /// Those that are known, in order.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        let call = if let Terminator::Invoke { origin, .. } = &self.terminator { Some(origin) } else { None };
        self.insts.iter().map(|inst| &inst.origin).chain(call).filter(|origin| origin.frame().is_some())
    }

    pub fn origins_mut(&mut self) -> impl Iterator<Item = &mut Origin> {
        let call =
            if let Terminator::Invoke { origin, .. } = &mut self.terminator { Some(origin) } else { None };
        self.insts.iter_mut().map(|inst| &mut inst.origin).chain(call)
    }
}
