//! Questions about the class of a `dynamic`.

use crate::hir::ClassId;
use crate::ids::Name;
use crate::infer::eval::Frame;
use crate::infer::heap::is_private;
use crate::infer::typed::Value;
use crate::infer::types::Atom;

/// The library files that treat an object of any class as CPython does, given true answers about its class. The
/// others know all the classes that they can meet natively, as `fractions` does without knowing `Decimal`.
const GENERIC_FILES: &str = "_abc_mappings _aggregates _aliases _caches _calls _characters _class_tests \
    _combinatorics _console _counter _default_dict _deque _descriptors _dict _dict_table _dict_views _enums \
    _exceptions _exit_stacks _files _flags _float _format _getters _grouping _hashing _int _int_conversions \
    _iteration _iterators _json_decoder _json_encoder _list _managers _math_integers _math_sums _numbers _object \
    _ordered_dict _ordering _paths _patterns _percent _raising _random_generator _range _records _sequences _set \
    _set_table _slice _sort _str _streams _syntax _system _template _text _text_operations _tuple _uncaught \
    bisect contextlib dataclasses functools heapq io itertools json math operator posixpath textwrap time";

impl Frame<'_, '_> {
    /// Like `test`, but where `answer` gives nothing, the function `question` of `mixed.py` is asked about the
    /// value and each of the texts until it says yes.
    fn test_or_ask(
        &mut self,
        value: Value,
        mut answer: impl FnMut(&mut Self, Atom) -> Option<bool>,
        question: &str,
        texts: &[String],
    ) -> Option<Value> {
        let answers: Vec<_> = self.atoms(value).into_iter().map(|atom| (atom, answer(self, atom))).collect();
        let known = |atom| answers.iter().find(|&&(other, _)| other == atom).and_then(|&(_, known)| known);
        let result = self.split_by(
            value,
            |_, atom| known(atom),
            |frame, value, known| match known {
                Some(known) => Some(frame.bool(known)),
                None => frame.ask(question, value, texts),
            },
        )?;
        let fact = self.fact_from(value, &answers);
        Some(self.with_fact(result, fact))
    }

    fn ask(&mut self, question: &str, value: Value, texts: &[String]) -> Option<Value> {
        let Some((text, others)) = texts.split_first() else { return Some(self.bool(false)) };
        let args = [self.text(question), value, self.text(text)];
        let holds = self.call_library("_crossing", "ask", &args)?;
        self.branch(
            holds,
            |frame, holds| if holds { Some(frame.bool(true)) } else { frame.ask(question, value, others) },
        )
    }

    /// Refuses a question about the class of a `dynamic` in a file that would draw the wrong conclusion.
    pub(super) fn require_generic_code(&mut self, value: Value) -> Option<()> {
        let file = self.current_file();
        if file.is_empty()
            || self.is_inside_dynamic()
            || GENERIC_FILES.split(' ').any(|listed| listed == file)
        {
            return Some(());
        }
        self.keep_from_runtime(value)
    }

    pub(in crate::infer::eval) fn foreign_has_method(&mut self, value: Value, name: Name) -> Option<Value> {
        self.require_generic_code(value)?;
        let answer = |frame: &mut Self, atom| {
            let class = frame.inference.class_of(atom);
            let is_switched_off = frame.inference.lookup(class, name).is_some()
                && frame.inference.special(atom, &name).is_none();
            let is_static = !frame.inference.is_dynamic(atom)
                || is_switched_off
                || is_private(name)
                || matches!(
                    name.as_str(),
                    "__expected__" | "__hash__" | "__hash_word__" | "__set_name__" | "__step__"
                );
            is_static.then(|| frame.inference.special(atom, &name).is_some())
        };
        self.test_or_ask(value, answer, "has_method", &[name.to_string()])
    }

