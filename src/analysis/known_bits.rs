//! Finds the bits of an integer that are sure to be 0 or 1, unless it is poison.
//!
//! ```text
//! %a = shl i8 %x, 2        ??????00
//! %b = or i8 %a, 1         ??????01
//! %c = and i8 %b, 15       0000??01
//! ```

use std::fmt;

use super::Range;
use crate::ir::*;

/// This many instructions are looked through.
const MAX_DEPTH: u32 = 5;

#[derive(Clone, Copy)]
pub struct KnownBits {
    pub zeros: u128,
    pub ones: u128,
    width: u32,
}

impl KnownBits {
    /// Returns `None` unless `value` is an integer of at most 128 bits.
    pub fn of(f: Function, value: Value) -> Option<Self> {
        Self::find(f, value, MAX_DEPTH)
    }

    /// Adds the leading bits on which all values of `range` agree.
    pub fn within(self, range: Range) -> Self {
        let (least, greatest) = range.unsigned;
        let shared = !u128::MAX.unbounded_shr((least ^ greatest).leading_zeros());
        Self::new(self.zeros | shared & !least, self.ones | shared & least, self.width)
    }

    fn new(zeros: u128, ones: u128, width: u32) -> Self {
        Self { zeros: truncate(zeros, width), ones: truncate(ones, width), width }
    }

    fn find(f: Function, value: Value, depth: u32) -> Option<Self> {
        let width = f.module.types.int_bits(f.type_of(value)).filter(|&width| width <= u128::BITS)?;
        let computed = || Self::computed(f, f.definition(value)?, width, depth.checked_sub(1)?);
        let (zeros, ones) = f.int(value).map(|bits| (!bits, bits)).or_else(computed).unwrap_or((0, 0));
        Some(Self::new(zeros, ones, width))
    }

    /// Returns the known zeros and the known ones of what `instruction` computes.
    fn computed(f: Function, instruction: &Instruction, width: u32, depth: u32) -> Option<(u128, u128)> {
        use Opcode::*;
        let of = |index: usize| Self::find(f, instruction.operands[index], depth);
        let shift = || f.int(instruction.operands[1]).filter(|&amount| amount < width.into());
        let low_bits = |count: u32| !u128::MAX.unbounded_shl(count);
        Some(match instruction.opcode {
            And => of(0).zip(of(1)).map(|(x, y)| (x.zeros | y.zeros, x.ones & y.ones))?,
            Or => of(0).zip(of(1)).map(|(x, y)| (x.zeros & y.zeros, x.ones | y.ones))?,
            Xor => {
                let (x, y) = of(0).zip(of(1))?;
                (x.zeros & y.zeros | x.ones & y.ones, x.zeros & y.ones | x.ones & y.zeros)
            }
            Shl => shift().zip(of(0)).map(|(by, x)| (!(!x.zeros << by), x.ones << by))?,
            LShr => shift().zip(of(0)).map(|(by, x)| (!(truncate(!x.zeros, width) >> by), x.ones >> by))?,
            AShr => {
                let (by, x) = shift().zip(of(0))?;
                ((sign_extend(x.zeros, width) >> by) as u128, (sign_extend(x.ones, width) >> by) as u128)
            }
            Trunc => of(0).map(|x| (x.zeros, x.ones))?,
            ZExt => of(0).map(|x| (x.zeros | !low_bits(x.width), x.ones))?,
            SExt => of(0)
                .map(|x| (sign_extend(x.zeros, x.width) as u128, sign_extend(x.ones, x.width) as u128))?,
            // No carry comes out of the low bits that are 0 in both operands.
            Add | Sub => (low_bits((of(0)?.zeros & of(1)?.zeros).trailing_ones()), 0),
            Mul => (low_bits(of(0)?.zeros.trailing_ones() + of(1)?.zeros.trailing_ones()), 0),
            Select => of(1).zip(of(2)).map(|(x, y)| (x.zeros & y.zeros, x.ones & y.ones))?,
            _ => return None,
        })
    }
}

/// Writes a digit for each bit, and a long run of one digit as three with an ellipsis, as in `0…0??01`.
impl fmt::Display for KnownBits {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const LONGEST_RUN: usize = 8;
        let digit = |bit: u32| match (self.zeros >> bit & 1, self.ones >> bit & 1) {
            (1, _) => '0',
            (_, 1) => '1',
            _ => '?',
        };
        let digits: Vec<char> = (0..self.width).rev().map(digit).collect();
        for run in digits.chunk_by(|a, b| a == b) {
            match run.len() {
                ..=LONGEST_RUN => out.write_str(&String::from_iter(run))?,
                _ => write!(out, "{0}…{0}", run[0])?,
            }
        }
        Ok(())
    }
}
