//! Random programs through random pipelines. Every step must verify, and behave as the one before does.
//! `PROPTEST_CASES` asks for a longer run, and `PROPTEST_RNG_SEED` for another.

#![cfg(not(target_family = "wasm"))]

#[path = "../common/mod.rs"]
mod common;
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
];

/// A failure is shrunk, and shown as the command that repeats it.
fn for_all(cases: u32, property: impl Fn(&str, &[&str]) -> Result<(), TestCaseError>) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 4000,
        ..Config::default()
    };
    let cases = (programs::programs(), pipelines::pipelines());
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
    // For each kind of step, the programs in which it changed something.
    let programs: RefCell<BTreeMap<String, u64>> = RefCell::default();
    let totals = RefCell::new([0_u64; 4]);
    for_all(200, |module, flags| {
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
    for kind in MUST_OCCUR {
        assert!(programs.contains_key(*kind), "no program had a step {kind}");
    }
}

/// The check and the passes could share a mistake, so here LLVM reads the result and runs it.
#[test]
fn under_lli_the_result_prints_what_we_say_the_input_does() {
    if !has_llvm() {
        return;
    }
    for_all(40, |module, flags| {
        let before = module.replace(writer::DECLARED_PRINTER, writer::PRINTER);
        let after = stepopt(flags, &before).success();
        prop_assert_eq!(stepopt(&["--run"], &before).success(), llvm("lli", &["-O0"], after).success());
        Ok(())
    });
}
