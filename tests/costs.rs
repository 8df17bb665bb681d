//! The cost of each kind of scalar instruction, read from a ledger, against LLVM's cost model.

#![cfg(not(target_family = "wasm"))]

mod common;

use common::recording::Recording;
use common::{has_llvm, llvm};

const WIDTHS: [u32; 5] = [8, 16, 32, 64, 128];

/// Instructions on the arguments `%i8` to `%i128`, `%float`, `%double`, `%p` and `%c`.
fn catalogue() -> Vec<String> {
    let mut all = Vec::new();
    for bits in WIDTHS {
        let value = format!("i{bits} %i{bits}");
        for opcode in "add mul and shl ashr sdiv udiv srem urem".split(' ') {
            all.extend(
                [&format!("%i{bits}"), "7", "8", "-8"].map(|right| format!("{opcode} {value}, {right}")),
            );
        }
        for name in "smax umin uadd.sat sadd.sat ssub.sat".split(' ') {
            all.push(format!("call i{bits} @llvm.{name}({value}, {value})"));
        }
        for name in "sadd usub smul umul".split(' ') {
            all.push(format!("call {{ i{bits}, i1 }} @llvm.{name}.with.overflow({value}, {value})"));
        }
        all.extend(
            ["abs", "ctlz", "cttz"].map(|name| format!("call i{bits} @llvm.{name}({value}, i1 false)")),
        );
        all.extend(["ctlz", "cttz"].map(|name| format!("call i{bits} @llvm.{name}({value}, i1 true)")));
        all.extend(["sitofp", "uitofp"].map(|opcode| format!("{opcode} i{bits} %loaded{bits} to float")));
        all.extend(["ctpop", "bitreverse"].map(|name| format!("call i{bits} @llvm.{name}({value})")));
        all.extend([format!("icmp slt {value}, 3"), format!("select i1 %varying, {value}, i{bits} 0")]);
        all.extend([format!("inttoptr {value} to ptr"), format!("ptrtoint ptr %p to i{bits}")]);
        all.extend([format!("sitofp {value} to double"), format!("fptoui float %float to i{bits}")]);
        for wider in WIDTHS.into_iter().filter(|&wider| wider > bits) {
            all.push(format!("trunc i{wider} %i{wider} to i{bits}"));
            for source in ["i", "loaded"] {
                all.extend(
                    ["zext", "sext"].map(|opcode| format!("{opcode} i{bits} %{source}{bits} to i{wider}")),
                );
            }
        }
    }
    for ty in ["float", "double"] {
        all.extend(["fadd", "fdiv", "frem", "fcmp olt"].map(|opcode| format!("{opcode} {ty} %{ty}, 2.0")));
        all.extend(
            ["fabs", "sqrt", "floor", "sin"].map(|name| format!("call {ty} @llvm.{name}({ty} %{ty})")),
        );
        all.push(format!("select i1 %varying, {ty} %{ty}, {ty} 0.0"));
    }
    for base in ["%p", "@near", "@far"] {
        for indexed in ["i8", "i32", "[3 x i8]", "[4 x i32]"] {
            all.extend(
                ["0", "2", "%i64"].map(|index| format!("getelementptr {indexed}, ptr {base}, i64 {index}")),
            );
        }
    }
    let others = [
        "freeze i32 %i32",
        "alloca i32",
        "call double @sqrt(double %double)",
        "call i32 %p(i32 1, i32 2)",
        "call i32 (ptr, ...) @printf(ptr %p, i32 1)",
        "call i64 @llvm.objectsize(ptr %p, i1 false, i1 false, i1 false)",
    ];
    all.into_iter().chain(others.map(str::to_owned)).collect()
}

fn module(target: &str) -> String {
    let integers = WIDTHS.map(|bits| format!("i{bits} %i{bits}")).join(", ");
    let loads = WIDTHS.map(|bits| format!("  %loaded{bits} = load i{bits}, ptr %p\n")).concat();
    let body: String =
        catalogue().iter().enumerate().map(|(n, inst)| format!("  %v{n} = {inst}\n")).collect();
    format!(
        "{target}
@near = internal global i32 0
@far = external global i32
declare double @sqrt(double)
declare i32 @printf(ptr, ...)
define void @f({integers}, float %float, double %double, ptr %p, i1 %c) {{
entry:
  br label %loop
loop:
  %varying = load i1, ptr %p
  %element = getelementptr i32, ptr %p, i64 %i64
  store i32 0, ptr %element
  call void @llvm.memcpy(ptr %p, ptr @far, i64 4, i1 false)
{loads}{body}  br i1 %c, label %loop, label %exit
exit:
  ret void
}}
"
    )
}

#[test]
fn each_instruction_costs_what_llvm_says() {
    if !has_llvm() {
        return;
    }
    for target in ["", "target datalayout = \"n8:16:32:64\"", "target triple = \"x86_64-pc-linux-gnu\""] {
        let source = module(target);
        let run = Recording::new("costs", &["-passes=simple-loop-unswitch<nontrivial>"], &source);
        let ours = run.decisions().find_map(|decision| decision["ledgers"][0]["rows"].as_array()).unwrap();
        let printed = llvm(
            "opt",
            &["-disable-output", "-passes=print<cost-model>", "-cost-kind=size-latency"],
            &source,
        )
        .stderr;
        let theirs: Vec<&str> =
            printed.lines().filter_map(|line| Some(line.split_once("cost of ")?.1)).collect();
        let in_loop = &theirs[1..theirs.len() - 1];
        assert_eq!(ours.len(), in_loop.len(), "{printed}");
        let differs =
            |(row, line): &(&serde_json::Value, &&str)| !line.starts_with(&format!("{} ", row["amount"]));
        let wrong: Vec<String> = ours
            .iter()
            .zip(in_loop)
            .filter(differs)
            .map(|(row, line)| format!("{}, not {line}", row["amount"]))
            .collect();
        assert!(wrong.is_empty(), "{target}\n{}", wrong.join("\n"));
    }
}
