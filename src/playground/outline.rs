//! Puts a run's steps and decisions into words and plain data.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashSet;

use super::anchor::anchors;
use super::scene_spec::opening_function;
use super::{
    DecisionEntry, FactorLine, FunctionEntry, LedgerEntry, LedgerLine, LimitEntry, Mention, ModuleSize,
    Outline, StageOutline, StepEntry, SubjectKind, VerdictEntry,
};
use crate::analysis::{CostModel, Measure};
use crate::interp::has_rewrites;
use crate::ir::{Block, Function, Global, Inst, Module, Value};
use crate::pass::Pass;
use crate::pipeline::{Pipeline, has_done_work, preparations};
use crate::scene::{Provenance, SceneBuilder, Speller, demangled_local, function_name, id_of};
use crate::text;
use crate::trace::{
    Ledger, LedgerFactor, LedgerRow, Limit, Question, RecordedDecision, Subject, Table, Trace, Verdict,
};

/// A block has the line of the C that the first of this many instructions has.
const FIRST_LINES: usize = 16;

pub fn outline(scenes: &mut SceneBuilder, pipeline: &Pipeline, is_long: bool) -> Outline {
    let SceneBuilder { trace, provenance, speller, functions, functions_by_step, .. } = scenes;
    let last = trace.steps.len();
    let edited = FxHashSet::from_iter(
        trace.module().edited_between(trace.position_after(0), trace.position_after(last)),
    );
    let untouched = size_of(trace.module(), ModuleSize::default(), |it| !edited.contains(&it));
    let size_before = size_of(trace.seek(0), untouched, |it| edited.contains(&it));
    let has_rewrites = has_rewrites(trace.seek(0));
    let name = |trace: &Trace, function: Global| function_name(trace.module(), function);
    let empty = |pass: &Pass| StageOutline { pass: pass.name, steps: Vec::new(), decisions: Vec::new() };
    let mut stages: Vec<StageOutline> = pipeline.stages.iter().map(|stage| empty(stage.pass)).collect();
    for (number, anchor) in (1..).zip(anchors(trace)) {
        let (title, text, table) = words_of_step(trace, speller, number);
        let c_lines = c_lines_of_step(trace, provenance, number);
        let step = &trace.steps[number - 1];
        let entry = StepEntry {
            number,
            anchor,
            title,
            text,
            changes_ir: trace.position_after(number - 1) != step.position,
            functions: functions_by_step
                .touched(number)
                .iter()
                .map(|&function| name(trace, function))
                .collect(),
            table,
            question: step.explanation.question.clone().map(|it| in_notation(it, trace, speller)),
            c_lines,
            shows_heat: step.explanation.shows_heat,
            is_aligned: step.explanation.alignment.is_some(),
        };
        stages[step.stage].steps.push(entry);
    }
    // Decisions are in the order of their steps, so this winds through the trace once.
    for index in 0..trace.decisions.len() {
        trace.seek(trace.decisions[index].steps_before);
        let decision = &trace.decisions[index];
        let function = trace.module().function(decision.function).expect("a decision is about a body");
        stages[decision.stage]
            .decisions
            .push(DecisionWriter { function, provenance, speller }.decision(index, decision));
    }
    let sizes = if is_long { sizes_along(trace, size_before.instructions) } else { Vec::new() };
    let size_after = size_of(trace.seek(last), untouched, |it| edited.contains(&it));
    let main_stage = pipeline.stages.iter().rposition(|stage| stage.pass.is_main);
    let main_stage = main_stage.or(pipeline.stages.len().checked_sub(1));
    let mut names = FxHashSet::default();
    let entry = |&function: &Global| FunctionEntry {
        name: name(trace, function),
        source: provenance.lines_of_global(function),
        c_line: provenance.c_lines.of_function(function),
    };
    Outline {
        // A name may pass from one temporary function to another.
        functions: functions.iter().map(entry).filter(|entry| names.insert(entry.name.clone())).collect(),
        opening_function: opening_function(trace, functions).map(|function| name(trace, function)),
        size_before,
        size_after,
        stages,
        step_count: trace.steps.len(),
        preparations: preparations(trace, pipeline),
        idle_stage: main_stage.filter(|&stage| !is_long && !has_done_work(trace, pipeline, stage)),
        readable_names: readable_names(trace.module()),
        has_rewrites,
        sizes,
        log: None,
    }
}

