//! Decides where a slot is cut, and what type each piece gets.

use std::collections::BTreeSet;
use std::iter::successors;
use std::ops::Range;

use super::slices::{Kind, Refusal, Slices, is_number, size_of};
use crate::analysis::{member_at, unanimous};
use crate::ir::*;

/// Bytes that are only copied become scalars if they hold no more than this many. Otherwise one `memcpy` is better.
const MOST_COPIED_SCALARS: usize = 4;

pub(super) struct Piece {
    pub bytes: Range<u64>,
    pub ty: Type,
}

/// Returns the pieces in the order of their bytes. Bytes that nothing touches are in none.
pub(super) fn cut(module: &mut Module, slices: &Slices) -> Result<Vec<Piece>, Refusal> {
    let scalars = Vec::from_iter(
        slices.scalars.iter().map(|&(access, at, ty)| (access, at..at + size_of(module, ty), ty)),
    );
    let copies = slices.accesses.iter().filter(|it| !matches!(it.kind, Kind::Load | Kind::Store));
    let copied = Vec::from_iter(copies.map(|it| it.bytes.clone()));
    let ranges = scalars.iter().map(|(_, bytes, _)| bytes).chain(&copied);
    let cuts: BTreeSet<u64> = ranges.flat_map(|bytes| [bytes.start, bytes.end]).collect();
    // Only a number can be put together from parts. An address that was would point to no object.
    for (access, bytes, ty) in &scalars {
        if bytes.is_empty() || !is_number(module, *ty) && cuts.range(bytes.clone()).count() > 1 {
            return Err(Refusal::Awkward(*access));
        }
    }

    let mut pieces = Vec::new();
    for (&start, &end) in cuts.iter().zip(cuts.iter().skip(1)) {
        let bytes = start..end;
        let users = Vec::from_iter(scalars.iter().filter(|(_, it, _)| it.contains(&start)));
        let exact = users.iter().filter(|(_, it, _)| *it == bytes).map(|&&(_, _, ty)| ty);
        if let Some(ty) = exact.clone().find(|&ty| !is_number(module, ty)).or(unanimous(exact)) {
            pieces.push(Piece { bytes, ty });
        } else if !users.is_empty() {
            let ty = integer_of(module, end - start);
            pieces.push(Piece { bytes, ty });
        } else if copied.iter().any(|it| it.contains(&start)) {
            pieces.extend(by_declared_type(module, slices.ty, bytes));
        }
    }
    // A slot that would only be replaced by its like is left alone.
    let is_progress = |piece: &Piece| {
        let fits = |ty| ty == piece.ty || is_number(module, ty) && is_number(module, piece.ty);
        let can_be_copied = is_number(module, piece.ty) || module.types.is_pointer(piece.ty);
        piece.ty != slices.ty && can_be_copied
            || scalars.iter().all(|&(_, _, ty)| fits(ty))
                && slices.accesses.iter().all(|it| match it.kind {
                    Kind::Load | Kind::Store => true,
                    Kind::Fill => is_number(module, piece.ty),
                    Kind::CopyIn | Kind::CopyOut => can_be_copied,
                })
    };
    match &pieces[..] {
        [whole]
            if whole.bytes.start == 0
                && whole.bytes.end >= size_of(module, slices.ty)
                && !is_progress(whole) =>
        {
            Err(Refusal::OnePiece)
        }
        _ => Ok(pieces),
    }
}

fn integer_of(module: &mut Module, size: u64) -> Type {
    module.types.intern(TypeData::Int { bits: 8 * size as u32 })
}

/// Cuts bytes that are only copied or filled along the members of the slot's type.
fn by_declared_type(module: &mut Module, declared: Type, bytes: Range<u64>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut start = bytes.start;
    while start < bytes.end && pieces.len() < MOST_COPIED_SCALARS {
        let scalar_at = |offset: u64| {
            let (_, ty, rest) = path_to(module, declared, offset).last()?;
            let is_scalar = is_number(module, ty) || module.types.is_pointer(ty);
            (rest == 0 && is_scalar && offset + size_of(module, ty) <= bytes.end).then_some(ty)
        };
        // Padding is copied too, since a union may keep something there.
        let padding = (1..=8).find(|size| start + size == bytes.end || scalar_at(start + size).is_some());
        let ty = match (scalar_at(start), padding) {
            (Some(ty), _) => ty,
            (None, Some(size)) => integer_of(module, size),
            (None, None) => break,
        };
        pieces.push(Piece { bytes: start..start + size_of(module, ty), ty });
        start += size_of(module, ty);
    }
    if start == bytes.end {
        return pieces;
    }
    let ty = module.types.intern(TypeData::Array { len: bytes.end - bytes.start, element: Type::I8 });
    vec![Piece { bytes, ty }]
}

/// Lists `whole` and the nested members that hold the byte at `offset`: each one's index, its type and the offset in it.
pub(super) fn path_to(module: &Module, whole: Type, offset: u64) -> impl Iterator<Item = (usize, Type, u64)> {
    successors(Some((0, whole, offset)), |&(_, ty, offset)| {
        let (index, start) = member_at(module, ty, offset).filter(|_| !module.types.is_vector(ty))?;
        Some((index, module.types.member(ty, index as u64)?, offset - start))
    })
}
