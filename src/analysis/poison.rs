//! Whether a value is sure to be neither undef nor poison, so that branching on it is harmless.
//!
//! This looks exactly as far as LLVM does, since each answer shows in the output as a `freeze`.

use std::iter::successors;

use super::{DomTree, always_continues, closure};
use crate::ir::*;

const MAX_DEPTH: u32 = 6;
/// How many instructions are searched for a use that would be undefined on poison.
const MAX_SCAN: usize = 31;
/// Phis fan out, so depth alone does not bound the work.
const MAX_QUESTIONS: u32 = 4096;

/// `place` is a block at which the answer must hold: branches that lead to it have tested their conditions.
pub fn is_well_defined(f: Function, dom: &DomTree, value: Value, place: Option<Block>) -> bool {
    Search { f, dom, questions: 0 }.holds(value, place, 0)
}

struct Search<'a> {
    f: Function<'a>,
    dom: &'a DomTree,
    questions: u32,
}

impl Search<'_> {
    fn holds(&mut self, value: Value, place: Option<Block>, depth: u32) -> bool {
        let f = self.f;
        self.questions += 1;
        if depth >= MAX_DEPTH || self.questions > MAX_QUESTIONS {
            return false;
        }
        if let Value::Const(constant) = value {
            return is_plain_constant(f.module, constant, depth);
        }
        let inherits = |search: &mut Self, inst: Inst| match f[inst].opcode {
            _ if may_create_poison(f, inst) => false,
            Opcode::Phi => f[inst]
                .incoming()
                .all(|(value, from)| value == inst.into() || search.holds(value, Some(from), depth + 1)),
            _ => f[inst].operands.iter().all(|&operand| search.holds(operand, place, depth + 1)),
        };
        let is_tested = |block| {
            let terminator = &f[f.terminator(block)];
            matches!(terminator.opcode, Opcode::Br | Opcode::Switch) && terminator.operands[0] == value
        };
        is_promised(f, value)
            || value.as_inst().is_some_and(|inst| inherits(self, inst))
            || is_demanded_at_once(f, value)
            || place.is_some_and(|place| self.dom.ancestors(place).skip(1).any(is_tested))
    }
}

fn is_plain_constant(module: &Module, constant: Constant, depth: u32) -> bool {
    let all_plain = |parts: &[Constant]| {
        depth < MAX_DEPTH && parts.iter().all(|&part| is_plain_constant(module, part, depth + 1))
    };
    match &module.constants[constant].kind {
        ConstantKind::Undef | ConstantKind::Poison => false,
        ConstantKind::Aggregate(parts) => all_plain(parts),
        ConstantKind::Splat(part) => all_plain(&[*part]),
        ConstantKind::Expr(expr) => expr.flags.is_empty() && all_plain(&expr.operands),
        _ => true,
    }
}

const PROMISES: [Attr; 3] = [Attr::NoUndef, Attr::Dereferenceable, Attr::DereferenceableOrNull];

/// Whether the value's own definition rules out undef and poison.
fn is_promised(f: Function, value: Value) -> bool {
    match value {
        Value::Arg(arg) => PROMISES.iter().any(|&attr| f.module.attributes.has(f.arg_attrs(arg), attr)),
        Value::Inst(inst) => match f[inst].opcode {
            Opcode::Freeze | Opcode::Alloca => true,
            Opcode::Load => {
                let promises = [
                    MetadataKind::NOUNDEF,
                    MetadataKind::DEREFERENCEABLE,
                    MetadataKind::DEREFERENCEABLE_OR_NULL,
                ];
                promises.iter().any(|&kind| f[inst].metadata.has(kind))
            }
            _ => PROMISES.iter().any(|&attr| f.call_result_has(inst, attr)),
        },
        _ => false,
    }
}

