//! What a run did.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::memory::{Memory, Object, Origin};
use super::shape::Shape;
use crate::ir::{Block, Datum, Global, Inst, Value};

/// An instruction of the module that the program was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub function: Global,
    pub inst: Inst,
}

/// How a run ended. Each text is words that follow the instruction: "divides by zero".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Returned(Datum),
    Exited(u8),
    /// By `abort`, a trap, or a function from outside that does not return.
    Aborted(String),
    Undefined(String),
    Unsupported(String),
    OutOf(Resource),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Fuel,
    Stack,
    Memory,
    Addresses,
    Output,
}

impl End {
    /// Whether the program itself came to this end, in a way that LLVM defines.
    pub fn is_proper(&self) -> bool {
        matches!(self, Self::Returned(_) | Self::Exited(_) | Self::Aborted(_))
    }
}

/// An end is passed up as an error.
pub(super) type Flow<T> = Result<T, Box<End>>;

#[cold]
pub(super) fn undefined(what: impl Into<String>) -> Box<End> {
    Box::new(End::Undefined(what.into()))
}

#[cold]
pub(super) fn unsupported(what: impl Into<String>) -> Box<End> {
    Box::new(End::Unsupported(what.into()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

/// Something that the world outside can see.
#[derive(Clone, Debug)]
pub enum Effect {
    /// All that was written to one stream between two other effects.
    Print(Stream, Vec<u8>),
    Event(Event),
}

/// A call to a function that is only declared, or a volatile access.
#[derive(Clone, Debug)]
pub struct Event {
    /// `@work`, or `store volatile`.
    pub(super) name: Rc<str>,
    pub(super) arguments: Vec<(Shape, Datum)>,
    pub(super) result: Option<(Shape, Datum)>,
    /// What the function could read, as it was then, by argument. Only the check keeps these.
    pub(super) pointees: Vec<(usize, Object)>,
    pub(super) globals: Vec<Object>,
}

/// Where LLVM would have let the run go otherwise. A difference from such a run may be no fault.
#[derive(Clone, Debug, Default)]
pub(super) struct Latitude {
    /// It gave a value to undef or poison.
    pub has_chosen: bool,
    pub has_fast_math: bool,
    /// The objects whose address it has read as a number.
    pub exposed: BTreeSet<u64>,
}

/// A stretch of the executed path: a block, or what is left of one after a call.
#[derive(Clone, Debug)]
pub struct Visit {
    pub function: Global,
    pub block: Block,
    pub depth: usize,
    pub is_resumed: bool,
    pub values: Vec<Sample>,
}

/// What an instruction or an argument was on one visit.
#[derive(Clone, Debug)]
pub struct Sample {
    pub value: Value,
    pub(super) datum: Datum,
    /// If it is an address: of what, and how far into it.
    pub(super) target: Option<(Origin, i64)>,
}

#[derive(Debug)]
pub struct Outcome {
    pub end: End,
    /// The last instruction that ran.
    pub site: Option<Site>,
    pub effects: Vec<Effect>,
    /// The declared functions and variables for which something was made up.
    pub stand_ins: BTreeSet<Rc<str>>,
    pub path: Vec<Visit>,
    pub fuel_used: u64,
    /// How often each of the program's ops ran, and each of its edges was taken.
    pub(super) op_counts: Vec<u64>,
    pub(super) edge_counts: Vec<u64>,
    /// For each op that is a select, how often its condition was true.
    pub(super) true_counts: FxHashMap<usize, u64>,
    pub(super) memory: Memory,
    /// The arrays that the arguments point to, each with its element.
    pub(super) buffers: Vec<(u64, Shape)>,
    pub(super) latitude: Latitude,
}
