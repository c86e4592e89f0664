//! What the passes must remove. The corpus tests that they keep the meaning.

use crate::mir::Lane::{Any, Bool, Ref, Word};
use crate::mir::builder::{self, Builder, add_extern, add_layout};
use crate::mir::*;

fn optimized(mut program: Program) -> Program {
    super::run(&mut program);
    verify::verify(&program).expect("the passes leave sound IR");
    program
}

fn count(program: &Program, is_counted: impl Fn(Op) -> bool) -> usize {
    let blocks = program.functions.values().flat_map(|function| function.blocks.values());
    blocks.flat_map(|block| &block.insts).filter(|inst| is_counted(inst.op)).count()
}

/// Loops over a generator, with `each` as the body.
fn for_each(
    f: &mut Builder,
    generator: Value,
    (body, item): (FuncId, Field),
    each: impl FnOnce(&mut Builder, Value),
) {
    let (head, []) = f.block([]);
    f.jump(head, &[]);
    f.current = head;
    let [is_done] = f.invoke(Callee::Resume(body), &[generator], [Bool]);
    let going_on = f.branch(is_done);
    let exit = std::mem::replace(&mut f.current, going_on);
    let value = f.value(Op::TakeField(item), &[generator], Word);
    each(f, value);
    f.jump(head, &[]);
    f.current = exit;
}

fn suspend(f: &mut Builder, generator: Value, item: Field, value: Value) {
    f.store(item, generator, value);
    let (next, []) = f.block([]);
    f.end(Terminator::Suspend(Edge::new(next, &[])));
    f.current = next;
}

/// A generator of the words below 100, and where it puts them.
fn add_counter(program: &mut Program) -> (FuncId, Field) {
    let [item] = add_layout(program, [Word]);
    let (mut f, [generator]) = Builder::new([Ref], &[]);
    f.function.traits.resumes = Some(item.layout);
    let [zero, one, limit] = [0, 1, 100].map(|word| f.word(word));
    let (head, [index]) = f.block([Word]);
    f.jump(head, &[zero]);
    f.current = head;
    let goes_on = f.prim(Prim::WordLt, &[index, limit]);
    let exit = f.branch(goes_on);
    suspend(&mut f, generator, item, index);
    let next = f.prim(Prim::WordAdd, &[index, one]);
    f.jump(head, &[next]);
    f.current = exit;
    (f.finish(program, &[]), item)
}

/// A generator of the doubles of another's items, and the field for that other.
fn add_doubler(program: &mut Program, source: (FuncId, Field)) -> ((FuncId, Field), Field) {
    let [item, input] = add_layout(program, [Word, Ref]);
    let (mut f, [generator]) = Builder::new([Ref], &[]);
    f.function.traits.resumes = Some(item.layout);
    let inner = f.value(Op::TakeField(input), &[generator], Ref);
    for_each(&mut f, inner, source, |f, value| {
        let double = f.prim(Prim::WordAdd, &[value, value]);
        suspend(f, generator, item, double);
    });
    ((f.finish(program, &[]), item), input)
}

#[test]
fn a_pipeline_of_generators_becomes_one_loop() {
    let mut program = builder::program();
    let print = add_extern(&mut program, &[Word], None);
    let (mut f, []) = Builder::new([], &[]);
    let mut stage = add_counter(&mut program);
    let mut generator = f.value(Op::New(stage.1.layout), &[], Ref);
    for _ in 0..6 {
        let input;
        (stage, input) = add_doubler(&mut program, stage);
        let outer = f.value(Op::New(input.layout), &[], Ref);
        f.store(input, outer, generator);
        generator = outer;
    }
    for_each(&mut f, generator, stage, |f, value| _ = f.invoke(print, &[value], []));
    f.finish(&mut program, &[]);

    let program = optimized(program);
    assert_eq!(count(&program, |op| !matches!(op, Op::Const(_) | Op::Prim(_))), 0, "{program}");
    let blocks = program.functions[program.entry].blocks.values();
    let choices = blocks
        .filter(|block| matches!(block.terminator, Terminator::Branch { .. } | Terminator::Switch { .. }));
    assert_eq!(choices.count(), 1, "{program}");
}

/// Passes `object.first.second` to the runtime, and overwrites that field before or after.
fn releases_of_nested_load(is_overwritten_first: bool) -> usize {
    let mut program = builder::program();
    let (make, print) = (add_extern(&mut program, &[], Some(Any)), add_extern(&mut program, &[Any], None));
    let ([first], [second]) = (add_layout(&mut program, [Ref]), add_layout(&mut program, [Any]));
    let (mut f, [object]) = Builder::new([Ref], &[]);
    let [replacement] = f.invoke(make, &[], [Any]);
    let inner = f.value(Op::LoadField(first), &[object], Ref);
    let value = f.value(Op::LoadField(second), &[inner], Any);
    for is_store in [is_overwritten_first, !is_overwritten_first] {
        match is_store {
            true => f.store(second, inner, replacement),
            false => _ = f.invoke(print, &[value], []),
        }
    }
    f.finish(&mut program, &[]);
    // An owned load ends in a release, even if its retain cancels against the store.
    count(&optimized(program), |op| op == Op::Release)
}

#[test]
fn loads_are_borrowed_until_their_place_is_overwritten() {
    assert_eq!(releases_of_nested_load(false), 0);
    assert_eq!(releases_of_nested_load(true), 1);
}

#[test]
fn equal_recursive_functions_merge() {
    let mut program = builder::program();
    let (mut main, []) = Builder::new([], &[]);
    for _ in 0..2 {
        let (mut f, [flag]) = Builder::new([Bool], &[]);
        f.function.traits.noinline = true;
        let exit = f.branch(flag);
        f.invoke(Callee::Function(program.functions.next_key()), &[flag], []);
        f.jump(exit, &[]);
        f.current = exit;
        let callee = Callee::Function(f.finish(&mut program, &[]));
        let [flag] = main.invoke(add_extern(&mut program, &[], Some(Bool)), &[], [Bool]);
        main.invoke(callee, &[flag], []);
    }
    main.finish(&mut program, &[]);
    assert_eq!(optimized(program).functions.len(), 2);
}
