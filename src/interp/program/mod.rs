//! A program is a module made ready to run. It holds its memory at the start, and the code that one function
//! can reach.

mod code;
mod companions;
mod constraints;
mod contract;
mod lower;
mod pointee;
mod statics;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(super) use code::*;
pub(super) use companions::{base_global, globals_mentioned, is_local};
pub(super) use constraints::Constraints;
pub(super) use contract::Contract;
pub(super) use pointee::Pointee;

use super::cells::{Cell, Mark};
use super::input::Root;
use super::memory::{Memory, Region};
use super::outcome::Outcome;
use super::platform::{ListLayout, Platform};
use super::shape::Shape;
use crate::analysis::{OrderedMap, OrderedSet};
use crate::ir::*;

pub struct Program {
    /// Every function of the module.
    pub(super) callees: Vec<Callee>,
    pub(super) entry: usize,
    /// The entry's parameters, with their `%`.
    pub(super) parameter_names: Vec<Rc<str>>,
    /// What each of them seems to point to.
    pub(super) pointees: Vec<Pointee>,
    /// The functions that the entry can reach, itself included, as indices into `callees`.
    pub(super) reachable: Vec<usize>,
    /// If the entry has state that only this module can name: itself, and the functions that other
    /// modules can call and that share this state.
    pub(super) companions: Vec<usize>,
    /// Whether the code says of some memory that it does not change.
    pub(super) has_invariants: bool,
    pub(super) ops: Vec<Op>,
    /// The ops that have a constant number which is computed from an address.
    pub(super) ops_with_addresses: Vec<usize>,
    pub(super) edges: Vec<Edge>,
    pub(super) constants: Vec<Datum>,
    pub(super) memory: Memory,
    /// The variables that the code mentions.
    pub(super) variables: OrderedMap<Rc<str>, Static>,
    pub(super) runs_constructors: bool,
    /// The addresses of what runs before `main`, and after it.
    pub(super) constructors: Vec<u64>,
    pub(super) destructors: Vec<u64>,
    pub(super) list_layout: ListLayout,
    pub(super) platform: Platform,
}

/// A global variable.
#[derive(Clone)]
pub(super) struct Static {
    pub base: u64,
    /// Its type, as LLVM spells it.
    pub ty: String,
    /// Whether another module could read it and write to it.
    pub is_shared: bool,
    /// Whether only another module knows its value.
    pub is_declared: bool,
    /// Whether only this module can name it.
    pub is_local: bool,
    /// Whether it is local and can also change.
    pub is_hidden_state: bool,
}

struct Builder<'a> {
    module: &'a Module,
    program: Program,
    addresses: FxHashMap<Global, u64>,
    callee_indices: FxHashMap<Global, usize>,
    constants: FxHashMap<Constant, Slot>,
    /// The globals whose address has been asked for. Each function among them is lowered.
    wanted: RefCell<OrderedSet<Global>>,
    /// How many of those have been lowered or initialized.
    done: usize,
}

impl Program {
    pub fn new(entry: Function) -> Self {
        Self::beside(entry, None)
    }

