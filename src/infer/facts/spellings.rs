//! Traces a string back to the literals that it can be made from.
//!
//! A computed attribute name, format template or encoding is compiled only for the texts that the program can be
//! seen to give it. One that may come from anywhere else, such as the input, could name what only CPython has.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ids::EntityRef;
use crate::infer::Solution;
use crate::infer::heap::{Slot, tuple_items};
use crate::infer::specs::{Code, SpecId};
use crate::infer::typed::{ArrayOp, Inst, Op, Terminator, Value};
use crate::infer::types::{Atom, Family, Kind, Var};
use crate::resolve::Program;
use crate::source::Span;

/// The library's functions whose result is a part of a string that they are given.
const CUTTING: &str =
    "str_slice str_strip str_strip_space str_finish split_piece character_at substring dedent";
const RECASING: &str = "str_change_case str.lower str.upper";
/// Those that put whole strings together.
const CONCATENATING: &str = "append concat str_concat str_concat_many str_append str_build";
/// Those whose result is put together from the text in their arguments in other ways.
const JOINING: &str =
    "str_repeat str_pad str_format_spec str.join str.__mod__ format_template format_mapping";
/// Those that may do both.
const MIXING: &str = "from_bits str_replace str_stride str_expand_tabs";
/// The modules that write numbers, for all of which a zero stands.
const NUMERIC: [&str; 3] = ["_int", "_float", "_int_conversions"];
/// The externs that give the name of a native encoding or error handler.
const CODECS: [&str; 3] = ["stream_codec_name", "stream_locale_encoding", "stream_standard_errors"];
/// A call is matched with its return through this many levels, and past them with every call.
const DEEPEST_CALLS: usize = 5;
const DEEPEST_TUPLE: usize = 6;

/// What may happen to a literal on the way.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Changes {
    pub is_cut: bool,
    pub is_recased: bool,
    pub is_joined: bool,
    /// Nothing of it may be left.
    pub may_vanish: bool,
    /// More is put after it.
    pub is_followed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place(SpecId, Value);

/// What is stored in a slot, with its position if it replaces only one item of a tuple.
type Store = (Place, Option<usize>);

/// A call, as its specialisation and its index among that one's instructions.
type Call = (SpecId, usize);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Search {
    /// The positions, innermost first, at which the string lies in nested tuples. `None` is any.
    path: Vec<Option<usize>>,
    /// Whether all the text that the value holds, at any depth, is wanted.
    is_deep: bool,
    calls: Vec<Call>,
    changes: Changes,
}

pub struct Spellings<'a> {
    program: &'a Program,
    solution: &'a Solution,
    insts: FxHashMap<SpecId, Vec<&'a Inst>>,
    definitions: FxHashMap<Place, usize>,
    /// What is passed to each parameter of a block.
    jumps: FxHashMap<Place, Vec<Value>>,
    callers: FxHashMap<SpecId, Vec<Call>>,
    stores: FxHashMap<(Var, Slot), Vec<Store>>,
    swaps: FxHashMap<(Var, Slot), Vec<(Var, Slot)>>,
}

/// One walk back from a value.
struct Walk<'w, 'a> {
    graph: &'w Spellings<'a>,
    is_harmless: &'w dyn Fn(&str, Changes) -> bool,
    pending: Vec<(Place, Search, Option<Span>)>,
    seen: FxHashSet<(Place, Search)>,
    /// The first place in the user's code that the current path has passed.
    span: Option<Span>,
}

impl<'a> Spellings<'a> {
    pub fn new(program: &'a Program, solution: &'a Solution) -> Self {
        let insts = solution.live().map(|(id, spec)| (id, spec.body.insts().collect())).collect();
        let (definitions, jumps, callers, stores, swaps) = Default::default();
        let mut this = Self { program, solution, insts, definitions, jumps, callers, stores, swaps };
        for (id, spec) in solution.live() {
            spec.body.insts().enumerate().for_each(|(index, inst)| this.add(id, index, inst));
            for block in &spec.body.blocks {
                let Terminator::Jump(target, args) = &block.terminator else { continue };
                for (&param, &arg) in spec.body.blocks[target.index()].params.iter().zip(args) {
                    this.jumps.entry(Place(id, param)).or_default().push(arg);
                }
            }
        }
        this
    }

