//! Runs calls of functions that are only declared. The input says what each does.

use std::borrow::Cow;
use std::rc::Rc;

use super::Machine;
use super::output::ended;
use super::reach::Handed;
use crate::interp::cells::Cell;
use crate::interp::end::{Flow, unsupported};
use crate::interp::explorer::Question;
use crate::interp::input::{Answer, Root, Stop};
use crate::interp::memory::{Origin, State};
use crate::interp::outcome::{CallEffects, Effect, Event, EventKind, ReachableObject, Stored};
use crate::interp::program::{Call, Callee, Contract};
use crate::interp::random::Random;
use crate::interp::shape::Shape;
use crate::ir::{Access, Datum, MemoryPart};

/// How a call ends that does not end the program.
pub(super) enum Exit {
    Return(Datum),
    /// The call throws. This holds the address of the exception's type.
    Throw(u64),
}

/// A call that leaves the module.
pub(super) struct OutsideCall<'a> {
    pub name: Rc<str>,
    pub kind: EventKind,
    pub call: &'a Call,
    /// The contracts of the call and of the callee, combined.
    pub contract: Cow<'a, Contract>,
    pub values: &'a [Datum],
}

impl<'a> OutsideCall<'a> {
    pub fn of(callee: &Callee, call: &'a Call, values: &'a [Datum]) -> Self {
        let kind = if callee.is_library || callee.builtin.is_some() {
            EventKind::LibraryCall
        } else {
            EventKind::Call
        };
        let is_known = call.contract == callee.contract;
        let contract = if is_known {
            Cow::Borrowed(&call.contract)
        } else {
            Cow::Owned(call.contract.and(&callee.contract))
        };
        Self { name: Rc::clone(&callee.name), kind, call, contract, values }
    }

    /// Returns each pointer argument with its position.
    pub fn pointers(&self) -> impl Iterator<Item = (usize, u64)> {
        let typed = self.values.iter().zip(&self.call.parameters).enumerate();
        typed
            .filter(|(_, (_, it))| it.shape.is_pointer())
            .filter_map(|(index, (value, _))| Some((index, value.bits()? as u64)))
    }

    /// Returns what it may do through the argument at `index`.
    pub fn access(&self, index: usize) -> Access {
        let is_copied = self.call.parameters[index].by_value.is_some();
        if is_copied {
            Access::READ
        } else {
            self.contract.pointer(index).access & self.contract.effects.on(MemoryPart::Arguments)
        }
    }

    pub fn event(&self, seen: Vec<ReachableObject>) -> Event {
        let shapes = self.call.parameters.iter().map(|parameter| parameter.shape.clone());
        let arguments = shapes.zip(self.values.iter().cloned()).collect();
        Event { kind: self.kind, name: Rc::clone(&self.name), arguments, seen, reply: CallEffects::default() }
    }

    /// Returns the arguments that it may remember. It needs memory of its own to write them to.
    fn kept(&self) -> Vec<(usize, u64)> {
        let effects = self.contract.effects;
        let can_remember =
            (effects.on(MemoryPart::Other) | effects.on(MemoryPart::Inaccessible)).contains(Access::WRITE);
        self.pointers().filter(|&(index, _)| can_remember && self.contract.pointer(index).may_keep).collect()
    }
}

impl<'a> Machine<'a> {
    pub(super) fn call_outside(&mut self, outside: &OutsideCall) -> Flow<Exit> {
        self.refuse_callbacks(outside)?;
        self.stand_ins.insert(Rc::clone(&outside.name));
        if outside.contract.is_pure() {
            return self.call_pure(outside).map(Exit::Return);
        }
        let number = self.handed.len();
        self.handed.push(outside.values.into());
        let seen = self.reach_of(outside, number)?;
        let index = self.note(outside.event(seen))?;
        let exit = self.perform(outside, number, index);
        self.show(index);
        exit
    }

    /// A plain run cannot know what a declared function would do with one of the module's own.
    fn refuse_callbacks(&self, outside: &OutsideCall) -> Flow<()> {
        if !self.is_plain_run() {
            return Ok(());
        }
        let mut objects = outside.pointers().filter_map(|(_, address)| self.memory.object(address));
        match objects.find(|object| matches!(object.origin, Origin::Function(..))) {
            Some(function) => Err(unsupported(format!(
                "hands {} to {}, which is only declared and might call it",
                function.name(),
                outside.name
            ))),
            None => Ok(()),
        }
    }

    /// Returns the objects that the callee can reach. Only the check needs them, so any other run gets none.
    pub(super) fn reach_of(&mut self, outside: &OutsideCall, number: usize) -> Flow<Vec<ReachableObject>> {
        if !self.settings.is_watched {
            return Ok(Vec::new());
        }
        let handed = outside.pointers().map(|(index, address)| Handed {
            root: Root::Handed { call: number, index },
            address,
            access: outside.access(index),
            copied: outside.call.parameters[index].by_value.map(|(size, _)| size),
        });
        self.reach(handed.collect(), outside.contract.effects.on(MemoryPart::Other), false)
    }