    /// A special method that `dynamic` does not define is an ordinary call.
    pub(in crate::infer::eval) fn foreign_special(
        &mut self,
        value: Value,
        name: Name,
        rest: Value,
    ) -> Option<Option<Value>> {
        let owner = self.inference.special(self.atom(value), &name).map(|(_, owner)| owner);
        (self.is_dynamic(value) && !owner.is_some_and(|owner| self.inference.is_dynamic_class(owner))).then(
            || {
                let name = self.text(&name);
                self.call_special(value, "$special", &[name, rest], "")
            },
        )
    }

    /// `isinstance`, of a value that may be `dynamic`.
    pub(in crate::infer::eval) fn foreign_instance_test(
        &mut self,
        mut value: Value,
        bases: &[ClassId],
        may_refine: bool,
    ) -> Option<Value> {
        self.require_generic_code(value)?;
        let mut asked = vec![];
        for &base in bases {
            let class = &self.inference.program.classes[base];
            let is_helper =
                class.name.starts_with('_') || class.members.contains_key(&Name::from("__hidden__"));
            match class.name.as_str() {
                _ if !class.is_library && !class.structure.is_empty() => {
                    return self.refuse_dynamic("a test against a protocol, of");
                }
                _ if !class.is_library || is_helper || self.inference.is_dynamic_class(base) => {}
                "bool" | "NoneType" | "slice" | "object" => {}
                "int" | "float" | "str" if self.is_library && may_refine => {
                    value = self.refine(value, base)?
                }
                "bytes" | "bytearray"
                    if self.is_library && !matches!(self.current_file(), "_aggregates" | "_patterns") =>
                {
                    // Elsewhere, CPython takes any buffer where the library takes these.
                    self.keep_from_runtime(value)?;
                }
                _ => asked.push(base),
            }
        }
        let asks_for_errors =
            asked.iter().any(|&base| self.inference.derives_from_builtin(base, "BaseException"));
        let answer = |frame: &mut Self, atom| {
            let class = frame.inference.class_of(atom);
            if !frame.inference.is_dynamic(atom) {
                return Some(bases.iter().any(|&base| frame.inference.is_subclass(class, base)));
            }
            let derives = bases.iter().any(|&base| frame.inference.derives(class, base));
            let is_settled = asked.is_empty() || frame.inference.is_foreign_error(atom) && !asks_for_errors;
            (derives || is_settled).then_some(derives)
        };
        let paths: Vec<_> = asked.iter().map(|&base| self.inference.library_path(base)).collect();
        self.test_or_ask(value, answer, "is_instance", &paths)
    }

    /// Gives an instance of a subclass of int, float or str, such as NumPy's `float64`, a type with a plain
    /// value, in every variable that holds it.
    fn refine(&mut self, value: Value, base: ClassId) -> Option<Value> {
        let is_general = |frame: &mut Self, atom| {
            frame.inference.is_dynamic(atom) && frame.inference.type_name(atom) == "dynamic"
        };
        if !self.atoms(value).into_iter().any(|atom| is_general(self, atom)) {
            return Some(value);
        }
        let base = self.constant(Atom::class(base));
        let refined = self.split_by(value, is_general, |frame, value, is_general| match is_general {
            true => frame.call_library("_dynamic", "refined", &[value, base]),
            false => Some(value),
        })?;
        self.graph
            .registers
            .values_mut()
            .filter(|held| **held == Some(value))
            .for_each(|held| *held = Some(refined));
        Some(refined)
    }

    /// `issubclass`, of a class that may be `dynamic`.
    pub(in crate::infer::eval) fn foreign_subclass_test(
        &mut self,
        class: Value,
        classes: Value,
    ) -> Option<Value> {
        let is_dynamic = |frame: &mut Self, atom| frame.inference.is_dynamic(atom);
        self.split_by(class, is_dynamic, |frame, class, is_dynamic| match is_dynamic {
            true => frame.call_library("_dynamic", "is_foreign_subclass", &[class, classes]),
            false => frame.is_subclass(class, classes),
        })
    }
}
