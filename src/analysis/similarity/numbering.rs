//! Turns the module into a string of numbers. Two instructions get the same number if one could do the other's job,
//! given the other's operands.

use smallvec::SmallVec;

use super::details::{Details, must_stay_constant};
use super::sequence::Sequence;
use crate::analysis::{OrderedSet, Site, callee_name};
use crate::ir::*;

/// Which instructions may be part of a sequence, and when two calls are alike.
#[derive(Clone, Copy)]
pub struct SimilarityRules {
    pub branches: bool,
    pub indirect_calls: bool,
    pub intrinsics: bool,
    pub calls_by_name: bool,
}

pub struct Numbering {
    /// An instruction that can be in no sequence has a number that occurs only once, so that no repeat crosses it.
    pub numbers: Vec<u32>,
    /// This has the instruction at each index of the string, or `None` for a barrier.
    pub sites: Vec<Option<Site>>,
    /// This has a second number at each index, for the [`Details`] of the instruction. Most have none, and so zero.
    pub details: Vec<u32>,
    /// How many different numbers the instructions have.
    pub kinds: usize,
}

/// All that two instructions with one number share. Flags such as `nsw` and metadata are left out: they can be dropped.
#[derive(PartialEq, Eq, Hash)]
struct Shape {
    opcode: Opcode,
    /// The result's type comes first, then each operand's.
    types: SmallVec<[Type; 4]>,
    payload: Payload,
    flags: Flags,
    /// The operands that must be the very same, each with its function if it is local.
    fixed: SmallVec<[(Value, Option<Global>); 2]>,
}

impl Numbering {
    pub fn new(module: &Module, rules: SimilarityRules) -> Self {
        let mut shapes = OrderedSet::default();
        let mut known_details = OrderedSet::default();
        let mut numbers = Vec::new();
        let mut details = Vec::new();
        let mut sites = Vec::new();
        let mut next_barrier = u32::MAX - 2;
        for f in module.functions() {
            let insts = f.blocks().flat_map(|block| f.body.insts(block));
            for inst in insts.map(|inst| Some(inst).filter(|&inst| rules.allow(f, inst))).chain([None]) {
                if let Some(inst) = inst {
                    numbers.push(shapes.insert_full(Shape::of(f, inst, rules)).0 as u32);
                    details.push(
                        Details::of(f, inst).map_or(0, |it| known_details.insert_full(it).0 as u32 + 1),
                    );
                    sites.push(Some((f.global, inst)));
                } else if sites.last() != Some(&None) {
                    numbers.push(next_barrier);
                    details.push(0);
                    sites.push(None);
                    next_barrier -= 1;
                }
            }
        }
        Self { numbers, sites, details, kinds: shapes.len() }
    }

    /// Finds the first row in which the details of two sequences of like instructions differ.
    pub(super) fn row_of_differing_details(&self, ours: &Sequence, theirs: &Sequence) -> Option<usize> {
        let mut pairs = self.details[ours.span()].iter().zip(&self.details[theirs.span()]);
        pairs.position(|(ours, theirs)| ours != theirs)
    }

    pub(super) fn sequence(&self, start: usize, length: usize) -> Sequence {
        let (function, _) = self.sites[start].expect("no repeat holds a barrier");
        Sequence {
            function,
            start,
            insts: self.sites[start..][..length]
                .iter()
                .map(|site| site.expect("no repeat holds a barrier").1)
                .collect(),
        }
    }
}

impl SimilarityRules {
    fn allow(self, f: Function, inst: Inst) -> bool {
        match f[inst].opcode {
            Opcode::Br | Opcode::Phi => self.branches,
            Opcode::Alloca | Opcode::VaArg => false,
            Opcode::Call if f.intrinsic(inst).is_some() => self.intrinsics && !is_hint(callee_name(f, inst)),
            Opcode::Call => {
                let is_indirect = f[inst].callee().is_some_and(|callee| !callee.is_const());
                let must_be_last = f[inst].as_call().is_some_and(|call| {
                    let convention = call.convention.map(|convention| &f.module.symbols[convention]);
                    call.tail == Some(TailKind::MustTail)
                        || matches!(convention, Some(b"tailcc" | b"swifttailcc"))
                });
                !must_be_last
                    && if is_indirect { self.indirect_calls } else { f.called_function(inst).is_some() }
            }
            opcode => !opcode.is_terminator() && !opcode.is_exception_pad(),
        }
    }
}

