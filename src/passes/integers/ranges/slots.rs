//! The places in memory that hold integers. Each has one node, which joins all that is stored there.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::{Graph, Node, NodeId, Range};
use crate::abi;
use crate::ids::{EntityRef, SecondaryMap};
use crate::mir::{ArrayRef, Field, GlobalId, Item, Lane, LayoutId, Op, Program, Value};

/// No address space holds more items than this. Items of no size are limited by what a word can count.
pub const LENGTHS: Range = Range::new(0, 1 << 48);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Field(Field),
    Item(Item),
    Global(GlobalId),
}

impl Slot {
    pub fn read_by(op: Op) -> Option<Self> {
        match op {
            Op::LoadField(field) | Op::TakeField(field) => Some(Self::Field(field)),
            Op::LoadItem(item) | Op::TakeItem(item) => Some(Self::Item(item)),
            Op::LoadGlobal(global) => Some(Self::Global(global)),
            _ => None,
        }
    }

    /// The value is the last argument.
    pub fn written_by(op: Op) -> Option<Self> {
        match op {
            Op::StoreField(field, _) => Some(Self::Field(field)),
            Op::StoreItem(item, _) => Some(Self::Item(item)),
            Op::StoreGlobal(global) => Some(Self::Global(global)),
            _ => None,
        }
    }
}

pub struct Slots {
    /// For each array, the one that stands for all those with which it exchanges storage. It is `None` if
    /// storage of unknown origin may be there.
    owners: FxHashMap<ArrayRef, Option<ArrayRef>>,
    is_generator: SecondaryMap<LayoutId, bool>,
    nodes: FxHashMap<Slot, (NodeId, Lane)>,
}

impl Slots {
    pub fn new(program: &Program) -> Self {
        let mut is_generator = SecondaryMap::new();
        for layout in program.functions.values().filter_map(|function| function.traits.resumes) {
            is_generator[layout] = true;
        }
        Self { owners: storage_owners(program), is_generator, nodes: FxHashMap::default() }
    }

    fn canonical(&self, slot: Slot) -> Option<Slot> {
        match slot {
            Slot::Item(item) => Some(Slot::Item(Item { array: self.owners[&item.array]?, ..item })),
            _ => Some(slot),
        }
    }

    pub fn find(&self, slot: Slot) -> Option<NodeId> {
        self.nodes.get(&self.canonical(slot)?).map(|entry| entry.0)
    }

    /// The node for an access in this lane, if the slot is followed.
    pub fn access(&mut self, program: &Program, graph: &mut Graph, slot: Slot, lane: Lane) -> Option<NodeId> {
        let slot = self.canonical(slot)?;
        let (node, first_lane) = match self.nodes.get(&slot) {
            Some(&entry) => entry,
            None => {
                let node = self.first_node(program, graph, slot, lane);
                *self.nodes.entry(slot).or_insert((graph.push(node), lane))
            }
        };
        if lane != first_lane {
            graph[node] = Node::Fixed(if first_lane == Lane::Word { Range::SIGNED } else { Range::ALL });
        }
        (lane == first_lane && matches!(lane, Lane::Int | Lane::Word)).then_some(node)
    }

    fn first_node(&self, program: &Program, graph: &mut Graph, slot: Slot, lane: Lane) -> Node {
        match slot {
            Slot::Global(id) if program.globals[id].name.starts_with("pyrt_") => Node::Fixed(Range::SIGNED),
            // Nothing uses the value of a variable that is unset.
            Slot::Global(_) if lane == Lane::Int => Node::Join(Vec::new()),
            Slot::Field(field) if self.is_generator[field.layout] && field.offset == abi::HEADER_SIZE => {
                Node::Fixed(if lane == Lane::Word { Range::SIGNED } else { Range::ALL })
            }
            Slot::Field(field) if let Some(range) = header_range(program, field) => Node::Fixed(range),
            _ => Node::Join(vec![graph.push(Node::Fixed(Range::exactly(0)))]),
        }
    }
}

/// The range of a word of an array's header.
fn header_range(program: &Program, field: Field) -> Option<Range> {
    program.layouts[field.layout].arrays.iter().find_map(|array| {
        match field.offset.checked_sub(array.offset)? {
            0 => Some(Range::SIGNED),
            8 | 16 if array.stride == 0 => Some(Range::SIGNED.meet(Range::NATURAL)),
            8 | 16 => Some(LENGTHS),
            _ => None,
        }
    })
}

/// Arrays exchange storage by loading and storing their data pointers.
fn storage_owners(program: &Program) -> FxHashMap<ArrayRef, Option<ArrayRef>> {
    let mut arrays = Vec::new();
    let mut by_pointer = FxHashMap::default();
    for (layout, description) in &program.layouts {
        for (index, array) in description.arrays.iter().enumerate() {
            by_pointer.insert(Field { layout, offset: array.offset }, arrays.len());
            arrays.push(ArrayRef { layout, array: index as u32 });
        }
    }
    let unknown = arrays.len();
    let mut groups = UnionFind::new(unknown + 1);
    for function in program.functions.values() {
        // Words that meet in a parameter may be the same pointer.
        let mut words = UnionFind::new(function.values.len());
        let (mut origins, mut stores) = (Vec::<(Value, usize)>::new(), Vec::new());
        let mut is_passed = vec![false; function.values.len()];
        for block in function.blocks.values() {
            for inst in &block.insts {
                match inst.op {
                    Op::Const(_) => {}
                    Op::StoreField(field, _) => {
                        stores.extend(by_pointer.get(&field).map(|&to| (inst.args[1], to)))
                    }
                    Op::LoadField(field) | Op::TakeField(field) if by_pointer.contains_key(&field) => {
                        origins.push((inst.results[0], by_pointer[&field]));
                    }
                    _ => origins.extend(inst.results.iter().map(|&result| (result, unknown))),
                }
            }
            for edge in block.terminator.edges() {
                for (param, arg) in function.blocks[edge.block].params.iter().zip(&edge.args) {
                    is_passed[param.index()] = true;
                    words.union(param.index(), arg.index());
                }
            }
        }
        let params = function.blocks.values().flat_map(|block| &block.params);
        origins.extend(params.filter(|param| !is_passed[param.index()]).map(|&param| (param, unknown)));
        for (pointer, to) in stores {
            for &(_, from) in origins.iter().filter(|origin| words.equiv(origin.0.index(), pointer.index())) {
                groups.union(from, to);
            }
        }
    }
    let owner = |index| (!groups.equiv(index, unknown)).then(|| arrays[groups.find(index)]);
    (0..unknown).map(|index| (arrays[index], owner(index))).collect()
}
