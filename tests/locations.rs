//! Debug information changes nothing that a pass does, and stays true of the code.

#![cfg(not(target_family = "wasm"))]

mod common;

use std::collections::HashMap;
use std::fs;
use std::sync::LazyLock;

use common::functions::{functions, name_defined_by};
use common::{c_programs, compile_c, has_llvm, ir_files, llvm, scratch, stepopt};

/// The page compiles C with these.
const FLAGS: &[&str] = &[
    "-O1",
    "-Xclang",
    "-disable-llvm-passes",
    "-Xclang",
    "-disable-lifetime-markers",
    "-funroll-loops",
    "-fno-discard-value-names",
    "-g",
];

/// Each of these gives the same code as LLVM's for many functions.
const PASSES: &[&str] = &[
    "loop-mssa(simple-loop-unswitch<nontrivial>)",
    "partial-inliner",
    "hotcoldsplit",
    "loop-extract",
    "iroutliner",
    "function(lower-expect,instsimplify,dce,sccp)",
    "adce",
    "early-cse",
    "gvn",
    "simplifycfg",
    "inline",
    "globaldce",
    "loop-mssa(licm)",
    "loop-rotate",
    "loop-unroll",
    "jump-threading",
    "tailcallelim",
    "function(break-crit-edges,loop-simplify,lcssa)",
];

/// In these, passes meet what others have left.
const PIPELINES: &[&str] = &[
    "instsimplify,simplifycfg,loop-simplify",
    "simple-loop-unswitch<nontrivial>,simplifycfg",
    "loop-rotate,loop-unroll<unroll-count=2>,simplifycfg",
    "sroa,instcombine,reassociate,dse,ipsccp,loop(indvars,loop-deletion),simplifycfg<hoist-common-insts;sink-common-insts>",
    "default<O2>",
    "simplifycfg,early-cse,partial-inliner,inline,sccp,instsimplify,jump-threading,simplifycfg,\
     loop-rotate,licm,simple-loop-unswitch<nontrivial>,simplifycfg,loop-unroll,gvn,adce,simplifycfg,globaldce",
];

static VARIABLES: LazyLock<String> =
    LazyLock::new(|| compile_c(include_str!("locations/variables.c"), FLAGS));

/// The examples and the C programs as one module, so that a pass needs only one run.
static PROGRAMS: LazyLock<String> = LazyLock::new(|| {
    let examples = ir_files("www/examples").into_iter().map(|file| fs::read_to_string(file).unwrap());
    let compiled = c_programs("tests/programs").into_iter().map(|(_, source)| compile_c(&source, FLAGS));
    let folder = scratch("locations");
    let mut files = Vec::new();
    for (index, ir) in examples.chain(compiled).chain([VARIABLES.clone()]).enumerate() {
        let prefix = format!("@p{index}.");
        let file = folder.join(format!("{index}.ll"));
        fs::write(&file, ir.replace('@', &prefix).replace(&format!("{prefix}llvm."), "@llvm.")).unwrap();
        files.push(file.display().to_string());
    }
    let arguments: Vec<&str> = files.iter().map(String::as_str).chain(["-S"]).collect();
    llvm("llvm-link", &arguments, "").success()
});

static PROMOTED: LazyLock<String> = LazyLock::new(|| theirs("mem2reg", &PROGRAMS));

/// Each pipeline, with its input and our result.
static RUNS: LazyLock<Vec<(&str, &str, String)>> = LazyLock::new(|| {
    let inputs = PASSES.iter().chain(PIPELINES).map(|&passes| (passes, PROMOTED.as_str()));
    let inputs = inputs.chain([("mem2reg", PROGRAMS.as_str())]);
    inputs.map(|(passes, input)| (passes, input, ours(passes, input))).collect()
});

fn ours(passes: &str, ir: &str) -> String {
    stepopt(&["-S", &format!("-passes={passes}")], ir).success()
}

fn theirs(passes: &str, ir: &str) -> String {
    llvm("opt", &["-S", &format!("-passes={passes}")], ir).success()
}

/// Removes the debug information, of which LLVM must have no complaint.
fn stripped(ir: &str) -> String {
    let outcome = llvm("opt", &["-S", "-strip-debug"], ir);
    assert_eq!(outcome.stderr, "");
    outcome.success()
}

fn assert_same_code(passes: &str, result: &str, bare_input: &str) {
    let [with, without] = [result, &ours(passes, bare_input)].map(stripped);
    let globals =
        |ir: &str| ir.lines().filter(|line| line.starts_with('@') || line.starts_with("declare ")).count();
    assert_eq!(globals(&with), globals(&without), "{passes}");
    let [with, without] = [&with, &without].map(|ir| functions(ir));
    assert!(with.keys().eq(without.keys()), "{passes} leaves other functions");
    for (name, code) in with {
        assert_eq!(code, without[&name], "{passes}");
    }
}

