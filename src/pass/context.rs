//! All that a pass is lent while it works on the module, or on one function.

use std::ops::Deref;
use std::rc::Rc;

use super::options::{Options, PassOption};
use crate::analysis::{
    Analyses, DomTree, Frontiers, GlobalUses, Loop, Loops, MemorySsa, ModuleAnalyses, Profile,
};
use crate::ir::{Block, Body, Editor, Function, Global, Module};
use crate::trace::{Decision, Explanation, Recorder};

pub struct ModuleContext<'a> {
    pub module: &'a mut Module,
    pub recorder: &'a mut Recorder,
    pub analyses: &'a mut ModuleAnalyses,
    pub options: &'a Options,
}

impl ModuleContext<'_> {
    /// Lists the functions that have a body now. The list outlives edits.
    pub fn functions(&self) -> Vec<Global> {
        self.module.functions().map(|function| function.global).collect()
    }

    /// Returns `function`, which must have a body.
    pub fn function(&self, function: Global) -> Function<'_> {
        self.module.body_of(function)
    }

    pub fn dom(&mut self, function: Global) -> Rc<DomTree> {
        self.analyses.of(function).dom(&self.module.body_of(function))
    }

    pub fn profile(&mut self, function: Global) -> Rc<Profile> {
        self.analyses.of(function).profile(self.module.body_of(function))
    }

    /// Gives the uses of every global, as they are now.
    pub fn global_uses(&mut self) -> &GlobalUses {
        self.analyses.global_uses().refresh(self.module)
    }

    /// Lends `function` to a pass that has not worked on it yet.
    pub fn begin_function(&mut self, function: Global) -> Context<'_> {
        self.analyses.of(function).begin_pass(self.module.body_of(function).body);
        self.in_function(function)
    }

    pub fn in_function(&mut self, function: Global) -> Context<'_> {
        Context {
            edit: self.module.edit(function),
            recorder: self.recorder,
            analyses: self.analyses.of(function),
            options: self.options,
        }
    }

    /// Ends a step that is told from within `function`. The module must be a valid program again.
    pub fn step(&mut self, function: Global, kind: &'static str, tell: impl FnOnce(Function) -> Explanation) {
        self.recorder.step(self.module.body_of(function), kind, tell);
    }

    /// Records a decision, and returns the index by which a later one can stand under it.
    pub fn decide(&mut self, function: Global, tell: impl FnOnce(Function) -> Decision) -> Option<usize> {
        self.recorder.decide(self.module.body_of(function), tell)
    }
}

pub struct Context<'a> {
    pub edit: Editor<'a>,
    pub recorder: &'a mut Recorder,
    pub analyses: Rc<Analyses>,
    pub options: &'a Options,
}

impl Deref for Context<'_> {
    type Target = Body;

    fn deref(&self) -> &Body {
        &self.edit
    }
}

impl Context<'_> {
    pub fn function(&self) -> Function<'_> {
        self.edit.function()
    }

    /// This number grows with each edit to the function.
    pub fn edit_count(&self) -> u64 {
        self.edit.module.edit_count(self.function().global)
    }

    pub fn dom(&self) -> Rc<DomTree> {
        self.analyses.dom(self)
    }

    pub fn frontiers(&self) -> Rc<Frontiers> {
        self.analyses.frontiers(self)
    }

    pub fn loops(&self) -> Rc<Loops> {
        self.analyses.loops(self)
    }

    pub fn memory_ssa(&self) -> Rc<MemorySsa> {
        self.analyses.memory_ssa(self.function())
    }

    /// Lends `work` the loop at `header` as it is now. Later edits to the graph do not show in it.
    pub fn with_loop<T>(&mut self, header: Block, work: impl FnOnce(&mut Self, Loop) -> T) -> T {
        let loops = self.loops();
        work(self, loops.with_header(header).expect("the block heads a loop"))
    }

    pub fn is_on(&self, option: &PassOption) -> bool {
        self.options.is_on(option)
    }

    pub fn number(&self, option: &PassOption) -> i64 {
        self.options.number(option)
    }

    /// Ends a step. The function must be a valid program again, and behave as before.
    pub fn step(&mut self, kind: &'static str, tell: impl FnOnce(Function) -> Explanation) {
        self.recorder.step(self.edit.function(), kind, tell);
    }

    pub fn decide(&mut self, tell: impl FnOnce(Function) -> Decision) {
        self.recorder.decide(self.edit.function(), tell);
    }
}
