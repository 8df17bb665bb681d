//! Branch probabilities, block frequencies and inline costs of random functions, against LLVM's.

#![cfg(not(target_family = "wasm"))]

mod common;

use common::dice::Dice;
use common::{has_llvm, llvm, stepopt};

const DECLARATIONS: &str = "
declare void @use(ptr)
declare void @rare() cold
declare void @die() noreturn
declare i32 @strcmp(ptr, ptr)
declare double @sqrt(double)
declare i32 @peek(i32) memory(read)
@table = global [8 x i32] zeroinitializer
";

const SUMMARY: &str = r#"
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 10000},
  !{!"MaxCount", i64 1000}, !{!"MaxInternalCount", i64 1}, !{!"MaxFunctionCount", i64 1000},
  !{!"NumCounts", i64 3}, !{!"NumFunctions", i64 3},
  !{!"DetailedSummary", !{!{i32 990000, i64 900, i32 1}, !{i32 999999, i64 10, i32 2}}}}}
"#;

fn weights(dice: &mut Dice, count: usize) -> String {
    let weights: String =
        (0..count).map(|_| format!(", i32 {}", dice.word("0 1 7 100 1000 4000000000"))).collect();
    if dice.one_in(3) { format!(r#", !prof !{{!"branch_weights"{weights}}}"#) } else { String::new() }
}

fn entry_count(dice: &mut Dice) -> String {
    format!(r#"!prof !{{!"function_entry_count", i64 {}}}"#, dice.word("0 5 100 1000 3000 50000"))
}

/// Any graph at all: irreducible, endless or partly unreachable.
fn tangle(dice: &mut Dice, name: usize) -> String {
    let count = 2 + dice.below(24);
    let target = |dice: &mut Dice, from: usize| {
        let to = if dice.one_in(4) { dice.below(count) } else { (from + 1 + dice.below(3)).min(count - 1) };
        format!("label %b{to}")
    };
    let profile = if dice.one_in(2) { entry_count(dice) } else { String::new() };
    let mut text = format!(
        "define void @f{name}(i32 %x, ptr %p, float %f) personality ptr @use {profile} {{\nbr label %b0\n"
    );
    for block in 0..count {
        text += &format!("b{block}:\n{}", if dice.one_in(10) { "call void @rare()\n" } else { "" });
        text += &match dice.below(20) {
            _ if block == count - 1 && !dice.one_in(5) => "ret void".into(),
            0 => dice.pick(&["unreachable", "call void @die()\nunreachable"]).into(),
            1 => format!("invoke void @use(ptr %p) to {} unwind label %pad", target(dice, block)),
            2..5 => format!("br {}", target(dice, block)),
            5..7 => {
                let cases = 1 + dice.below(4);
                let list: String =
                    (0..cases).map(|case| format!("i32 {case}, {} ", target(dice, block))).collect();
                format!("switch i32 %x, {} [{list}]{}", target(dice, block), weights(dice, cases + 1))
            }
            _ => {
                let value =
                    dice.pick(&["call i32 @strcmp(ptr %p, ptr %p)", "and i32 %x, 4", "and i32 %x, 5"]);
                let test = match dice.below(3) {
                    0 => format!("icmp {} ptr %p, null", dice.word("eq ne ult")),
                    1 => format!("fcmp {} float %f, 0.0", dice.word("oeq one ueq une ord uno olt")),
                    _ => format!(
                        "icmp {} i32 %v{block}, {}",
                        dice.word("eq ne slt sgt ugt"),
                        dice.word("-1 0 1 2")
                    ),
                };
                let targets = format!("{}, {}{}", target(dice, block), target(dice, block), weights(dice, 2));
                format!("%v{block} = {value}\n%c{block} = {test}\nbr i1 %c{block}, {targets}")
            }
        };
        text += "\n";
    }
    text + &format!("pad:\nlandingpad i32 cleanup\nbr {}\n}}\n", target(dice, 0))
}

/// A counter that the loop resets when it reaches its limit.
const RESET: &str = "
define void @reset() {
entry:
  br label %loop
loop:
  %n = phi i32 [ 0, %entry ], [ %kept, %latch ]
  %next = add i32 %n, 1
  %full = icmp sge i32 %next, 10
  br i1 %full, label %again, label %latch
again:
  br label %latch
latch:
  %kept = phi i32 [ 0, %again ], [ %next, %loop ]
  br label %loop
}
";

/// What follows `marker` in each line that has it, up to `end`.
fn figures(text: &str, marker: &str, end: &str) -> Vec<String> {
    let after = text.lines().filter_map(|line| Some(line.split_once(marker)?.1));
    after.map(|rest| rest.split(end).next().unwrap().to_owned()).collect()
}

#[test]
fn probabilities_and_frequencies_are_llvms_to_the_last_bit() {
    if !has_llvm() {
        return;
    }
    let dice = &mut Dice::new();
    let source = (0..400).map(|name| tangle(dice, name)).collect::<String>() + DECLARATIONS + RESET;
    for (analysis, marker, end) in [("branch-prob", " 0x", " "), ("block-freq", "int = ", "\n")] {
        let ours = stepopt(&[&format!("--print={analysis}")], &source).success();
        let theirs = llvm("opt", &["-disable-output", &format!("-passes=print<{analysis}>")], &source).stderr;
        let (ours, theirs) = (figures(&ours, marker, end), figures(&theirs, marker, end));
        assert!(ours.len() > 4000 && ours.len() == theirs.len());
        assert_eq!(ours.iter().zip(&theirs).position(|(ours, theirs)| ours != theirs), None, "{analysis}");
    }
    assert!(stepopt(&["--print=branch-prob"], RESET).success().contains("33.33% (self-defeating)"));
}

/// Blocks in a row, any of which may be skipped. Each leaves an integer for the next.
fn callee(dice: &mut Dice, name: usize, profile: &str) -> String {
    let attribute = dice.pick(&["", "", "", "", "inlinehint", "cold", "noinline", "optsize"]);
    let linkage = dice.pick(&["", "", "", "", "", "internal", "weak", "linkonce_odr"]);
    let mut text = format!(
        "define {linkage} i32 @callee{name}(i32 %x, i32 %v, ptr %p, ptr %q) {attribute} {profile} {{\nbr label %b0\n"
    );
    let mut last = "%v".to_owned();
    let count = 1 + dice.below(5);
    for block in 0..count {
        text += &format!("b{block}:\n");
        let mut value = last.clone();
        for index in 0..dice.below(7) {
            let (new, pointer) = (format!("%v{block}.{index}"), dice.word("%p %p %q @table"));
            let other = dice.pick(&["%x", "%x", &value, "0", "1", "7"]).to_owned();
            text += &match dice.below(14) {
                0 | 1 => format!("{new} = {} i32 {value}, {other}", dice.word("add xor")),
                // On a phi or a select, LLVM would also try these on each of the choices.
                2 | 3 => format!(
                    "{new} = {} i32 %v, {}",
                    dice.word("sub mul and or shl udiv"),
                    dice.word("%x %v 0 1 7")
                ),
                4 | 5 => format!("{new} = load {} i32, ptr {pointer}", dice.pick(&["", "", "", "volatile"])),
                6 => format!("store i32 {value}, ptr {pointer}\n{new} = freeze i32 {value}"),
                7 => format!(
                    "{new}.p = getelementptr inbounds i32, ptr {pointer}, i32 {other}\n{new} = load i32, ptr {new}.p"
                ),
                8 => format!(
                    "{new}.c = icmp eq ptr {pointer}, {}\n{new} = zext i1 {new}.c to i32",
                    dice.word("null %q")
                ),
                9 => format!(
                    "{new}.c = icmp slt i32 %x, 3\n{new} = select i1 {new}.c, i32 {value}, i32 {other}"
                ),
                10 => format!("call void @use(ptr {pointer})\n{new} = call i32 @peek(i32 {value})"),
                11 => format!("{new} = call i32 @llvm.smax(i32 {value}, i32 {other})"),
                12 => format!(
                    "{new}.d = sitofp i32 {value} to double\n{new}.r = call double @sqrt(double {new}.d)\n{new} = fptosi double {new}.r to i32"
                ),
                _ => format!(
                    "{new}.v = insertelement <4 x i32> <i32 -1, i32 0, i32 0, i32 0>, i32 {value}, i32 1\n{new} = extractelement <4 x i32> {new}.v, i32 %v"
                ),
            };
            text += "\n";
            value = new;
        }
        let tested = dice.pick(&["%x", "%x", &value]).to_owned();
        let cases = if dice.one_in(3) { 1 + dice.below(7) } else { 0 };
        let stride = 1 + 30 * dice.below(2);
        let list: String = (0..cases)
            .map(|case| format!("i32 {}, label %{}{block} ", case * stride, dice.word("side out")))
            .collect();
        text += &match cases {
            0 => format!(
                "%c{block} = icmp sgt i32 {tested}, 1\nbr i1 %c{block}, label %side{block}, label %join{block}{}",
                weights(dice, 2)
            ),
            _ => format!("switch i32 {tested}, label %join{block} [{list}]"),
        };
        last = format!("%merged{block}");
        text += &format!(
            "\nout{block}:\nret i32 0\nside{block}:\nbr label %join{block}\njoin{block}:\n\
             {last} = phi i32 [ {value}, %b{block} ], [ 2, %side{block} ]\nbr label %b{}\n",
            block + 1
        );
    }
    text + &format!("b{count}:\nret i32 {last}\n}}\n")
}

fn caller(dice: &mut Dice, name: usize, profile: &str) -> String {
    let attribute = dice.pick(&["", "", "", "", "optsize", "minsize"]);
    let [x, v] = [(); 2].map(|()| dice.word("%n 0 1 5"));
    let [p, q] = [(); 2].map(|()| dice.word("%slot %field %far @table null"));
    let (odds, then) = (weights(dice, 2), if dice.one_in(10) { "unreachable" } else { "ret void" });
    format!(
        "define void @caller{name}(i1 %c, i32 %n, ptr %far) {attribute} {profile} {{
           %slot = alloca [8 x i32]
           %field = getelementptr inbounds i32, ptr %slot, i32 2
           br i1 %c, label %call, label %skip{odds}
         call:
           call i32 @callee{name}(i32 {x}, i32 {v}, ptr {p}, ptr {q})
           {then}
         skip:
           ret void
         }}\n"
    )
}

#[test]
fn each_call_has_llvms_cost_and_threshold() {
    if !has_llvm() {
        return;
    }
    const CALLS: usize = 400;
    let mut wrong = Vec::new();
    let dice = &mut Dice::new();
    for preamble in ["", "target triple = \"x86_64-pc-linux-gnu\"", SUMMARY] {
        let pair = |name| {
            let [inner, outer] =
                [(); 2].map(|()| if preamble == SUMMARY { entry_count(dice) } else { String::new() });
            callee(dice, name, &inner) + &caller(dice, name, &outer)
        };
        let pairs: Vec<String> = (0..CALLS).map(pair).collect();
        let source = preamble.to_owned() + DECLARATIONS + &pairs.concat();
        let ours = stepopt(&["--print=inline-cost"], &source).success();
        let flags = ["-disable-output", "-passes=require<profile-summary>,cgscc(inline)"];
        let remarks = ["-pass-remarks=inline", "-pass-remarks-missed=inline"];
        let theirs = llvm("opt", &[flags, remarks].concat(), &source).stderr;
        for (name, pair) in pairs.iter().enumerate() {
            let ours = &figures(&ours, &format!("call of @callee{name}: "), "\n")[0];
            let verdict =
                ["always", "never"].into_iter().find(|&word| ours.starts_with(word) || ours.ends_with(word));
            let ours =
                verdict.map_or(ours.split(';').next().unwrap().to_owned(), |word| format!("cost={word}"));
            let theirs = &figures(&theirs, &format!("'callee{name}' "), "\n")[0];
            if !theirs.contains(&format!("({ours})")) {
                wrong.push(format!("{ours}, but {theirs}\n{pair}"));
            }
        }
    }
    wrong.sort_by_key(String::len);
    assert!(wrong.is_empty(), "{} differ, such as:\n{}", wrong.len(), wrong[..wrong.len().min(2)].concat());
}

#[test]
fn the_rows_of_an_inline_cost_say_why() {
    let source = "
        define internal i32 @get(ptr %from, i1 %twice) {
          %once = load i32, ptr %from
          br i1 %twice, label %double, label %done
        double:
          %sum = add i32 %once, %once
          ret i32 %sum
        done:
          ret i32 %once
        }
        define i32 @main() {
          %slot = alloca i32
          %got = call i32 @get(ptr %slot, i1 false)
          ret i32 %got
        }";
    let printed = stepopt(&["--print=inline-cost"], source).success();
    for row in [
        "cost=-15040, threshold=337",
        "-40  the call itself goes away",
        "; the caller's stack slot will become registers",
        "; its outcome is known",
        "%sum = add i32 %once, %once  ; never runs for this call",
    ] {
        assert!(printed.contains(row), "{row}\n{printed}");
    }
    assert!(stepopt(&["--print=costs"], source).refusal().contains("inline-cost"));
}