/// Counts the module's instructions at the start and after each step, by looking only at what each step edits.
fn sizes_along(trace: &mut Trace, at_start: usize) -> Vec<usize> {
    let mut sizes = vec![at_start];
    for number in 1..=trace.steps.len() {
        let edited =
            trace.module().edited_between(trace.position_after(number - 1), trace.position_after(number));
        let [before, after] = [number - 1, number].map(|step| {
            let module = trace.seek(step);
            let present = edited.iter().filter(|&&global| module.has_global(global));
            present.filter_map(|&global| module.function(global)).map(|f| f.size()).sum::<usize>()
        });
        sizes.push(sizes[number - 1] + after - before);
    }
    sizes
}

/// Gives a step's title, text and table in the run's notation.
fn words_of_step(trace: &mut Trace, speller: &Speller, number: usize) -> (String, String, Option<Table>) {
    let explanation = &trace.steps[number - 1].explanation;
    let mut table = explanation.table.clone();
    let mut earlier_text = None;
    if speller.is_textbook() {
        let text = explanation.text.clone();
        earlier_text = Some(speller.with_instructions_written(trace.seek(number - 1), &text));
        trace.seek(number);
    }
    let module = trace.module();
    let explanation = &trace.steps[number - 1].explanation;
    if let Some(Table { title, columns, rows }) = &mut table {
        for words in rows.iter_mut().flat_map(|row| &mut row.cells).chain(columns).chain([title]) {
            *words = speller.phrase(module, words);
        }
    }
    let text = speller.sentence(module, earlier_text.as_ref().unwrap_or(&explanation.text));
    (speller.sentence(module, &explanation.title), text, table)
}

fn in_notation(mut question: Question, trace: &Trace, speller: &Speller) -> Question {
    question.text = speller.sentence(trace.module(), &question.text);
    for choice in &mut question.choices {
        choice.label = speller.phrase(trace.module(), &choice.label);
    }
    question
}

/// Gives the lines of the C that a step is about: those of its focus or, failing that, of what it edits.
fn c_lines_of_step(trace: &mut Trace, provenance: &Provenance, number: usize) -> Vec<u32> {
    if provenance.c_lines.is_empty() {
        return Vec::new();
    }
    let mut instructions = Vec::new();
    let mut in_blocks = Vec::new();
    // What the step removes is in its block only before it.
    for moment in [number - 1, number] {
        trace.seek(moment);
        for (function, focus, _) in trace.steps[number - 1].remarks() {
            let Some(f) = trace.module().function(function) else { continue };
            instructions.extend(focus.iter().filter_map(|it| it.as_inst()).map(|inst| id_of(f, inst)));
            let blocks = focus.iter().filter_map(|it| it.as_block());
            in_blocks.extend(blocks.flat_map(|block| f.body.insts(block)).map(|inst| id_of(f, inst)));
        }
    }
    let module = trace.module();
    let edited = module.lines_edited_between(trace.position_after(number - 1), trace.position_after(number));
    let edited = edited.map(|(function, inst)| id_of(module.body_of(function), inst)).collect();
    let mut candidates = [instructions, in_blocks, edited].into_iter().map(|ids| provenance.c_lines_of(ids));
    candidates.find(|lines| !lines.is_empty()).unwrap_or_default()
}

fn readable_names(module: &Module) -> Vec<[String; 2]> {
    let entry = |global| Some([function_name(module, global), text::demangled(module.global_name(global))?]);
    let removed = module.functions_ever().map(|f| f.global).filter(|&it| !module.has_global(it));
    let mut names: Vec<[String; 2]> = module.globals().chain(removed).filter_map(entry).collect();
    for f in module.functions_ever() {
        for block in (0..f.block_capacity()).map(Block::new) {
            let spelt = || module.symbols.spell(f.name(block)).to_string();
            names.extend(demangled_local(f, block).map(|readable| [spelt(), readable]));
        }
    }
    names
}

/// Adds to `size` that of the functions which `counts` accepts.
fn size_of(module: &Module, mut size: ModuleSize, counts: impl Fn(Global) -> bool) -> ModuleSize {
    for f in module.functions().filter(|f| counts(f.global)) {
        let model = CostModel::new(f, Measure::CodeSize);
        size.instructions += f.size();
        size.code_size += f.blocks().flat_map(|block| f.insts(block)).map(|inst| model.of(inst)).sum::<i64>();
    }
    size
}

