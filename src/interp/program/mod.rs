//! A module made ready to run: its memory at the start, and the code that one function can reach.

mod code;
mod lower;
mod pointee;
mod promise;
mod statics;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(super) use code::*;
pub(super) use pointee::Pointee;
pub(super) use promise::Promise;

use super::libc::Platform;
use super::machine::ListLayout;
use super::memory::Memory;
use super::outcome::Outcome;
use super::shape::Shape;
use crate::analysis::OrderedSet;
use crate::ir::*;

pub struct Program {
    /// Every function of the module.
    pub(super) callees: Vec<Callee>,
    pub(super) entry: usize,
    /// The entry's parameters, with their `%`.
    pub(super) parameter_names: Vec<Rc<str>>,
    /// What each of them seems to point to.
    pub(super) pointees: Vec<Pointee>,
    /// Whether the code says that some pointers differ: by `noalias`, or by the types that it accesses.
    pub(super) assumes_distinct: bool,
    pub(super) ops: Vec<Op>,
    pub(super) edges: Vec<Edge>,
    pub(super) constants: Vec<Datum>,
    pub(super) memory: Memory,
    pub(super) variables: Vec<Static>,
    /// The addresses of what runs before `main`, and after it.
    pub(super) constructors: Vec<u64>,
    pub(super) destructors: Vec<u64>,
    pub(super) list_layout: ListLayout,
    pub(super) platform: Platform,
}

/// A global variable.
pub(super) struct Static {
    pub global: Global,
    pub name: Rc<str>,
    pub base: u64,
    /// If it holds one number.
    pub number: Option<Shape>,
    /// Whether another module could write to it.
    pub is_shared: bool,
    /// Whether the check tries other values in it. A whole program starts from its initializers.
    pub is_input: bool,
    pub is_declared: bool,
    /// Whether the code that can be reached mentions it.
    pub is_used: bool,
}

struct Builder<'a> {
    module: &'a Module,
    program: Program,
    addresses: FxHashMap<Global, u64>,
    callee_indices: FxHashMap<Global, usize>,
    constants: FxHashMap<Constant, Slot>,
    /// The globals whose address has been asked for. Each function among them is lowered.
    wanted: RefCell<OrderedSet<Global>>,
}

impl Program {
    pub fn new(entry: Function) -> Self {
        Self::beside(entry, None)
    }

    /// So that the two can be compared, this one also has the variables that `peer` uses, and believes
    /// what `peer` says of declared functions.
    pub(super) fn beside(entry: Function, peer: Option<&Self>) -> Self {
        let module = entry.module;
        let program = Self {
            callees: Vec::new(),
            entry: 0,
            parameter_names: entry
                .args()
                .map(|arg| crate::text::operand(entry, arg).to_string().into())
                .collect(),
            pointees: Vec::new(),
            assumes_distinct: false,
            ops: Vec::new(),
            edges: Vec::new(),
            constants: Vec::new(),
            memory: Memory::new(module),
            variables: Vec::new(),
            constructors: Vec::new(),
            destructors: Vec::new(),
            list_layout: ListLayout::of(module),
            platform: Platform::of(module),
        };
        let (addresses, callee_indices, constants, wanted) = Default::default();
        let mut builder = Builder { module, program, addresses, callee_indices, constants, wanted };
        builder.place_globals(module.global_name(entry.global) == b"main");
        builder.program.entry = builder.callee_indices[&entry.global];
        builder.wanted.get_mut().insert(entry.global);
        if builder.program.is_main() {
            builder.program.constructors = builder.listed_functions("llvm.global_ctors");
            builder.program.destructors = builder.listed_functions("llvm.global_dtors");
        }
        peer.into_iter().for_each(|peer| builder.learn_from(peer));
        let mut done = 0;
        while let Some(&global) = builder.wanted.get_mut().get_index(done) {
            match module.function(global) {
                Some(f) => builder.lower(f),
                None => builder.initialize(global),
            }
            done += 1;
        }
        builder.program.pointees = entry.args().map(|arg| builder.pointee_of(entry, arg)).collect();
        builder.program
    }

    /// Grows with what [`Self::beside`] learns.
    pub(super) fn knowledge(&self) -> usize {
        let known = |callee: &Callee| usize::from(callee.is_pure) + usize::from(callee.is_noreturn);
        self.variables.iter().filter(|it| it.is_used).count() + self.callees.iter().map(known).sum::<usize>()
    }

    pub fn is_main(&self) -> bool {
        *self.name() == *"@main"
    }

    /// That of the entry, with its `@`.
    pub fn name(&self) -> &str {
        &self.callees[self.entry].name
    }

    pub(super) fn entry_code(&self) -> &Code {
        self.callees[self.entry].code.as_ref().expect("the entry has a body")
    }

    /// None if the entry cannot be called at all.
    pub(super) fn parameters(&self) -> &[Parameter] {
        self.entry_code().signature.as_ref().map_or(&[], |(parameters, _)| parameters)
    }

    pub(super) fn result(&self) -> &Shape {
        self.entry_code().signature.as_ref().map_or(&Shape::Void, |(_, result)| result)
    }

    /// Whether `call` may go to a function of which only the declaration is known.
    pub(super) fn is_outside(&self, call: &Call) -> bool {
        let Target::Direct(index) = call.target else { return true };
        let callee = &self.callees[index];
        callee.code.is_none() && !callee.builtin.is_some_and(|builtin| builtin.accepts(call))
    }

    pub(super) fn functions(&self) -> impl Iterator<Item = (Global, &Code)> {
        self.callees.iter().filter_map(|callee| Some((callee.global, callee.code.as_ref()?)))
    }

    /// How often each instruction ran, but for phis. Those that no path reaches are left out.
    pub fn instruction_counts(&self, outcome: &Outcome) -> impl Iterator<Item = (super::Site, u64)> {
        self.ops.iter().map(|op| op.site).zip(outcome.op_counts.iter().copied())
    }

    pub fn block_counts(&self, outcome: &Outcome) -> impl Iterator<Item = (Global, Block, u64)> {
        self.functions().flat_map(move |(function, code)| {
            code.blocks.iter().map(move |&(block, op)| (function, block, outcome.op_counts[op]))
        })
    }

    /// One for each successor of each block, in the terminator's order.
    pub fn edge_counts(&self, outcome: &Outcome) -> impl Iterator<Item = (Global, Block, Block, u64)> {
        self.functions().flat_map(move |(function, code)| {
            let edges = code.edges.clone().map(|edge| (&self.edges[edge], outcome.edge_counts[edge]));
            edges.map(move |(edge, count)| (function, edge.from, edge.to, count))
        })
    }
}