    fn add(&mut self, spec: SpecId, index: usize, inst: &Inst) {
        self.definitions.extend(inst.result.map(|result| (Place(spec, result), index)));
        let position = match inst.op {
            Op::Call(callee) => return self.callers.entry(callee).or_default().push((spec, index)),
            Op::Array(_, ArrayOp::Swap(other)) => {
                let other = self.owner(spec, inst.args[1]).map(|var| (var, Slot::Array(other)));
                if let Some((one, other)) = self.slot(spec, inst).zip(other) {
                    self.swaps.entry(one).or_default().push(other);
                    self.swaps.entry(other).or_default().push(one);
                }
                return;
            }
            Op::Array(_, ArrayOp::Poke(position)) => Some(position),
            Op::StoreField(_) | Op::StoreStatic { .. } | Op::Array(_, ArrayOp::Set | ArrayOp::Init) => None,
            _ => return,
        };
        if let Some((slot, &value)) = self.slot(spec, inst).zip(inst.args.last()) {
            self.stores.entry(slot).or_default().push((Place(spec, value), position));
        }
    }

    fn owner(&self, spec: SpecId, object: Value) -> Option<Var> {
        self.solution.object(self.solution.specs[spec].body.ty(object)).map(|(_, var)| var)
    }

    fn slot(&self, spec: SpecId, inst: &Inst) -> Option<(Var, Slot)> {
        let slot = match inst.op {
            Op::LoadStatic(target) | Op::StoreStatic { target, .. } => {
                return Some((self.solution.heap.statics, Slot::Static(target)));
            }
            Op::LoadField(name) | Op::TakeField(name) | Op::StoreField(name) => Slot::Field(name),
            Op::Array(name, _) => Slot::Array(name),
            _ => return None,
        };
        Some((self.owner(spec, inst.args[0])?, slot))
    }

    fn function(&self, spec: SpecId) -> Option<&'a crate::hir::Function> {
        let Code::Function(function) = self.solution.specs[spec].code else { return None };
        Some(&self.program.functions[function])
    }

    /// Fails, with the nearest place in the user's code if it has passed one, unless the value is made only of
    /// harmless literals.
    pub fn check(
        &self,
        spec: SpecId,
        value: Value,
        is_harmless: &dyn Fn(&str, Changes) -> bool,
    ) -> Result<(), Option<Span>> {
        let mut walk =
            Walk { graph: self, is_harmless, pending: vec![], seen: FxHashSet::default(), span: None };
        walk.follow(Place(spec, value), Search::default());
        while let Some((place, search, span)) = walk.pending.pop() {
            walk.span = span;
            walk.visit(place, search).ok_or(walk.span)?;
        }
        Ok(())
    }
}

impl Search {
    /// How the search goes on through a function of the library that works on text, if it is one.
    fn through(&self, function: &str) -> Option<Self> {
        let [cuts, recases, concatenates, joins, mixes] = [CUTTING, RECASING, CONCATENATING, JOINING, MIXING]
            .map(|it| it.split(' ').any(|it| function == it));
        let mut changes = self.changes;
        changes.is_cut |= cuts || mixes;
        changes.is_recased |= recases;
        changes.is_joined |= concatenates || joins || mixes;
        changes.may_vanish |= cuts || joins || mixes;
        (cuts || recases || concatenates || joins || mixes).then(|| Self {
            path: vec![],
            is_deep: true,
            calls: self.calls.clone(),
            changes,
        })
    }

    fn within(&self, position: Option<usize>) -> Self {
        let mut outer = self.clone();
        outer.path.push(position);
        if outer.is_deep || outer.path.len() > DEEPEST_TUPLE {
            (outer.path, outer.is_deep) = (vec![], true);
        }
        outer
    }

    /// How the search goes on into a tuple's item, if it does.
    fn into_item(mut self, position: usize) -> Option<Self> {
        (self.is_deep || self.path.pop()?.is_none_or(|wanted| wanted == position)).then_some(self)
    }
}

