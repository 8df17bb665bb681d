//! Random control flow, with nested, irreducible and multi-exit loops full of invariant tests. Every step
//! must verify, and the result must print what the input does.

#![cfg(not(target_family = "wasm"))]

mod common;

use common::{has_llvm, llvm, stepopt};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const VARIABLES: usize = 3;

#[derive(Clone, Debug)]
enum Condition {
    Flag(u8),
    Below { variable: usize, bound: u8 },
    MemoryIsZero,
    Join(&'static str, Box<Condition>, Box<Condition>),
}

#[derive(Clone, Debug)]
enum Statement {
    Add { to: usize, from: usize },
    Pick { to: usize, on: Condition },
    Print(usize),
    Store(usize),
}

/// Targets count from the block itself.
#[derive(Clone, Debug)]
enum Terminator {
    Branch(Condition, i8, i8),
    Switch(Vec<i8>),
}

type Program = Vec<(Vec<Statement>, Terminator)>;

fn conditions() -> impl Strategy<Value = Condition> {
    let leaf = prop_oneof![
        3 => (0..3_u8).prop_map(Condition::Flag),
        3 => (0..VARIABLES, 0..40_u8).prop_map(|(variable, bound)| Condition::Below { variable, bound }),
        1 => Just(Condition::MemoryIsZero),
    ];
    leaf.prop_recursive(2, 4, 2, |inner| {
        (prop::sample::select(&["and", "or"][..]), inner.clone(), inner)
            .prop_map(|(opcode, a, b)| Condition::Join(opcode, a.into(), b.into()))
    })
}

fn programs() -> impl Strategy<Value = Program> {
    let statement = prop_oneof![
        3 => (0..VARIABLES, 0..VARIABLES).prop_map(|(to, from)| Statement::Add { to, from }),
        1 => (0..VARIABLES, conditions()).prop_map(|(to, on)| Statement::Pick { to, on }),
        1 => (0..VARIABLES).prop_map(Statement::Print),
        1 => (0..VARIABLES).prop_map(Statement::Store),
    ];
    let target = || prop_oneof![3 => 1..3_i8, 2 => -4..1_i8, 1 => Just(20)];
    let terminator = prop_oneof![
        5 => (conditions(), target(), target()).prop_map(|(on, yes, no)| Terminator::Branch(on, yes, no)),
        1 => prop::collection::vec(target(), 2..5).prop_map(Terminator::Switch),
    ];
    prop::collection::vec((prop::collection::vec(statement, 0..3), terminator), 2..10)
}

#[derive(Default)]
struct Writer {
    text: String,
    values: usize,
}

impl Writer {
    fn line(&mut self, line: String) {
        self.text += &(line + "\n");
    }

    fn value(&mut self, instruction: String) -> String {
        self.values += 1;
        self.line(format!("  %t{} = {instruction}", self.values));
        format!("%t{}", self.values)
    }

    fn load(&mut self, variable: usize) -> String {
        self.value(format!("load i32, ptr %v{variable}"))
    }

    fn condition(&mut self, condition: &Condition) -> String {
        let instruction = match condition {
            Condition::Flag(flag) => return format!("%flag{flag}"),
            Condition::Below { variable, bound } => format!("icmp ult i32 {}, {bound}", self.load(*variable)),
            Condition::MemoryIsZero => {
                format!("icmp eq i32 {}, 0", self.value("load i32, ptr @memory".into()))
            }
            Condition::Join(opcode, a, b) => {
                format!("{opcode} i1 {}, {}", self.condition(a), self.condition(b))
            }
        };
        self.value(instruction)
    }

