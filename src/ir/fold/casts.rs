//! Computes the conversions between types.

use super::floats::satisfy_fast_math_flags;
use super::integers::sign_bit;
use super::{Datum, Precision};
use crate::ir::{Flags, Module, Opcode, Type, TypeData, sign_extend, truncate};

/// A conversion of one scalar of `from` bits to one of `to` bits.
#[derive(Clone, Copy, Debug)]
pub struct Cast {
    pub(super) opcode: Opcode,
    flags: Flags,
    pub(super) from: u32,
    pub to: u32,
}

impl Cast {
    pub(super) fn new(module: &Module, opcode: Opcode, flags: Flags, from: Type, to: Type) -> Option<Self> {
        let width = |ty| match module.types.scalar(ty) {
            lane if matches!(module.types[lane], TypeData::Float(_)) => {
                Precision::of(module, lane).map(Precision::width)
            }
            lane => module.scalar_width(lane),
        };
        Some(Self { opcode, flags, from: width(from)?, to: width(to)? })
    }

    /// Returns whether the cast only adds or drops bits.
    pub(super) fn is_resizing(self) -> bool {
        self.resize(0).is_some()
    }

    /// Returns the result of a cast that only adds or drops bits, whatever its flags promise.
    #[inline]
    pub(super) fn resize(self, bits: u128) -> Option<u128> {
        use Opcode::*;
        match self.opcode {
            SExt => Some(truncate(sign_extend(bits, self.from) as u128, self.to)),
            Trunc | ZExt | PtrToInt | PtrToAddr | IntToPtr | AddrSpaceCast => Some(truncate(bits, self.to)),
            _ => None,
        }
    }

    /// Converts `bits`. The result is `None` for poison.
    #[inline]
    pub(super) fn compute(self, bits: u128) -> Option<u128> {
        let Self { opcode, flags, from, to } = self;
        let signed = sign_extend(bits, from);
        if flags.contains(Flags::NNEG) && signed < 0
            || flags.contains(Flags::NUW) && truncate(bits, to) != bits
            || flags.contains(Flags::NSW) && sign_extend(bits, to) != signed
        {
            return None;
        }
        let precision = |width| if width == 32 { Precision::Single } else { Precision::Double };
        let number = || precision(from).read(bits);
        match opcode {
            Opcode::FpTrunc | Opcode::FpExt => {
                let result = precision(to).write(number());
                satisfy_fast_math_flags(flags, &[number(), precision(to).read(result)]).then_some(result)
            }
            Opcode::FpToUi => to_integer(number(), to, false).ok(),
            Opcode::FpToSi => to_integer(number(), to, true).ok(),
            // Converting to `double` first would round twice.
            Opcode::UiToFp if to == 32 => Some((bits as f32).to_bits().into()),
            Opcode::SiToFp if to == 32 => Some((signed as f32).to_bits().into()),
            Opcode::UiToFp => Some((bits as f64).to_bits().into()),
            Opcode::SiToFp => Some((signed as f64).to_bits().into()),
            _ => self.resize(bits),
        }
    }
}

/// Converts `number` to an integer, dropping its fraction. If that does not fit, the error is the nearest
/// integer that does.
pub(super) fn to_integer(number: f64, width: u32, is_signed: bool) -> Result<u128, u128> {
    let whole = libm::trunc(number);
    let magnitude_bits = width - u32::from(is_signed);
    let limit = libm::ldexp(1.0, magnitude_bits as i32);
    if whole.is_nan() || !is_signed && whole < 0.0 {
        Err(0)
    } else if whole >= limit {
        Err(truncate(u128::MAX, width) >> u32::from(is_signed))
    } else if !is_signed {
        Ok(whole as u128)
    } else if whole < -limit {
        Err(sign_bit(width))
    } else {
        Ok(truncate(whole as i128 as u128, width))
    }
}

/// Reads the bits of some lanes as lanes of another width.
#[derive(Clone, Copy, Debug)]
pub struct Regrouping {
    pub from: u32,
    pub to: u32,
    pub gives_vector: bool,
    pub is_big_endian: bool,
}

impl Regrouping {
    pub(super) fn new(module: &Module, from: Type, to: Type) -> Option<Self> {
        let width = |ty| module.scalar_width(module.types.scalar(ty));
        Some(Self {
            from: width(from)?,
            to: width(to)?,
            gives_vector: module.types.is_vector(to),
            is_big_endian: module.data_layout.is_big_endian,
        })
    }

    /// Regroups the lanes of `value`. A last lane that the bits do not fill is padded with zeros.
    pub fn apply(self, value: &Datum) -> Datum {
        let mut lanes = value.members().to_vec();
        if self.is_big_endian {
            lanes.reverse();
        }
        let from = self.from as usize;
        let to = self.to as usize;
        let total = lanes.len() * from;
        let lane_at = |start: usize| {
            let mut bits = 0;
            let mut mask = 0;
            for (index, lane) in lanes.iter().enumerate().take((start + to).div_ceil(from)).skip(start / from)
            {
                let shifted = |part: u128| {
                    part >> start.saturating_sub(index * from) << (index * from).saturating_sub(start)
                };
                let Some((part, part_mask)) = lane.bits_and_mask() else { return Datum::Poison };
                bits |= shifted(part);
                mask |= shifted(part_mask);
            }
            Datum::partly(truncate(bits, self.to), truncate(mask, self.to))
        };
        let starts = (0..total).step_by(to);
        match self {
            Self { gives_vector: false, .. } => lane_at(0),
            Self { is_big_endian: true, .. } => starts.rev().map(lane_at).collect(),
            _ => starts.map(lane_at).collect(),
        }
    }
}
