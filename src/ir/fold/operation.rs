//! An instruction without side effects, decoded so that applying it needs no module.

use smallvec::SmallVec;

use super::casts::{Cast, Regrouping};
use super::intrinsics::{self, IntFunction};
use super::{Datum, Math, Precision, floats, integers, undef};
use crate::ir::*;

/// What an operation did wrong, in words that follow its name: "divides by zero".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UndefinedBehavior(pub &'static str);

pub type Computed = Result<Datum, UndefinedBehavior>;

#[derive(Clone, Debug)]
pub enum Operation {
    /// On scalars, or on each lane of vectors.
    Lanewise(Scalar),
    /// Lanewise, with a pair of results for each lane: `llvm.sadd.with.overflow` and its kin.
    WithOverflow(Opcode, Flags, u32),
    /// Combines the lanes from left to right, after any starting value.
    Reduce(Scalar),
    Select,
    /// A `bitcast` between types with different numbers of lanes.
    Regroup(Regrouping),
    Reverse,
    ExtractElement,
    InsertElement,
    Shuffle,
    ExtractValue(Box<[u32]>),
    InsertValue(Box<[u32]>),
    /// Gives its first operand.
    Copy,
}

/// An operation on scalars. Each `u32` is a width in bits.
#[derive(Clone, Copy, Debug)]
pub enum Scalar {
    Int(Opcode, Flags, u32),
    ICmp(IntPredicate, Flags, u32),
    IntFunction(IntFunction, u32),
    Float(Math, Flags, Precision),
    FCmp(FloatPredicate, Flags, Precision),
    Cast(Cast),
}

impl Operation {
    /// `None` for what has side effects, for `freeze`, `phi` and `getelementptr`, and for types that are
    /// not computed with: integers beyond 128 bits, and floating point but for `float` and `double`.
    pub fn of(f: Function, inst: Inst) -> Option<Self> {
        let Instruction { opcode, ty, flags, ref payload, .. } = f[inst];
        let first = f.type_of(*f[inst].inputs().first()?);
        if opcode != Opcode::Call {
            return Self::decode(f.module, opcode, flags, payload, first, ty);
        }
        let callee = f.called_function(inst)?;
        let row = IntrinsicRow::named(f.module.global_name(callee))?;
        row.mangled_name(f.module, f.module[callee].value_type)?;
        intrinsics::decode(f, &f[inst], &row.stem)
            .filter(|_| f.module.can_hold(ty) && f.module.can_hold(first))
    }

    pub(super) fn of_expression(module: &Module, expression: &ConstantExpr, ty: Type) -> Option<Self> {
        let first = module.constants[expression.operands[0]].ty;
        Self::decode(module, expression.opcode, expression.flags, &Payload::None, first, ty)
    }

    /// What an `atomicrmw` makes of the old value and its operand. `None` for the rarer ones.
    pub fn of_update(module: &Module, update: RmwOperation, ty: Type) -> Option<Self> {
        let predicate = match update {
            RmwOperation::Max => IntPredicate::Sgt,
            RmwOperation::Min => IntPredicate::Slt,
            RmwOperation::UMax => IntPredicate::Ugt,
            RmwOperation::UMin => IntPredicate::Ult,
            _ => {
                let opcode = Opcode::from_keyword(update.keyword())?;
                return Self::decode(module, opcode, Flags::empty(), &Payload::None, ty, ty);
            }
        };
        Some(Self::Lanewise(Scalar::IntFunction(IntFunction::Extreme(predicate), module.scalar_width(ty)?)))
    }

    fn decode(
        module: &Module,
        opcode: Opcode,
        flags: Flags,
        payload: &Payload,
        first: Type,
        result: Type,
    ) -> Option<Self> {
        if !module.can_hold(first) || !module.can_hold(result) {
            return None;
        }
        let lane = module.types.scalar(first);
        let (width, precision) = (module.scalar_width(lane), Precision::of(module, lane));
        Some(match (opcode, payload) {
            (_, &Payload::ICmp(predicate)) => Self::Lanewise(Scalar::ICmp(predicate, flags, width?)),
            (_, &Payload::FCmp(predicate)) => Self::Lanewise(Scalar::FCmp(predicate, flags, precision?)),
            _ if let Some(math) = Math::of_opcode(opcode) => {
                Self::Lanewise(Scalar::Float(math, flags, precision?))
            }
            _ if opcode.is_binary() => Self::Lanewise(Scalar::Int(opcode, flags, width?)),
            (Opcode::BitCast, _) if module.types.is_vector(first) || module.types.is_vector(result) => {
                Self::Regroup(Regrouping::new(module, first, result)?)
            }
            (Opcode::BitCast, _) => Self::Copy,
            _ if opcode.is_cast() => {
                Self::Lanewise(Scalar::Cast(Cast::new(module, opcode, flags, first, result)?))
            }
            (Opcode::Select, _) => Self::Select,
            (Opcode::ExtractElement, _) => Self::ExtractElement,
            (Opcode::InsertElement, _) => Self::InsertElement,
            (Opcode::ShuffleVector, _) => Self::Shuffle,
            (Opcode::ExtractValue, Payload::Indices(path)) => Self::ExtractValue(path.clone()),
            (Opcode::InsertValue, Payload::Indices(path)) => Self::InsertValue(path.clone()),
            _ => return None,
        })
    }