#[test]
fn debug_information_changes_no_result() {
    if !has_llvm() {
        return;
    }
    for (passes, input, result) in RUNS.iter() {
        assert_same_code(passes, result, &stripped(input));
    }
}

#[test]
fn a_templates_argument_keeps_no_function_alive() {
    if !has_llvm() {
        return;
    }
    let source = "static int next(int n) { return n + 1; }
        template <int (*f)(int)> int apply(int n) { return f(n); }
        int api(int n) { return apply<next>(n); }";
    let ir = llvm("clang", &[FLAGS, &["-S", "-emit-llvm", "-x", "c++", "-", "-o", "-"]].concat(), source)
        .success();
    let passes = "mem2reg,inline,globaldce";
    assert_same_code(passes, &ours(passes, &ir), &stripped(&ir));
}

/// The numbered metadata of a module.
struct Nodes<'a>(HashMap<&'a str, &'a str>);

impl<'a> Nodes<'a> {
    fn of(ir: &'a str) -> Self {
        Self(
            ir.lines()
                .filter(|line| line.starts_with('!'))
                .filter_map(|line| line.split_once(" = "))
                .collect(),
        )
    }

    /// Gives the line of a location, and those of the calls at which it was inlined. Line 0 is no line.
    fn lines(&self, location: Option<&'a str>) -> Vec<&'a str> {
        let chain = std::iter::successors(location, |node| word_after(self.0[node], "inlinedAt: "));
        chain.filter_map(|node| word_after(self.0[node], "line: ")).take_while(|&line| line != "0").collect()
    }
}

fn word_after<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    text.split_once(label)?.1.split([',', ')', ' ']).next()
}

/// Gives the name of each function, and the lines of its body.
fn bodies(ir: &str) -> impl Iterator<Item = (String, Vec<&str>)> {
    let mut lines = ir.lines();
    std::iter::from_fn(move || {
        let header = lines.find(|line| line.starts_with("define "))?;
        Some((name_defined_by(header), lines.by_ref().take_while(|&line| line != "}").collect()))
    })
}

/// For each function, gives the opcode and the source lines of each instruction.
fn located_opcodes(ir: &str) -> HashMap<String, Vec<(&str, Vec<&str>)>> {
    let nodes = Nodes::of(ir);
    let locate = |line| {
        let instruction = str::strip_prefix(line, "  ").filter(|rest| !rest.starts_with(' '))?;
        let operation = instruction.split_once(" = ").map_or(instruction, |(_, operation)| operation);
        Some((operation.split([' ', ',']).next()?, nodes.lines(word_after(line, "!dbg "))))
    };
    bodies(ir).map(|(name, body)| (name, body.into_iter().filter_map(locate).collect())).collect()
}

/// Tells whether this is one of the differences that `docs/passes.md` lists.
fn differs_on_purpose(passes: &str, opcode: &str, has_line: bool) -> bool {
    match passes {
        "simplifycfg" => !has_line || opcode == "select" || opcode == "br",
        "loop-rotate" => opcode == "phi" || opcode == "br",
        "mem2reg" | "loop-mssa(licm)" => opcode == "phi",
        _ => false,
    }
}

