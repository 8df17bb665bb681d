//! An [`Outcome`] records what a run did.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::end::{End, Site};
use super::input::{AccessPath, Root, Stop};
use super::memory::{Memory, Object, Origin, State};
use super::shape::Shape;
use crate::analysis::{OrderedMap, OrderedSet};
use crate::ir::{Access, Block, Datum, Global, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

/// Whoever wants to see a run's effects as they come.
pub trait Observer {
    /// Receives printed bytes, and returns whether the run is to go on.
    fn print(&mut self, stream: Stream, bytes: &[u8]) -> bool;
    fn event(&mut self, describe: &dyn Fn() -> String);
    /// Supplies the next bytes of standard input, or none at its end.
    fn read(&mut self) -> Vec<u8>;
}

/// Something that the world outside can see.
#[derive(Clone, Debug)]
pub enum Effect {
    /// All that was written to one stream between two other effects.
    Print(Stream, Vec<u8>),
    Event(Box<Event>),
}

/// A moment at which the outside gets to look at the module.
#[derive(Clone, Debug)]
pub struct Event {
    pub(super) kind: EventKind,
    /// The name of what happened, such as `@work` or `store volatile`.
    pub(super) name: Rc<str>,
    /// The arguments of a call, or the result of a return.
    pub(super) arguments: Vec<(Shape, Datum)>,
    /// The memory that the outside could reach, as it was then. Only the check keeps this.
    pub(super) seen: Vec<ReachableObject>,
    pub(super) reply: CallEffects,
}

impl Event {
    /// Returns whether the argument at `index` is `byval`, so that its address does not matter.
    pub(super) fn copies_argument(&self, index: usize) -> bool {
        let is_argument = |seen: &ReachableObject| matches!(seen.place.root, Root::Handed { index: own, .. } if own == index);
        self.seen.iter().any(|seen| seen.copied.is_some() && is_argument(seen))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EventKind {
    /// A call of a function that is only declared.
    Call,
    /// A call of a declared function that LLVM knows, and the interpreter does not.
    LibraryCall,
    Volatile,
    /// A return from a function that the outside has called.
    Return,
    /// An exception out of a function that the outside has called.
    Unwind,
}

/// What a declared function did.
#[derive(Clone, Debug, Default)]
pub(super) struct CallEffects {
    /// The function that it called back, and with what.
    pub callback: Option<Rc<str>>,
    pub callback_arguments: Vec<(Shape, Datum)>,
    pub stores: Vec<Stored>,
    pub result: Option<(Shape, Datum)>,
    pub has_thrown: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Stored {
    pub object: Origin,
    pub offset: i64,
    pub shape: Shape,
    pub value: Datum,
}

/// An object that the outside can reach.
#[derive(Clone, Debug)]
pub(super) struct ReachableObject {
    /// The path by which it gets there, and the address that it arrives at.
    pub place: AccessPath,
    pub address: u64,
    pub access: Access,
    /// For a `byval` argument, how much of it is copied.
    pub copied: Option<u64>,
    pub object: Object,
}

impl ReachableObject {
    /// Returns whether the object has neither been freed nor come to the end of its lifetime.
    pub fn is_alive(&self) -> bool {
        self.object.state != State::OutOfScope
    }
}

/// The ways in which LLVM would have allowed the run to behave differently. A difference from such a run may
/// be no fault.
#[derive(Clone, Debug, Default)]
pub(super) struct Nondeterminism {
    /// The run gave a value to undef or poison, or answered a question that only the optimizer can.
    pub has_chosen: bool,
    pub has_fast_math: bool,
    /// The run computed a NaN, whose sign is unspecified.
    pub has_nan: bool,
    /// The run called a function such as `sin`, whose last digit is unspecified.
    pub has_inexact_math: bool,
    /// By anchor, the objects whose address it has read as a number.
    pub exposed: BTreeMap<u64, Origin>,
}

/// What the check learns from a run, besides what that did.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    /// The comparisons, under their op and, for a switch, their case.
    pub comparisons: OrderedMap<(usize, usize), Comparison>,
    /// The pairs of accesses that touched the same byte, at least one of them to write.
    pub overlaps: OrderedSet<[usize; 2]>,
    /// Whether a `noalias` parameter got memory that other pointers of the input may lead to.
    pub has_shared_exclusive: bool,
    /// The first few points where the outside could have ended the program, and the last.
    pub stops: Vec<Stop>,
    pub allocations: u64,
    /// The first few calls of declared functions that write nothing.
    pub pure_calls: Vec<Event>,
}

/// How two integers compared, over all the times that one instruction compared them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison {
    /// Whether the first was less, equal and greater.
    pub outcomes: [bool; 3],
    /// The two when they were nearest.
    pub nearest: [u128; 2],
    /// How much greater the second was then.
    pub gap: i128,
}

/// One part of the executed path: a block, or what is left of one after a call.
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
    /// If the value is an address, the object that it points into and the offset there.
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
    /// The values that each call and each return handed to the outside.
    pub(super) handed: Vec<Vec<Datum>>,
    /// The declared functions and variables from which it may have got a value that nobody chose.
    pub(super) made_up: BTreeSet<Rc<str>>,
    pub(super) nondeterminism: Nondeterminism,
    pub(super) notes: Notes,
}
