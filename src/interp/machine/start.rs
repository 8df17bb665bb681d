//! Starts and ends a run, and makes the calls that come from outside the module.

use std::rc::Rc;

use super::reach::Handed;
use super::{Machine, Settings};
use crate::interp::end::{End, Flow, unsupported};
use crate::interp::explorer::{Explored, Explorer, Hints, Recipe};
use crate::interp::input::{AccessPath, Input, InputValue, Invocation, Root, Store};
use crate::interp::memory::Memory;
use crate::interp::outcome::{CallEffects, Event, EventKind, Observer, Outcome, ReachableObject};
use crate::interp::program::{Callee, Program};
use crate::interp::shape::Shape;
use crate::ir::{Access, Datum, truncate};

impl Program {
    pub fn run(&self, input: &Input, settings: Settings) -> Outcome {
        self.run_observed(None, input, settings)
    }

    /// Runs the program, and shows its effects to `observer` as they happen. What the observer is shown is
    /// not kept.
    pub fn run_observed<'a>(
        &'a self,
        observer: Option<&'a mut dyn Observer>,
        input: &'a Input,
        settings: Settings,
    ) -> Outcome {
        let mut machine = Machine::new(self, input, self.memory.clone(), settings);
        machine.observer = observer;
        let start = machine.place_buffers();
        machine.finish(start).0
    }

    /// Makes an input by running on it.
    pub(in crate::interp) fn explore(
        &self,
        recipe: &Recipe,
        hints: &Hints,
        settings: Settings,
    ) -> (Explored, Outcome) {
        let mut explorer = Explorer::new(self, recipe, hints);
        let mut placing = Machine::new(self, explorer.input(), self.memory.clone(), settings);
        let placed = placing.place_buffers();
        let mut memory = placing.memory;
        let start = placed.and_then(|()| explorer.begin(&mut memory));
        let input = explorer.input().clone();
        let mut machine = Machine::new(self, &input, memory, settings);
        machine.explorer = Some(Box::new(explorer));
        let (outcome, explored) = machine.finish(start);
        (explored.expect("it had an explorer"), outcome)
    }
}

impl<'a> Machine<'a> {
    fn new(program: &'a Program, input: &'a Input, memory: Memory, settings: Settings) -> Self {
        Self {
            program,
            input,
            memory,
            library: Default::default(),
            settings,
            fuel: settings.fuel,
            op: usize::MAX,
            frames: Vec::new(),
            base: 0,
            registers: Vec::new(),
            in_transit: Vec::new(),
            stack: Vec::new(),
            callbacks: 0,
            caught: Datum::Poison,
            explorer: None,
            observer: None,
            output: Default::default(),
            escapes: Default::default(),
            handed: Vec::new(),
            hidden_changes: 0,
            made_up_blocks: Default::default(),
            effects: Vec::new(),
            stand_ins: Default::default(),
            made_up: Default::default(),
            nondeterminism: Default::default(),
            notes: Default::default(),
            touches: Default::default(),
            path: Vec::new(),
            is_keeping_path: settings.path_length > 0,
            op_counts: vec![0; program.ops.len()],
            edge_counts: vec![0; program.edges.len()],
            true_counts: Default::default(),
        }
    }

    /// Runs to the end, unless `start` has failed.
    fn finish(mut self, start: Flow<()>) -> (Outcome, Option<Explored>) {
        let mut end = start.and_then(|()| self.run_entry()).map_or_else(|end| *end, End::Returned);
        let mut site = self.site();
        let is_over =
            matches!(end, End::Exited(_)) || matches!(end, End::Returned(_)) && self.program.is_main();
        if is_over && let Err(other) = self.run_exit_handlers() {
            end = *other;
            site = self.site();
        }
        let explored = self.explorer.map(|explorer| explorer.finish(&self.memory, self.notes.allocations));
        let Self { effects, stand_ins, path, op_counts, edge_counts, true_counts, .. } = self;
        let Self { memory, handed, made_up, nondeterminism, notes, .. } = self;
        let fuel_used = self.settings.fuel - self.fuel;
        #[rustfmt::skip]
        let outcome = Outcome {
            end, site, effects, stand_ins, path, fuel_used, op_counts, edge_counts, true_counts,
            memory, handed, made_up, nondeterminism, notes,
        };
        (outcome, explored)
    }

    /// Returns whether the input leaves all that the outside does to be made up.
    pub(super) fn is_plain_run(&self) -> bool {
        !self.settings.is_watched && self.input.surroundings == Default::default()
    }

    fn place_buffers(&mut self) -> Flow<()> {
        for buffer in &self.input.buffers {
            self.memory.add_buffer(buffer, 0)?;
        }
        for (index, buffer) in self.input.buffers.iter().enumerate() {
            let (anchor, _) = self.memory.buffers[index];
            for field in &buffer.fields {
                let value = self.materialize(&field.value, &field.shape);
                self.memory.overwrite(anchor.wrapping_add_signed(field.offset), &field.shape, &value);
            }
        }
        Ok(())
    }