#[test]
fn where_the_code_is_llvms_so_are_the_lines() {
    if !has_llvm() {
        return;
    }
    let mut compared = 0;
    let mut agreed = 0;
    let mut faults = Vec::new();
    for (passes, input, result) in RUNS.iter().filter(|(passes, ..)| !PIPELINES.contains(passes)) {
        let expected = theirs(passes, input);
        let [before, ours, theirs] = [*input, result, &expected].map(located_opcodes);
        for (function, ours) in ours.iter().filter(|&(name, code)| before.get(name) != Some(code)) {
            let is_alike =
                |theirs: &&Vec<(&str, _)>| theirs.iter().map(|it| it.0).eq(ours.iter().map(|it| it.0));
            let Some(theirs) = theirs.get(function).filter(is_alike) else { continue };
            for ((opcode, ours), (_, theirs)) in ours.iter().zip(theirs) {
                compared += 1;
                if ours == theirs {
                    agreed += 1;
                } else if !differs_on_purpose(passes, opcode, !ours.is_empty()) {
                    faults.push(format!("{passes}: `{opcode}` in @{function} has {ours:?}, not {theirs:?}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(compared >= 5000 && agreed * 100 >= compared * 99, "{agreed} of {compared} agree");
}

/// Lists the function of each latch that LLVM finds, and whether that latch has a `!llvm.loop`.
fn latches(ir: &str) -> Vec<(String, bool)> {
    let bodies: HashMap<String, Vec<&str>> = bodies(ir).collect();
    let report = llvm("opt", &["-disable-output", "-passes=print<loops>"], ir).stderr;
    let mut found = Vec::new();
    for section in report.split("Loop info for function '").skip(1) {
        let (function, loops) = section.split_once("':").unwrap();
        for latch in loops.split([',', ' ', '\n']).filter(|block| block.contains("<latch>")) {
            let label = format!("{}:", &latch[1..latch.find('<').unwrap()]);
            let rest = bodies[function].iter().skip_while(|line| !line.starts_with(&label));
            let is_marked = rest.take_while(|line| !line.is_empty()).any(|line| line.contains("!llvm.loop"));
            found.push((function.to_owned(), is_marked));
        }
    }
    found
}

#[test]
fn each_latch_keeps_the_node_that_says_where_its_loop_starts() {
    if !has_llvm() {
        return;
    }
    // A loop that is made with `goto` has no such node, nor has one that was a recursion or that stands for several.
    let at_first = latches(&PROMOTED);
    let makes_loops =
        |passes: &str| ["iroutliner", "tailcallelim", "default<O2>"].iter().any(|it| passes.contains(it));
    for (passes, _, result) in RUNS.iter().filter(|(passes, ..)| !makes_loops(passes)) {
        let found = latches(result);
        assert!(found.len() >= 40, "{passes} leaves only {} latches", found.len());
        for latch @ (function, is_marked) in &found {
            assert!(*is_marked || at_first.contains(latch), "{passes}: @{function}");
        }
    }
}

const WATCHED: [&str; 3] = ["a", "b", "c"];
const UNKNOWN: &str = "-999";

/// Runs `ir` as a debugger would. For each call of `look`, gives what the records say of each watched variable.
fn watch(ir: &str) -> Vec<String> {
    let nodes = Nodes::of(ir);
    let mut program = String::new();
    let mut is_in_entry = false;
    for (index, line) in ir.lines().enumerate() {
        if let Some((operand, rest)) =
            line.trim().strip_prefix("#dbg_value(").and_then(|it| it.split_once(", !"))
        {
            let variable = nodes.0.get(format!("!{}", rest.split(',').next().unwrap()).as_str());
            let name = word_after(variable.unwrap(), "name: ").unwrap().trim_matches('"');
            let value = operand.strip_prefix("i32 ").filter(|value| !["poison", "undef"].contains(value));
            if WATCHED.contains(&name) {
                program += &format!("store i32 {}, ptr %seen.{name}\n", value.unwrap_or(UNKNOWN));
            }
        } else if line.contains("call void @look()") {
            for name in WATCHED {
                program += &format!("%{name}.at.{index} = load i32, ptr %seen.{name}\n");
                program += &format!(
                    "%{name}.put.{index} = call i32 (ptr, ...) @printf(ptr @format, i32 %{name}.at.{index})\n"
                );
            }
        } else {
            program += &format!("{line}\n");
        }
        // The entry's label follows the function's header.
        if std::mem::replace(&mut is_in_entry, line.starts_with("define ")) {
            for name in WATCHED {
                program += &format!("%seen.{name} = alloca i32\nstore i32 {UNKNOWN}, ptr %seen.{name}\n");
            }
        }
    }
    program += "@format = constant [4 x i8] c\"%d \\00\"\ndeclare i32 @printf(ptr, ...)\n";
    llvm("lli", &["-O0"], program).success().split_whitespace().map(str::to_owned).collect()
}

#[test]
fn a_variable_has_its_true_value_or_none() {
    if !has_llvm() {
        return;
    }
    let truth = watch(&theirs("mem2reg", &VARIABLES));
    let promoted = ours("mem2reg", &VARIABLES);
    assert_eq!(watch(&promoted), truth);
    let mut faults = Vec::new();
    for passes in PASSES.iter().chain(PIPELINES) {
        let seen = watch(&ours(passes, &promoted));
        assert_eq!(seen.len(), truth.len(), "{passes}");
        let known: Vec<_> =
            seen.iter().zip(&truth).filter(|(seen, truth)| *seen != UNKNOWN && *truth != UNKNOWN).collect();
        assert!(known.len() >= 30, "{passes} leaves only {} values", known.len());
        faults.extend(
            known.iter().find(|(seen, truth)| seen != truth).map(|pair| format!("{passes}: {pair:?}")),
        );
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
