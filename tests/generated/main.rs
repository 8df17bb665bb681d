//! Random programs through random pipelines. Every step must verify, and behave as the one before does.
//! `PROPTEST_CASES` asks for a longer run, and `PROPTEST_RNG_SEED` for another.

#![cfg(not(target_family = "wasm"))]

#[path = "../common/mod.rs"]
mod common;
mod counted_loops;
mod pipelines;
mod programs;
mod writer;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use common::{has_llvm, llvm, stepopt};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner, contextualize_config};

/// For the check of one function at one step. It buys about twenty inputs.
const FUEL: &str = "--fuel=10000";

/// Steps that show that the programs give the passes something to do.
const MUST_OCCUR: &[&str] = &[
    "unswitch.split",
    "partial.split-return",
    "outline.redirect-calls",
    "hotcoldsplit.mark-part",
    "inline.copy-body",
    "extract.move",
    "licm.hoist",
    "unroll.peel",
    "threading.fold",
    "out-of-ssa.remove-phis",
    "regalloc.assign",
];

/// A failure is shrunk, and shown as the command that repeats it.
fn for_all(
    cases: u32,
    pipelines: impl Strategy<Value = Vec<String>>,
    property: impl Fn(&str, &[&str]) -> Result<(), TestCaseError>,
) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 4000,
        ..Config::default()
    };
    let cases = (programs::programs(), pipelines);
    let result = TestRunner::new(contextualize_config(config)).run(&cases, |(program, flags)| {
        property(&writer::module(&program), &Vec::from_iter(flags.iter().map(String::as_str)))
    });
    match result {
        Err(TestError::Fail(why, (program, flags))) => {
            panic!("{why}\nstepopt --check '{}' <<'END'\n{}END", flags.join("' '"), writer::module(&program))
        }
        other => other.unwrap(),
    }
}

#[test]
fn every_step_verifies_and_behaves_the_same() {
    check_every_step(200, pipelines::pipelines(), MUST_OCCUR);
}

#[test]
fn so_does_every_step_of_the_textbooks_own_passes() {
    let passes =
        |count| vec![format!("-passes=mem2reg,lazy-code-motion,strength-reduce,regalloc<registers={count}>")];
    let steps = ["lcm.replace", "out-of-ssa.remove-phis", "regalloc.spill", "regalloc.assign"];
    check_every_step(40, (3..6).prop_map(passes), &steps);
}

/// Prints a number for each arithmetic instruction that runs. Those with one opcode and one constant share a number.
fn with_evaluations_printed(module: &str, classes: &mut Vec<String>) -> String {
    const OPCODES: [&str; 13] =
        ["add", "sub", "mul", "sdiv", "udiv", "srem", "urem", "shl", "lshr", "ashr", "and", "or", "xor"];
    let mut text =
        String::from("declare i32 @printf(ptr, ...)\n@evaluated = constant [6 x i8] c\"<%d>\\0A\\00\"\n");
    for line in module.lines().filter(|line| !line.starts_with("declare i32 @printf")) {
        let words = Vec::from_iter(line.split([' ', ',']).filter(|word| !word.is_empty()));
        if let [_, "=", opcode, ref rest @ ..] = words[..]
            && OPCODES.contains(&opcode)
        {
            let class =
                format!("{opcode} {:?}", rest.iter().filter_map(|word| word.parse::<i64>().ok()).max());
            let number = classes.iter().position(|other| *other == class).unwrap_or(classes.len());
            classes.extend((number == classes.len()).then_some(class));
            text += &format!(
                "  %count{} = call i32 (ptr, ...) @printf(ptr @evaluated, i32 {number})\n",
                text.len()
            );
        }
        text += &format!("{line}\n");
    }
    text
}

#[test]
fn lazy_code_motion_never_evaluates_an_expression_more_often() {
    let saved = RefCell::new(0);
    for_all(30, Just(vec!["-passes=lazy-code-motion".to_owned()]), |module, flags| {
        let before = stepopt(&["-passes=mem2reg"], module.replace(writer::DECLARED_PRINTER, writer::PRINTER))
            .success();
        let after = stepopt(flags, &before).success();
        let mut classes = Vec::new();
        let [old, new] = [before, after]
            .map(|it| stepopt(&["--run"], with_evaluations_printed(&it, &mut classes)).success());
        for (number, class) in classes.iter().enumerate() {
            let [old, new] = [&old, &new].map(|printed| printed.matches(&format!("<{number}>")).count());
            prop_assert!(new <= old, "{class} ran {old} times, and now runs {new} times");
            *saved.borrow_mut() += old - new;
        }
        Ok(())
    });
    assert!(saved.into_inner() > 0, "no program had a redundant expression");
}

fn check_every_step(cases: u32, pipelines: impl Strategy<Value = Vec<String>>, must_occur: &[&str]) {
    // For each kind of step, the programs in which it changed something.
    let programs: RefCell<BTreeMap<String, u64>> = RefCell::default();
    let totals = RefCell::new([0_u64; 4]);
    for_all(cases, pipelines, |module, flags| {
        let mut outcome = stepopt(&[&["--check", FUEL], flags].concat(), module);
        // A few programs need more than that for one run, or to reach what a step changed.
        if [&outcome.stdout, &outcome.stderr].iter().any(|text| text.contains("is still running")) {
            outcome = stepopt(&[&["--check"], flags].concat(), module);
        } else if outcome.stdout.contains("cannot tell") {
            outcome = stepopt(&[&["--check", "--fuel=100000"], flags].concat(), module);
        }
        let (same, other): (Vec<&str>, Vec<&str>) =
            outcome.stdout.lines().partition(|line| line.contains(": same on "));
        // The programs have blocks that can never run, and a step may change nothing else.
        let (unreached, other): (Vec<&str>, Vec<&str>) =
            other.into_iter().partition(|line| line.contains("cannot tell: no input reached"));
        prop_assert!(
            outcome.status == Some(0) && other.len() == 1,
            "{}\n{}",
            other.join("\n"),
            outcome.stderr
        );
        for kind in BTreeSet::from_iter(same.iter().map(|line| line.split(['(', ')']).nth(1).unwrap())) {
            *programs.borrow_mut().entry(kind.into()).or_default() += 1;
        }
        let inputs = |line: &&str| line.split(' ').nth(6).unwrap().parse::<u64>().unwrap();
        let more = [1, same.len() as u64, same.iter().map(inputs).sum(), unreached.len() as u64];
        totals.borrow_mut().iter_mut().zip(more).for_each(|(total, more)| *total += more);
        Ok(())
    });
    let ([count, checks, inputs, unreached], programs) = (totals.into_inner(), programs.into_inner());
    println!("{count} programs, {checks} checks, {inputs} inputs, {unreached} steps not reached.");
    println!("Programs by kind of step: {programs:#?}");
    assert!(10 * unreached < checks, "too many steps went untested");
    for kind in must_occur {
        assert!(programs.contains_key(*kind), "no program had a step {kind}");
    }
}

/// The check and the passes could share a mistake, so here LLVM reads the result and runs it.
#[test]
fn under_lli_the_result_prints_what_we_say_the_input_does() {
    if !has_llvm() {
        return;
    }
    for_all(40, pipelines::pipelines(), |module, flags| {
        let before = module.replace(writer::DECLARED_PRINTER, writer::PRINTER);
        let after = stepopt(flags, &before).success();
        prop_assert_eq!(stepopt(&["--run"], &before).success(), llvm("lli", &["-O0"], after).success());
        Ok(())
    });
}
