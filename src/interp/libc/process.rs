//! Models the functions that end a program, and what C++ runs around `main`.

use super::{BuiltinCall, Row};
use crate::interp::end::{End, Flow, unsupported};
use crate::interp::memory::Origin;
use crate::ir::Datum;

pub fn named(name: &str) -> Option<Row> {
    Some(match name {
        "exit" => ("v:i", |it| Err(Box::new(End::Exited(it.number(0)? as u8)))),
        "_exit" | "_Exit" => ("v:i", |it| {
            it.machine.library.exit_handlers.clear();
            Err(Box::new(End::Exited(it.number(0)? as u8)))
        }),
        "abort" | "_ZSt9terminatev" => ("v:", |it| it.abort(b"")),
        "__assert_fail" => ("v:p", |it| it.string(0).and_then(|claim| it.fail_assertion(&claim))),
        "_assert" => ("v:ppi", |it| it.string(0).and_then(|claim| it.fail_assertion(&claim))),
        "__assert_rtn" => ("v:ppip", |it| it.string(3).and_then(|claim| it.fail_assertion(&claim))),
        "_wassert" => ("v:ppi", |it| {
            let units: Vec<u16> = it.wide_string(0)?.into_iter().map(|code| code as u16).collect();
            it.fail_assertion(String::from_utf16_lossy(&units).as_bytes())
        }),
        "atexit" | "__cxa_atexit" => ("i:p", |it| {
            let function = it.number(0)?;
            if !it.is_library_destructor(function) {
                let argument = it.values.get(1).cloned().unwrap_or(Datum::Bits(0));
                it.machine.reserve_output(64 * it.machine.library.exit_handlers.len() as u64)?;
                it.machine.library.exit_handlers.push((function, argument));
            }
            Ok(0)
        }),
        // Treating these as events would run a different program, so they are refused.
        "longjmp" | "_longjmp" | "siglongjmp" | "__longjmp_chk" => {
            ("v:", |_| Err(unsupported("is a longjmp, which is not supported")))
        }
        "setjmp" | "_setjmp" | "__sigsetjmp" | "sigsetjmp" | "_setjmpex" | "_setjmp3" => ("i:p", |_| Ok(0)),
        "__cxa_throw" | "__cxa_rethrow" | "_Unwind_RaiseException" | "_CxxThrowException" => {
            ("v:", |_| Err(throws()))
        }
        "__cxa_guard_acquire" => ("i:p", |it| Ok(it.string_at(it.number(0)?, 1)?.is_empty().into())),
        "__cxa_guard_release" => ("v:p", |it| it.machine.memory.store_bytes(it.number(0)?, &[1]).and(Ok(0))),
        _ => return None,
    })
}

pub fn throws() -> Box<End> {
    unsupported("throws an exception, which is not supported")
}

impl BuiltinCall<'_, '_> {
    fn fail_assertion(&mut self, claim: &[u8]) -> Flow<u128> {
        self.abort(&[b"Assertion `", claim, b"' failed.\n"].concat())
    }

    /// The destructors that are modelled only give memory back, which makes no difference at the exit.
    fn is_library_destructor(&self, address: u64) -> bool {
        let Some((Origin::Function(name, index), 0)) = self.machine.memory.target(address) else {
            return false;
        };
        let callee = &self.machine.program.callees[index];
        callee.code.is_none()
            && callee.builtin.is_some()
            && (name.ends_with("D1Ev") || name.ends_with("D2Ev"))
    }
}
