//! What the course passes say must be true of the program that they say it of.

#![cfg(not(target_family = "wasm"))]

mod common;

use common::recording::Recording;

/// The sentences of all steps and decisions.
fn told(name: &str, passes: &str, source: &str) -> String {
    let run = Recording::new(&format!("sentences-{name}"), &[&format!("-passes={passes}")], source);
    run.steps().chain(run.decisions()).map(|said| format!("{said}\n")).collect()
}

#[track_caller]
fn assert_says(told: &str, wanted: &str) {
    assert!(told.contains(wanted), "no {wanted:?} in:\n{told}");
}

/// Both arms compute the sum that the join computes again, but neither dominates it.
const ON_EVERY_PATH: &str = "define i32 @f(i1 %c, i32 %x, ptr %p) {
    entry: br i1 %c, label %yes, label %no
    yes: %a = add i32 %x, 1 store i32 %a, ptr %p br label %join
    no: %b = add i32 %x, 1 store i32 %b, ptr %p br label %join
    join: %again = add i32 %x, 1 ret i32 %again }";

#[test]
fn reuse_is_said_to_need_dominance() {
    assert_says(&told("cse", "early-cse", ON_EVERY_PATH), "repeats one that dominates it");
    assert_says(&told("gvn", "gvn", ON_EVERY_PATH), "the same value number as one that dominates it");
}

#[test]
fn an_accumulator_is_said_to_do_its_own_operation() {
    let factorial = "define i32 @f(i32 %n) {
        entry: %done = icmp eq i32 %n, 0 br i1 %done, label %base, label %step
        base: ret i32 1
        step: %m = sub i32 %n, 1 %r = call i32 @f(i32 %m) %product = mul i32 %n, %r ret i32 %product }";
    assert_says(&told("product", "tailcallelim", factorial), "its `mul` takes %accumulator.tr instead");
}

#[test]
fn a_rule_that_is_off_claims_nothing() {
    let lost = "define void @f() { entry: ret void lost: ret void }";
    let said = told("lost", "simplifycfg<no-remove-unreachable>", lost);
    assert_says(&said, "Switched off: remove-unreachable, hoist-common-insts, sink-common-insts.");
    assert!(!said.contains("no unreachable block"));

    let guarded = "define void @f(i1 %c, i32 %x, ptr %p) {
        entry: br label %loop
        loop: br i1 %c, label %work, label %exit
        work: %y = add i32 %x, 1 store volatile i32 %y, ptr %p br label %loop
        exit: ret void }";
    assert_says(&told("guarded", "licm<no-allowspeculation>", guarded), "allowspeculation is off");
}

#[test]
fn a_load_before_the_only_store_is_said_to_give_undef() {
    let early = "define i32 @f(i32 %n) {
        %slot = alloca i32 %early = load i32, ptr %slot
        %v = add i32 %n, 1 store i32 %v, ptr %slot ret i32 %early }";
    assert_says(&told("early", "mem2reg", early), "a load that no store reaches gives undef");
}

#[test]
fn a_trip_count_is_only_a_bound_beside_another_exit() {
    let search = "define void @f(i1 %found) {
        entry: br label %loop
        loop: %i = phi i32 [ 0, %entry ], [ %next, %latch ] br i1 %found, label %exit, label %latch
        latch: %next = add i32 %i, 1 %more = icmp ult i32 %next, 3 br i1 %more, label %loop, label %exit
        exit: ret void }";
    let said = told("search", "loop-unroll", search);
    assert_says(&said, "in iteration 3, unless another exit is taken first");
    assert_says(&said, "does iteration 2. The loop goes on from there, with at most 1 iteration left");
}

#[test]
fn an_internal_function_is_not_said_to_be_exported() {
    let partners = "$pair = comdat any
        define void @pair() comdat { ret void }
        define internal void @partner() comdat($pair) { ret void }";
    assert!(!told("partners", "globaldce", partners).contains("Nothing here uses @partner"));
}

#[test]
fn a_pass_that_memory_stops_says_why_and_offers_restrict() {
    let straight = |body: &str| format!("define i32 @f(ptr %p, ptr %q) {{\n{body}\nret i32 %x\n}}");
    let looping = "define void @f(ptr %p, ptr %q) {\nentry:\nbr label %loop\nloop:\n%more = phi i1 [true, %entry], [false, %latch]\n%c = load i1, ptr %p\n\
                   br i1 %c, label %yes, label %latch\nyes:\nstore i8 1, ptr %q\nbr label %latch\n\
                   latch:\nstore i8 0, ptr %q\nbr i1 %more, label %loop, label %done\ndone:\nret void\n}";
    for (passes, source, reason) in [
        ("gvn", straight("store i32 1, ptr %p\nstore i32 2, ptr %q\n%x = load i32, ptr %p"), "gvn.clobbered"),
        (
            "dse",
            straight("store i32 1, ptr %p\n%x = load i32, ptr %q\nstore i32 2, ptr %p"),
            "dse.may-be-read",
        ),
        ("licm", looping.into(), "licm.clobbered"),
        ("loop-mssa(simple-loop-unswitch<nontrivial>)", looping.into(), "unswitch.clobbered"),
    ] {
        let told = common::stepopt(&["--explain", &format!("-passes={passes}")], source).success();
        let decision = told.split_once(&format!("[{reason}]")).unwrap_or_else(|| panic!("{told}")).1;
        assert!(decision.contains("The caller may pass %p and %q pointing into one object."), "{told}");
        assert!(decision.contains("Declare p restrict"), "{told}");
    }
}
