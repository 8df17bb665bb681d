//! Takes an exception that a declared function throws to its handler, as the Itanium C++ ABI does.

use super::Machine;
use crate::interp::cells::Cell;
use crate::interp::end::{End, Flow, defined, undefined};
use crate::interp::memory::{Origin, Region};
use crate::interp::program::{Action, Call, Slot};
use crate::interp::random::Random;
use crate::ir::Datum;

impl Machine<'_> {
    /// Returns whether an exception out of `call` would pass a landing pad. One that leaves a callback is not
    /// followed.
    pub(super) fn has_handler(&self, call: &Call) -> bool {
        let callers = self.frames.iter().rev().take(64).filter_map(|frame| Some(frame.caller?.0));
        self.callbacks == 1 && callers.chain([call]).any(|call| call.unwind_edge.is_some())
    }

    /// The exception object holds the address of its type, so that `resume` can go on with it.
    pub(super) fn throw(&mut self, ty: u64) -> Flow<()> {
        let pointer = self.memory.pointer.clone();
        let exception = self.memory.allocate(Region::Heap, Origin::Heap, pointer.size(), Cell::UNDEF)?;
        self.memory.store(exception, &pointer, &Datum::Bits(ty.into()))?;
        self.unwind(exception)
    }

    pub(super) fn resume_unwinding(&mut self, caught: Slot) -> Flow<()> {
        let exception = defined(&self.get(caught).members()[0], "resumes with")?;
        self.unwind(exception as u64)
    }

    /// Returns what a landing pad gives for an exception of the type at `address`. Zero means a cleanup.
    pub(super) fn type_number(&self, address: u64) -> Datum {
        let name = self.memory.object(address).map_or("", |object| object.name());
        Datum::Bits((1 + Random(0).with_text(name).below(1 << 30)).into())
    }

    fn unwind(&mut self, exception: u64) -> Flow<()> {
        let program = self.program;
        let thrown = self.memory.load_pointer(exception).ok_or_else(|| undefined("resumes no exception"))?;
        loop {
            if let Action::Call(call) = &program.ops[self.op].action {
                if !call.contract.may_unwind {
                    return Err(undefined("throws, though it is nounwind"));
                }
                if let Some(edge) = call.unwind_edge
                    && let Some(selector) = self.selector(program.edges[edge].op, thrown)
                {
                    self.caught = [Datum::Bits(exception.into()), selector].into_iter().collect();
                    self.take(edge);
                    return Ok(());
                }
            }
            let frame = self.frames.pop().expect("a frame is running");
            if !frame.code.may_unwind {
                return Err(undefined("throws out of a function that is nounwind"));
            }
            self.shorten_stack(frame.first_object);
            self.base = self.frames.last().map_or(0, |frame| frame.base);
            let (_, call_op) = frame.caller.ok_or(End::Threw)?;
            self.op = call_op;
        }
    }

    /// Returns the selector of the landing pad at `op`, or `None` if the pad lets an exception of this type
    /// pass.
    fn selector(&self, op: usize, thrown: u64) -> Option<Datum> {
        let Action::Catch { types, is_cleanup } = &self.program.ops[op].action else {
            return Some(Datum::Poison);
        };
        let mut addresses = types.iter().filter_map(|&ty| self.get(ty).bits()).map(|bits| bits as u64);
        match addresses.find(|&caught| caught == 0 || caught == thrown) {
            Some(caught) => Some(self.type_number(caught)),
            None => is_cleanup.then_some(Datum::Bits(0)),
        }
    }
}
