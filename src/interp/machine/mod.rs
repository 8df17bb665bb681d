//! Runs a program, one op at a time. Calls are frames in a list, so no input deepens Rust's own stack.

mod access;
mod calls;
mod exceptions;
mod output;
mod outside;
mod path;
mod reach;
mod stand_ins;
mod start;
mod varargs;
mod watch;

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) use output::OUTPUT_LIMIT;

use super::end::{End, Flow, Resource, defined, undefined, unsupported};
use super::explorer::Explorer;
use super::input::Input;
use super::libc::LibraryState;
use super::memory::Memory;
use super::outcome::{Effect, Nondeterminism, Notes, Observer, Visit};
use super::program::{Action, Call, Code, Program, Slot};
use super::shape::Shape;
use crate::ir::{Datum, Operation, UndefinedBehavior, truncate};

/// The settings of one run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// The most instructions to run. Library functions and allocations count by the bytes they touch.
    pub fuel: u64,
    /// The most visits to keep of the executed path.
    pub path_length: usize,
    /// What `freeze` makes of undef and poison.
    pub(super) frozen: u128,
    /// Whether to keep what only the check looks at: volatile accesses, and the memory that events see.
    pub(super) is_watched: bool,
    /// Whether NaNs get the other sign, and inexact functions a slightly different result.
    pub(super) is_perturbed: bool,
    /// Whether to fill in the comparisons of the run's [`Notes`].
    pub(super) notes_comparisons: bool,
    /// Whether to fill in the overlaps of the run's [`Notes`].
    pub(super) notes_overlaps: bool,
}

impl Settings {
    pub fn with_fuel(fuel: u64) -> Self {
        Self { fuel, ..Self::default() }
    }

    pub fn keeping_path(self, path_length: usize) -> Self {
        Self { path_length, ..self }
    }
}

struct Frame<'a> {
    code: &'a Code,
    /// The index of its first register.
    base: usize,
    /// The index of its first object in [`Machine::stack`].
    first_object: usize,
    /// The call that made it, with its op. `None` where the machine itself is the caller.
    caller: Option<(&'a Call, usize)>,
    /// The address of its variadic arguments.
    rest: u64,
}

pub(super) struct Machine<'a> {
    pub program: &'a Program,
    input: &'a Input,
    pub memory: Memory,
    pub library: LibraryState,
    settings: Settings,
    fuel: u64,
    /// The op that is running.
    op: usize,
    frames: Vec<Frame<'a>>,
    /// The index of the innermost frame's first register.
    base: usize,
    /// The registers of all frames. What lies beyond the innermost is stale, and is written before it is
    /// read.
    registers: Vec<Datum>,
    /// Values on their way to phis or parameters.
    in_transit: Vec<Datum>,
    /// The objects of all frames.
    stack: Vec<u64>,
    /// How many calls by the machine itself are under way: that of the entry, and those of callbacks.
    callbacks: usize,
    /// What the landing pad that is about to run gives.
    caught: Datum,
    /// There is an explorer only while the input is still being made up.
    explorer: Option<Box<Explorer<'a>>>,
    observer: Option<&'a mut dyn Observer>,
    output: output::Output,
    escapes: reach::Escapes,
    /// The values of each call of the outside, and of each return to it. Their index is the call's number.
    handed: Vec<Vec<Datum>>,
    /// How many calls may have changed what only the outside can see.
    hidden_changes: u64,
    made_up_blocks: FxHashMap<u64, u64>,
    effects: Vec<Effect>,
    stand_ins: BTreeSet<Rc<str>>,
    made_up: BTreeSet<Rc<str>>,
    nondeterminism: Nondeterminism,
    notes: Notes,
    touches: watch::Touches,
    path: Vec<Visit>,
    is_keeping_path: bool,
    op_counts: Vec<u64>,
    edge_counts: Vec<u64>,
    true_counts: FxHashMap<usize, u64>,
}

