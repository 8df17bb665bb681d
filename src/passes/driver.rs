//! Runs a pipeline: each stage over every function, and loop passes over every loop.

use super::context::{Context, ModuleContext};
use super::table::Run;
use super::{Pipeline, Stage, lcssa, loop_simplify};
use crate::analysis::{Loop, OrderedSet};
use crate::ir::{Attr, Block, Function, Module};
use crate::trace::{Excess, MAX_PASSES, Recorder, Remedy, Ruling, Subject, Verdict};

/// `module` must have passed the verifier.
pub fn run_pipeline(module: &mut Module, pipeline: &Pipeline, recorder: &mut Recorder) -> Result<(), Excess> {
    if pipeline.stages.len() > MAX_PASSES {
        return Err(Excess::Passes);
    }
    for (first, group) in pipeline.groups() {
        recorder.excess.map_or(Ok(()), Err)?;
        recorder.stage = first;
        let cx = &mut ModuleContext { module, recorder, stage: &group[0] };
        if let Run::Module(run) | Run::RequiredModule(run) = group[0].pass.run {
            run(cx);
            continue;
        }
        for function in cx.functions() {
            cx.recorder.excess.map_or(Ok(()), Err)?;
            cx.recorder.stage = first;
            let cx = &mut cx.in_function(function);
            match group[0].pass.run {
                Run::Module(_) | Run::RequiredModule(_) => {}
                Run::Required(run) => run(cx),
                _ if cx.function().has_attr(Attr::OptNone) => skip_optnone(cx, first, group),
                Run::Function(run) => run(cx),
                Run::Loop(_) | Run::LoopWithMemory(_) => walk_loops(cx, first, group),
            }
        }
    }
    recorder.excess.map_or(Ok(()), Err)
}

/// One line that names the functions of the input `module` which `pipeline` will skip, if there are any.
#[cfg(not(target_family = "wasm"))]
pub fn optnone_warning(module: &Module, pipeline: &Pipeline) -> Option<String> {
    const MOST_NAMED: usize = 3;
    // The mark is there until the one pass that runs on marked functions has removed it.
    let passes = pipeline.stages.iter().map(|stage| stage.pass);
    let mut while_marked = passes.take_while(|pass| !matches!(pass.run, Run::Required(_)));
    let pass = while_marked.find(|pass| !matches!(pass.run, Run::RequiredModule(_)))?.name;
    let marked: Vec<Function> = module.functions().filter(|f| f.has_attr(Attr::OptNone)).collect();
    let mut names: Vec<String> = marked.iter().take(MOST_NAMED).map(|f| f.label().to_string()).collect();
    if marked.len() > MOST_NAMED {
        names.push(format!("{} more", marked.len() - MOST_NAMED));
    }
    let skipped = match names.split_last()? {
        (only, []) => format!("{only}, which is"),
        (last, others) => format!("{} and {last}, which are", others.join(", ")),
    };
    Some(format!(
        "{pass} skips {skipped} marked optnone; run the pass `strip-optnone` first to remove the mark"
    ))
}

fn skip_optnone(cx: &mut Context, first: usize, group: &[Stage]) {
    for (index, stage) in (first..).zip(group) {
        cx.recorder.stage = index;
        cx.decide(|f| optnone(f, stage));
    }
}

pub(super) fn optnone(f: Function, stage: &Stage) -> Ruling {
    let text = format!(
        "{} is marked optnone, so {} skips it, as it does in opt. Plain clang -O0 marks every function so.",
        f.label(),
        stage.pass.name
    );
    let remedy = Some(Remedy::RunFirst { pass: "strip-optnone" });
    Ruling { remedy, ..Ruling::new(Subject::Function, Verdict::LeftAlone, "driver.optnone", text) }
}

pub(super) fn no_loops(f: Function, reason: &'static str) -> Ruling {
    Ruling::new(Subject::Function, Verdict::LeftAlone, reason, format!("{} has no loop.", f.label()))
}

/// A loop pass's turn on one loop.
pub(super) struct LoopVisit {
    /// A pass that gives the loop another header says so here.
    pub header: Block,
    /// How many instructions the function had when the walk began.
    pub initial_size: usize,
    /// Headers of the loops still to visit, the next one last.
    pending: OrderedSet<Block>,
}

impl LoopVisit {
    /// Has `outermost` and the loops inside it visited next, inner loops first.
    pub fn add_nest(&mut self, outermost: Loop) {
        outermost.nest().rev().for_each(|inner| self.visit_next(inner.header()));
    }

    /// Starts over on this loop, with the first pass of the walk.
    pub fn revisit(&mut self) {
        self.visit_next(self.header);
    }

    fn visit_next(&mut self, header: Block) {
        self.pending.shift_remove(&header);
        self.pending.insert(header);
    }
}

fn walk_loops<'a>(cx: &mut Context<'a>, first: usize, group: &'a [Stage]) {
    if cx.loops().top_level().next().is_none() {
        for index in first..first + group.len() {
            cx.recorder.stage = index;
            cx.decide(|f| no_loops(f, "driver.no-loops"));
        }
        return;
    }
    loop_simplify::simplify_all_loops(cx);
    lcssa::close_all_loops(cx);
    let pending = cx.loops().inner_first().rev().map(Loop::header).collect();
    let mut visit = LoopVisit { header: cx.entry(), initial_size: cx.size(), pending };
    while let Some(header) = visit.pending.pop() {
        visit.header = header;
        for (index, stage) in (first..).zip(group) {
            if visit.pending.contains(&visit.header) || cx.loops().with_header(visit.header).is_none() {
                break;
            }
            (cx.recorder.stage, cx.stage) = (index, stage);
            if let Run::Loop(run) | Run::LoopWithMemory(run) = stage.pass.run {
                run(cx, &mut visit);
            }
        }
    }
}
