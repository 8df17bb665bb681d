//! Random programs that are free of undefined behaviour and always end, unless an argument is poison.
//! Every index counts modulo what there is, so whatever a program shrinks to is a program.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

pub const VARIABLES: usize = 3;

#[derive(Clone, Debug)]
pub struct Program {
    /// Statements that several places repeat, for the outliner.
    pub stretches: Vec<Vec<Statement>>,
    /// Each calls only later ones.
    pub functions: Vec<Function>,
    pub is_for_x86: bool,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Tests that return at once, for the partial inliner.
    pub guards: Vec<Condition>,
    pub blocks: Vec<(Vec<Statement>, Terminator)>,
    pub is_internal: bool,
    pub returns_value: bool,
}

#[derive(Clone, Debug)]
pub enum Condition {
    Flag(u8),
    Below {
        variable: usize,
        bound: u8,
    },
    MemoryIsZero(Place),
    /// `and`, `or`, or the select that spells one of them.
    Join(&'static str, Box<Condition>, Box<Condition>),
    Expected(bool, Box<Condition>),
}

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Global,
    Argument,
    /// In an array on the stack, at an index that a variable gives.
    Local(usize),
}

#[derive(Clone, Debug)]
pub enum Statement {
    Combine {
        opcode: &'static str,
        to: usize,
        from: usize,
    },
    /// With `nsw` on a small number, or without on any.
    Scale {
        to: usize,
        is_small: bool,
    },
    /// By the function's `%mode`, unless that is zero.
    Divide(usize),
    Pick {
        to: usize,
        on: Condition,
    },
    Print(usize),
    Store(usize, Place),
    Load(usize, Place),
    /// Through a slot of its own, between lifetime markers.
    Lend(usize),
    Call {
        callee: usize,
        to: usize,
        on: Condition,
    },
    If {
        on: Condition,
        is_cold: bool,
        then: Box<Statement>,
    },
    /// `twist` renames the variables, and changes the constants and the flags.
    Repeat {
        stretch: usize,
        twist: usize,
    },
}

/// Targets count from the block itself, so loops nest, overlap and are entered from the side.
#[derive(Clone, Debug)]
pub enum Terminator {
    Branch(Condition, i8, i8),
    Switch(Option<usize>, Vec<i8>),
    /// Ends the program in a block that is `unreachable` after its call.
    ExitIf(Condition),
}

fn places() -> impl Strategy<Value = Place> {
    prop_oneof![Just(Place::Global), Just(Place::Argument), (0..VARIABLES).prop_map(Place::Local)]
}

fn conditions() -> BoxedStrategy<Condition> {
    let leaf = prop_oneof![
        3 => (0..3_u8).prop_map(Condition::Flag),
        3 => (0..VARIABLES, 0..40_u8).prop_map(|(variable, bound)| Condition::Below { variable, bound }),
        1 => places().prop_map(Condition::MemoryIsZero),
    ]
    .boxed();
    let joined = (select(&["and", "or", "&&", "||"][..]), leaf.clone(), leaf.clone())
        .prop_map(|(opcode, a, b)| Condition::Join(opcode, a.into(), b.into()));
    let expected =
        (any::<bool>(), leaf.clone()).prop_map(|(value, it)| Condition::Expected(value, it.into()));
    prop_oneof![6 => leaf, 2 => joined, 1 => expected].boxed()
}

fn statements() -> BoxedStrategy<Statement> {
    let variable = || 0..VARIABLES;
    let simple = prop_oneof![
        4 => (select(&["add", "sub", "xor", "mul"][..]), variable(), variable())
            .prop_map(|(opcode, to, from)| Statement::Combine { opcode, to, from }),
        1 => (variable(), any::<bool>()).prop_map(|(to, is_small)| Statement::Scale { to, is_small }),
        1 => variable().prop_map(Statement::Divide),
        1 => (variable(), conditions()).prop_map(|(to, on)| Statement::Pick { to, on }),
        2 => variable().prop_map(Statement::Print),
        2 => (variable(), places()).prop_map(|(from, place)| Statement::Store(from, place)),
        1 => (variable(), places()).prop_map(|(to, place)| Statement::Load(to, place)),
        1 => variable().prop_map(Statement::Lend),
    ]
    .boxed();
    let guarded = (conditions(), any::<bool>(), simple.clone())
        .prop_map(|(on, is_cold, then)| Statement::If { on, is_cold, then: then.into() });
    prop_oneof![6 => simple, 1 => guarded].boxed()
}

fn functions() -> impl Strategy<Value = Function> {
    let statement = prop_oneof![
        4 => statements(),
        1 => (0..2_usize, 0..4_usize).prop_map(|(stretch, twist)| Statement::Repeat { stretch, twist }),
        1 => (0..2_usize, 0..VARIABLES, conditions()).prop_map(|(callee, to, on)| Statement::Call { callee, to, on }),
    ];
    let target = || prop_oneof![3 => 1..3_i8, 2 => -4..1_i8, 1 => Just(20)];
    let terminator = prop_oneof![
        10 => (conditions(), target(), target()).prop_map(|(on, yes, no)| Terminator::Branch(on, yes, no)),
        2 => (proptest::option::weighted(0.3, 0..VARIABLES), vec(target(), 2..5))
            .prop_map(|(on, targets)| Terminator::Switch(on, targets)),
        1 => conditions().prop_map(Terminator::ExitIf),
    ];
    let blocks = vec((vec(statement, 0..3), terminator), 1..7);
    (vec(conditions(), 0..3), blocks, any::<bool>(), any::<bool>()).prop_map(
        |(guards, blocks, is_internal, returns_value)| Function {
            guards,
            blocks,
            is_internal,
            returns_value,
        },
    )
}

pub fn programs() -> impl Strategy<Value = Program> {
    (vec(vec(statements(), 1..5), 1..3), vec(functions(), 1..4), any::<bool>())
        .prop_map(|(stretches, functions, is_for_x86)| Program { stretches, functions, is_for_x86 })
}