impl Walk<'_, '_> {
    fn follow(&mut self, place: Place, mut search: Search) {
        let solution = self.graph.solution;
        let atoms = solution.heap.types.atoms(solution.specs[place.0].body.ty(place.1));
        search.is_deep &=
            atoms.iter().any(|atom| matches!(atom, Atom::Object(..) | Atom::Tuple(_) | Atom::Keywords(..)));
        if self.seen.insert((place, search.clone())) {
            self.pending.push((place, search, self.span));
        }
    }

    fn follow_all(&mut self, spec: SpecId, values: &[Value], search: &Search) {
        values.iter().for_each(|&value| self.follow(Place(spec, value), search.clone()));
    }

    /// Gives `None` at a harmful literal, or at text from elsewhere.
    fn visit(&mut self, place @ Place(spec, value): Place, search: Search) -> Option<()> {
        let graph = self.graph;
        let body = &graph.solution.specs[spec].body;
        let mut is_open = false;
        for &atom in graph.solution.heap.types.atoms(body.ty(value)) {
            is_open |= self.may_hide_text(atom, &search)?;
        }
        if !is_open {
            return Some(());
        }
        if let Some(&index) = graph.definitions.get(&place) {
            return self.visit_inst((spec, index), search);
        }
        let Some(position) = body.blocks[0].params.iter().position(|&param| param == value) else {
            self.follow_all(spec, graph.jumps.get(&place).map_or(&[], Vec::as_slice), &search);
            return Some(());
        };
        let (mut search, outer_span) = (search, self.span);
        let known = search.calls.pop().map(|call| vec![call]);
        for &(caller, index) in known.as_ref().or(graph.callers.get(&spec)).into_iter().flatten() {
            let call = graph.insts[&caller][index];
            self.span = outer_span.or(graph.function(caller).filter(|it| it.is_user).map(|_| call.span));
            self.follow(Place(caller, call.args[position]), search.clone());
        }
        Some(())
    }

    /// Whether the wanted text can be in a value of this kind, and not be known from the kind alone.
    fn may_hide_text(&mut self, atom: Atom, search: &Search) -> Option<bool> {
        let (program, heap) = (self.graph.program, &self.graph.solution.heap);
        Some(match atom {
            Atom::StrLiteral(text) if search.path.is_empty() => {
                return (self.is_harmless)(&text, search.changes).then_some(false);
            }
            Atom::Object(Kind::Instance(class), _)
                if search.is_deep && !program.classes[class].is_library =>
            {
                return None;
            }
            Atom::Object(kind, var) if search.is_deep => {
                let var = heap.find(var);
                heap.slots(var).for_each(|(slot, _)| self.load((var, slot), search));
                kind == Kind::Instance(heap.tuple_class)
            }
            Atom::Object(Kind::Instance(class), var)
                if class == heap.tuple_class && !search.path.is_empty() =>
            {
                let item = Search { path: search.path[..search.path.len() - 1].into(), ..search.clone() };
                self.load((heap.find(var), Slot::Array(tuple_items())), &item);
                true
            }
            Atom::Object(Kind::Instance(class), _) => {
                program.classes[class].name == "tuple_iterator" && !search.path.is_empty()
            }
            Atom::Tuple(_) | Atom::Keywords(..) => search.is_deep || !search.path.is_empty(),
            _ => atom.family() == Family::Str && search.path.is_empty(),
        })
    }

    fn visit_inst(&mut self, call @ (spec, index): Call, search: Search) -> Option<()> {
        let graph = self.graph;
        let inst = graph.insts[&spec][index];
        match inst.op {
            Op::Convert => self.follow(Place(spec, inst.args[0]), search),
            Op::Extract(position) => self.follow(Place(spec, inst.args[0]), search.within(Some(position))),
            Op::Pack => {
                for (position, &item) in inst.args.iter().enumerate() {
                    search
                        .clone()
                        .into_item(position)
                        .into_iter()
                        .for_each(|it| self.follow(Place(spec, item), it));
                }
            }
            Op::Call(callee) => self.enter(call, callee, search),
            Op::Extern(function) => {
                let user = graph.function(spec)?;
                let function = graph.program.functions[function].name;
                if NUMERIC.contains(&graph.program.modules[user.module].name.as_str()) {
                    (self.is_harmless)("0", search.changes).then_some(())?;
                } else if CODECS.contains(&function.as_str()) {
                    (self.is_harmless)("utf-8", search.changes).then_some(())?;
                } else {
                    let search = search.through(&function)?;
                    if function != "split_piece" {
                        return self.take_operands(spec, &inst.args, &search);
                    }
                    // The runtime holds the pieces of the string that the caller has split.
                    graph
                        .callers
                        .get(&spec)?
                        .iter()
                        .try_for_each(|&(caller, _)| self.take_operands(caller, &[], &search))?;
                }
            }
            Op::Array(_, ArrayOp::Peek(position)) => {
                self.load(graph.slot(spec, inst)?, &search.within(Some(position)))
            }
            Op::Array(..) => {
                self.load(graph.slot(spec, inst)?, &search);
                // A tuple of known length moves to the heap without a store.
                self.follow(
                    Place(spec, inst.args[0]),
                    Search { is_deep: false, ..search.clone() }.within(None),
                );
            }
            Op::LoadField(_) | Op::TakeField(_) | Op::LoadStatic(_) => {
                self.load(graph.slot(spec, inst)?, &search)
            }
            Op::New { .. } if !self.is_tuple_iterator(Place(spec, inst.result?)) => {}
            _ => return None,
        }
        Some(())
    }