/// Tells whether the intrinsic only informs the optimizer about its own function, and would be useless in another.
fn is_hint(intrinsic: &str) -> bool {
    const FAMILIES: [&str; 9] = [
        "llvm.assume",
        "llvm.sideeffect",
        "llvm.pseudoprobe",
        "llvm.invariant.",
        "llvm.lifetime.",
        "llvm.experimental.noalias.scope.decl",
        "llvm.objectsize",
        "llvm.ptr.annotation",
        "llvm.var.annotation",
    ];
    FAMILIES.iter().any(|family| intrinsic.starts_with(family))
}

impl Shape {
    fn of(f: Function, inst: Inst, rules: SimilarityRules) -> Self {
        let instruction = &f[inst];
        let operands = instruction.operands.iter().copied();
        let must_agree = |&(index, operand): &(usize, Value)| {
            let is_callee = instruction.opcode == Opcode::Call && index + 1 == instruction.operands.len();
            is_part_of_operation(f, inst, index) || rules.calls_by_name && is_callee && operand.is_const()
        };
        let fixed = operands.clone().enumerate().filter(must_agree);
        let droppable = (Flags::POISON_GENERATING | Flags::FAST) - Flags::INBOUNDS;
        let mut payload = mirrored(instruction).unwrap_or_else(|| instruction.payload.clone());
        // The types say all of a call's signature but where variable arguments begin, and that is a detail.
        if let Payload::Call(call) = &mut payload {
            call.signature = Type::VOID;
        }
        Self {
            opcode: instruction.opcode,
            types: std::iter::once(instruction.ty)
                .chain(operands.map(|operand| f.type_of(operand)))
                .collect(),
            payload,
            flags: instruction.flags - droppable,
            fixed: fixed.map(|(_, operand)| (operand, operand.is_local().then_some(f.global))).collect(),
        }
    }
}

/// Returns the payload that reads `a > b` as `b < a`, or `None` if the instruction is read as it stands.
pub(super) fn mirrored(instruction: &Instruction) -> Option<Payload> {
    use {FloatPredicate as F, IntPredicate as I};
    Some(match instruction.payload {
        Payload::ICmp(greater @ (I::Ugt | I::Uge | I::Sgt | I::Sge)) => Payload::ICmp(greater.swapped()),
        Payload::FCmp(F::Ogt) => Payload::FCmp(F::Olt),
        Payload::FCmp(F::Oge) => Payload::FCmp(F::Ole),
        Payload::FCmp(F::Ugt) => Payload::FCmp(F::Ult),
        Payload::FCmp(F::Uge) => Payload::FCmp(F::Ule),
        _ => return None,
    })
}

/// Tells whether no parameter could take the place of `value` in `inst`.
pub fn needs_as_it_is(f: Function, inst: Inst, value: Value) -> bool {
    let is_fixed = |index: usize| is_part_of_operation(f, inst, index) || must_stay_constant(f, inst, index);
    f[inst].operands.iter().enumerate().any(|(index, &operand)| operand == value && is_fixed(index))
}

/// Tells whether operand number `index` says what `inst` does, rather than to what.
fn is_part_of_operation(f: Function, inst: Inst, index: usize) -> bool {
    match f[inst].opcode {
        Opcode::GetElementPtr => index >= 2,
        Opcode::ShuffleVector => index == 2,
        Opcode::Call => index + 1 == f[inst].operands.len() && f.intrinsic(inst).is_some(),
        _ => false,
    }
}
