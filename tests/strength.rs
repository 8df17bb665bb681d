//! How much the course passes remove from real code, beside LLVM's passes of the same names.
//! `-- --nocapture` prints the table in `docs/measurements.md`.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::path::Path;

use common::{c_programs, compile_c, has_llvm, llvm, stepopt};

const STB_IMAGE: &str = "/usr/include/stb/stb_image.h";

fn instructions(module: &str) -> i64 {
    let is_instruction =
        |line: &&str| line.strip_prefix("  ").is_some_and(|rest| !rest.starts_with([' ', ']']));
    module.lines().filter(is_instruction).count() as i64
}

#[test]
fn each_removes_at_least_seven_tenths_of_what_llvms_does() {
    if !has_llvm() || !Path::new(STB_IMAGE).exists() {
        assert!(std::env::var_os("CI").is_none(), "libstb-dev is not installed, and CI may skip no test");
        return;
    }
    let compiling =
        ["-O1", "-Xclang", "-disable-llvm-passes", "-DSTB_IMAGE_IMPLEMENTATION", "-w", "-S", "-emit-llvm"];
    let raw = llvm("clang", &[&compiling[..], &["-x", "c", STB_IMAGE, "-o", "-"]].concat(), "").success();
    let input = llvm("opt", &["-S", "-passes=mem2reg"], raw).success();
    println!("{} instructions", instructions(&input));
    for pass in ["sccp", "early-cse", "gvn", "simplifycfg", "instsimplify", "dce", "adce"] {
        let flags = ["-S", &format!("-passes={pass}")];
        let results = [stepopt(&flags, &input), llvm("opt", &flags, &input)];
        let [ours, theirs] = results.map(|result| instructions(&input) - instructions(&result.success()));
        println!("| `{pass}` | {ours} | {theirs} | {:.0}% |", 100.0 * ours as f64 / theirs as f64);
        assert!(10 * ours >= 7 * theirs, "{pass} removes {ours}, and LLVM's {theirs}");
    }
}

/// Vectorizing and unrolling make code larger, which would flatter a pipeline that lacks them.
const LLVM_O2: [&str; 5] =
    ["-S", "-O2", "-vectorize-loops=false", "-vectorize-slp=false", "-disable-loop-unrolling"];

#[test]
fn our_o2_comes_near_llvms_and_prints_the_same() {
    if !has_llvm() {
        return;
    }
    let mut logarithms = Vec::new();
    for (name, source) in c_programs("tests/strength") {
        let input = compile_c(&source, &["-O1", "-Xclang", "-disable-llvm-passes", "-w"]);
        let ours = stepopt(&["-S", "-O2", "-verify-each"], &input).success();
        assert_eq!(llvm("lli", &["-O0"], &ours).success(), llvm("lli", &["-O0"], &input).success(), "{name}");
        let size =
            |module: &str| instructions(module) - module.matches("call void @llvm.lifetime.").count() as i64;
        logarithms.push((size(&ours) as f64 / size(&llvm("opt", &LLVM_O2, &input).success()) as f64).ln());
    }
    let mean = (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
    println!("-O2 leaves {mean:.2} times LLVM's instructions");
    assert!(mean <= 1.15, "{mean}");
}
