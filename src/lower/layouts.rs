//! Where each object keeps its fields and arrays, and each static variable its value.

use std::mem::offset_of;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Lowering;
use crate::abi;
use crate::hir::ClassId;
use crate::ids::Name;
use crate::infer::classes::derives_from_builtin;
use crate::infer::heap::{Slot, Static, is_private};
use crate::infer::types::{Atom, Kind, Type, Var};
use crate::mir::{ArrayLayout, ArrayRef, Field, Global, GlobalId, Lane, Layout, LayoutId};

pub struct Object {
    pub layout: LayoutId,
    pub fields: FxHashMap<Name, Place<u32>>,
    pub arrays: FxHashMap<Name, Array>,
}

/// A field, given by offsets, or a static variable.
pub struct Place<At> {
    pub ty: Type,
    pub lanes: Vec<(At, Lane)>,
    /// A bool that says whether it is set, unless it always is.
    pub presence: Option<At>,
}

pub struct Array {
    pub item: Type,
    pub index: u32,
    /// Here the lanes are in the item's order. The object's layout has them in the order of release.
    pub layout: ArrayLayout,
}

impl Object {
    pub fn field(&self, offset: u32) -> Field {
        Field { layout: self.layout, offset }
    }

    pub fn array_ref(&self, array: &Array) -> ArrayRef {
        ArrayRef { layout: self.layout, array: array.index }
    }
}

/// The order in which an instance lets go of its fields. Ties keep the order of the layout.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// By class, from the most derived, and then by name.
    Slot(usize, &'static str),
    Attribute,
    /// In the library's `__release_order__`.
    Listed(usize),
    Private,
}

/// Hands out offsets, and fills the gaps between words with bools.
struct Packer {
    size: u32,
    /// The next free byte of a word that holds bools.
    gap: Option<u32>,
}

impl Packer {
    fn place(&mut self, lane: Lane) -> (u32, Lane) {
        let offset = self.gap.filter(|_| lane == Lane::Bool).unwrap_or_else(|| self.reserve(8));
        if lane == Lane::Bool {
            self.gap = Some(offset + 1).filter(|next| next % 8 != 0);
        }
        (offset, lane)
    }

    fn reserve(&mut self, bytes: u32) -> u32 {
        self.size += bytes;
        self.size - bytes
    }
}

