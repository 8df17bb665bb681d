//! Finds the memory that code outside the module can get at.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Machine;
use crate::analysis::OrderedMap;
use crate::interp::cells::{Cell, Mark};
use crate::interp::end::Flow;
use crate::interp::input::{AccessPath, Root, Sharing};
use crate::interp::memory::{Object, Origin};
use crate::interp::outcome::ReachableObject;
use crate::ir::Access;

/// A pointer that the module hands to the outside.
pub struct Handed {
    pub root: Root,
    pub address: u64,
    pub access: Access,
    pub copied: Option<u64>,
}

/// Each pointer in an object, with the address at which it is stored.
type Links = Rc<[(u64, u64)]>;

#[derive(Default)]
pub struct Escapes {
    /// By the anchor of each object that the outside has kept a pointer to, the newest such pointer.
    kept: OrderedMap<u64, (Root, u64)>,
    /// By anchor, the links of an object while it had these cells.
    scanned: FxHashMap<u64, (Rc<[Cell]>, Links)>,
}

impl Machine<'_> {
    pub(super) fn let_escape(&mut self, root: Root, address: u64) {
        if let Some(object) = self.memory.object(address) {
            self.escapes.kept.insert(object.anchor, (root, address));
        }
    }

    /// Forgets that the object at `anchor` has escaped. A stack slot whose lifetime starts or ends is another
    /// object from then on.
    pub fn forget_object(&mut self, anchor: u64) {
        self.escapes.kept.swap_remove(&anchor);
        if let Some(explorer) = &mut self.explorer {
            explorer.forget(&self.memory, anchor);
        }
    }

    /// Returns what the outside can get at through `handed`, and with the access `elsewhere` by any other
    /// path: the variables that it can name, its own memory, what it has kept, and all that those point to.
    pub(super) fn reach(
        &mut self,
        handed: Vec<Handed>,
        elsewhere: Access,
        is_return: bool,
    ) -> Flow<Vec<ReachableObject>> {
        let mut reached = Reached::default();
        for Handed { root, address, access, copied } in handed {
            if let Some(object) = self.target_of(address) {
                reached.indices.entry(object.anchor).or_insert(reached.seen.len());
                reached.seen.push(ReachableObject {
                    place: AccessPath::at(root),
                    address,
                    access,
                    copied,
                    object,
                });
            }
        }
        if elsewhere.is_empty() {
            return Ok(reached.seen);
        }
        let shared = self.program.variables.iter().filter(|(_, variable)| variable.is_shared);
        let variables = shared.map(|(name, variable)| (Root::Global(Rc::clone(name)), variable.base));
        let is_open = |sharing| sharing == Sharing::Public || is_return && sharing == Sharing::Exclusive;
        let open = self.memory.buffers.iter().enumerate().filter(|(_, (_, sharing))| is_open(*sharing));
        let buffers = open.map(|(index, &(anchor, _))| (Root::Buffer(index), anchor));
        for (root, address) in variables.chain(buffers).chain(self.escapes.kept.values().cloned()) {
            reached.add(self.target_of(address), address, elsewhere, || AccessPath::at(root));
        }
        self.escapes.kept.retain(|_, (_, address)| self.memory.object(*address).is_some());
        for index in 0.. {
            let Some(holder) = reached.seen.get(index).cloned() else { break };
            if holder.access.contains(Access::READ) && holder.is_alive() {
                for &(at, target) in self.links_of(&holder.object)?.iter() {
                    let place = || holder.place.through(at.wrapping_sub(holder.address) as i64);
                    reached.add(self.target_of(target), target, elsewhere, place);
                }
            }
        }
        Ok(reached.seen)
    }

    /// Returns what `address` points into, or a placeholder if that has been freed.
    fn target_of(&self, address: u64) -> Option<Object> {
        match self.memory.object(address) {
            Some(object) if matches!(object.origin, Origin::Function(..)) => None,
            Some(object) => Some(object.clone()),
            None => self.memory.placeholder_for_freed(address),
        }
    }

    fn links_of(&mut self, object: &Object) -> Flow<Links> {
        if let Some((cells, links)) = self.escapes.scanned.get(&object.anchor)
            && Rc::ptr_eq(cells, &object.cells)
        {
            return Ok(Rc::clone(links));
        }
        // The event holds on to these cells, so the next store copies them.
        self.keep(object.cells.len() as u64)?;
        let marked = object.cells.iter().zip(object.base..).filter(|(cell, _)| cell.mark == Mark::Address);
        let links: Links = marked.filter_map(|(_, at)| Some((at, self.memory.load_pointer(at)?))).collect();
        self.escapes.scanned.insert(object.anchor, (Rc::clone(&object.cells), Rc::clone(&links)));
        Ok(links)
    }
}

#[derive(Default)]
struct Reached {
    seen: Vec<ReachableObject>,
    /// The index in `seen` at which each object first stands, under the object's anchor.
    indices: FxHashMap<u64, usize>,
}

impl Reached {
    fn add(
        &mut self,
        object: Option<Object>,
        address: u64,
        access: Access,
        place: impl FnOnce() -> AccessPath,
    ) {
        let Some(object) = object else { return };
        match self.indices.get(&object.anchor) {
            Some(&index) if self.seen[index].copied.is_none() => self.seen[index].access |= access,
            _ => {
                self.indices.insert(object.anchor, self.seen.len());
                self.seen.push(ReachableObject { place: place(), address, access, copied: None, object });
            }
        }
    }
}