    fn statement(&mut self, statement: &Statement) {
        let (computed, to) = match statement {
            Statement::Add { to, from } => {
                (format!("add i32 {}, {}", self.load(*to), self.load(*from)), format!("%v{to}"))
            }
            Statement::Pick { to, on } => (
                format!("select i1 {}, i32 {}, i32 5", self.condition(on), self.load(*to)),
                format!("%v{to}"),
            ),
            Statement::Store(variable) => (format!("and i32 {}, 1", self.load(*variable)), "@memory".into()),
            Statement::Print(variable) => {
                let value = self.load(*variable);
                return self.line(format!("  call void @print(i32 {value})"));
            }
        };
        let value = self.value(computed);
        self.line(format!("  store i32 {value}, ptr {to}"));
    }

    /// Every edge backwards passes a block that burns fuel, so that each run ends.
    fn block(&mut self, program: &Program, index: usize) {
        let label = |offset: &i8| match index.saturating_add_signed((*offset).into()) {
            target if target <= index => format!("label %again{target}"),
            target => format!("label %b{}", target.min(program.len())),
        };
        self.line(format!("again{index}:"));
        let fuel = self.load(VARIABLES);
        let left = self.value(format!("sub i32 {fuel}, 1"));
        self.line(format!("  store i32 {left}, ptr %v{VARIABLES}"));
        let has_fuel = self.value(format!("icmp sgt i32 {left}, 0"));
        self.line(format!("  br i1 {has_fuel}, label %b{index}, label %b{}\nb{index}:", program.len()));
        program[index].0.iter().for_each(|statement| self.statement(statement));
        let terminator = match &program[index].1 {
            Terminator::Branch(on, yes, no) => {
                format!("  br i1 {}, {}, {}", self.condition(on), label(yes), label(no))
            }
            Terminator::Switch(targets) => {
                let cases: String = targets[1..]
                    .iter()
                    .enumerate()
                    .map(|(case, target)| format!("i32 {case}, {} ", label(target)))
                    .collect();
                format!("  switch i32 %mode, {} [ {cases}]", label(&targets[0]))
            }
        };
        self.line(terminator);
    }
}

/// `main` runs the program on every combination of its arguments.
fn module(program: &Program) -> String {
    let mut out = Writer::default();
    out.line("define void @f(i1 %flag0, i1 %flag1, i1 noundef %flag2, i32 %mode) {\nentry:".into());
    for (variable, initial) in [1, 2, 3, 12].into_iter().enumerate() {
        out.line(format!("  %v{variable} = alloca i32\n  store i32 {initial}, ptr %v{variable}"));
    }
    out.line("  br label %b0".into());
    (0..program.len()).for_each(|index| out.block(program, index));
    out.line(format!("b{}:", program.len()));
    (0..=VARIABLES).for_each(|variable| out.statement(&Statement::Print(variable)));
    out.line("  ret void\n}\ndefine i32 @main() {".into());
    for n in 0..32 {
        out.line(format!(
            "  call void @f(i1 {}, i1 {}, i1 {}, i32 {})",
            n & 1,
            n >> 1 & 1,
            n >> 2 & 1,
            n >> 3
        ));
    }
    out.text
        + r#"  ret i32 0
}
@memory = global i32 0
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
define void @print(i32 %n) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  ret void
}
"#
}

const PIPELINES: &[&str] = &[
    "-passes=mem2reg,loop-mssa(simple-loop-unswitch<nontrivial>)",
    "-passes=mem2reg,break-crit-edges,loop-mssa(licm,simple-loop-unswitch<nontrivial>)",
    "-passes=loop-mssa(licm),simple-loop-unswitch<nontrivial;no-trivial>,mem2reg,simple-loop-unswitch",
];

proptest! {
    // PROPTEST_CASES asks for a longer run.
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_transformed_program_prints_the_same(program in programs(), pipeline in prop::sample::select(PIPELINES)) {
        static HAS_LLVM: std::sync::LazyLock<bool> = std::sync::LazyLock::new(has_llvm);
        let before = module(&program);
        let after = stepopt(&["-S", "-verify-each", pipeline], &before).success();
        if *HAS_LLVM {
            prop_assert_eq!(llvm("lli", &["-O0"], &before).success(), llvm("lli", &["-O0"], after).success());
        }
    }
}