    /// An extern that is given no string works on those that its caller was given.
    fn take_operands(&mut self, spec: SpecId, args: &[Value], search: &Search) -> Option<()> {
        let (body, types) = (&self.graph.solution.specs[spec].body, &self.graph.solution.heap.types);
        let has_text = |values: &&[Value]| values.iter().any(|&value| types.has(body.ty(value), Family::Str));
        let operands = [args, &body.blocks[0].params].into_iter().find(has_text)?;
        self.follow_all(spec, operands, search);
        Some(())
    }

    fn enter(&mut self, call @ (spec, index): Call, callee: SpecId, mut search: Search) {
        let graph = self.graph;
        let library = graph.function(callee).filter(|it| graph.program.modules[it.module].is_library);
        let (name, mut args) =
            (library.map_or("", |it| it.qualified_name.as_str()), &graph.insts[&spec][index].args);
        if let Some(search) = search.through(name) {
            let mut leading = search.clone();
            leading.changes.is_followed |= name == "append" || name == "concat";
            if name == "concat"
                && let Some(&index) = graph.definitions.get(&Place(spec, args[0]))
                && graph.insts[&spec][index].op == Op::Pack
            {
                args = &graph.insts[&spec][index].args;
            }
            let (first, last) = args.split_at(args.len().saturating_sub(1));
            self.follow_all(spec, first, &leading);
            return self.follow_all(spec, last, &search);
        }
        // Tuples of one type share a type of iterator, so its fields would bring in the items of them all.
        match name {
            "ItemIterator.__step__" if !search.is_deep && self.is_tuple_iterator(Place(spec, args[0])) => {
                return self.follow(Place(spec, args[0]), search.within(None));
            }
            "tuple.__iter__" if !search.is_deep => return self.follow(Place(spec, args[0]), search),
            _ => {}
        }
        if search.calls.len() == DEEPEST_CALLS || search.calls.contains(&call) {
            search.calls.clear();
        }
        search.calls.push(call);
        for block in &graph.solution.specs[callee].body.blocks {
            if let Terminator::Return(value) = block.terminator {
                self.follow(Place(callee, value), search.clone());
            }
        }
    }

    fn is_tuple_iterator(&self, Place(spec, value): Place) -> bool {
        let solution = self.graph.solution;
        matches!(solution.object(solution.specs[spec].body.ty(value)), Some((Kind::Instance(class), _)) if self.graph.program.classes[class].name == "tuple_iterator")
    }

    fn load(&mut self, first: (Var, Slot), search: &Search) {
        let (mut slots, mut next) = (vec![first], 0);
        while let Some(slot) = slots.get(next).copied() {
            next += 1;
            for &(place, position) in self.graph.stores.get(&slot).into_iter().flatten() {
                let whole = Search { calls: vec![], ..search.clone() };
                let wanted = position.map_or(Some(whole.clone()), |position| whole.into_item(position));
                wanted.into_iter().for_each(|search| self.follow(place, search));
            }
            let swapped = self.graph.swaps.get(&slot).into_iter().flatten().filter(|it| !slots.contains(it));
            slots.extend(Vec::from_iter(swapped.copied()));
        }
    }
}