    /// Builds a program for another version of the function that `peer` runs. So that one input serves both,
    /// it has all the variables and companions of `peer` too. Without a peer, it finds companions of its own.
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
            reachable: Vec::new(),
            companions: Vec::new(),
            has_invariants: false,
            ops: Vec::new(),
            ops_with_addresses: Vec::new(),
            edges: Vec::new(),
            constants: Vec::new(),
            memory: Memory::new(module),
            variables: OrderedMap::default(),
            runs_constructors: false,
            constructors: Vec::new(),
            destructors: Vec::new(),
            list_layout: ListLayout::of(module),
            platform: Platform::of(module),
        };
        let mut builder = Builder {
            module,
            program,
            addresses: FxHashMap::default(),
            callee_indices: FxHashMap::default(),
            constants: FxHashMap::default(),
            wanted: RefCell::default(),
            done: 0,
        };
        builder.place_globals();
        builder.program.entry = builder.callee_indices[&entry.global];
        builder.wanted.get_mut().insert(entry.global);
        if builder.program.is_main() {
            builder.program.runs_constructors = true;
            builder.program.constructors = builder.want_listed("llvm.global_ctors");
            builder.program.destructors = builder.want_listed("llvm.global_dtors");
        }
        builder.build_wanted();
        let callees = &builder.program.callees;
        builder.program.reachable =
            (0..callees.len()).filter(|&index| callees[index].code.is_some()).collect();
        match peer {
            Some(peer) => builder.adopt_globals_of(peer),
            None if builder.program.is_main() => {}
            None => builder.find_companions(),
        }
        if builder.program.runs_constructors {
            builder.program.constructors = builder.want_listed("llvm.global_ctors");
        }
        let program = &builder.program;
        builder
            .wanted
            .get_mut()
            .extend(program.companions.iter().map(|&index| program.callees[index].global));
        builder.build_wanted();
        if let Some(peer) = peer {
            builder.add_unmentioned(peer);
        }
        builder.program.pointees = entry.args().map(|arg| builder.pointee_of(entry, arg)).collect();
        builder.program
    }

    /// Returns the function with this name, which has its `@`, if the code mentions it.
    pub(super) fn callee_named(&self, name: &str) -> Option<&Callee> {
        self.callees.iter().find(|callee| callee.is_used && *callee.name == *name)
    }

    pub fn is_main(&self) -> bool {
        *self.name() == *"@main"
    }

    /// Returns the name of the entry, with its `@`.
    pub fn name(&self) -> &str {
        &self.callees[self.entry].name
    }

    pub(super) fn entry_code(&self) -> &Code {
        self.callees[self.entry].code.as_ref().expect("the entry has a body")
    }

    pub(super) fn parameters(&self) -> &[Parameter] {
        self.callees[self.entry].parameters()
    }

    pub(super) fn result(&self) -> &Shape {
        self.callees[self.entry].result()
    }

    /// Returns the address of `root`. `memory` and `handed` are those of a run.
    pub(super) fn address_of_root(&self, root: &Root, memory: &Memory, handed: &[Vec<Datum>]) -> Option<u64> {
        match *root {
            Root::Buffer(index) => Some(memory.buffers.get(index)?.0),
            Root::Global(ref name) => Some(self.variables.get(name)?.base),
            Root::Handed { call, index } => Some(handed.get(call)?.get(index)?.bits()? as u64),
        }
    }

    pub(super) fn reachable_functions(&self) -> impl Iterator<Item = Global> {
        self.reachable.iter().map(|&index| self.callees[index].global)
    }

    pub(super) fn allocates(&self, call: &Call) -> bool {
        matches!(call.target, Target::Direct(index) if self.callees[index].is_allocator())
    }

    pub(super) fn functions(&self) -> impl Iterator<Item = (Global, &Code)> {
        self.callees.iter().filter_map(|callee| Some((callee.global, callee.code.as_ref()?)))
    }

    /// Returns how often each instruction ran, but for phis. Those that no path reaches are left out.
    pub fn instruction_counts(&self, outcome: &Outcome) -> impl Iterator<Item = (super::Site, u64)> {
        self.ops.iter().map(|op| op.site).zip(outcome.op_counts.iter().copied())
    }

    pub fn block_counts(&self, outcome: &Outcome) -> impl Iterator<Item = (Global, Block, u64)> {
        self.functions().flat_map(move |(function, code)| {
            code.blocks.iter().map(move |&(block, op)| (function, block, outcome.op_counts[op]))
        })
    }

    /// Returns a count for each successor of each block, in the terminator's order.
    pub fn edge_counts(&self, outcome: &Outcome) -> impl Iterator<Item = (Global, Block, Block, u64)> {
        self.functions().flat_map(move |(function, code)| {
            let edges = code.edges.clone().map(|edge| (&self.edges[edge], outcome.edge_counts[edge]));
            edges.map(move |(edge, count)| (function, edge.from, edge.to, count))
        })
    }
}

impl Builder<'_> {
    /// Lowers each function and initializes each variable that is wanted, which may want further ones.
    fn build_wanted(&mut self) {
        while let Some(&global) = self.wanted.get_mut().get_index(self.done) {
            if let Some(&index) = self.callee_indices.get(&global) {
                self.program.callees[index].is_used = true;
            }
            match self.module.function(global) {
                Some(f) => self.lower(f),
                None => self.initialize(global),
            }
            self.done += 1;
        }
    }

    fn adopt_globals_of(&mut self, peer: &Program) {
        let module = self.module;
        let variables = module.globals().filter(|&global| module[global].as_variable().is_some());
        let counterparts =
            variables.filter(|&global| peer.variables.contains_key(&statics::name_of(module, global)));
        self.wanted.get_mut().extend(counterparts);
        let counterpart =
            |&index: &usize| self.program.callees.iter().position(|it| it.name == peer.callees[index].name);
        self.program.companions = peer.companions.iter().filter_map(counterpart).collect();
        self.program.runs_constructors = peer.runs_constructors;
    }

    /// A shared variable is still there for other modules when this one has stopped mentioning it.
    fn add_unmentioned(&mut self, peer: &Program) {
        for (name, variable) in peer.variables.iter().filter(|(_, it)| it.is_shared) {
            let Some(object) = peer.memory.object(variable.base) else { continue };
            // The addresses in its initializer would mean something else here.
            if self.program.variables.contains_key(name)
                || object.cells.iter().any(|it| it.mark == Mark::Address)
            {
                continue;
            }
            let memory = &mut self.program.memory;
            if let Ok(base) =
                memory.allocate(Region::Static, object.origin.clone(), object.cells.len() as u64, Cell::UNDEF)
            {
                memory.object_mut(base).expect("it has just been placed").cells = Rc::clone(&object.cells);
                self.program.variables.insert(Rc::clone(name), Static { base, ..variable.clone() });
            }
        }
    }
}
