//! How much the course passes remove from real code, beside LLVM's passes of the same names.
//! `-- --nocapture` prints the table in `docs/measurements.md`.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::path::Path;

use common::{has_llvm, llvm, stepopt};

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
