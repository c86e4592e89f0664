//! The parts of the library that CPython writes in Python, and whose variables therefore keep objects alive.

use super::Program;
use super::foreign::lists;
use crate::hir::FuncId;

/// Files and functions whose variables hold what CPython's do. They live as long as a user's.
const MIRRORED: &str = "_abc_mappings _abc_sequences _abc_sets _chain_map _counter _dispatch _exit_stacks \
    _random_generator _records _user_containers contextlib copy.copy copy.deepcopy dataclasses heapq.merge random";
/// Those whose variables differ from CPython's. Of the ones above, that leaves the arguments.
const REWORKED: &str = "_abc_sets _counter.Counter._agrees _counter.Counter._offer _counter.Counter._pruned \
    _json_encoder _random_generator.Random.sample copy._Copier._release_inexactly dataclasses.asdict \
    dataclasses.astuple dataclasses.replace heapq.nlargest heapq.nsmallest statistics string";

impl Program {
    /// Whether its variables live until it ends, and then in a traceback.
    pub fn mirrors_variables(&self, function: FuncId) -> bool {
        self.keep_locals && self.is_listed(function, MIRRORED)
    }

    /// Whether CPython runs it in a frame, which takes the arguments over from the caller.
    pub fn has_frame(&self, function: FuncId) -> bool {
        self.functions[function].is_user || self.mirrors_variables(function)
    }

    /// Whether it may let go of an object at another moment than CPython does.
    pub fn is_reworked(&self, function: FuncId) -> bool {
        self.is_listed(function, REWORKED)
    }

    fn is_listed(&self, id: FuncId, names: &str) -> bool {
        let function = &self.functions[id];
        let file = self.modules[function.module].name;
        self.is_native(id)
            && (lists(names, &file) || lists(names, &format!("{file}.{}", function.qualified_name)))
    }
}