impl<'a> Machine<'a> {
    /// Runs until the frame that the machine itself pushed last returns.
    fn run_frame(&mut self) -> Flow<Datum> {
        let program = self.program;
        loop {
            self.spend_fuel(1)?;
            self.op_counts[self.op] += 1;
            let op = &program.ops[self.op];
            let value = match &op.action {
                Action::Compute(operation, inputs) => self.compute(operation, inputs)?,
                Action::Select(inputs) => {
                    if matches!(self.get(inputs[0]), Datum::Bits(1)) {
                        *self.true_counts.entry(self.op).or_default() += 1;
                    }
                    self.compute(&Operation::Select, inputs)?
                }
                Action::Expose(operation, pointer) => {
                    self.expose(&self.get(*pointer).clone());
                    self.compute(operation, &[*pointer])?
                }
                Action::Freeze(value, shape) => self.freeze(shape, self.get(*value).clone()),
                Action::Offset(offset) => self.offset(offset),
                Action::Alloca { size, count } => {
                    let count = defined(self.get(*count), "has a size that is")?;
                    let size = u64::try_from(count).map_or(u64::MAX, |count| size.saturating_mul(count));
                    Datum::Bits(self.allocate_on_stack(size)?.into())
                }
                Action::Load(transfer, constraints) => self.load(transfer, constraints.as_deref())?,
                Action::Store(transfer, value) => {
                    self.store(transfer, &self.get(*value).clone())?;
                    self.op += 1;
                    continue;
                }
                Action::Update(transfer, operation, value) => {
                    self.update(transfer, operation.as_ref(), *value)?
                }
                Action::CompareExchange(transfer, values) => self.compare_exchange(transfer, *values)?,
                Action::NextArgument(list, shape) => {
                    self.next_in_list(defined(self.get(*list), "reads through")? as u64, shape)?
                }
                Action::Nothing => Datum::Poison,
                Action::Catch { .. } => self.caught.clone(),
                Action::TypeNumber(ty) => self.type_number(defined(self.get(*ty), "asks for")? as u64),
                Action::Resume(caught) => {
                    self.resume_unwinding(*caught)?;
                    continue;
                }
                Action::Call(call) => {
                    self.call(call)?;
                    continue;
                }
                Action::Return(value) => {
                    match self.leave(value.map_or(Datum::Poison, |value| self.get(value).clone()))? {
                        Some(result) => return Ok(result),
                        None => continue,
                    }
                }
                Action::Jump(edge) => {
                    self.take(*edge);
                    continue;
                }
                Action::Branch(condition, [yes, no]) => {
                    self.take(if defined(self.get(*condition), "branches on")? == 1 { *yes } else { *no });
                    continue;
                }
                Action::Switch(condition, cases, default) => {
                    let value = defined(self.get(*condition), "branches on")?;
                    self.watch_switch(value, cases);
                    let case = cases.binary_search_by_key(&value, |&(case, _)| case).ok();
                    let edge = case.map(|case| cases[case].1).or(*default);
                    self.take(edge.ok_or_else(|| undefined("jumps to an address that is not in its list"))?);
                    continue;
                }
                Action::Unreachable => return Err(undefined("is reached")),
                Action::Unsupported(what) => return Err(unsupported(what)),
            };
            self.set(op.site.inst.into(), op.register, value);
            self.op += 1;
        }
    }

    #[inline]
    pub fn spend_fuel(&mut self, fuel: u64) -> Flow<()> {
        match self.fuel.checked_sub(fuel) {
            Some(left) => self.fuel = left,
            None => {
                self.fuel = 0;
                return Err(Box::new(End::OutOf(Resource::Fuel)));
            }
        }
        Ok(())
    }

    /// Spends the fuel for work on memory. A size beyond the memory limit costs nothing here, so that the
    /// access itself reports it.
    pub fn spend_fuel_on_bytes(&mut self, bytes: u64) -> Flow<()> {
        self.spend_fuel(if bytes > super::memory::MEMORY_LIMIT { 0 } else { bytes / 16 })
    }

    #[inline]
    fn get(&self, slot: Slot) -> &Datum {
        match slot {
            Slot::Register(register) => &self.registers[self.base + register as usize],
            Slot::Constant(index) => &self.program.constants[index as usize],
        }
    }

    #[inline]
    fn set(&mut self, value: crate::ir::Value, register: u32, datum: Datum) {
        if self.is_keeping_path {
            self.note_value(value, &datum);
        }
        self.registers[self.base + register as usize] = datum;
    }

    #[inline]
    fn take(&mut self, edge: usize) {
        self.edge_counts[edge] += 1;
        let edge = &self.program.edges[edge];
        self.op = edge.op;
        if self.is_keeping_path {
            self.note_visit(false);
        }
        if !edge.moves.is_empty() {
            let mut values = std::mem::take(&mut self.in_transit);
            values.extend(edge.moves.iter().map(|&(_, _, from)| self.get(from).clone()));
            for (&(phi, register, _), value) in edge.moves.iter().zip(values.drain(..)) {
                self.set(phi.into(), register, value);
            }
            self.in_transit = values;
        }
    }

    #[inline]
    fn compute(&mut self, operation: &Operation, inputs: &[Slot]) -> Flow<Datum> {
        let mut operands = SmallVec::<[&Datum; 3]>::new();
        for &input in inputs {
            operands.push(self.get(input));
        }
        let members = operands[0].members().len() as u64;
        let result = operation.apply(&operands).map_err(|UndefinedBehavior(what)| undefined(what))?;
        drop(operands);
        self.fuel = self.fuel.saturating_sub(members / 16);
        Ok(if self.settings.is_watched { self.watch_operation(operation, inputs, result) } else { result })
    }

    fn freeze(&mut self, shape: &Shape, value: Datum) -> Datum {
        if value.is_defined() {
            return value;
        }
        self.nondeterminism.has_chosen = true;
        let mut scalars = shape.scalars(&value).into_iter();
        shape.fill(&mut |scalar| {
            let (bits, mask) =
                scalars.next().and_then(|(_, it)| it.bits_and_mask()).unwrap_or((0, u128::MAX));
            Datum::Bits(truncate(bits | mask & self.settings.frozen, scalar.width()))
        })
    }
}
