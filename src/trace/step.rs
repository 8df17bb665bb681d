//! A step: one idea that a teacher would say in one sentence. After each, the module is a program.

use crate::ir::{Block, Global, Inst, JournalPosition, Value};

#[derive(Clone, Debug)]
pub struct Step {
    /// Links name steps by this, as in `unswitch.clone-loop`, so a kind never changes its spelling.
    pub kind: &'static str,
    /// Which pass of the pipeline made it, from zero.
    pub stage: usize,
    /// The function that the handles in `story` belong to.
    pub function: Global,
    /// The state of the module once the step is done.
    pub position: JournalPosition,
    pub story: Story,
}

/// What a pass says about a step.
#[derive(Clone, Debug, Default)]
pub struct Story {
    pub title: String,
    pub text: String,
    /// The blocks, instructions and arguments to look at. Some may have just been removed.
    pub focus: Vec<Value>,
    pub annotations: Vec<Annotation>,
}

/// Something that is drawn at one step, but is not IR.
#[derive(Clone, Debug)]
pub enum Annotation {
    /// A few words beside a block.
    BlockNote(Block, String),
    /// A few words beside an instruction.
    InstNote(Inst, String),
    /// A line to come at the top of a block, such as a phi.
    PlannedLine(Block, String),
    /// An edge to come, which will be successor number `slot` of `from`. It lets a clone that nothing
    /// reaches yet be drawn where it will end up.
    PlannedEdge { from: Block, to: Block, slot: usize },
}

impl Story {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), ..Self::default() }
    }

    pub fn focus(mut self, things: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        self.focus.extend(things.into_iter().map(Into::into).filter(|thing| !thing.is_const()));
        self
    }

    pub fn annotate(mut self, annotations: impl IntoIterator<Item = Annotation>) -> Self {
        self.annotations.extend(annotations);
        self
    }
}
