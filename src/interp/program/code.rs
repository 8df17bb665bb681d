//! Instructions in the form in which they are run: operands are slots, and types are shapes.

use std::ops::Range;
use std::rc::Rc;

use super::Promise;
use crate::interp::libc::Builtin;
use crate::interp::outcome::Site;
use crate::interp::shape::Shape;
use crate::ir::*;

/// Where an operand is.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    /// Counted from the start of the frame. The arguments come first.
    Register(u32),
    Constant(u32),
}

/// One instruction other than a phi, which is a move on each edge.
pub struct Op {
    pub action: Action,
    pub register: u32,
    pub site: Site,
    pub block: Block,
}

pub enum Action {
    Compute(Operation, Box<[Slot]>),
    /// On one condition, whose outcomes a profile counts.
    Select([Slot; 3]),
    /// A `ptrtoint`, which makes the run depend on where an object lies.
    Expose(Operation, Slot),
    Freeze(Slot, Shape),
    Offset(Offset),
    Alloca {
        size: u64,
        count: Slot,
    },
    Load(Transfer, Option<Box<Promise>>),
    Store(Transfer, Slot),
    /// `atomicrmw`. Without an operation, an exchange.
    Update(Transfer, Option<Operation>, Slot),
    CompareExchange(Transfer, [Slot; 2]),
    NextArgument(Slot, Shape),
    Call(Box<Call>),
    /// Edges are indices into [`Program::edges`](super::Program).
    Jump(usize),
    Branch(Slot, [usize; 2]),
    /// Cases are sorted. An `indirectbr` has no default.
    Switch(Slot, Box<[(u128, usize)]>, Option<usize>),
    Return(Option<Slot>),
    Nothing,
    Unreachable,
    Unsupported(String),
}

/// What a load or a store moves.
pub struct Transfer {
    pub address: Slot,
    pub shape: Shape,
    pub align: u64,
    pub is_volatile: bool,
}

/// A `getelementptr`.
pub struct Offset {
    pub base: Slot,
    /// The sum of the steps that are constant.
    pub fixed: i128,
    /// Each other index with its width and its stride.
    pub indices: Box<[(Slot, u32, u64)]>,
    pub flags: Flags,
    /// If it gives a vector of addresses.
    pub lanes: Option<usize>,
}

pub struct Call {
    pub target: Target,
    pub arguments: Box<[Slot]>,
    pub parameters: Box<[Parameter]>,
    pub result: Shape,
    pub promise: Option<Box<Promise>>,
    pub effects: MemoryEffects,
    pub is_noreturn: bool,

    /// Where an `invoke` goes on.
    pub edge: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// An index into [`Program::callees`](super::Program).
    Direct(usize),
    Indirect(Slot),
}

#[derive(Clone)]
pub struct Parameter {
    pub shape: Shape,
    pub promise: Option<Box<Promise>>,
    /// The size and the alignment of what `byval` copies.
    pub by_value: Option<(u64, u64)>,
    /// What a declared function may do through this pointer.
    pub access: Access,
}

pub struct Edge {
    pub from: Block,
    pub to: Block,
    pub op: usize,
    /// Each phi with its register and its value on this edge. They are assigned all at once.
    pub moves: Box<[(Inst, u32, Slot)]>,
}

pub struct Callee {
    pub global: Global,
    /// With its `@`.
    pub name: Rc<str>,
    pub builtin: Option<Builtin>,
    /// It writes nothing, so a pass may move a call or reuse its result, and a call is no event. A pass
    /// may drop what a call says of its callee, so what one call says holds for all.
    pub is_pure: bool,
    pub is_noreturn: bool,
    /// `None` if it is only declared.
    pub code: Option<Code>,
}

pub struct Code {
    pub ops: Range<usize>,
    pub edges: Range<usize>,
    /// The blocks that can be reached, each with its first op.
    pub blocks: Vec<(Block, usize)>,
    pub registers: usize,
    /// `None` if some type in it has no shape.
    pub signature: Option<(Vec<Parameter>, Shape)>,
    pub is_variadic: bool,
    pub promise: Option<Box<Promise>>,
}
