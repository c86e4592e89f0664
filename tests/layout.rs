//! What hosted code assumes about CPython's memory is what the headers of the interpreter under test say.

mod common;

use common::{Sandbox, run};
use pycc::hosted::abi::*;

const HEADERS: &str = "\
#define Py_BUILD_CORE
#include <Python.h>
#include <opcode.h>
#include <stddef.h>
#include <pycore_interp.h>
#include <pycore_frame.h>
#include <pycore_dict.h>
#include <pycore_long.h>
#if PY_MINOR_VERSION >= 14
#include <pycore_interpframe_structs.h>
#endif
#define at offsetof
";

/// Pairs of our number and C's expression for it. `[a, b]` is by version from 3.11 on, and the last one stays.
macro_rules! facts {
    ($minor:expr; $($ours:expr => [$($theirs:literal),+],)*) => {
        [$(($ours as i64, [$($theirs),+][..].iter().take($minor - 10).next_back().copied().unwrap())),*]
    };
}

#[test]
fn offsets_and_constants_match_the_headers() {
    let sandbox = Sandbox::new();
    let answer =
        sandbox.python("import sys, sysconfig as s; print(sys.version_info[1], s.get_path('include'))");
    let answer = answer.succeeded();
    let (minor, include) = answer.trim().split_once(' ').unwrap();
    let minor: usize = minor.parse().unwrap();
    let layout = Layout::of(minor as u8);
    let Layout { thread, frame, generator, .. } = layout;

    // An empty expression is for a version that has no such thing, or keeps it out of its headers.
    let facts = facts! { minor;
        THREAD_INTERPRETER => ["at(PyThreadState, interp)"],
        thread.frame => ["at(PyThreadState, cframe)", "at(PyThreadState, cframe)", "at(PyThreadState, current_frame)"],
        thread.frame_in_record.unwrap_or(0) => ["at(_PyCFrame, current_frame)", "at(_PyCFrame, current_frame)", ""],
        thread.breaker => ["at(PyInterpreterState, ceval.eval_breaker)", "at(PyInterpreterState, ceval.eval_breaker)",
            "at(PyThreadState, eval_breaker)"],
        thread.calls_left => ["at(PyThreadState, recursion_remaining)", "at(PyThreadState, py_recursion_remaining)"],
        thread.c_calls_left.unwrap_or(0) => ["", "at(PyThreadState, c_recursion_remaining)",
            "at(PyThreadState, c_recursion_remaining)", ""],
        thread.raised => ["at(PyThreadState, curexc_type)", "at(PyThreadState, current_exception)"],
        thread.handling => ["at(PyThreadState, exc_info)"],
        thread.origin_depth => ["at(PyThreadState, coroutine_origin_tracking_depth)"],
        thread.stack_top => ["at(PyThreadState, datastack_top)"],
        thread.stack_top + 8 => ["at(PyThreadState, datastack_limit)"],

        frame.code => ["at(_PyInterpreterFrame, f_code)", "at(_PyInterpreterFrame, f_code)",
            "at(_PyInterpreterFrame, f_executable)"],
        frame.previous => ["at(_PyInterpreterFrame, previous)"],
        frame.function => ["at(_PyInterpreterFrame, f_func)", "at(_PyInterpreterFrame, f_funcobj)"],
        frame.globals => ["at(_PyInterpreterFrame, f_globals)"],
        frame.globals + 8 => ["at(_PyInterpreterFrame, f_builtins)"],
        frame.globals + 16 => ["at(_PyInterpreterFrame, f_locals)"],
        frame.object => ["at(_PyInterpreterFrame, frame_obj)"],
        frame.position => ["at(_PyInterpreterFrame, prev_instr)", "at(_PyInterpreterFrame, prev_instr)",
            "at(_PyInterpreterFrame, instr_ptr)"],
        frame.top => ["at(_PyInterpreterFrame, stacktop)", "at(_PyInterpreterFrame, stacktop)",
            "at(_PyInterpreterFrame, stacktop)", "at(_PyInterpreterFrame, stackpointer)"],
        frame.owner => ["at(_PyInterpreterFrame, owner)"],
        frame.slots => ["at(_PyInterpreterFrame, localsplus)"],
        layout.empty_slot => ["0", "0", "0", "PyStackRef_NULL_BITS"],
        0 => ["FRAME_OWNED_BY_THREAD"],
        OWNED_BY_GENERATOR => ["FRAME_OWNED_BY_GENERATOR"],
        OWNED_BY_FRAME_OBJECT => ["FRAME_OWNED_BY_FRAME_OBJECT"],
        FRAME_OBJECT_BACK => ["at(PyFrameObject, f_back)"],
        FRAME_OBJECT_FRAME => ["at(PyFrameObject, f_frame)"],
        layout.frame_object_storage => ["at(PyFrameObject, _f_frame_data)"],

        generator.name => ["at(PyGenObject, gi_name)"],
        generator.name + 8 => ["at(PyGenObject, gi_qualname)"],
        generator.name + 16 => ["at(PyGenObject, gi_exc_state)"],
        generator.state => ["at(PyGenObject, gi_frame_state)"],
        generator.frame => ["at(PyGenObject, gi_iframe)"],
        generator.frame => ["at(PyCoroObject, cr_iframe)"],
        generator.state - IS_RUNNING_BEFORE_STATE => ["at(PyAsyncGenObject, ag_running_async)"],
        generator.state - IS_CLOSED_BEFORE_STATE => ["at(PyAsyncGenObject, ag_closed)"],
        generator.created => ["FRAME_CREATED"],
        layout.suspended(false) => ["FRAME_SUSPENDED"],
        layout.suspended(true) => ["", "", "FRAME_SUSPENDED_YIELD_FROM"],
        RUNNING => ["FRAME_EXECUTING"],
        CLEARED => ["FRAME_CLEARED"],

        OBJECT_TYPE => ["at(PyObject, ob_type)"],
        OBJECT_SIZE => ["at(PyVarObject, ob_size)"],
        OBJECT_FLAGS => ["", "", "", "at(PyObject, ob_flags)"],
        1 => ["", "", "", "_Py_IMMORTAL_FLAGS"],
        TYPE_BASIC_SIZE => ["at(PyTypeObject, tp_basicsize)"],
        TYPE_VERSION => ["at(PyTypeObject, tp_version_tag)"],
        layout.type_shared_keys => ["at(PyHeapTypeObject, ht_cached_keys)"],
        INLINE_VALUES => ["", "", "Py_TPFLAGS_INLINE_VALUES"],
        MANAGED_DICT => ["Py_TPFLAGS_MANAGED_DICT"],
        MATCHES_SEQUENCE => ["Py_TPFLAGS_SEQUENCE"],
        MATCHES_MAPPING => ["Py_TPFLAGS_MAPPING"],

        INT_DIGITS => ["at(PyLongObject, ob_digit)", "at(PyLongObject, long_value.ob_digit)"],
        DIGIT_BITS => ["PyLong_SHIFT"],
        INT_SIZE => ["sizeof(PyLongObject)"],
        SMALLEST_SHARED_INT => ["-_PY_NSMALLNEGINTS"],
        LARGEST_SHARED_INT => ["_PY_NSMALLPOSINTS - 1"],
        FLOAT_VALUE => ["at(PyFloatObject, ob_fval)"],
        TEXT_HASH => ["at(PyASCIIObject, hash)"],
        TEXT_STATE => ["at(PyASCIIObject, state)"],
        layout.ascii_characters => ["sizeof(PyASCIIObject)"],
        layout.wide_characters => ["sizeof(PyCompactUnicodeObject)"],
        BYTES_CONTENTS => ["at(PyBytesObject, ob_sval)"],
        BYTEARRAY_START => ["at(PyByteArrayObject, ob_start)"],

        CELL_VALUE => ["at(PyCellObject, ob_ref)"],
        TUPLE_HASH => ["", "", "", "at(PyTupleObject, ob_hash)"],
        layout.tuple_items => ["at(PyTupleObject, ob_item)"],
        LIST_ITEMS => ["at(PyListObject, ob_item)"],
        LIST_CAPACITY => ["at(PyListObject, allocated)"],
        DICT_WATCHERS => ["", "at(PyDictObject, ma_version_tag)", "at(PyDictObject, ma_version_tag)",
            "at(PyDictObject, _ma_watcher_tag)"],
        DICT_KEYS => ["at(PyDictObject, ma_keys)"],
        DICT_VALUES => ["at(PyDictObject, ma_values)"],
        KEYS_VERSION => ["at(PyDictKeysObject, dk_version)"],
        KEYS_INDICES => ["at(PyDictKeysObject, dk_indices)"],
        layout.values_header => ["at(PyDictValues, values)"],

        FUNCTION_GLOBALS => ["at(PyFunctionObject, func_globals)"],
        FUNCTION_NAME => ["at(PyFunctionObject, func_name)"],
        FUNCTION_CODE => ["at(PyFunctionObject, func_code)"],
        FUNCTION_DEFAULTS => ["at(PyFunctionObject, func_defaults)"],
        FUNCTION_KEYWORD_DEFAULTS => ["at(PyFunctionObject, func_kwdefaults)"],
        FUNCTION_CLOSURE => ["at(PyFunctionObject, func_closure)"],
        FUNCTION_ANNOTATIONS => ["at(PyFunctionObject, func_annotations)"],
        FUNCTION_ANNOTATE => ["", "", "", "at(PyFunctionObject, func_annotate)"],
        layout.function_call_target => ["at(PyFunctionObject, vectorcall)"],
        CODE_CONSTANTS => ["at(PyCodeObject, co_consts)"],
        CODE_FLAGS => ["at(PyCodeObject, co_flags)"],
        layout.code_positional => ["at(PyCodeObject, co_argcount)"],
        layout.code_positional + 4 => ["at(PyCodeObject, co_posonlyargcount)"],
        layout.code_positional + 8 => ["at(PyCodeObject, co_kwonlyargcount)"],
        layout.code_positional + 12 => ["at(PyCodeObject, co_stacksize)"],
        SPREAD_CALL_OPCODE => ["", "", "", "CALL_FUNCTION_EX"],
        CALL_OPCODE => ["", "", "", "CALL"],
        KEYWORD_CALL_OPCODE => ["", "", "", "CALL_KW"],
        CODE_NAMES => ["at(PyCodeObject, co_name)", ""],
        layout.code_slot_names => ["at(PyCodeObject, co_localsplusnames)"],
        layout.code_instructions => ["at(PyCodeObject, co_code_adaptive)"],
        BOUND_FUNCTION => ["at(PyMethodObject, im_func)"],
        BUILTIN_DEFINITION => ["at(PyCFunctionObject, m_ml)"],
        BUILTIN_RECEIVER => ["at(PyCFunctionObject, m_self)"],
        DESCRIPTOR_CLASS => ["at(PyDescrObject, d_type)"],
        DESCRIPTOR_DEFINITION => ["at(PyMethodDescrObject, d_method)"],
        DESCRIPTOR_DEFINITION => ["at(PyMemberDescrObject, d_member)"],
        EXCEPTION_TRACEBACK => ["at(PyBaseExceptionObject, traceback)"],
        ATTRIBUTE_ERROR_OBJECT => ["at(PyAttributeErrorObject, obj)"],
    };
    let check = |(ours, theirs): &(i64, &str)| {
        format!(
            "if ((long)({theirs}) != {ours}) printf(\"{theirs} is %ld, not {ours}\\n\", (long)({theirs}));\n"
        )
    };
    let checks: String = facts.iter().filter(|(_, theirs)| !theirs.is_empty()).map(check).collect();
    sandbox.write("probe.c", format!("{HEADERS}int main(void) {{\n{checks}}}\n"));
    let folders = [format!("-I{include}"), format!("-I{include}/internal")];
    run(sandbox.command("cc").args(folders).args(["probe.c", "-o", "probe"])).succeeded();
    assert_eq!(sandbox.execute("probe").succeeded(), "");
}
