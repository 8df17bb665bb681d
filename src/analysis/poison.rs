//! Finds whether a value is sure to be neither undef nor poison, so that branching on it is harmless.
//!
//! This looks exactly as far as LLVM does, since each answer shows in the output as a `freeze`.

use std::iter::successors;

use super::{DomTree, always_continues, closure};
use crate::ir::*;

const MAX_DEPTH: u32 = 6;
/// This many instructions are searched for a use that would be undefined on poison.
const MAX_SCAN: usize = 31;
/// Phis fan out, so depth alone does not bound the work.
const MAX_QUESTIONS: u32 = 4096;

/// Tells whether `value` is neither undef nor poison. If the answer is needed only in the block `context`, the branches
/// that dominate that block count as evidence.
pub fn is_well_defined(f: Function, dom: &DomTree, value: Value, context: Option<Block>) -> bool {
    Search { f, dom, allows_undef: false, questions: 0 }.holds(value, context, 0)
}

/// Tells whether `value` is not poison, though it may be undef. This is easier to prove than [`is_well_defined`], since
/// poison spreads and undef need not.
pub fn is_not_poison(f: Function, dom: &DomTree, value: Value, context: Option<Block>) -> bool {
    Search { f, dom, allows_undef: true, questions: 0 }.holds(value, context, 0)
}

struct Search<'a> {
    f: Function<'a>,
    dom: &'a DomTree,
    allows_undef: bool,
    questions: u32,
}

impl Search<'_> {
    fn holds(&mut self, value: Value, context: Option<Block>, depth: u32) -> bool {
        let f = self.f;
        self.questions += 1;
        if depth >= MAX_DEPTH || self.questions > MAX_QUESTIONS {
            return false;
        }
        if let Some(kind) = f.constant(value) {
            return (self.allows_undef && *kind == ConstantKind::Undef)
                || is_plain_constant(f.module, kind, depth);
        }
        let inherits = |search: &mut Self, inst: Inst| match f[inst].opcode {
            _ if may_create_poison(f, inst) => false,
            Opcode::Phi => f[inst]
                .incoming()
                .all(|(value, from)| value == inst.into() || search.holds(value, Some(from), depth + 1)),
            _ => f[inst].operands.iter().all(|&operand| search.holds(operand, context, depth + 1)),
        };
        is_promised(f, value)
            || value.as_inst().is_some_and(|inst| inherits(self, inst))
            || self.is_demanded_soon(value)
            || context.is_some_and(|context| {
                self.dom
                    .ancestors(context)
                    .skip(1)
                    .any(|block| is_branched_on_in(f, block, value, self.allows_undef))
            })
    }

    /// Tells whether the code right after `value` is sure to use it in a way that is undefined on poison.
    fn is_demanded_soon(&self, value: Value) -> bool {
        let f = self.f;
        let first = value.as_inst().map_or(f.lines(f.entry()).next(), |inst| f.next_line(inst));
        let next = |&line: &Inst| match f[line].as_jump().filter(|_| self.allows_undef) {
            Some(target) => Some(f.first_non_phi(target)),
            None => f.next_line(line),
        };
        let mut poisoned = vec![value];
        for inst in successors(first, next).filter(|&line| !f[line].opcode.is_debug_record()).take(MAX_SCAN) {
            if poisoned.iter().any(|&value| demands(f, inst, value)) {
                return true;
            }
            // Past its own definition again, the value is another iteration's.
            if !always_continues(f, inst) || value == inst.into() {
                break;
            }
            if self.allows_undef
                && spreading_operands(&f[inst]).iter().any(|operand| poisoned.contains(operand))
            {
                poisoned.push(inst.into());
            }
        }
        false
    }
}

/// Tells whether `block` ends by branching on `value` or, if `indirectly`, on something that its poison spreads to.
fn is_branched_on_in(f: Function, block: Block, value: Value, indirectly: bool) -> bool {
    let terminator = &f[f.terminator(block)];
    matches!(terminator.opcode, Opcode::Br | Opcode::Switch) && {
        let condition = terminator.operands[0];
        condition == value
            || (indirectly
                && f.definition(condition)
                    .is_some_and(|definition| spreading_operands(definition).contains(&value)))
    }
}

/// Returns the operands whose poison makes the result poison.
fn spreading_operands(instruction: &Instruction) -> &[Value] {
    match instruction.opcode {
        Opcode::Select => &instruction.operands[..1],
        Opcode::ICmp | Opcode::FCmp | Opcode::FNeg | Opcode::GetElementPtr => &instruction.operands,
        opcode if opcode.is_binary() || opcode.is_cast() => &instruction.operands,
        _ => &[],
    }
}

/// Tells whether `other` is poison whenever `value` is. Like LLVM, this looks two instructions deep on each side.
pub fn poison_implies(f: Function, dom: &DomTree, value: Value, other: Value) -> bool {
    let spreading_to = |value| f.definition(value).map_or(&[][..], spreading_operands).iter().copied();
    let poisons_other = |value| {
        value == other
            || spreading_to(other).any(|near| near == value || spreading_to(near).any(|far| far == value))
    };
    let is_settled = |value| poisons_other(value) || is_not_poison(f, dom, value, None);
    let causes = |value: Value| {
        value
            .as_inst()
            .filter(|&inst| f[inst].opcode != Opcode::Phi && !may_create_poison(f, inst))
            .map(|inst| &f.body[inst].operands)
    };
    let has_settled_causes =
        |value| causes(value).is_some_and(|causes| causes.iter().copied().all(is_settled));
    is_settled(value)
        || causes(value)
            .is_some_and(|causes| causes.iter().all(|&cause| is_settled(cause) || has_settled_causes(cause)))
}

fn is_plain_constant(module: &Module, kind: &ConstantKind, depth: u32) -> bool {
    let all_plain = |parts: &[Constant]| {
        depth < MAX_DEPTH
            && parts.iter().all(|&part| is_plain_constant(module, &module.constants[part].kind, depth + 1))
    };
    match kind {
        ConstantKind::Undef | ConstantKind::Poison => false,
        ConstantKind::Aggregate(parts) => all_plain(parts),
        ConstantKind::Splat(part) => all_plain(&[*part]),
        ConstantKind::Expr(expr) => expr.flags.is_empty() && all_plain(&expr.operands),
        _ => true,
    }
}

const PROMISES: [Attr; 3] = [Attr::NoUndef, Attr::Dereferenceable, Attr::DereferenceableOrNull];

/// Tells whether the value's own definition rules out undef and poison.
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

/// Tells whether `inst` can give undef or poison from operands that are neither.
fn may_create_poison(f: Function, inst: Inst) -> bool {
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

/// Tells whether running `inst` is undefined behaviour if `value` is undef or poison.
fn demands(f: Function, inst: Inst, value: Value) -> bool {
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

/// Tells whether `user` may branch on `value` without making a defined run undefined. This looks further than LLVM
/// does: around loops, and past arithmetic whose overflow an earlier branch would have met.
pub fn is_safe_to_branch_on(f: Function, dom: &DomTree, value: Value, user: Inst) -> bool {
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
            || (f[inst].opcode.is_binary()
                && since_definition.any(|block| is_branched_on_in(f, block, value, true)));
        is_sound.then(|| f[inst].operands.iter().map(|&operand| (operand, passed)).collect())
    };
    let sources =
        closure([(value, dom.parent(f.block_of(user)))], |source| inputs(source).unwrap_or_default());
    sources.into_iter().all(|source| inputs(source).is_some())
}