impl Lowering<'_> {
    pub(super) fn object(&mut self, kind: Kind, var: Var) -> Rc<Object> {
        let var = self.solution.heap.find(var);
        if let Some(known) = self.objects.get(&var) {
            return known.clone();
        }
        let object = Rc::new(self.lay_out(kind, var));
        self.objects.insert(var, object.clone());
        object
    }

    fn lay_out(&mut self, kind: Kind, var: Var) -> Object {
        let mut packer = Packer { size: abi::HEADER_SIZE, gap: None };
        let mut all_fields: Vec<_> =
            self.reserved_lanes(kind).into_iter().map(|lane| packer.place(lane)).collect();
        let (mut fields, mut arrays, mut array_layouts) =
            (FxHashMap::default(), FxHashMap::default(), vec![]);
        let mut slots: Vec<_> = self.solution.heap.slots(var).collect();
        // Objects of one class then agree on their layout more often, and their code can be merged.
        slots.sort_by_key(|&(slot, _)| match slot {
            Slot::Array(name) => (0, Some(name)),
            Slot::Field(name) if is_private(name) => (1, Some(name)),
            _ => (2, None),
        });
        let mut ranked_fields = vec![];
        for (slot, ty) in slots {
            match slot {
                Slot::Field(name) => {
                    // Such a field is read before it is first set.
                    let may_be_blank = self.has_release_order(ty);
                    let place =
                        |&lane: &Lane| packer.place(if may_be_blank { lane.or_blank() } else { lane });
                    let lanes: Vec<_> = self.reprs.of(ty).lanes.iter().map(place).collect();
                    let may_be_unset =
                        !is_private(name) && self.initialisation.maybe_unset.contains(&(var, name));
                    let presence = may_be_unset.then(|| packer.place(Lane::Bool));
                    let released = self.in_release_order(ty, &lanes).into_iter().chain(presence);
                    ranked_fields.push((self.release_rank(kind, name), released));
                    fields.insert(name, Place { ty, lanes, presence: presence.map(|(offset, _)| offset) });
                }
                Slot::Array(name) => {
                    let layout =
                        self.array_layout(name, ty, packer.reserve(size_of::<abi::Array>() as u32), kind);
                    arrays.insert(
                        name,
                        Array { item: ty, index: array_layouts.len() as u32, layout: layout.clone() },
                    );
                    let lanes = match self.solution.heap.types.atoms(ty)[..] {
                        // A dict's entry is no tuple to CPython.
                        [entry @ Atom::Tuple(_)] if name == "entries" => {
                            self.reprs.items_in_release_order(entry, &layout.lanes)
                        }
                        _ => self.reprs.in_release_order(ty, &layout.lanes),
                    };
                    array_layouts.push(if self.has_release_order(ty) {
                        ArrayLayout { lanes, ..layout }
                    } else {
                        layout
                    });
                }
                _ => {}
            }
        }
        if self.lifetimes.observable.contains(&var) {
            if self.derives_from(kind, "NamedTuple") {
                ranked_fields.reverse();
            }
            ranked_fields.sort_by_key(|&(rank, _)| rank);
            if let (Some(ring), Some(head)) =
                (arrays.get(&Name::from("ring")), fields.get(&Name::from("$head")))
            {
                array_layouts[ring.index as usize].ring_head = head.lanes.first().map(|&(offset, _)| offset);
            }
        }
        all_fields.extend(ranked_fields.into_iter().flat_map(|(_, lanes)| lanes));
        if self.is_exception(kind) {
            // CPython lets go of the attributes, then the arguments, the traceback, the cause and the context.
            let is_public = |offset| {
                fields
                    .iter()
                    .any(|(&name, it)| !is_private(name) && it.lanes.iter().any(|&(at, _)| at == offset))
            };
            all_fields.swap(1, 2);
            all_fields.sort_by_key(|&(offset, _)| {
                (!is_public(offset), (offset as usize) < size_of::<abi::ExceptionHeader>())
            });
        }
        let layout = Layout {
            name: self.kind_name(kind),
            size: packer.size,
            fields: all_fields,
            arrays: array_layouts,
            finalizer: self.lifetimes.finalizers.get(&var).map(|&spec| self.functions[&spec]),
            cyclic: self.lifetimes.cyclic.contains(&var),
            observable: self.lifetimes.observable.contains(&var),
        };
        // Each generator's layout grows to hold its own body's variables.
        let key = (kind, matches!(kind, Kind::Generator(_)).then_some(var), layout.clone());
        let layout = *self.layouts.entry(key).or_insert_with(|| self.out.layouts.push(layout));
        Object { layout, fields, arrays }
    }

    fn release_rank(&self, kind: Kind, field: Name) -> Rank {
        let Kind::Instance(class) = kind else { return Rank::Attribute };
        let mro = &self.program.classes[class].mro;
        let has_slot =
            |&class: &ClassId| self.program.classes[class].slots.iter().flatten().any(|&it| it == field);
        if let Some(depth) = mro.iter().position(has_slot) {
            return Rank::Slot(depth, field.as_str());
        }
        let mut library = mro.iter().filter(|&&base| self.program.classes[base].is_library);
        let order = library.find_map(|&base| self.program.own_text(base, "__release_order__"));
        let listed = |name: &str| order?.split(' ').position(|it| it == name).map(Rank::Listed);
        match field.strip_prefix('$') {
            None | Some("dict") => listed(&field).or_else(|| listed("__dict__")).unwrap_or(Rank::Attribute),
            Some(private) => listed(&format!("_{private}")).unwrap_or(Rank::Private),
        }
    }

    /// Whether a finaliser could tell which of the value's lanes is released first.
    pub(super) fn has_release_order(&mut self, ty: Type) -> bool {
        self.reprs.of(ty).lanes.iter().filter(|lane| lane.is_counted()).count() > 1 && self.is_observable(ty)
    }

    pub(super) fn in_release_order<T: Copy>(&mut self, ty: Type, parts: &[T]) -> Vec<T> {
        if self.has_release_order(ty) { self.reprs.in_release_order(ty, parts) } else { parts.to_vec() }
    }

    fn is_exception(&self, kind: Kind) -> bool {
        self.derives_from(kind, "BaseException")
    }

    fn derives_from(&self, kind: Kind, builtin: &str) -> bool {
        matches!(kind, Kind::Instance(class) if derives_from_builtin(self.program, class, builtin))
    }

    /// The fields that code generation or the runtime expects right after the header.
    fn reserved_lanes(&self, kind: Kind) -> Vec<Lane> {
        match kind {
            Kind::Generator(_) => vec![Lane::Word],
            _ if self.is_exception(kind) => {
                vec![
                    Lane::Any;
                    (size_of::<abi::ExceptionHeader>() - offset_of!(abi::ExceptionHeader, traceback)) / 8
                ]
            }
            _ => vec![],
        }
    }

    fn array_layout(&mut self, name: Name, item: Type, offset: u32, kind: Kind) -> ArrayLayout {
        let mut packer = Packer { size: 0, gap: None };
        let lanes: Vec<_> =
            self.reprs.of(item).lanes.iter().map(|&lane| packer.place(lane.or_blank())).collect();
        let stride = match lanes.iter().all(|&(_, lane)| lane == Lane::Bool) {
            _ if name.starts_with("raw") => 1,
            true => lanes.len() as u32,
            false => packer.size,
        };
        let releases_backwards = self.derives_from(kind, "list") || self.derives_from(kind, "tuple");
        ArrayLayout { offset, stride, lanes, releases_backwards, ring_head: None }
    }

    fn kind_name(&self, kind: Kind) -> String {
        let functions = &self.program.functions;
        match kind {
            Kind::Instance(class) => self.program.classes[class].qualified_name.to_string(),
            Kind::Closure(function) => format!("closure {}", functions[function].qualified_name),
            Kind::Generator(function) => format!("generator {}", functions[function].qualified_name),
            Kind::Method(function) => format!("method {}", functions[function].qualified_name),
            Kind::Cell => "cell".to_owned(),
        }
    }

    pub(super) fn static_place(&mut self, target: Static) -> Rc<Place<GlobalId>> {
        if let Some(known) = self.statics.get(&target) {
            return known.clone();
        }
        let name = match target {
            Static::Global(global) => format!(".{}", self.program.globals[global].name),
            Static::ClassAttribute(class, name) => format!("{}.{name}", self.program.classes[class].name),
            Static::FunctionAttribute(function, name) => {
                format!("{}.{name}", self.program.functions[function].name)
            }
        };
        let ty = self.solution.heap.peek(self.solution.heap.statics, Slot::Static(target));
        let repr = self.reprs.of(ty);
        let mut global = |lane| (self.out.globals.push(Global { name: name.clone(), lane }), lane);
        let lanes = repr.lanes.iter().map(|&lane| global(lane.or_blank())).collect();
        let presence = self.maybe_unset.contains(&target).then(|| global(Lane::Bool).0);
        let place = Rc::new(Place { ty, lanes, presence });
        self.statics.insert(target, place.clone());
        place
    }
}
