//! What a script is told about a function. Each name is spelt as the built-in analyses spell it.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::analysis::OrderedSet;
use crate::analysis::dataflow::{TooLarge, VariableKind, Variables, definitions};
use crate::ir::{Block, Function, Inst, Keyword, Payload, Type, Value};
use crate::pass::facts::SetWriter;
use crate::passes::dataflow::problems::{REACHING_DEFINITIONS, arithmetic};
use crate::text;
use crate::trace::without_references;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FunctionFacts {
    name: String,
    parameters: Vec<String>,
    variables: Vec<String>,
    /// Each with the names of what it is computed from.
    expressions: Vec<(String, Vec<String>)>,
    blocks: Vec<BlockFacts>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BlockFacts {
    name: String,
    successors: Vec<String>,
    instructions: Vec<InstructionFacts>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct InstructionFacts {
    opcode: &'static str,
    name: Option<String>,
    r#type: String,
    /// An integer is written in decimal.
    operands: Vec<String>,
    predicate: Option<&'static str>,
    flags: Vec<&'static str>,
    reads: Vec<String>,
    writes: Option<String>,
    is_partial: bool,
    definition: Option<String>,
    expression: Option<String>,
    text: String,
}

/// Gives the members of a built-in analysis' sets as a script knows them. A set of strings could not hold two
/// expressions that are written alike, so the later one gets a prime.
pub fn fact_names(writer: &SetWriter) -> Vec<String> {
    let mut names = OrderedSet::default();
    for name in &writer.names {
        let mut name = without_references(name);
        while names.contains(&name) {
            name.push('′');
        }
        names.insert(name);
    }
    names.into_iter().collect()
}

impl FunctionFacts {
    pub fn of(f: Function) -> Result<Self, TooLarge> {
        let variables = Variables::new(f, VariableKind::of(f));
        let name = |value: Value| text::operand(f, value).to_string();
        let definition_names = fact_names(&(REACHING_DEFINITIONS.set_up)(f, &variables)?.writer);
        let definitions: FxHashMap<Inst, String> =
            definitions(f, &variables).into_iter().zip(definition_names).collect();

        let table = arithmetic(f, &variables)?;
        let mut expressions = Vec::new();
        let mut computed: FxHashMap<Inst, String> = FxHashMap::default();
        for (fact, text) in table.facts().zip(fact_names(&SetWriter::of_expressions(f, &table))) {
            computed.extend(fact.computations.iter().map(|&inst| (inst, text.clone())));
            expressions
                .push((text, fact.leaves.iter().copied().filter(|it| it.is_local()).map(name).collect()));
        }

        let instruction = |inst: Inst| {
            let assignment = variables.assigned_by(f, inst);
            InstructionFacts {
                opcode: f.opcode(inst).keyword(),
                name: (f[inst].ty != Type::VOID).then(|| name(inst.into())),
                r#type: text::type_name(f.module, f[inst].ty),
                operands: f[inst].operands.iter().copied().map(name).collect(),
                predicate: match f[inst].payload {
                    Payload::ICmp(predicate) => Some(predicate.keyword()),
                    Payload::FCmp(predicate) => Some(predicate.keyword()),
                    _ => None,
                },
                flags: text::flag_words(f[inst].flags).collect(),
                reads: variables.read_by(f, inst).into_iter().map(|it| name(variables.all[it])).collect(),
                writes: assignment.as_ref().map(|it| name(variables.all[it.variable])),
                is_partial: assignment.is_some_and(|it| !it.is_whole),
                definition: definitions.get(&inst).cloned(),
                expression: computed.get(&inst).cloned(),
                text: text::instruction(f, inst).to_string(),
            }
        };
        let block = |block: Block| BlockFacts {
            name: name(block.into()),
            successors: f.successors(block).map(|it| name(it.into())).collect(),
            instructions: f.insts(block).map(instruction).collect(),
        };
        Ok(Self {
            name: f.label().to_string(),
            parameters: f.args().map(|arg| name(arg.into())).collect(),
            variables: variables.all.iter().copied().map(name).collect(),
            expressions,
            blocks: f.blocks().map(block).collect(),
        })
    }
}
