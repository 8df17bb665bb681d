//! Inserts an expression at its latest points, and replaces the computations that this makes redundant.

use super::placement::Placement;
use crate::analysis::dataflow::{Computed, Port};
use crate::analysis::{OrderedMap, ReachingDefinitions};
use crate::edit::{SsaVariable, drop_location, keep_common_promises};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::facts::SetWriter;
use crate::pass::words::{agree, counted, name, names};
use crate::trace::{Decision, Explanation, Subject, Verdict};

/// The reasons for this many of a function's expressions are given.
const MAX_REFUSALS: usize = 20;

pub fn move_expression(
    cx: &mut Context,
    placement: &Placement,
    number: usize,
    computed: &Computed,
    writer: &SetWriter,
) {
    let model = computed.computations[0];
    // A block's first computation stays, unless an earlier block hands it the value.
    let mut sources: OrderedMap<Block, Inst> = OrderedMap::default();
    let mut redundant = Vec::new();
    for &inst in &computed.computations {
        let block = cx.block_of(inst);
        let is_handed =
            placement.is_used_at_start(block, number) && !placement.latest[block].contains(number);
        if is_handed || sources.contains_key(&block) {
            redundant.push(inst);
        } else {
            sources.insert(block, inst);
        }
    }
    if redundant.is_empty() {
        if number < MAX_REFUSALS {
            cx.decide(|f| stays(f, computed, &writer.names[number]));
        }
        return;
    }
    let is_needed = |&block: &Block| {
        placement.latest[block].contains(number) && placement.used.at(block, Port::Out).contains(number)
    };
    let blocks = placement.used.solution.blocks().filter(is_needed);
    let lacking = Vec::from_iter(blocks.filter(|&block| !placement.is_used_at_start(block, number)));
    cx.decide(|_| {
        let text = format!(
            "`{}` is redundant on some path, and can be computed earlier on the others.",
            writer.names[number]
        );
        let text = if lacking.is_empty() {
            format!("`{}` is computed again where every path has its value.", writer.names[number])
        } else {
            text
        };
        Decision::new(Subject::Instruction(redundant[0]), Verdict::Transformed, "lcm.moved", text)
    });

    let mut inserted = Vec::new();
    for &block in &lacking {
        let name = NewName::After(model.into(), ".pre");
        let copy = cx.edit.insert_clone(model, cx.after_phis(block), name, cx[model].clone());
        drop_location(&mut cx.edit, copy);
        // Where the block also has a computation that could not move, that one serves what follows.
        sources.entry(block).or_insert(copy);
        inserted.push(copy);
    }
    if !inserted.is_empty() {
        cx.step("lcm.insert", |f| {
            let text = format!(
                "{} latest for `{}`, and its value is used afterwards. So it is computed there.",
                format_args!("{} {}", names(f, lacking.iter().copied()), agree(lacking.len(), "is", "are")),
                writer.names[number]
            );
            Explanation::new("Insert the computation", text).focus(inserted.iter().copied())
        });
    }

    let phis = replace(cx, &sources, &redundant);
    cx.step("lcm.replace", |f| {
        let joined = match phis.len() {
            0 => String::new(),
            count => {
                format!(" {} {} the paths.", names(f, phis.iter().copied()), agree(count, "joins", "join"))
            }
        };
        let text = format!(
            "Every path to {} has computed `{}` before, and that value takes {} place.{joined}",
            names(f, redundant.iter().copied()),
            writer.names[number],
            agree(redundant.len(), "its", "their")
        );
        let title = format!("Remove {}", counted(redundant.len(), "redundant computation"));
        Explanation::new(title, text).focus(redundant.iter().chain(&phis).copied())
    });
}

/// Replaces each of `redundant` by the source that reaches it. Returns the phis that this takes.
fn replace(cx: &mut Context, sources: &OrderedMap<Block, Inst>, redundant: &[Inst]) -> Vec<Inst> {
    // A flag such as `nsw` stays only if all the computations that a source now stands for had it.
    let model = redundant[0];
    for &inst in redundant {
        let other = cx[inst].clone();
        keep_common_promises(&mut cx.edit, model, &other, &[MetadataKind::DBG]);
    }
    let weakest = cx[model].clone();
    for &source in sources.values() {
        keep_common_promises(&mut cx.edit, source, &weakest, &[MetadataKind::DBG]);
    }

    let dom = cx.dom();
    let reaching = ReachingDefinitions::new(&dom, &cx.frontiers(), sources.keys().copied());
    let mut variable = SsaVariable::new(cx.edit.poison(weakest.ty));
    variable.definitions.extend(sources.iter().map(|(&block, &source)| (block, Value::Inst(source))));
    let reads = Vec::from_iter(redundant.iter().map(|&inst| reaching.at_end(cx.block_of(inst))));
    for join in reaching.live_joins(cx, reads.iter().copied()) {
        variable.place_phi(&mut cx.edit, join, NewName::After(model.into(), ".phi"));
    }
    variable.fill_phis(&mut cx.edit, &dom, &reaching);
    for (&inst, read) in redundant.iter().zip(reads) {
        cx.edit.replace(inst, variable.value_of(read));
    }
    variable.phis.into_values().collect()
}

fn stays(f: Function, computed: &Computed, expression: &str) -> Decision {
    let last = *computed.computations.last().expect("an expression is computed");
    let text = format!(
        "`{expression}` stays in {}: an earlier computation could only replace it if it ran where some run would not have \
         computed it, or else it would save nothing.",
        name(f, f.block_of(last))
    );
    Decision::new(Subject::Instruction(last), Verdict::LeftAlone, "lcm.stays", text)
}