/// Writes out a decision, with its function as it was when the decision was made.
struct DecisionWriter<'a> {
    function: Function<'a>,
    provenance: &'a Provenance,
    speller: &'a Speller,
}

impl DecisionWriter<'_> {
    fn decision(&self, index: usize, recorded: &RecordedDecision) -> DecisionEntry {
        let Function { module, global, .. } = self.function;
        let decision = &recorded.decision;
        let (subject_kind, subject) = match decision.subject {
            Subject::Function => {
                let source_line = self.provenance.lines_of_global(global).map(|lines| lines.first);
                (
                    SubjectKind::Function,
                    Mention {
                        function: function_name(module, global),
                        id: None,
                        text: self.function.label().to_string(),
                        source_line,
                        c_lines: Vec::from_iter(self.provenance.c_lines.of_function(global)),
                    },
                )
            }
            Subject::Loop { header } => (SubjectKind::Loop, self.block(header)),
            Subject::Region { header } => (SubjectKind::Region, self.block(header)),
            Subject::Instruction(inst) => (SubjectKind::Instruction, self.instruction(inst)),
        };
        DecisionEntry {
            index,
            under: decision.under,
            step: recorded.steps_before,
            function: function_name(module, global),
            subject_kind,
            subject,
            verdict: match decision.verdict {
                Verdict::Transformed => VerdictEntry::Transformed,
                Verdict::LeftAlone => VerdictEntry::LeftAlone,
            },
            reason: decision.reason,
            text: self.words(&decision.text),
            blame: decision.blame.map(|inst| self.instruction(inst)),
            ledgers: decision.ledgers.iter().map(|ledger| self.ledger(ledger)).collect(),
            remedy: None,
            is_aligned: decision.alignment.is_some(),
        }
    }

    fn ledger(&self, ledger: &Ledger) -> LedgerEntry {
        let row = |row: &LedgerRow| {
            let instruction =
                row.inst.and_then(|(function, inst)| Some(self.in_function(function)?.priced(inst)));
            let unlabelled = instruction.as_ref().filter(|_| row.label.is_empty());
            let label =
                unlabelled.map_or_else(|| self.words(&row.label), |instruction| instruction.text.clone());
            LedgerLine { label, instruction, amount: row.cost }
        };
        let factor = |it: &LedgerFactor| FactorLine { label: self.words(&it.label), factor: it.factor };
        let Limit { ref label, amount, ref rows, bound, option } = ledger.limit;
        LedgerEntry {
            title: self.words(&ledger.title),
            rows: ledger.rows.iter().map(row).collect(),
            factors: ledger.factors.iter().map(factor).collect(),
            total: ledger.total,
            limit: LimitEntry {
                label: self.words(label),
                amount,
                rows: rows.iter().map(row).collect(),
                bound,
                option,
            },
            is_within_limit: ledger.is_within_limit(),
            basis: ledger.basis.clone(),
        }
    }

    fn in_function(&self, function: Global) -> Option<Self> {
        Some(Self { function: self.function.module.function(function)?, ..*self })
    }

    fn block(&self, block: Block) -> Mention {
        self.mention(block.into(), self.speller.operand(self.function, block))
    }

    fn instruction(&self, inst: Inst) -> Mention {
        self.mention(inst.into(), self.speller.statement(self.function, inst))
    }

    /// A ledger's row has the cost of one instruction, so nothing is nested in it.
    fn priced(&self, inst: Inst) -> Mention {
        self.mention(inst.into(), self.speller.instruction(self.function, inst))
    }

    fn words(&self, sentence: &str) -> String {
        self.speller.sentence(self.function.module, sentence)
    }

    fn mention(&self, local: Value, text: String) -> Mention {
        let id = self.function.identity(local).map(|identity| identity.id);
        let source_line = id.and_then(|id| self.provenance.lines_of_local(id)).map(|lines| lines.first);
        let function = function_name(self.function.module, self.function.global);
        let first = local.as_block().map_or(id, |block| {
            let insts = self.function.insts(block).map(|inst| id_of(self.function, inst));
            insts.take(FIRST_LINES).find(|&id| !self.provenance.c_lines_of([id]).is_empty())
        });
        let c_lines = self.provenance.c_lines_of(first);
        Mention { function, id: id.map(|id| id.as_u32()), text, source_line, c_lines }
    }
}
