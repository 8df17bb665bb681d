//! What each problem over sets is called, and what its facts are.

use crate::analysis::dataflow::{
    Expressions, SetProblem, TooLarge, VariableKind, Variables, available_expressions, definitions,
    dominators, live_variables, reaching_definitions, very_busy_expressions,
};
use crate::ir::{Body, Function, Inst};
use crate::pass::facts::SetWriter;
use crate::pass::words::name;
use crate::trace::FactWords;

pub struct SetAnalysis {
    pub title: &'static str,
    /// This sentence defines the problem.
    pub meaning: &'static str,
    /// This sentence defines gen and kill.
    pub local_sets: &'static str,
    /// This asks for the set that a visit of a block computes.
    pub question: &'static str,
    pub words: FactWords,
    /// The answer is each block's out set alone, under this name.
    pub answer: Option<&'static str>,
    pub set_up: fn(Function, &Variables) -> Result<SetUp, TooLarge>,
}

pub struct SetUp {
    pub problem: SetProblem,
    pub writer: SetWriter,
    /// Where the facts are names for instructions, these are the instructions.
    pub named: Vec<Inst>,
}

pub static LIVE_VARIABLES: SetAnalysis = SetAnalysis {
    title: "live variables",
    meaning: "A variable is live where some path leads on to a use of it, with no assignment to it on the way.",
    local_sets: "A block generates the variables that it reads before it assigns them, and kills those that it assigns.",
    question: "What does the visit find to be live into it?",
    words: FactWords {
        holds: "live",
        generates: "reads it",
        kills: "assigns it",
        on_edge: "feeds it to a phi",
    },
    answer: None,
    set_up: |f, variables| {
        let writer = SetWriter::new(variables.all.iter().map(|&variable| name(f, variable)));
        Ok(SetUp { problem: live_variables(f, variables)?, writer, named: Vec::new() })
    },
};

pub static REACHING_DEFINITIONS: SetAnalysis = SetAnalysis {
    title: "reaching definitions",
    meaning: "A definition reaches a point if some path leads there from it, with no other assignment to its variable.",
    local_sets: "A block generates its last definition of each variable, and kills all other definitions of those variables.",
    question: "Which definitions are in its out set afterwards?",
    words: FactWords {
        holds: "a reaching definition",
        generates: "makes it",
        kills: "assigns its variable anew",
        on_edge: "",
    },
    answer: None,
    set_up: |f, variables| {
        let problem = reaching_definitions(f, variables)?;
        let definitions = definitions(f, variables);
        // An SSA value has one definition, and so can lend it its name.
        let (writer, named) = match variables.kind {
            VariableKind::Values => {
                (SetWriter::new(definitions.iter().map(|&inst| name(f, inst))), Vec::new())
            }
            VariableKind::Slots => {
                (SetWriter::new((1..=definitions.len()).map(|it| format!("d{it}"))), definitions)
            }
        };
        Ok(SetUp { problem, writer, named })
    },
};

pub static AVAILABLE_EXPRESSIONS: SetAnalysis = SetAnalysis {
    title: "available expressions",
    meaning: "An expression is available where every path has computed it, and has assigned none of its operands since.",
    local_sets: "A block generates the expressions that it computes and leaves intact. \
                 It kills the others of which it assigns an operand.",
    question: "Which expressions are in its out set afterwards?",
    words: FactWords {
        holds: "available",
        generates: "computes it",
        kills: "assigns an operand of it",
        on_edge: "",
    },
    answer: None,
    set_up: |f, variables| about_expressions(f, variables, available_expressions),
};

pub static VERY_BUSY_EXPRESSIONS: SetAnalysis = SetAnalysis {
    title: "very busy expressions",
    meaning: "An expression is very busy where every path goes on to compute it, before it assigns one of its operands.",
    local_sets: "A block generates the expressions that it computes before it assigns an operand. \
                 It kills those of which it assigns an operand.",
    question: "Which expressions are in its in set afterwards?",
    words: FactWords {
        holds: "very busy",
        generates: "computes it",
        kills: "assigns an operand of it",
        on_edge: "closes a loop that has no exit",
    },
    answer: None,
    set_up: |f, variables| about_expressions(f, variables, very_busy_expressions),
};

pub static DOMINATORS: SetAnalysis = SetAnalysis {
    title: "dominators",
    meaning: "A block dominates another if every path from the entry to that one passes it. Each out set is a block's dominators.",
    local_sets: "A block generates itself, and kills nothing.",
    question: "Which blocks are in its out set afterwards?",
    words: FactWords { holds: "a dominator", generates: "is that block", kills: "", on_edge: "" },
    answer: Some("dom"),
    set_up: |f, _| {
        let writer = SetWriter::new(f.blocks().map(|block| name(f, block)));
        Ok(SetUp { problem: dominators(&f)?, writer, named: Vec::new() })
    },
};

/// As in the textbook, the expressions are those of arithmetic.
pub fn arithmetic(f: Function, variables: &Variables) -> Result<Expressions, TooLarge> {
    Expressions::new(f, variables, |it| f.opcode(it.computations[0]).is_binary())
}

fn about_expressions(
    f: Function,
    variables: &Variables,
    problem: fn(&Body, &Expressions) -> Result<SetProblem, TooLarge>,
) -> Result<SetUp, TooLarge> {
    let expressions = arithmetic(f, variables)?;
    let writer = SetWriter::of_expressions(f, &expressions);
    Ok(SetUp { problem: problem(&f, &expressions)?, writer, named: Vec::new() })
}
