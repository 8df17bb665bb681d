//! Type-based alias analysis reads `!tbaa` tags as LLVM's language reference defines them.
//!
//! A tag is `!{base type, access type, offset}`. A type is `!{name, member type, offset, …}`, and a
//! scalar's one member is its parent: `int` lies in `char`, which lies in the root.

use std::iter::successors;

use crate::ir::{Metadata, Module};

/// This is deeper than any real type. It also ends a cycle in malformed metadata.
const MAX_DEPTH: usize = 64;

/// A type and an offset in it.
type TypeAndOffset = (Metadata, u64);

struct Tag {
    base: TypeAndOffset,
    access: Metadata,
}

pub(super) fn types_may_alias(module: &Module, a: Metadata, b: Metadata) -> bool {
    let (Some(a), Some(b)) = (Tag::read(module, a), Tag::read(module, b)) else { return true };
    let supertypes = |tag: &Tag| path(module, (tag.access, 0)).map(|(ty, _)| ty);
    // Types under different roots come from different languages, which promise nothing of each other.
    let Some(common) = supertypes(&a).find(|&ty| supertypes(&b).any(|other| other == ty)) else {
        return true;
    };
    let covers = |outer: &Tag, inner: &Tag| {
        let is_generic = outer.base.0 == outer.access && outer.access == common;
        let meeting = || path(module, outer.base).find(|&(ty, _)| ty == inner.base.0);
        is_generic
            || meeting().is_some_and(|(ty, offset)| {
                offset == inner.base.1 || ty == outer.access || ty == inner.access
            })
    };
    covers(&a, &b) || covers(&b, &a)
}

impl Tag {
    /// Reads a tag, or returns `None` for one in any other format.
    fn read(module: &Module, tag: Metadata) -> Option<Self> {
        let &[Some(base), Some(access), Some(offset), ..] = module.metadata.items(tag) else { return None };
        module.metadata_string((*module.metadata.items(access).first()?)?)?;
        Some(Self { base: (base, module.metadata_int(offset)?), access })
    }
}

/// Walks from `start` down through the members that hold its offset, to the root.
fn path(module: &Module, start: TypeAndOffset) -> impl Iterator<Item = TypeAndOffset> {
    let member = |&(ty, offset): &TypeAndOffset| {
        let mut members = module.metadata.items(ty).get(1..)?.chunks(2).filter_map(|member| {
            let start = member.get(1).map_or(Some(0), |start| module.metadata_int((*start)?))?;
            Some((member[0]?, offset.checked_sub(start)?))
        });
        members.next_back()
    };
    successors(Some(start), member).take(MAX_DEPTH)
}
