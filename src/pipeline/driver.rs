//! Runs a pipeline: each adaptor walks the units of its level, and hands each unit to its children.

use super::tree::{Adaptor, Node, Pipeline};
use crate::analysis::{ModuleAnalyses, call_graph_components, may_have_loops};
use crate::ir::{Attr, Block, Global, Module};
use crate::pass::{Context, Level, LoopVisit, ModuleContext, Options, Run, no_loops, optnone};
use crate::passes::canonicalize_loops;
use crate::trace::{Excess, Recorder};

/// Runs `pipeline` on `module`, which must have passed the verifier.
pub fn run_pipeline(module: &mut Module, pipeline: &Pipeline, recorder: &mut Recorder) -> Result<(), Excess> {
    run_pipeline_on(module, pipeline, recorder, &Focus::default())
}

/// The part of a module that the adaptors of a pipeline walk. By default it is all.
#[derive(Default)]
pub struct Focus {
    pub functions: Option<Vec<Global>>,
    pub loop_header: Option<Block>,
}

impl Focus {
    fn has(&self, function: Global) -> bool {
        self.functions.as_ref().is_none_or(|functions| functions.contains(&function))
    }
}

pub fn run_pipeline_on(
    module: &mut Module,
    pipeline: &Pipeline,
    recorder: &mut Recorder,
    focus: &Focus,
) -> Result<(), Excess> {
    let analyses = &mut ModuleAnalyses::default();
    let mut driver = Driver { pipeline, focus, module, recorder, analyses };
    driver.run(&pipeline.roots, Unit::Module)
}

struct Driver<'a> {
    pipeline: &'a Pipeline,
    focus: &'a Focus,
    module: &'a mut Module,
    recorder: &'a mut Recorder,
    analyses: &'a mut ModuleAnalyses,
}

/// What a list of nodes is run on. Loops are not among these, since their passes share a worklist.
#[derive(Clone, Copy)]
enum Unit<'a> {
    Module,
    Component(&'a [Global]),
    Function(Global),
}

