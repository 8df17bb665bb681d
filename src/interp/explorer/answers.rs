//! Chooses what a declared function does.

use std::rc::Rc;

use super::contents::OutsideWrites;
use super::{Explorer, Features, KnownPointer, ValueRequest};
use crate::interp::end::Flow;
use crate::interp::input::{AccessPath, Answer, InputValue, Root, Sharing};
use crate::interp::memory::{Memory, State};
use crate::interp::outcome::ReachableObject;
use crate::interp::program::{Call, Callee};
use crate::interp::random::Random;
use crate::interp::shape::Shape;
use crate::ir::Access;

/// A call of a declared function, and what that is free to do.
pub struct Question<'a> {
    pub number: usize,
    pub call: &'a Call,
    /// The pointer arguments that it may keep, each with its position.
    pub kept: Vec<(usize, u64)>,
    /// The functions of the module that it could call.
    pub callable: Vec<&'a Callee>,
    /// Whether it may throw, with some handler there to see it.
    pub may_throw: bool,
}

impl Explorer<'_> {
    /// Chooses what a declared function does in one call, except for its stores, which are chosen when they
    /// are read.
    pub fn answer(&mut self, memory: &mut Memory, question: &Question) -> Flow<Answer> {
        let &Question { number, call, .. } = question;
        let key = key_of(number);
        for &(index, address) in &question.kept {
            let is_new = self.known_pointers.iter().rev().take(8).all(|known| known.address != address);
            if is_new
                && memory
                    .object(address)
                    .is_some_and(|it| it.state == State::Writable && !self.unchanging.contains(&it.anchor))
            {
                let place = AccessPath::at(Root::Handed { call: number, index });
                self.known_pointers.push(KnownPointer { place, address, since: Some(number) });
            }
        }
        let mut answer = Answer::default();
        let count = question.callable.len() as u64;
        if count > 0 && self.choices.tries("callbacks", 3) {
            let which = self.choices.decide(key.with(1), |random| random.below(count + 1));
            if let Some(callee) = which.checked_sub(1).and_then(|index| question.callable.get(index as usize))
            {
                answer.callback = Some(self.invocation(memory, key.with(2), callee, Some(number))?);
            }
        }
        let throws = question.may_throw
            && (call.contract.is_noreturn
                || self.choices.tries("exceptions", 3) && self.choices.one_in(key.with(3), 3));
        if throws {
            self.features |= Features::EXCEPTIONS;
            answer.exception = Some(self.exception_type(key.with(4)));
        } else if call.result != Shape::Void {
            answer.result = Some(self.result(memory, key.with(5), call, Some(number))?);
        }
        if answer != Answer::default() {
            self.input.surroundings.answers.insert(number, answer.clone());
        }
        Ok(answer)
    }

    /// Lets a call write to what it can reach.
    pub fn let_call_write(
        &mut self,
        memory: &mut Memory,
        number: usize,
        reached: &[ReachableObject],
    ) -> Flow<()> {
        for (seen, index) in reached.iter().zip(0..) {
            let anchor = seen.object.anchor;
            let open = self.pending_writes.get(&anchor).map(|&writes| &self.outside_writes[writes]);
            let is_writable = seen.access.contains(Access::WRITE)
                && seen.object.state == State::Writable
                && !self.unchanging.contains(&anchor);
            if !is_writable || open.is_some_and(|writes| writes.call == Some(number)) {
                continue;
            }
            let has_pending_writes = open.is_some();
            let key = key_of(number).with(6).with(index);
            let writes = OutsideWrites::of_call(Some(number), seen.place.clone(), seen.address, key);
            if !self.program.has_invariants && self.choices.tries("stores", 2) && self.choices.one_in(key, 2)
            {
                self.note_write(memory, anchor);
                self.add_pending_writes(anchor, OutsideWrites { overwrites: true, ..writes });
                // The original may never look again at what it has used, where a wrong version does.
                for (address, shape) in self.accessed.get(&anchor).cloned().unwrap_or_default() {
                    let offset = address.wrapping_sub(seen.address) as i64;
                    self.choose_scalar(memory, self.outside_writes.len() - 1, offset, &shape, None)?;
                }
            } else if !has_pending_writes {
                self.add_pending_writes(anchor, writes);
            }
        }
        Ok(())
    }

    /// Decides whether, in this input, the results of functions that write nothing depend on memory. If so,
    /// returns the seed that those results are made from.
    pub fn memory_seed(&mut self) -> Option<u64> {
        let seed = self.choices.tries("memory", 2).then(|| self.choices.chance(Random(1)).next());
        self.input.surroundings.memory_seed = seed;
        seed
    }

    /// Chooses the result of a function that writes nothing. `hash` is that of the call.
    pub fn pure_result(&mut self, memory: &mut Memory, hash: u64, call: &Call) -> Flow<InputValue> {
        if let Some(known) = self.input.surroundings.pure_results.get(&hash) {
            return Ok(known.clone());
        }
        // The key is not the hash, so that the result stays when a search alters the arguments.
        let key = Random(2).with(self.input.surroundings.pure_results.len() as u64);
        let result = self.result(memory, key, call, None)?;
        self.input.surroundings.pure_results.insert(hash, result.clone());
        Ok(result)
    }

    fn result(
        &mut self,
        memory: &mut Memory,
        key: Random,
        call: &Call,
        number: Option<usize>,
    ) -> Flow<InputValue> {
        let sharing = if call.gives_new_memory { Sharing::Scratch } else { Sharing::Public };
        let request = ValueRequest {
            key,
            name: None,
            constraints: call.constraints.as_deref(),
            sharing,
            depth: 0,
            call: number,
        };
        Ok(self.value(memory, &call.result, &request)?.0)
    }

    fn exception_type(&mut self, key: Random) -> InputValue {
        let types = &self.choices.hints.caught_types;
        let which = self.choices.decide(key, |random| random.below(types.len() as u64 + 1));
        let caught = which.checked_sub(1).and_then(|index| types.get(index as usize));
        caught.map_or(InputValue::ZERO, |name| {
            InputValue::Address(AccessPath::at(Root::Global(Rc::clone(name))))
        })
    }
}

fn key_of(call: usize) -> Random {
    Random(3).with(call as u64)
}
