//! Instructions in the form in which they are run: operands are slots, and types are shapes.

use std::ops::Range;
use std::rc::Rc;

use super::{Constraints, Contract};
use crate::interp::end::Site;
use crate::interp::input::Sharing;
use crate::interp::libc::Builtin;
use crate::interp::shape::Shape;
use crate::ir::*;

/// Where an operand is.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    /// A register, counted from the start of the frame. The arguments come first.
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
    /// A `select` on one condition, whose outcomes a profile counts.
    Select([Slot; 3]),
    /// A `ptrtoint`, which makes the run depend on where an object lies.
    Expose(Operation, Slot),
    Freeze(Slot, Shape),
    Offset(Offset),
    Alloca {
        size: u64,
        count: Slot,
    },
    Load(Transfer, Option<Box<Constraints>>),
    Store(Transfer, Slot),
    /// An `atomicrmw`. Without an operation, it is an exchange.
    Update(Transfer, Option<Operation>, Slot),
    CompareExchange(Transfer, [Slot; 2]),
    NextArgument(Slot, Shape),
    Call(Box<Call>),
    /// Edges are indices into [`Program::edges`](super::Program).
    Jump(usize),
    Branch(Slot, [usize; 2]),
    /// The cases are sorted. An `indirectbr` has no default.
    Switch(Slot, Box<[(u128, usize)]>, Option<usize>),
    Return(Option<Slot>),
    /// A `landingpad`, with the address of each type that it catches. Null catches everything.
    Catch {
        types: Box<[Slot]>,
        is_cleanup: bool,
    },
    Resume(Slot),
    /// A call of `llvm.eh.typeid.for`.
    TypeNumber(Slot),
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
    /// The sum of the offsets that are constant.
    pub fixed: i128,
    /// Each other index with its width and its stride.
    pub indices: Box<[(Slot, u32, u64)]>,
    pub flags: Flags,
    /// The number of lanes, if the result is a vector of addresses.
    pub lanes: Option<usize>,
}

pub struct Call {
    pub target: Target,
    pub arguments: Box<[Slot]>,
    pub parameters: Box<[Parameter]>,
    pub result: Shape,
    pub constraints: Option<Box<Constraints>>,
    pub contract: Contract,
    /// Whether its result is `noalias`.
    pub gives_new_memory: bool,
    /// Where an `invoke` goes on, and where it unwinds to.
    pub edge: Option<usize>,
    pub unwind_edge: Option<usize>,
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
    pub constraints: Option<Box<Constraints>>,
    /// The size and the alignment of what `byval` copies.
    pub by_value: Option<(u64, u64)>,
    pub sharing: Sharing,
    pub is_readonly: bool,
    pub is_returned: bool,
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
    /// The function's name, with its `@`.
    pub name: Rc<str>,
    pub builtin: Option<Builtin>,
    /// Whether it is only declared, and LLVM knows it as a function of the C or C++ library.
    pub is_library: bool,
    /// Whether the code that can be reached mentions it.
    pub is_used: bool,
    pub contract: Contract,
    /// The code, or `None` if the function is only declared.
    pub code: Option<Code>,
}

impl Callee {
    /// Returns the parameters. There are none if the function cannot be called at all.
    pub fn parameters(&self) -> &[Parameter] {
        self.code.as_ref().and_then(|code| code.signature.as_ref()).map_or(&[], |(parameters, _)| parameters)
    }

    pub fn result(&self) -> &Shape {
        self.code.as_ref().and_then(|code| code.signature.as_ref()).map_or(&Shape::Void, |(_, result)| result)
    }

    pub fn is_runnable(&self) -> bool {
        self.code.as_ref().is_some_and(|code| code.signature.is_some())
    }

    /// Returns whether the two take and give values of the same shapes.
    pub fn has_signature_of(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|callee| callee.parameters().iter().map(|it| &it.shape));
        self.result() == other.result() && own.eq(others)
    }

    /// Returns whether it is no intrinsic.
    pub fn is_external(&self) -> bool {
        !self.name.starts_with("@llvm.")
    }

    /// Returns whether it is one of the functions that say, with null or an exception, that memory has run
    /// out.
    pub fn is_allocator(&self) -> bool {
        self.is_library && matches!(&*self.name, "@malloc" | "@calloc" | "@realloc" | "@_Znwm" | "@_Znam")
    }
}

pub struct Code {
    pub ops: Range<usize>,
    pub edges: Range<usize>,
    /// The blocks that can be reached, each with its first op.
    pub blocks: Vec<(Block, usize)>,
    pub registers: usize,
    /// The parameters and the result, or `None` if one of their types has no shape.
    pub signature: Option<(Vec<Parameter>, Shape)>,
    pub is_variadic: bool,
    pub may_recurse: bool,
    pub may_unwind: bool,
    pub constraints: Option<Box<Constraints>>,
}
