//! Models the intrinsics that do more than compute.

use std::rc::Rc;

use super::{BuiltinCall, Row, bytes};
use crate::interp::cells::Cell;
use crate::interp::end::{End, Flow, defined, undefined};
use crate::interp::memory::{Origin, State};
use crate::interp::shape::Shape;
use crate::ir::sign_extend;

pub fn named(stem: &str) -> Option<Row> {
    Some(match stem {
        "memcpy" | "memmove" | "memset" | "memcpy.inline" | "memset.inline" => {
            return bytes::named(stem.trim_end_matches(".inline"));
        }
        "experimental.memset.pattern" => ("v:p_i", |it| {
            let shape = &it.call.parameters[1].shape;
            let is_padded = !matches!(shape, Shape::Fields(..));
            let stride = if is_padded { shape.size().next_power_of_two() } else { shape.size() };
            let mut pattern = vec![Cell::UNDEF; stride as usize];
            it.machine.memory.order.write(shape, &it.values[1], &mut pattern[..shape.size() as usize]);
            it.repeat(&pattern, it.number(2)?.saturating_mul(stride))
        }),
        "assume" => {
            ("v:i", |it| if it.number(0)? == 1 { Ok(0) } else { Err(undefined("assumes what is false")) })
        }
        "lifetime.start" => ("v:p", |it| it.mark_lifetime(State::Writable, Cell::UNDEF)),
        "lifetime.end" => ("v:p", |it| it.mark_lifetime(State::OutOfScope, Cell::POISON)),
        "trap" | "debugtrap" | "ubsantrap" => ("v:", |_| Err(Box::new(End::Aborted("traps".into())))),
        "stacksave" => ("p:", |it| Ok(it.machine.allocate_on_stack(0)?.into())),
        "stackrestore" => ("v:p", |it| {
            it.machine.restore_stack(it.number(0)? + 1);
            Ok(0)
        }),
        "va_start" => ("v:p", |it| it.machine.start_list(it.number(0)?).map(|()| 0)),
        "va_copy" => ("v:pp", |it| it.machine.copy_list(it.number(0)?, it.number(1)?).map(|()| 0)),
        "load.relative" => ("p:pi", |it| {
            let table = it.number(0)?;
            let entry = table.wrapping_add_signed(it.signed(1)? as i64);
            let distance = defined(&it.machine.memory.load(entry, &Shape::Int(32))?, "adds")?;
            Ok(table.wrapping_add_signed(sign_extend(distance, 32) as i64).into())
        }),
        "va_end" | "donothing" | "prefetch" | "var.annotation" => ("v:", |_| Ok(0)),
        "invariant.start" => ("p:", |_| Ok(0)),
        "is.constant" => ("i:", |it| Ok(it.machine.may_know().into())),
        "objectsize" => ("i:pi", |it| it.object_size()),
        _ => return None,
    })
}

impl BuiltinCall<'_, '_> {
    /// Unless the optimizer finds the object, the answer is the least or the greatest size.
    fn object_size(&mut self) -> Flow<u128> {
        let unknown = if self.number(1)? == 1 { 0 } else { u128::MAX };
        let address = self.values[0].bits().filter(|_| self.machine.may_know()).unwrap_or(0) as u64;
        let object =
            self.machine.memory.object(address).filter(|it| !matches!(it.origin, Origin::Argument(_)));
        Ok(object.map_or(unknown, |it| (it.base + it.cells.len() as u64).saturating_sub(address).into()))
    }

    fn mark_lifetime(&mut self, state: State, fill: Cell) -> Flow<u128> {
        let object = self.values[0].bits().and_then(|address| self.machine.memory.object_mut(address as u64));
        if let Some(object) = object.filter(|object| matches!(object.origin, Origin::Stack(_))) {
            object.state = state;
            Rc::make_mut(&mut object.cells).fill(fill);
            let size = object.cells.len() as u64;
            let anchor = object.anchor;
            self.machine.forget_object(anchor);
            self.machine.spend_fuel_on_bytes(size / 4)?;
        }
        Ok(0)
    }
}
