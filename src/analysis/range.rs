//! A range is the least and the greatest value that an integer can have, read both with and without a sign.

use std::fmt;

use super::unanimous;
use crate::ir::*;

#[derive(Clone, Copy, PartialEq)]
pub struct Range {
    pub unsigned: (u128, u128),
    pub signed: (i128, i128),
    pub width: u32,
}

impl Range {
    pub fn full(width: u32) -> Self {
        let greatest = i128::MAX >> (128 - width);
        Self { unsigned: (0, truncate(u128::MAX, width)), signed: (!greatest, greatest), width }
    }

    pub fn unsigned(least: u128, greatest: u128, width: u32) -> Self {
        let signed = (sign_extend(least, width), sign_extend(greatest, width));
        let full = Self::full(width);
        Self {
            unsigned: (least, greatest),
            signed: if signed.0 <= signed.1 { signed } else { full.signed },
            width,
        }
    }

    pub fn signed(least: i128, greatest: i128, width: u32) -> Self {
        let unsigned = (truncate(least as u128, width), truncate(greatest as u128, width));
        let full = Self::full(width);
        Self {
            signed: (least, greatest),
            unsigned: if unsigned.0 <= unsigned.1 { unsigned } else { full.unsigned },
            width,
        }
    }

    /// Returns the range from `start` up to just before `end`, which may wrap around.
    pub fn half_open(start: u128, end: u128, width: u32) -> Self {
        let last = truncate(end.wrapping_sub(1), width);
        match (sign_extend(start, width), sign_extend(last, width)) {
            _ if start <= last => Self::unsigned(start, last, width),
            (least, greatest) if least <= greatest => Self::signed(least, greatest, width),
            _ => Self::full(width),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            unsigned: (self.unsigned.0.min(other.unsigned.0), self.unsigned.1.max(other.unsigned.1)),
            signed: (self.signed.0.min(other.signed.0), self.signed.1.max(other.signed.1)),
            ..self
        }
    }

    /// A range is never empty. Where the two have nothing in common the code cannot run, so either will do.
    pub fn intersection(self, other: Self) -> Self {
        let both = self.overlap(other);
        let by_unsigned = Self::unsigned(both.unsigned.0, both.unsigned.1, self.width);
        let by_signed = Self::signed(both.signed.0, both.signed.1, self.width);
        both.overlap(by_unsigned).overlap(by_signed)
    }

    fn overlap(self, other: Self) -> Self {
        let unsigned = (self.unsigned.0.max(other.unsigned.0), self.unsigned.1.min(other.unsigned.1));
        let signed = (self.signed.0.max(other.signed.0), self.signed.1.min(other.signed.1));
        if unsigned.0 <= unsigned.1 && signed.0 <= signed.1 {
            Self { unsigned, signed, ..self }
        } else {
            self
        }
    }

    /// Keeps the values for which the comparison with some value of `other` holds.
    pub fn given(self, predicate: IntPredicate, other: Self) -> Self {
        use IntPredicate::*;
        let Self { unsigned, signed, width } = Self::full(self.width);
        let is_strict = !predicate.holds(0, 0, 1);
        let allowed = match predicate {
            Eq => other,
            Ne => return self.without(other),
            Ult | Ule => Self::unsigned(0, other.unsigned.1.saturating_sub(is_strict.into()), width),
            Ugt | Uge => Self::unsigned(
                other.unsigned.0.saturating_add(is_strict.into()).min(unsigned.1),
                unsigned.1,
                width,
            ),
            Slt | Sle => {
                Self::signed(signed.0, other.signed.1.saturating_sub(is_strict.into()).max(signed.0), width)
            }
            Sgt | Sge => {
                Self::signed(other.signed.0.saturating_add(is_strict.into()).min(signed.1), signed.1, width)
            }
        };
        self.intersection(allowed)
    }

    /// Takes a single value off the end of the range, if it lies there.
    fn without(self, single: Self) -> Self {
        use IntPredicate::*;
        let ends = [
            (single.unsigned == (self.unsigned.0, self.unsigned.0), Ugt),
            (single.unsigned == (self.unsigned.1, self.unsigned.1), Ult),
            (single.signed == (self.signed.0, self.signed.0), Sgt),
            (single.signed == (self.signed.1, self.signed.1), Slt),
        ];
        let strict = ends.into_iter().filter(|&(is_at_end, _)| is_at_end);
        strict.fold(self, |range, (_, predicate)| range.given(predicate, single))
    }

