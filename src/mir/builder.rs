//! Writes small programs for tests.

use super::*;
use crate::ids::EntityRef;

pub fn program() -> Program {
    Program {
        functions: PrimaryMap::new(),
        layouts: PrimaryMap::new(),
        globals: PrimaryMap::new(),
        externs: PrimaryMap::new(),
        sites: PrimaryMap::new(),
        entry: FuncId::new(0),
        version: PythonVersion::NEWEST,
    }
}

/// Gives its fields.
pub fn add_layout<const N: usize>(program: &mut Program, lanes: [Lane; N]) -> [Field; N] {
    let offset = |index: usize| 16 + 8 * index as u32;
    let layout = program.layouts.push(Layout {
        name: "object".into(),
        size: offset(N),
        fields: (0..N).map(|index| (offset(index), lanes[index])).collect(),
        arrays: Vec::new(),
        finalizer: None,
        cyclic: false,
        observable: false,
    });
    std::array::from_fn(|index| Field { layout, offset: offset(index) })
}

/// One that may raise, and borrows its arguments.
pub fn add_extern(program: &mut Program, params: &[Lane], result: Option<Lane>) -> Callee {
    Callee::Extern(program.externs.push(Extern {
        symbol: "pyrt_test".into(),
        params: params.into(),
        consumes: vec![false; params.len()],
        result,
        raises: true,
        never_returns: false,
        pure: false,
    }))
}

pub struct Builder {
    pub function: Function,
    pub current: BlockId,
}

impl Builder {
    pub fn new<const N: usize>(params: [Lane; N], results: &[Lane]) -> (Self, [Value; N]) {
        let function = Function {
            name: "test".into(),
            results: results.into(),
            values: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            traits: Traits { is_user: true, ..Traits::default() },
        };
        let mut this = Self { function, current: BlockId::new(0) };
        let (_, params) = this.block(params);
        (this, params)
    }

    pub fn block<const N: usize>(&mut self, lanes: [Lane; N]) -> (BlockId, [Value; N]) {
        let params = lanes.map(|lane| self.function.values.push(lane));
        (self.function.blocks.push(Block::new(params.into(), Vec::new(), Terminator::Unreachable)), params)
    }

    pub fn value(&mut self, op: Op, args: &[Value], lane: Lane) -> Value {
        self.function.append(self.current, op, args, lane)
    }

    pub fn word(&mut self, value: i64) -> Value {
        self.value(Op::Const(Constant::Word(value)), &[], Lane::Word)
    }

    pub fn prim(&mut self, prim: Prim, args: &[Value]) -> Value {
        self.value(Op::Prim(prim), args, prim.signature().1)
    }

    pub fn store(&mut self, field: Field, object: Value, value: Value) {
        let store = Inst::new(Op::StoreField(field, Store::Replace), &[object, value], &[]);
        self.function.blocks[self.current].insts.push(store);
    }

    pub fn end(&mut self, terminator: Terminator) {
        self.function.blocks[self.current].terminator = terminator;
    }

    pub fn jump(&mut self, block: BlockId, args: &[Value]) {
        self.end(Terminator::Jump(Edge::new(block, args)));
    }

    /// Goes on where the condition holds, and gives the block for where it does not.
    pub fn branch(&mut self, condition: Value) -> BlockId {
        let [then, otherwise] = [(); 2].map(|()| self.block([]).0);
        self.end(Terminator::Branch {
            condition,
            then: Edge::new(then, &[]),
            otherwise: Edge::new(otherwise, &[]),
        });
        self.current = then;
        otherwise
    }

    /// Passes errors on.
    pub fn invoke<const N: usize>(&mut self, callee: Callee, args: &[Value], lanes: [Lane; N]) -> [Value; N] {
        let (next, results) = self.block(lanes);
        let error = self.function.blocks.push(Block::new(Vec::new(), Vec::new(), Terminator::Unwind));
        self.end(Terminator::Invoke {
            callee,
            args: args.into(),
            next,
            error: Edge::new(error, &[]),
            origin: Origin::default(),
        });
        self.current = next;
        results
    }

    /// The function that is finished last is the entry.
    pub fn finish(mut self, program: &mut Program, returned: &[Value]) -> FuncId {
        self.end(Terminator::Return(returned.into()));
        program.entry = program.functions.push(self.function);
        program.entry
    }
}