    /// Does what the input says for one call. `number` is that of the call, and `index` that of its event.
    fn perform(&mut self, outside: &OutsideCall, number: usize, index: usize) -> Flow<Exit> {
        let OutsideCall { call, contract, .. } = outside;
        if !contract.will_return && !contract.is_noreturn {
            self.pass_stop(Stop::Call(number))?;
        }
        let answer = self.answer_to(outside, number)?;
        if self.settings.is_watched {
            for (index, address) in outside.kept() {
                self.let_escape(Root::Handed { call: number, index }, address);
            }
        }
        if contract.effects.on(MemoryPart::Inaccessible).contains(Access::WRITE) {
            self.hidden_changes += 1;
        }
        if let Some(invocation) = &answer.callback {
            let arguments = self.arguments_for(invocation);
            self.reply(index).callback = Some(Rc::clone(&invocation.function));
            self.reply(index).callback_arguments = arguments;
            self.invoke(invocation)?;
        }
        self.make_stores(outside, number, index, &answer)?;
        if let Some(thrown) = &answer.exception {
            self.reply(index).has_thrown = true;
            return Ok(
                Exit::Throw(self.materialize(thrown, &self.memory.pointer).bits().unwrap_or(0) as u64),
            );
        } else if contract.is_noreturn {
            return Err(ended());
        }
        let result = match (call.parameters.iter().position(|it| it.is_returned), &answer.result) {
            (Some(returned), _) if call.result != Shape::Void => outside.values[returned].clone(),
            (_, Some(given)) => self.materialize(given, &call.result),
            // A made-up result does not depend on the arguments, which a pass may make more defined.
            _ => self.make_up(outside, Random(0).with_text(&outside.name).with(number as u64 + 1))?,
        };
        if call.result != Shape::Void {
            self.reply(index).result = Some((call.result.clone(), result.clone()));
        }
        Ok(Exit::Return(result))
    }

    fn reply(&mut self, index: usize) -> &mut CallEffects {
        match &mut self.effects[index] {
            Effect::Event(event) => &mut event.reply,
            Effect::Print(..) => unreachable!("`index` is that of an event"),
        }
    }

    fn answer_to(&mut self, outside: &OutsideCall, number: usize) -> Flow<Cow<'a, Answer>> {
        if self.explorer.is_none() {
            return Ok(self.input.surroundings.answers.get(&number).map_or_else(Cow::default, Cow::Borrowed));
        }
        let question = Question {
            number,
            call: outside.call,
            kept: outside.kept(),
            callable: self.callable_by(outside),
            may_throw: outside.contract.may_unwind && self.has_handler(outside.call),
        };
        let explorer = self.explorer.as_mut().expect("it has been looked at");
        explorer.answer(&mut self.memory, &question).map(Cow::Owned)
    }

    /// Returns the functions that `outside` is handed, and those that it can name and that share the entry's
    /// state.
    fn callable_by(&self, outside: &OutsideCall) -> Vec<&'a Callee> {
        let program = self.program;
        let is_free =
            outside.contract.may_call_back && outside.contract.effects.on(MemoryPart::Other).is_all();
        if !is_free || self.callbacks > 1 {
            return Vec::new();
        }
        let handed =
            outside.pointers().filter_map(|(_, address)| match self.memory.object(address)?.origin {
                Origin::Function(_, index) => Some(index),
                _ => None,
            });
        let may_reenter =
            outside.kind == EventKind::Call && self.frames.iter().all(|frame| frame.code.may_recurse);
        let named = program.companions.iter().copied().filter(|_| may_reenter);
        handed.chain(named).map(|index| &program.callees[index]).filter(|it| it.is_runnable()).collect()
    }

    fn make_stores(
        &mut self,
        outside: &OutsideCall,
        number: usize,
        index: usize,
        answer: &Answer,
    ) -> Flow<()> {
        if self.explorer.is_some() {
            let reached = self.reach_of(outside, number)?;
            let explorer = self.explorer.as_mut().expect("it has been looked at");
            return explorer.let_call_write(&mut self.memory, number, &reached);
        }
        self.spend_fuel(answer.stores.len() as u64)?;
        for store in &answer.stores {
            if let Some((address, value)) = self.store_from_outside(store)
                && let Some((object, offset)) = self.memory.target(address)
            {
                self.reply(index).stores.push(Stored { object, offset, shape: store.shape.clone(), value });
            }
        }
        if self.is_plain_run() {
            let written =
                outside.pointers().filter(|&(index, _)| outside.access(index).contains(Access::WRITE));
            for (_, address) in written {
                self.fill_in(address, &outside.name)?;
            }
        }
        Ok(())
    }

    /// A function that is given uninitialized memory may be meant to fill it, so it does: with zeros.
    fn fill_in(&mut self, address: u64, callee: &Rc<str>) -> Flow<()> {
        let Some(object) = self.memory.object_mut(address).filter(|it| it.state == State::Writable) else {
            return Ok(());
        };
        let size = object.cells.len() as u64;
        if !object.cells.iter().all(|cell| cell.is_defined()) {
            for cell in Rc::make_mut(&mut object.cells).iter_mut().filter(|cell| !cell.is_defined()) {
                *cell = Cell::byte(cell.bits);
            }
        }
        // What the real function would have written there is not known.
        self.made_up.insert(Rc::clone(callee));
        self.spend_fuel_on_bytes(size)
    }
}