impl Driver<'_> {
    fn run(&mut self, nodes: &[Node], unit: Unit) -> Result<(), Excess> {
        for node in nodes {
            match *node {
                Node::Stage(index) => self.run_stage(index, unit),
                Node::Adaptor(adaptor, ref children) => self.run_adaptor(adaptor, children, unit)?,
            }
            if let Some(excess) = self.recorder.excess {
                return Err(excess);
            }
        }
        Ok(())
    }

    fn run_adaptor(&mut self, adaptor: Adaptor, children: &[Node], unit: Unit) -> Result<(), Excess> {
        match (adaptor, unit) {
            (Adaptor::Repeat(count), _) => {
                for _ in 0..count {
                    self.run(children, unit)?;
                }
            }
            (Adaptor::Each(Level::Cgscc), Unit::Module) => {
                let uses = self.analyses.global_uses().refresh(self.module);
                for component in call_graph_components(self.module, uses) {
                    if component.iter().any(|&function| self.focus.has(function)) {
                        self.run(children, Unit::Component(&component))?;
                    }
                }
            }
            (Adaptor::Each(Level::Function), Unit::Module) => {
                let functions: Vec<Global> = self.module.functions().map(|f| f.global).collect();
                self.run_on_functions(children, &functions)?;
            }
            (Adaptor::Each(Level::Function), Unit::Component(functions)) => {
                self.run_on_functions(children, functions)?;
            }
            (Adaptor::Each(Level::Loop), Unit::Function(function)) => self.walk_loops(children, function),
            _ => unreachable!("an adaptor leads to a deeper level"),
        }
        Ok(())
    }

    fn run_on_functions(&mut self, nodes: &[Node], functions: &[Global]) -> Result<(), Excess> {
        for &function in functions {
            // The inliner deletes a function with its last call.
            if self.module.has_global(function) && self.focus.has(function) {
                self.run(nodes, Unit::Function(function))?;
            }
        }
        Ok(())
    }

    fn run_stage(&mut self, index: usize, unit: Unit) {
        let stage = &self.pipeline.stages[index];
        let mut cx = self.context(index, &stage.options);
        match (stage.pass.run, unit) {
            (Run::Module(run) | Run::RequiredModule(run), Unit::Module) => run(&mut cx),
            (Run::Cgscc(run), Unit::Component(functions)) => run(&mut cx, functions),
            (Run::Function(_), Unit::Function(function)) if cx.function(function).has_attr(Attr::OptNone) => {
                cx.decide(function, |f| optnone(f, stage.pass.name));
            }
            (Run::Function(run) | Run::RequiredFunction(run), Unit::Function(function)) => {
                run(&mut cx.begin_function(function));
            }
            _ => unreachable!("a stage stands at the level of its pass"),
        }
    }

    fn walk_loops(&mut self, nodes: &[Node], function: Global) {
        let Self { pipeline, focus, .. } = *self;
        let stages = Node::stages_under(nodes);
        let mut module_cx = self.context(stages[0], &pipeline.stages[stages[0]].options);
        let cx = &mut module_cx.begin_function(function);
        let is_optnone = cx.function().has_attr(Attr::OptNone);
        if is_optnone || !may_have_loops(cx) || cx.loops().is_empty() {
            for index in stages {
                let pass = pipeline.stages[index].pass.name;
                cx.recorder.enter_stage(index);
                cx.decide(|f| if is_optnone { optnone(f, pass) } else { no_loops(f, "driver.no-loops") });
            }
            return;
        }
        canonicalize_loops(cx);
        let mut visit = LoopVisit::new(cx, &cx.loops());
        while cx.recorder.excess.is_none() && visit.advance() {
            if focus.loop_header.is_none_or(|header| header == visit.header) {
                run_on_loop(cx, pipeline, nodes, &mut visit);
            }
        }
    }

    fn context<'b>(&'b mut self, index: usize, options: &'b Options) -> ModuleContext<'b> {
        self.recorder.enter_stage(index);
        ModuleContext { module: self.module, recorder: self.recorder, analyses: self.analyses, options }
    }
}

fn run_on_loop<'a>(cx: &mut Context<'a>, pipeline: &'a Pipeline, nodes: &[Node], visit: &mut LoopVisit) {
    for node in nodes {
        if visit.starts_over() || cx.loops().with_header(visit.header).is_none() {
            return;
        }
        match *node {
            Node::Stage(index) => {
                let stage = &pipeline.stages[index];
                let (Run::Loop(run) | Run::LoopWithMemorySsa(run)) = stage.pass.run else {
                    unreachable!("only loop passes stand in a loop adaptor")
                };
                cx.recorder.enter_stage(index);
                cx.options = &stage.options;
                run(cx, visit);
            }
            Node::Adaptor(Adaptor::Repeat(count), ref children) => {
                for _ in 0..count {
                    run_on_loop(cx, pipeline, children, visit);
                }
            }
            Node::Adaptor(Adaptor::Each(_), _) => unreachable!("no level lies inside a loop"),
        }
    }
}

/// Gives one line that names the functions of the input `module` which `pipeline` will skip, if there are any.
#[cfg(not(target_family = "wasm"))]
pub fn optnone_warning(module: &Module, pipeline: &Pipeline) -> Option<String> {
    const MOST_NAMED: usize = 3;
    // The mark is there until the one pass that runs on marked functions has removed it.
    let passes = pipeline.stages.iter().map(|stage| stage.pass);
    let mut while_marked = passes.take_while(|pass| !matches!(pass.run, Run::RequiredFunction(_)));
    let pass = while_marked.find(|pass| !matches!(pass.run, Run::RequiredModule(_)))?.name;
    let marked: Vec<_> = module.functions().filter(|f| f.has_attr(Attr::OptNone)).collect();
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
