//! An [`Operation`] is an instruction without side effects, decoded so that applying it needs no module.

use smallvec::SmallVec;

use super::casts::Regrouping;
use super::{Computed, Datum, Math, Scalar, undef};
use crate::ir::{Flags, Opcode};

#[derive(Clone, Debug)]
pub enum Operation {
    /// An operation on scalars, or on each lane of vectors.
    Lanewise(Scalar),
    /// A lanewise operation with a pair of results, such as `llvm.sadd.with.overflow`.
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

impl Operation {
    /// Returns whether LLVM allows results other than the one that [`Self::apply`] gives, as under fast-math.
    #[inline]
    pub fn allows_other_results(&self, operands: &[&Datum]) -> bool {
        let (Self::Lanewise(Scalar::Float(math, flags, precision))
        | Self::Reduce(Scalar::Float(math, flags, precision))) = *self
        else {
            return false;
        };
        let fused = Self::Lanewise(Scalar::Float(Math::FusedMultiplyAdd, flags, precision));
        flags.intersects(Flags::FAST - Flags::NNAN - Flags::NINF)
            || matches!(math, Math::MultiplyAdd) && fused.apply(operands) != self.apply(operands)
    }

    /// Computes the result. `operands` must have the types that the instruction's have.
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
            &Self::WithOverflow(opcode, overflow_flag, width) => {
                let wrapped =
                    lanewise(operands, |lane| Scalar::Int(opcode, Flags::empty(), width).apply(lane))?;
                let overflowed = lanewise(operands, |lane| {
                    let result = Scalar::Int(opcode, overflow_flag, width).apply(lane)?;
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
