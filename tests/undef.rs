//! Folding with undef operands. An undef operand may be any value, so the folded constant must be one that the
//! operation gives for some choice of them. `folding.rs` judges the results for defined operands by `lli`.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::collections::BTreeSet;

use common::stepopt;

/// An instruction with a hole, `#`, for each operand.
struct Operation {
    result: &'static str,
    text: String,
    /// The values that each hole is filled with. For integers, these are all that there are.
    holes: Vec<&'static [&'static str]>,
}

const I1: &[&str] = &["false", "true"];
const I3: &[&str] = &["0", "1", "2", "3", "-4", "-3", "-2", "-1"];
const DOUBLE: &[&str] = &["0.0", "1.5", "-2.0", "0x7FF0000000000000", "0xFFFFFFFFFFFFFFFF"];

fn operations() -> Vec<Operation> {
    let mut all = Vec::new();
    let mut add = |result, names: &str, pattern: &str, holes: &[&'static [&'static str]]| {
        for name in names.split(' ') {
            all.push(Operation { result, text: pattern.replace('?', name), holes: holes.to_vec() });
        }
    };
    add("i3", "add sub mul udiv sdiv urem srem shl lshr ashr and or xor", "? i3 #, #", &[I3, I3]);
    add("i1", "add mul udiv srem shl ashr and or", "? i1 #, #", &[I1, I1]);
    add("i1", "eq ne ult ule ugt uge slt sle sgt sge", "icmp ? i3 #, #", &[I3, I3]);
    add("i3", "select", "? i1 #, i3 #, i3 #", &[I1, I3, I3]);
    add("i3", "zext sext", "? i1 # to i3", &[I1]);
    add("i1", "trunc", "? i3 # to i1", &[I3]);
    add("i3", "ctpop bitreverse", "call i3 @llvm.?(i3 #)", &[I3]);
    add("i3", "abs ctlz cttz", "call i3 @llvm.?(i3 #, i1 false)", &[I3]);
    add("i3", "smin smax umin umax scmp ucmp", "call i3 @llvm.?(i3 #, i3 #)", &[I3, I3]);
    add("i3", "sadd uadd ssub usub sshl ushl", "call i3 @llvm.?.sat(i3 #, i3 #)", &[I3, I3]);
    add("i3", "fshl fshr", "call i3 @llvm.?(i3 #, i3 #, i3 #)", &[I3, I3, I3]);
    add(
        "{ i3, i1 }",
        "sadd uadd ssub usub smul umul",
        "call { i3, i1 } @llvm.?.with.overflow(i3 #, i3 #)",
        &[I3, I3],
    );
    add(
        "i3",
        "add mul and or xor smin umax",
        "call i3 @llvm.vector.reduce.?(<2 x i3> <i3 #, i3 #>)",
        &[I3, I3],
    );
    add("i3", "extractelement", "? <2 x i3> <i3 #, i3 #>, i1 #", &[I3, I3, I1]);
    add("<2 x i3>", "insertelement", "? <2 x i3> <i3 1, i3 2>, i3 3, i1 #", &[I1]);
    add("<2 x i3>", "urem mul", "? <2 x i3> <i3 #, i3 #>, splat (i3 2)", &[I3, I3]);
    add("i3", "bitcast", "? <3 x i1> <i1 #, i1 #, i1 #> to i3", &[I1, I1, I1]);
    add("double", "uitofp sitofp", "? i3 # to double", &[I3]);
    add("double", "fadd fsub fmul fdiv frem", "? double #, #", &[DOUBLE, DOUBLE]);
    add("i1", "false oeq olt one ord uno ueq uge une true", "fcmp ? double #, #", &[DOUBLE, DOUBLE]);
    add("float", "fptrunc", "? double # to float", &[DOUBLE]);
    add("double", "fabs sqrt floor round canonicalize", "call double @llvm.?(double #)", &[DOUBLE]);
    add("double", "copysign minnum maximum", "call double @llvm.?(double #, double #)", &[DOUBLE, DOUBLE]);
    add("i3", "fptosi fptoui", "call i3 @llvm.?.sat(double #)", &[DOUBLE]);
    add("i1", "0 3 1023", "call i1 @llvm.is.fpclass(double #, i32 ?)", &[DOUBLE]);
    all
}

impl Operation {
    /// Every list of operands, with and without undef.
    fn operand_lists(&self) -> Vec<Vec<&'static str>> {
        let extend = |lists: Vec<Vec<&'static str>>, values: &&'static [&'static str]| {
            let with = |value| lists.iter().map(move |list| [&list[..], &[value]].concat());
            values.iter().copied().chain(["undef"]).flat_map(with).collect()
        };
        self.holes.iter().fold(vec![Vec::new()], extend)
    }

    fn spell(&self, operands: &[&str]) -> String {
        operands.iter().fold(self.text.clone(), |text, operand| text.replacen('#', operand, 1))
    }
}

/// What `instsimplify` makes of `operation` on each list of operands.
fn folded(operation: &Operation, operand_lists: &[Vec<&str>]) -> Vec<String> {
    let ty = operation.result;
    let function = |(number, operands): (usize, &Vec<&str>)| {
        format!("define {ty} @f{number}() {{\n%r = {}\nret {ty} %r\n}}\n", operation.spell(operands))
    };
    let source: String = operand_lists.iter().enumerate().map(function).collect();
    let output = stepopt(&["-S", "-passes=instsimplify"], source).success();
    let start = format!("  ret {ty} ");
    output.lines().filter_map(|line| line.strip_prefix(&start)).map(str::to_owned).collect()
}

/// Whether `defined` is `operands` with a value for each undef.
fn is_choice_of(defined: &[&str], operands: &[&str]) -> bool {
    !defined.contains(&"undef") && defined.iter().zip(operands).all(|(a, b)| a == b || *b == "undef")
}

#[test]
fn a_fold_gives_only_what_some_choice_of_the_undef_operands_gives() {
    for operation in operations() {
        let lists = operation.operand_lists();
        let results = folded(&operation, &lists);
        assert_eq!(results.len(), lists.len());
        for (operands, got) in lists.iter().zip(&results).filter(|(list, _)| list.contains(&"undef")) {
            let choices = lists.iter().zip(&results).filter(|(list, _)| is_choice_of(list, operands));
            let possible: BTreeSet<&str> = choices.map(|(_, result)| result.as_str()).collect();
            let is_any_value =
                [("i1", I1.len()), ("i3", I3.len())].contains(&(operation.result, possible.len()));
            let is_allowed = possible.contains("poison")
                || possible.contains(got.as_str())
                || got == "undef" && is_any_value;
            let instruction = operation.spell(operands);
            assert!(got != "%r" && is_allowed, "`{instruction}` folds to {got}, but gives only {possible:?}");
        }
    }
}