    fn run_entry(&mut self) -> Flow<Datum> {
        let program = self.program;
        let input = self.input;
        let entry = &program.callees[program.entry];
        if !entry.is_runnable() {
            return Err(unsupported(format!("the type of {} is not supported", program.name())));
        }
        for (name, _) in program.variables.iter().filter(|(_, variable)| variable.is_declared) {
            self.stand_ins.insert(Rc::clone(name));
            if self.is_plain_run() {
                self.made_up.insert(Rc::clone(name));
            }
        }
        for &constructor in &program.constructors {
            self.call_back(constructor, &[], &Shape::Void)?;
        }
        for store in &input.surroundings.stores {
            self.store_from_outside(store);
        }
        for invocation in &input.surroundings.before {
            self.invoke(invocation)?;
        }
        let result =
            self.call_from_outside(entry, &input.arguments, self.settings.is_watched && !program.is_main())?;
        for invocation in &input.surroundings.after {
            self.invoke(invocation)?;
        }
        Ok(result)
    }

    pub(super) fn invoke(&mut self, Invocation { function, arguments }: &Invocation) -> Flow<()> {
        let callee = self.program.callee_named(function).filter(|callee| callee.is_runnable());
        let callee = callee
            .ok_or_else(|| unsupported(format!("leads to a call of {function}, which is not there")))?;
        let waiting = self.op;
        self.call_from_outside(callee, arguments, true)?;
        self.op = waiting;
        Ok(())
    }

    pub(super) fn arguments_for(&self, invocation: &Invocation) -> Vec<(Shape, Datum)> {
        let parameters = self.program.callee_named(&invocation.function).map_or(&[][..], Callee::parameters);
        let typed = parameters.iter().zip(&invocation.arguments);
        typed.map(|(it, given)| (it.shape.clone(), self.materialize(given, &it.shape))).collect()
    }

    /// Calls a function of the module from outside. `is_event` says whether the return is noted as one.
    fn call_from_outside(
        &mut self,
        callee: &'a Callee,
        arguments: &[InputValue],
        is_event: bool,
    ) -> Flow<Datum> {
        let parameters = callee.parameters();
        if parameters.len() != arguments.len() {
            return Err(unsupported(format!("{} has other parameters than the input is for", callee.name)));
        }
        let values = Vec::from_iter(
            parameters.iter().zip(arguments).map(|(it, given)| self.materialize(given, &it.shape)),
        );
        let result = self.run_function(callee.code.as_ref().expect("it is runnable"), &values);
        let (kind, results) = match &result {
            Ok(_) if *callee.result() == Shape::Void => (EventKind::Return, Vec::new()),
            Ok(value) => (EventKind::Return, vec![(callee.result().clone(), value.clone())]),
            Err(end) if **end == End::Threw => (EventKind::Unwind, Vec::new()),
            Err(_) => return result,
        };
        let scalars = Vec::from_iter(results.iter().flat_map(|(shape, value)| shape.scalars(value)));
        let number = self.handed.len();
        self.handed.push(scalars.iter().map(|&(_, value)| value.clone()).collect());
        if is_event {
            let seen = if self.settings.is_watched {
                self.reach_on_return(number, &scalars, kind)?
            } else {
                Vec::new()
            };
            let name = Rc::clone(&callee.name);
            let index =
                self.note(Event { kind, name, arguments: results, seen, reply: CallEffects::default() })?;
            self.show(index);
        }
        result
    }

    fn reach_on_return(
        &mut self,
        number: usize,
        results: &[(&Shape, &Datum)],
        kind: EventKind,
    ) -> Flow<Vec<ReachableObject>> {
        let mut handed = Vec::new();
        for (index, (shape, value)) in results.iter().enumerate() {
            if let Some(address) = value.bits().filter(|_| shape.is_pointer()) {
                let root = Root::Handed { call: number, index };
                self.let_escape(root.clone(), address as u64);
                handed.push(Handed { root, address: address as u64, access: Access::READ, copied: None });
            }
        }
        // While a callback returns, the function under test still has its `noalias` memory to itself.
        self.reach(handed, Access::READ, kind == EventKind::Return && self.frames.is_empty())
    }

    /// Makes a store from outside the module. Returns the address and the value, if the store could be made.
    pub(super) fn store_from_outside(
        &mut self,
        Store { target, shape, value }: &Store,
    ) -> Option<(u64, Datum)> {
        let address = self.address_of(target)?;
        let value = self.materialize(value, shape);
        self.memory.overwrite(address, shape, &value).then_some((address, value))
    }

    pub(super) fn materialize(&self, given: &InputValue, shape: &Shape) -> Datum {
        match given {
            InputValue::Number(bits) => {
                shape.fill(&mut |scalar| Datum::Bits(truncate(*bits, scalar.width())))
            }
            InputValue::Undef => shape.fill(&mut |scalar| Datum::undef(scalar.width())),
            InputValue::Address(place) if shape.is_pointer() => {
                Datum::Bits(self.address_of(place).unwrap_or(0).into())
            }
            InputValue::Members(members) if members.len() == shape.members().len() && !shape.is_scalar() => {
                members.iter().zip(shape.members()).map(|(it, shape)| self.materialize(it, shape)).collect()
            }
            // Another version may make another call, for which the input has a value of the wrong shape.
            _ => shape.fill(&mut |_| Datum::Poison),
        }
    }

    fn address_of(&self, place: &AccessPath) -> Option<u64> {
        let root = self.program.address_of_root(&place.root, &self.memory, &self.handed)?;
        place.follow(root, |address| self.memory.load_pointer(address))
    }

    fn run_exit_handlers(&mut self) -> Flow<()> {
        while let Some((function, argument)) = self.library.exit_handlers.pop() {
            self.call_back(function, &[(self.memory.pointer.clone(), argument)], &Shape::Void)?;
        }
        for &destructor in self.program.destructors.iter().rev() {
            self.call_back(destructor, &[], &Shape::Void)?;
        }
        Ok(())
    }
}
