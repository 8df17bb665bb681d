//! Encodes values as bytes of memory, and decodes them again.

use super::shape::Shape;
use crate::ir::{Datum, Regrouping, truncate};

/// A byte, and what is known of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub bits: u8,
    /// Which bits are undef.
    pub mask: u8,
    pub mark: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Plain,
    Poison,
    /// The first byte of a stored pointer. The check compares pointers by what they point to.
    Address,
    /// Any later byte of a stored pointer.
    InAddress,
    /// The first byte of a stored `float` or `double`, which the check compares as a number.
    Single,
    Double,
}

impl Cell {
    pub const UNDEF: Self = Self { bits: 0, mask: u8::MAX, mark: Mark::Plain };
    pub const POISON: Self = Self { bits: 0, mask: u8::MAX, mark: Mark::Poison };

    pub const fn byte(bits: u8) -> Self {
        Self { bits, mask: 0, mark: Mark::Plain }
    }

    pub fn is_defined(self) -> bool {
        self.mask == 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ByteOrder {
    pub is_big_endian: bool,
}

impl ByteOrder {
    /// Decodes a value of `shape`. There must be as many `cells` as the shape has bytes.
    #[inline]
    pub fn read(self, shape: &Shape, cells: &[Cell]) -> Datum {
        match shape {
            &(Shape::Int(width) | Shape::Float(width) | Shape::Pointer(width)) => {
                self.read_scalar(width, cells)
            }
            _ => self.read_members(shape, cells),
        }
    }

    #[inline]
    fn read_scalar(self, width: u32, cells: &[Cell]) -> Datum {
        let gather = |part: fn(&Cell) -> u8| {
            let push = |so_far: u128, cell| so_far << 8 | u128::from(part(cell));
            truncate(
                if self.is_big_endian { cells.iter().fold(0, push) } else { cells.iter().rfold(0, push) },
                width,
            )
        };
        if cells.iter().all(|cell| cell.is_defined()) {
            Datum::Bits(gather(|cell| cell.bits))
        } else if cells.iter().any(|cell| cell.mark == Mark::Poison) {
            Datum::Poison
        } else {
            Datum::partly(gather(|cell| cell.bits), gather(|cell| cell.mask))
        }
    }

    fn read_members(self, shape: &Shape, cells: &[Cell]) -> Datum {
        match shape {
            Shape::Vector(lane, len) if !lane.width().is_multiple_of(8) => {
                let bytes = cells.chunks(1).map(|cell| self.read_scalar(8, cell)).collect();
                self.regroup(8, lane.width(), &bytes).members().iter().take(*len as usize).cloned().collect()
            }
            Shape::Vector(lane, _) => {
                cells.chunks(lane.size() as usize).map(|cells| self.read(lane, cells)).collect()
            }
            Shape::Fields(fields, _) => fields
                .iter()
                .map(|(offset, field)| self.read(field, &cells[*offset as usize..][..field.size() as usize]))
                .collect(),
            _ => Datum::Poison,
        }
    }

    #[inline]
    pub fn write(self, shape: &Shape, value: &Datum, cells: &mut [Cell]) {
        if !shape.is_scalar() {
            return self.write_members(shape, value, cells);
        }
        let Some((mut bits, mut mask)) = value.bits_and_mask() else { return cells.fill(Cell::POISON) };
        let mark = match shape {
            Shape::Pointer(_) if bits != 0 => Mark::Address,
            Shape::Float(32) => Mark::Single,
            Shape::Float(64) => Mark::Double,
            _ => Mark::Plain,
        };
        let later_mark = if mark == Mark::Address { Mark::InAddress } else { Mark::Plain };
        for cell in cells.iter_mut() {
            *cell = Cell { bits: bits as u8, mask: mask as u8, mark: later_mark };
            bits >>= 8;
            mask >>= 8;
        }
        if self.is_big_endian {
            cells.reverse();
        }
        cells[0].mark = mark;
    }

    fn write_members(self, shape: &Shape, value: &Datum, cells: &mut [Cell]) {
        let mut write_lanes = |lane: &Shape, lanes: &Datum| {
            for (value, cells) in lanes.members().iter().zip(cells.chunks_mut(lane.size() as usize)) {
                self.write(lane, value, cells);
            }
        };
        match shape {
            Shape::Vector(lane, _) if !lane.width().is_multiple_of(8) => {
                write_lanes(&Shape::Int(8), &self.regroup(lane.width(), 8, value));
            }
            Shape::Vector(lane, _) => write_lanes(lane, value),
            Shape::Fields(fields, _) => {
                // A store leaves undef in the padding.
                cells.fill(Cell::UNDEF);
                for ((offset, field), member) in fields.iter().zip(value.members()) {
                    self.write(field, member, &mut cells[*offset as usize..][..field.size() as usize]);
                }
            }
            _ => {}
        }
    }

    fn regroup(self, from: u32, to: u32, lanes: &Datum) -> Datum {
        Regrouping { from, to, gives_vector: true, is_big_endian: self.is_big_endian }.apply(lanes)
    }
}
