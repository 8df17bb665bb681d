//! Adds the flags that the ranges of an instruction's operands prove.

use crate::analysis::{DomTree, Range, Ranges};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{list, name};
use crate::trace::Explanation;

const MEANINGS: [(Flags, &str); 3] = [
    (Flags::NUW, "cannot wrap as an unsigned number (`nuw`)"),
    (Flags::NSW, "cannot overflow as a signed number (`nsw`)"),
    (Flags::NNEG, "has no sign to copy (`nneg`)"),
];

pub(super) fn infer(cx: &mut Context, dom: &DomTree, inst: Inst) -> bool {
    let f = cx.function();
    let Instruction { opcode, flags, ref operands, .. } = f[inst];
    let possible = match opcode {
        Opcode::Add | Opcode::Sub | Opcode::Mul => Flags::NUW | Flags::NSW,
        Opcode::ZExt => Flags::NNEG,
        _ => return false,
    };
    let range_of = |&operand: &Value| Ranges::new(f, dom).in_block(operand, f.block_of(inst));
    if flags.contains(possible) {
        return false;
    }
    // Nothing follows from a first operand that may be anything.
    let Some(first) = range_of(&operands[0]).filter(|range| *range != Range::full(range.width)) else {
        return false;
    };
    let others = operands[1..].iter().map(range_of);
    let Some(ranges) = [Some(first)].into_iter().chain(others).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let proved = match ranges[..] {
        [left, right] => left.arithmetic(opcode, right, flags).1 - flags,
        _ if ranges[0].signed.0 >= 0 => Flags::NNEG,
        _ => Flags::empty(),
    };
    if proved.is_empty() {
        return false;
    }
    cx.edit.update(inst, |instruction| instruction.flags |= proved);
    cx.step("instcombine.add-flags", |f| {
        let varying = f[inst].operands.iter().zip(ranges).filter(|(operand, _)| !operand.is_const());
        let facts = list(varying.map(|(&operand, range)| format!("{} is in {range}", name(f, operand))));
        let meanings =
            MEANINGS.iter().filter(|(flag, _)| proved.contains(*flag)).map(|(_, words)| words.to_string());
        let text = format!(
            "Here {facts}. So {} {}, and later passes may rely on that.",
            name(f, inst),
            list(meanings)
        );
        Explanation::new("Note what the ranges prove", text).focus([inst])
    });
    true
}
