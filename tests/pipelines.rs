//! Adaptors decide in which order passes meet functions and loops, as they do in `opt`.

mod common;

use common::recording::Recording;
use common::{has_llvm, llvm, stepopt};

/// `@top` calls `@even`, which forms a cycle with `@odd`, and only `@even` calls `@leaf`.
const CALLS: &str = "
define void @top() noinline {
  call void @even()
  ret void
}
define void @even() noinline {
  call void @odd()
  call void @leaf()
  ret void
}
define void @odd() noinline {
  call void @even()
  ret void
}
define void @leaf() noinline {
  ret void
}";

/// `@get` is cheap only once it has been tidied.
const UNTIDY_CALLEE: &str = "
declare void @log(i32)
define i32 @get(i32 %x) {
entry:
  %slot = alloca i1
  store i1 false, ptr %slot
  %on = load i1, ptr %slot
  br i1 %on, label %noisy, label %done
noisy:
  call void @log(i32 1)
  call void @log(i32 2)
  call void @log(i32 3)
  br label %done
done:
  ret i32 %x
}
define i32 @user(i32 %x) {
  %v = call i32 @get(i32 %x)
  ret i32 %v
}";

/// Gives a word for each decision, in order: the index of its stage, and its function.
fn turns(name: &str, pipeline: &str, source: &str) -> String {
    let recording = Recording::new(name, &[&format!("-passes={pipeline}")], source);
    let mut turns = Vec::new();
    for (index, stage) in recording.stages().iter().enumerate() {
        for decision in stage["decisions"].as_array().unwrap() {
            let function = decision["function"].as_str().unwrap();
            turns.push((decision["index"].as_u64(), format!("{index}{function}")));
        }
    }
    turns.sort();
    Vec::from_iter(turns.into_iter().map(|(_, turn)| turn)).join(" ")
}

#[test]
fn adaptors_set_the_order_of_turns() {
    let cases = [
        ("dce,adce", "0top 0even 0odd 0leaf 1top 1even 1odd 1leaf"),
        ("function(dce,adce)", "0top 1top 0even 1even 0odd 1odd 0leaf 1leaf"),
        ("cgscc(dce,adce)", "0leaf 1leaf 0odd 0even 1odd 1even 0top 1top"),
        ("cgscc(function(dce,adce))", "0leaf 1leaf 0odd 1odd 0even 1even 0top 1top"),
        ("repeat<2>(dce)", "0top 0even 0odd 0leaf 0top 0even 0odd 0leaf"),
        ("function(repeat<2>(dce))", "0top 0top 0even 0even 0odd 0odd 0leaf 0leaf"),
        ("module(function(function(repeat<1>(dce))),function())", "0top 0even 0odd 0leaf"),
    ];
    for (pipeline, expected) in cases {
        assert_eq!(turns("turns", pipeline, CALLS), expected, "{pipeline}");
    }
}

#[test]
fn a_callee_is_tidied_before_it_is_priced_exactly_where_opt_does_so() {
    let cases = [
        ("cgscc(inline,function(mem2reg,simplifycfg))", true),
        ("inline,mem2reg,simplifycfg", true),
        ("cgscc(inline),function(mem2reg,simplifycfg)", false),
        ("cgscc(inline),mem2reg,simplifycfg", false),
    ];
    for (pipeline, inlines) in cases {
        let flags = ["-S", &format!("-passes={pipeline}"), "-inline-threshold=0"];
        let ours = stepopt(&flags, UNTIDY_CALLEE).success();
        assert_eq!(!ours.contains("call i32 @get"), inlines, "{pipeline}");
        if has_llvm() {
            let theirs = llvm("opt", &flags, UNTIDY_CALLEE).success();
            assert_eq!(!theirs.contains("call i32 @get"), inlines, "{pipeline} in opt");
        }
    }
}

#[test]
fn a_misplaced_or_oversized_part_is_named() {
    let deep = format!("{}dce{}", "function(".repeat(100), ")".repeat(100));
    let cases = [
        ("function(inline)", "`inline` works on the call graph, so it cannot stand inside function(…)"),
        ("cgscc(globaldce)", "`globaldce` works on the whole module"),
        ("loop(dce)", "`dce` works on whole functions"),
        ("function(cgscc(inline))", "`cgscc(…)` cannot stand inside a function pipeline"),
        ("repeat<0>(dce)", "a number above 0"),
        ("repeat(dce)", "a number above 0"),
        ("repeat<17>(repeat<16>(dce))", "limit of 256 passes"),
        ("repeat<4000000000>(repeat<4000000000>(repeat<4000000000>(dce)))", "limit of 256 passes"),
        (&deep, "nested more than the limit"),
    ];
    for (pipeline, message) in cases {
        let refusal = stepopt(&["-S", &format!("-passes={pipeline}")], CALLS).refusal();
        assert!(refusal.contains(message), "{pipeline}: {refusal}");
    }
}