    /// Whether LLVM allows results other than the one that [`Self::apply`] gives, as under fast-math.
    #[inline]
    pub fn has_latitude(&self, operands: &[&Datum]) -> bool {
        let (Self::Lanewise(Scalar::Float(math, flags, precision))
        | Self::Reduce(Scalar::Float(math, flags, precision))) = *self
        else {
            return false;
        };
        let fused = Self::Lanewise(Scalar::Float(Math::FusedMultiplyAdd, flags, precision));
        flags.intersects(Flags::FAST - Flags::NNAN - Flags::NINF)
            || matches!(math, Math::MultiplyAdd) && fused.apply(operands) != self.apply(operands)
    }

    /// `operands` must have the types that the instruction's have.
    #[inline]
    pub fn apply(&self, operands: &[&Datum]) -> Computed {
        match self {
            Self::Lanewise(scalar) if !matches!(operands[0], Datum::Members(_)) => scalar.apply(operands),
            _ => self.apply_to_members(operands),
        }
    }

    fn apply_to_members(&self, operands: &[&Datum]) -> Computed {
        let lanes = operands[0].members();
        let lane_at = |index: &Datum| usize::try_from(index.bits()?).ok();
        Ok(match self {
            Self::Lanewise(scalar) => lanewise(operands, |lane| scalar.apply(lane))?,
            &Self::WithOverflow(opcode, promise, width) => {
                let wrapped =
                    lanewise(operands, |lane| Scalar::Int(opcode, Flags::empty(), width).apply(lane))?;
                let overflowed = lanewise(operands, |lane| {
                    let result = Scalar::Int(opcode, promise, width).apply(lane)?;
                    Ok(match lane {
                        [Datum::Bits(_), Datum::Bits(_)] => Datum::bool(result == Datum::Poison),
                        _ if result == Datum::Poison => result,
                        _ => Datum::undef(1),
                    })
                })?;
                [wrapped, overflowed].into_iter().collect()
            }
            Self::Reduce(scalar) => {
                let mut rest = operands.iter().flat_map(|operand| operand.members()).skip(1);
                rest.try_fold(lanes[0].clone(), |so_far, lane| scalar.apply(&[&so_far, lane]))?
            }
            Self::Select => lanewise(operands, |lane| Ok(undef::select(lane[0], lane[1], lane[2])))?,
            Self::Regroup(regrouping) => regrouping.apply(operands[0]),
            Self::Reverse => lanes.iter().rev().cloned().collect(),
            Self::ExtractElement => {
                lane_at(operands[1]).and_then(|index| lanes.get(index)).cloned().unwrap_or(Datum::Poison)
            }
            Self::InsertElement => match lane_at(operands[2]).filter(|&index| index < lanes.len()) {
                Some(index) => with_member(operands[0], &[index as u32], operands[1]),
                None => lanes.iter().map(|_| Datum::Poison).collect(),
            },
            Self::Shuffle => {
                let pick = |index| lanes.iter().chain(operands[1].members()).nth(lane_at(index)?).cloned();
                operands[2].members().iter().map(|index| pick(index).unwrap_or(Datum::Poison)).collect()
            }
            Self::ExtractValue(path) => {
                path.iter().fold(operands[0], |whole, &index| &whole.members()[index as usize]).clone()
            }
            Self::InsertValue(path) => with_member(operands[0], path, operands[1]),
            Self::Copy => operands[0].clone(),
        })
    }
}

impl Scalar {
    #[inline]
    fn apply(&self, operands: &[&Datum]) -> Computed {
        let mut bits = [0; 3];
        for (bits, operand) in bits.iter_mut().zip(operands) {
            let Datum::Bits(known) = operand else { return undef::propagate(self, operands) };
            *bits = *known;
        }
        Ok(self.compute(bits)?.map_or(Datum::Poison, Datum::Bits))
    }

    /// On operands that are wholly defined. `None` is poison.
    #[inline]
    pub(super) fn compute(&self, operands: [u128; 3]) -> Result<Option<u128>, UndefinedBehavior> {
        let [left, right, _] = operands;
        Ok(match *self {
            Self::Int(opcode, flags, width) => integers::binary(opcode, flags, width, left, right)?,
            Self::ICmp(predicate, flags, width) => integers::compare(predicate, flags, width, left, right),
            Self::IntFunction(function, width) => function.compute(width, operands),
            Self::Float(math, flags, precision) => math.compute(flags, precision, operands),
            Self::FCmp(predicate, flags, precision) => {
                floats::compare(predicate, flags, precision, left, right)
            }
            Self::Cast(cast) => cast.compute(left),
        })
    }

    pub(super) fn result_width(&self) -> u32 {
        match *self {
            Self::Int(_, _, width) => width,
            Self::ICmp(..) | Self::FCmp(..) => 1,
            Self::IntFunction(function, width) => function.result_width(width),
            Self::Float(_, _, precision) => precision.width(),
            Self::Cast(cast) => cast.to,
        }
    }
}

/// If the first operand is a vector, applies `scalar` to each lane. A scalar operand stands in every lane.
fn lanewise(operands: &[&Datum], scalar: impl Fn(&[&Datum]) -> Computed) -> Computed {
    let Datum::Members(lanes) = operands[0] else { return scalar(operands) };
    let lane = |index: usize| -> SmallVec<[&Datum; 3]> {
        operands.iter().map(|&operand| operand.members().get(index).unwrap_or(operand)).collect()
    };
    (0..lanes.len()).map(|index| scalar(&lane(index))).collect()
}

fn with_member(whole: &Datum, path: &[u32], new: &Datum) -> Datum {
    let [first, rest @ ..] = path else { return new.clone() };
    let members = whole.members().iter().zip(0..);
    members
        .map(|(old, index)| if index == *first { with_member(old, rest, new) } else { old.clone() })
        .collect()
}
