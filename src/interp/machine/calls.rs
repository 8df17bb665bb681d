//! Runs calls and returns.

use std::borrow::Cow;
use std::mem;
use std::rc::Rc;

use super::outside::{Exit, OutsideCall};
use super::{Frame, Machine};
use crate::interp::end::{End, Flow, Resource, Site, defined, undefined, unsupported};
use crate::interp::libc::Builtin;
use crate::interp::memory::Origin;
use crate::interp::outcome::EventKind;
use crate::interp::program::{Call, Callee, Code, Target};
use crate::interp::shape::Shape;
use crate::ir::{Arg, Datum, Math};

const MAX_FRAMES: usize = 200_000;
const MAX_REGISTERS: usize = 4 << 20;
/// Unlike other calls, one from a library function such as `qsort` does deepen Rust's stack.
const MAX_CALLBACKS: usize = 8;

impl<'a> Machine<'a> {
    pub(super) fn site(&self) -> Option<Site> {
        self.program.ops.get(self.op).map(|op| op.site)
    }

    pub(super) fn call(&mut self, call: &'a Call) -> Flow<()> {
        let callee = match call.target {
            Target::Direct(index) => &self.program.callees[index],
            Target::Indirect(slot) => {
                let address = defined(self.get(slot), "calls")? as u64;
                match self.memory.target(address) {
                    // A pointer from outside that is called stands for a function from outside.
                    Some((Origin::Argument(name), 0)) => return self.call_pointer(name, call),
                    _ => self.callee_at(address)?,
                }
            }
        };
        let mut arguments = self.arguments_of(call)?;
        let exit = match &callee.code {
            Some(code) => {
                let shapes = call.parameters.iter().map(|parameter| &parameter.shape);
                require_matching_types(callee, code, shapes, &call.result)?;
                self.enter(code, &arguments, Some((call, self.op)))?;
                None
            }
            None => Some(self.call_declared(callee, call, &arguments)?),
        };
        arguments.clear();
        self.in_transit = arguments;
        exit.map_or(Ok(()), |exit| self.continue_after_call(call, exit))
    }

    fn call_pointer(&mut self, name: Rc<str>, call: &Call) -> Flow<()> {
        let values = &self.arguments_of(call)?;
        let contract = Cow::Borrowed(&call.contract);
        let exit = self.call_outside(&OutsideCall { name, kind: EventKind::Call, call, contract, values })?;
        self.continue_after_call(call, exit)
    }

    fn call_declared(&mut self, callee: &Callee, call: &Call, values: &[Datum]) -> Flow<Exit> {
        let modelled = callee.builtin.filter(|it| it.accepts(call) && !it.declines(&self.memory, values));
        if let Some(builtin) = modelled {
            if callee.is_allocator() {
                self.notes.allocations += 1;
                if self.input.surroundings.failing_allocation == Some(self.notes.allocations - 1) {
                    let is_operator_new = callee.name.starts_with("@_Z");
                    return Ok(if is_operator_new { Exit::Throw(0) } else { Exit::Return(Datum::Bits(0)) });
                }
            }
            match self.call_builtin(builtin, callee, call, values) {
                // The check can still compare two calls of what the library does not support.
                Err(end)
                    if matches!(*end, End::Unsupported(_))
                        && self.settings.is_watched
                        && callee.is_external() => {}
                result => return result.map(Exit::Return),
            }
        }
        self.call_outside(&OutsideCall::of(callee, call, values))
    }

    fn call_builtin(
        &mut self,
        builtin: Builtin,
        callee: &Callee,
        call: &Call,
        values: &[Datum],
    ) -> Flow<Datum> {
        if !self.settings.is_watched {
            return builtin.call(self, call, values);
        }
        if let Some(explorer) = &mut self.explorer {
            explorer.before_library_call(&mut self.memory, &callee.name, call, values)?;
        }
        self.watch_restrict(callee, call, values);
        let result = builtin.call(self, call, values)?;
        Ok(match builtin {
            Builtin::Math(math, precision) => self.watch_math(math, precision, &result),
            // The rest of the library's maths is taken to be inexact too.
            _ if let Some(precision) = call
                .result
                .precision()
                .filter(|_| values.len() == 1 && call.parameters[0].shape == call.result) =>
            {
                self.watch_math(Math::ApproximateUnary(|x| x), precision, &result)
            }
            _ => result,
        })
    }

    fn continue_after_call(&mut self, call: &Call, exit: Exit) -> Flow<()> {
        match exit {
            Exit::Return(result) => self.resume(call, result),
            Exit::Throw(ty) => self.throw(ty),
        }
    }

    fn arguments_of(&mut self, call: &Call) -> Flow<Vec<Datum>> {
        let mut arguments = mem::take(&mut self.in_transit);
        for (&slot, parameter) in call.arguments.iter().zip(&call.parameters) {
            let mut value = self.get(slot).clone();
            if let Some(constraints) = &parameter.constraints {
                self.enforce(constraints, &mut value, "passes")?;
            }
            if let Some((size, _)) = parameter.by_value {
                self.make_room(&value, size);
            }
            arguments.push(value);
        }
        Ok(arguments)
    }