/// Whether `inst` can give undef or poison from operands that are neither.
pub fn may_create_poison(f: Function, inst: Inst) -> bool {
    use Opcode::*;
    let instruction = &f[inst];
    let is_below = |operand: usize, bound: Option<u32>| {
        f.int(instruction.operands[operand]).zip(bound).is_some_and(|(value, bound)| value < bound.into())
    };
    let lanes = || match f.module.types[f.type_of(instruction.operands[0])] {
        TypeData::Vector { len, .. } => Some(len),
        _ => None,
    };
    instruction.flags.intersects(Flags::POISON_GENERATING)
        || match instruction.opcode {
            Shl | LShr | AShr => !is_below(1, f.module.types.int_bits(instruction.ty)),
            ExtractElement => !is_below(1, lanes()),
            InsertElement => !is_below(2, lanes()),
            FpToSi | FpToUi | AddrSpaceCast => true,
            Call => {
                let narrows_result = [Attr::Range, Attr::NonNull, Attr::Align, Attr::NoFpClass]
                    .iter()
                    .any(|&attr| f.call_result_has(inst, attr));
                narrows_result
                    || instruction.metadata.has(MetadataKind::RANGE)
                    || !f.call_has(inst, Attr::NoCreateUndefOrPoison)
            }
            FNeg | Phi | Select | Freeze | ICmp | FCmp | GetElementPtr | ExtractValue | InsertValue
            | ShuffleVector => false,
            opcode => !opcode.is_binary() && !opcode.is_cast(),
        }
}

/// Whether the block that defines `value` goes on to use it where undef or poison is undefined behaviour.
fn is_demanded_at_once(f: Function, value: Value) -> bool {
    let first = match value {
        Value::Inst(inst) => f.next_line(inst),
        _ => f.lines(f.entry()).next(),
    };
    let following =
        successors(first, |&line| f.next_line(line)).filter(|&line| !f[line].opcode.is_debug_record());
    let decisive =
        following.take(MAX_SCAN).find(|&inst| demands(f, inst, value) || !always_continues(f, inst));
    decisive.is_some_and(|inst| demands(f, inst, value))
}

/// Whether running `inst` is undefined behaviour if `value` is undef or poison.
pub fn demands(f: Function, inst: Inst, value: Value) -> bool {
    let instruction = &f[inst];
    match instruction.opcode {
        Opcode::Br | Opcode::Switch => instruction.operands[0] == value,
        Opcode::Ret => {
            instruction.operands.contains(&value)
                && f.module.attributes.has(f.header().attributes.result, Attr::NoUndef)
        }
        Opcode::Call | Opcode::Invoke => {
            let is_promised = |index| PROMISES.iter().any(|&attr| f.call_param_has(inst, index, attr));
            instruction.callee() == Some(value)
                || instruction
                    .arguments()
                    .iter()
                    .enumerate()
                    .any(|(index, &argument)| argument == value && is_promised(index))
        }
        _ => instruction.address() == Some(value),
    }
}

/// Whether `value`, at `user`, is poison only in runs that are undefined anyway. This looks further than
/// [`is_well_defined`]: around loops, and at the branches that a poison operand would have poisoned.
pub fn is_never_poison(f: Function, dom: &DomTree, value: Value, user: Inst) -> bool {
    let poisons_branch = |value: Value, block: Block| {
        let terminator = &f[f.terminator(block)];
        let tested = terminator.as_branch().and_then(|(condition, _)| f.definition(condition));
        tested.is_some_and(|compare| compare.opcode == Opcode::ICmp && compare.operands.contains(&value))
    };
    // Each entry is a value, and the last block that is known to have run to its end before it is read.
    let inputs = |(value, passed): (Value, Option<Block>)| -> Option<Vec<_>> {
        if is_well_defined(f, dom, value, passed) {
            return Some(Vec::new());
        }
        let inst = value.as_inst()?;
        if f[inst].opcode == Opcode::Phi {
            return Some(f[inst].incoming().map(|(value, from)| (value, Some(from))).collect());
        }
        let mut since_definition = passed
            .into_iter()
            .flat_map(|block| dom.ancestors(block))
            .take_while(|&block| dom.dominates(f.block_of(inst), block));
        let is_sound = !may_create_poison(f, inst)
            || (f[inst].opcode.is_binary() && since_definition.any(|block| poisons_branch(value, block)));
        is_sound.then(|| f[inst].operands.iter().map(|&operand| (operand, passed)).collect())
    };
    let sources =
        closure([(value, dom.parent(f.block_of(user)))], |source| inputs(source).unwrap_or_default());
    sources.into_iter().all(|source| inputs(source).is_some())
}