    /// Returns the range of a sum, a difference or a product, and the flags `nuw` and `nsw` that are sure to hold.
    /// A result that wraps against its `promised` flags is poison, and so does not count.
    pub fn arithmetic(self, opcode: Opcode, other: Self, promised: Flags) -> (Self, Flags) {
        let full = Self::full(self.width);
        let mut range = full;
        let mut holding = Flags::empty();
        // The exact results of two wider integers would not fit in 128 bits.
        if self.width > 64 {
            return (range, holding);
        }
        let as_exact = |(least, greatest): (u128, u128)| (least as i128, greatest as i128);
        let (least, greatest) = extremes_of(opcode, as_exact(self.unsigned), as_exact(other.unsigned));
        let limit = full.unsigned.1 as i128;
        holding.set(Flags::NUW, least >= 0 && greatest <= limit);
        if (holding | promised).contains(Flags::NUW) {
            range =
                Self::unsigned(least.clamp(0, limit) as u128, greatest.clamp(0, limit) as u128, self.width);
        }
        let (least, greatest) = extremes_of(opcode, self.signed, other.signed);
        let (floor, ceiling) = full.signed;
        holding.set(Flags::NSW, least >= floor && greatest <= ceiling);
        if (holding | promised).contains(Flags::NSW) {
            let signed =
                Self::signed(least.clamp(floor, ceiling), greatest.clamp(floor, ceiling), self.width);
            range = range.intersection(signed);
        }
        (range, holding)
    }

    /// Returns the outcome of comparing with `constant`, if it is the same for all the values in the range.
    pub fn compare(self, predicate: IntPredicate, constant: u128) -> Option<bool> {
        let is_possible = |bits: &u128| {
            (self.unsigned.0..=self.unsigned.1).contains(bits)
                && (self.signed.0..=self.signed.1).contains(&sign_extend(*bits, self.width))
        };
        let ends = [self.unsigned.0, self.unsigned.1, self.signed.0 as u128, self.signed.1 as u128, constant];
        unanimous(
            samples(&ends, self.width)
                .filter(is_possible)
                .map(|it| predicate.holds(it, constant, self.width)),
        )
    }
}

/// The least and the greatest result lie at the ends of the operands' intervals.
fn extremes_of(opcode: Opcode, left: (i128, i128), right: (i128, i128)) -> (i128, i128) {
    let corners = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
    let [a, b, c, d] = corners.map(|(x, y)| match opcode {
        Opcode::Add => x + y,
        Opcode::Sub => x - y,
        _ => x.saturating_mul(y),
    });
    (a.min(b).min(c).min(d), a.max(b).max(c).max(d))
}

/// Picks a number from each interval that `points`, and the two changes of sign, cut the integers into. A comparison
/// with one of the points has one outcome throughout an interval.
pub fn samples(points: &[u128], width: u32) -> impl Iterator<Item = u128> {
    let around = |point: u128| [point.wrapping_sub(1), point, point.wrapping_add(1)];
    points.iter().copied().chain([0, 1 << (width - 1)]).flat_map(around).map(move |it| truncate(it, width))
}

/// Writes the narrower of the two readings, as in `[0, 255]`.
impl fmt::Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { unsigned, signed, .. } = *self;
        if unsigned.1 - unsigned.0 < signed.1.abs_diff(signed.0) || self.width == 1 {
            write!(out, "[{}, {}]", unsigned.0, unsigned.1)
        } else {
            write!(out, "[{}, {}]", signed.0, signed.1)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDTH: u32 = 3;

    fn all_ranges() -> impl Iterator<Item = Range> + Clone {
        (0..8).flat_map(|start| (0..8).map(move |end| Range::half_open(start, end, WIDTH)))
    }

    fn members(range: Range) -> impl Iterator<Item = u128> {
        (0..8).filter(move |&bits| {
            (range.unsigned.0..=range.unsigned.1).contains(&bits)
                && (range.signed.0..=range.signed.1).contains(&sign_extend(bits, WIDTH))
        })
    }

    #[test]
    fn every_result_in_three_bits_lies_in_its_range() {
        for (left, right) in all_ranges().flat_map(|left| all_ranges().map(move |right| (left, right))) {
            for (x, y) in members(left).flat_map(|x| members(right).map(move |y| (x, y))) {
                for &predicate in IntPredicate::ALL.iter().filter(|it| it.holds(x, y, WIDTH)) {
                    assert!(
                        members(left.given(predicate, right)).any(|it| it == x),
                        "{left} {predicate:?} {right}"
                    );
                }
                for opcode in [Opcode::Add, Opcode::Sub, Opcode::Mul] {
                    let compute = |flags| {
                        let operation = Operation::Lanewise(Scalar::Int(opcode, flags, WIDTH));
                        operation.apply(&[&Datum::Bits(x), &Datum::Bits(y)]).ok().and_then(|it| it.bits())
                    };
                    for promised in [Flags::empty(), Flags::NUW, Flags::NSW] {
                        let (range, holding) = left.arithmetic(opcode, right, promised);
                        assert!(compute(holding).is_some());
                        assert!(compute(promised).is_none_or(|result| members(range).any(|it| it == result)));
                    }
                }
            }
        }
    }
}