    /// Calls the function at `address` and waits for its result.
    pub fn call_back(&mut self, address: u64, arguments: &[(Shape, Datum)], result: &Shape) -> Flow<Datum> {
        let callee = self.callee_at(address)?;
        let Some(code) = &callee.code else {
            return Err(unsupported(format!("calls back {}, which is only declared", callee.name)));
        };
        require_matching_types(callee, code, arguments.iter().map(|(shape, _)| shape), result)?;
        let arguments: Vec<Datum> = arguments.iter().map(|(_, value)| value.clone()).collect();
        let waiting = self.op;
        let result = self.run_function(code, &arguments)?;
        self.op = waiting;
        if self.is_keeping_path && !self.frames.is_empty() {
            self.note_visit(true);
        }
        Ok(result)
    }

    pub(super) fn run_function(&mut self, code: &'a Code, arguments: &[Datum]) -> Flow<Datum> {
        if self.callbacks == MAX_CALLBACKS {
            return Err(Box::new(End::OutOf(Resource::Stack)));
        }
        self.enter(code, arguments, None)?;
        self.callbacks += 1;
        let result = self.run_frame();
        self.callbacks -= 1;
        result
    }

    fn callee_at(&self, address: u64) -> Flow<&'a Callee> {
        match self.memory.object(address).filter(|object| object.base == address).map(|object| &object.origin)
        {
            Some(&Origin::Function(_, index)) => Ok(&self.program.callees[index]),
            _ if address == 0 => Err(undefined("calls a null pointer")),
            _ => Err(undefined("calls an address that is no function's")),
        }
    }

    fn enter(&mut self, code: &'a Code, arguments: &[Datum], caller: Option<(&'a Call, usize)>) -> Flow<()> {
        let base = self.frames.last().map_or(0, |frame| frame.base + frame.code.registers);
        if self.frames.len() == MAX_FRAMES || base + code.registers > MAX_REGISTERS {
            return Err(Box::new(End::OutOf(Resource::Stack)));
        }
        if self.registers.len() < base + code.registers {
            self.registers.resize(base + code.registers, Datum::Poison);
        }
        let parameters = code.signature.as_ref().map_or(&[][..], |(parameters, _)| parameters);
        let first_object = self.stack.len();
        for (index, (parameter, argument)) in parameters.iter().zip(arguments).enumerate() {
            let mut value = argument.clone();
            if let Some(constraints) = &parameter.constraints {
                self.enforce(constraints, &mut value, "passes")?;
            }
            if let Some((size, _)) = parameter.by_value {
                value = Datum::Bits(self.copy_to_stack(defined(&value, "copies from")? as u64, size)?.into());
            } else if self.settings.is_watched && caller.is_some() {
                self.watch_exclusive(parameter, &value);
            }
            self.registers[base + index] = value;
        }
        let mut rest = 0;
        if code.is_variadic {
            let passed = caller.map_or(&[][..], |(call, _)| &call.parameters[parameters.len()..]);
            rest = self.spill(passed, &arguments[parameters.len()..])?;
        }
        self.frames.push(Frame { code, base, first_object, caller, rest });
        self.base = base;
        self.op = code.ops.start;
        if self.is_keeping_path {
            self.note_visit(false);
            for index in 0..parameters.len() {
                self.note_value(Arg::from_u32(index as u32).into(), &self.registers[base + index].clone());
            }
        }
        Ok(())
    }

    fn copy_to_stack(&mut self, from: u64, size: u64) -> Flow<u64> {
        let copy = self.allocate_on_stack(size)?;
        if let Some(explorer) = &mut self.explorer {
            explorer.before_copy(&mut self.memory, copy, Some(from), size)?;
        }
        self.memory.copy(copy, from, size)?;
        Ok(copy)
    }

    /// Pops the innermost frame. Returns the result if the machine itself was the caller.
    pub(super) fn leave(&mut self, mut result: Datum) -> Flow<Option<Datum>> {
        let frame = self.frames.pop().expect("a frame is running");
        if let Some(constraints) = &frame.code.constraints {
            self.enforce(constraints, &mut result, "returns")?;
        }
        self.shorten_stack(frame.first_object);
        self.base = self.frames.last().map_or(0, |frame| frame.base);
        let Some((call, op)) = frame.caller else { return Ok(Some(result)) };
        self.op = op;
        if self.is_keeping_path {
            self.note_visit(true);
        }
        self.resume(call, result)?;
        Ok(None)
    }

    fn resume(&mut self, call: &Call, mut result: Datum) -> Flow<()> {
        if call.contract.is_noreturn {
            return Err(undefined("returns, though it is noreturn"));
        }
        if let Some(constraints) = &call.constraints {
            self.enforce(constraints, &mut result, "gives")?;
        }
        if call.result != Shape::Void {
            let op = &self.program.ops[self.op];
            self.set(op.site.inst.into(), op.register, result);
        }
        match call.edge {
            Some(edge) => self.take(edge),
            None => self.op += 1,
        }
        Ok(())
    }
}

/// A call need not have its callee's type, but the values that go in and out must.
fn require_matching_types<'a>(
    callee: &Callee,
    code: &Code,
    mut arguments: impl Iterator<Item = &'a Shape>,
    result: &Shape,
) -> Flow<()> {
    let Some((parameters, own_result)) = &code.signature else {
        return Err(unsupported(format!("calls {}, whose type is not supported", callee.name)));
    };
    let are_alike = parameters.iter().all(|parameter| arguments.next() == Some(&parameter.shape))
        && (result == own_result || *result == Shape::Void);
    if are_alike { Ok(()) } else { Err(undefined(format!("calls {} with the wrong type", callee.name))) }
}
