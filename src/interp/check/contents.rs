//! Compares the values and the memory of two runs, in which an object need not have the same address.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::difference::{Difference, Refines};
use crate::analysis::OrderedMap;
use crate::interp::cells::{Cell, Mark};
use crate::interp::input::Input;
use crate::interp::memory::{Object, Origin, Region, State};
use crate::interp::outcome::{Event, EventKind, Outcome, ReachableObject};
use crate::interp::program::Program;
use crate::interp::shape::Shape;
use crate::ir::{Access, Datum, Precision};

/// The results of two maths libraries may differ by this many units in the last place, after further
/// arithmetic on them.
const TOLERANCE: u128 = 16;

/// Compares the contents of two runs. The first of each pair is the original.
pub struct Contents<'a> {
    programs: [&'a Program; 2],
    input: &'a Input,
    runs: [&'a Outcome; 2],
    /// For each side, this maps a heap block to the block of the other side that it has been matched with.
    partners: [OrderedMap<u64, u64>; 2],
    /// The cells that have been found to agree. Most stay the same from one event to the next.
    agreed: FxHashSet<[(*const Cell, u64); 2]>,
}

/// An object as seen through a pointer.
#[derive(Clone, Copy)]
struct View<'a> {
    object: &'a Object,
    address: u64,
}

impl<'a> Contents<'a> {
    pub fn new(programs: [&'a Program; 2], input: &'a Input, runs: [&'a Outcome; 2]) -> Self {
        Self { programs, input, runs, partners: Default::default(), agreed: FxHashSet::default() }
    }

    /// Checks that each object that outside code could reach in the original has contents at least as defined
    /// in the other run.
    pub fn seen_by(&mut self, [old, new]: [&Event; 2]) -> Refines {
        let verb = if matches!(old.kind, EventKind::Return | EventKind::Unwind) {
            "leaves".into()
        } else {
            format!("calls {} with", old.name)
        };
        let mut slots_in_both = Vec::new();
        for (index, seen) in old.seen.iter().enumerate().filter(|(_, seen)| seen.is_alive()) {
            let Some(counterpart) = self.counterpart_of(seen, new, index) else { continue };
            let views = [View { object: &seen.object, address: seen.address }, counterpart];
            if counterpart.object.state == State::OutOfScope {
                if seen.access.is_empty() {
                    continue;
                }
                let behavior = |view: View, what| {
                    Some(format!("{verb} {} within reach, and {what}", view.object.name()))
                };
                let behaviors =
                    [behavior(views[0], "alive"), behavior(counterpart, "freed or past its lifetime")];
                return Err(Difference { behaviors, is_less_defined: true, doubt: None });
            }
            self.pair_blocks(views, &verb)?;
            self.compare(views, seen.copied, seen.access.contains(Access::READ), &verb)?;
            if seen.copied.is_none() && matches!(seen.object.origin, Origin::Stack(_)) {
                slots_in_both.push((views, seen.access));
            }
        }
        keep_slots_apart(&slots_in_both, &verb)
    }

    /// Follows the same access path in the second run. That usually leads to the object with the same
    /// `index`.
    fn counterpart_of<'b>(&self, seen: &ReachableObject, event: &'b Event, index: usize) -> Option<View<'b>> {
        if let Some(counterpart) = event.seen.get(index).filter(|counterpart| counterpart.place == seen.place)
        {
            return Some(View { object: &counterpart.object, address: counterpart.address });
        }
        let run = self.runs[1];
        let object_at = |address| event.seen.iter().map(|it| &it.object).find(|object| object.spans(address));
        let load = |address| {
            let cells = View { object: object_at(address)?, address }.cells(0, run.memory.pointer.size())?;
            Some(run.memory.order.read(&run.memory.pointer, cells).bits()? as u64)
        };
        let root = self.programs[1].address_of_root(&seen.place.root, &run.memory, &run.handed)?;
        let address = seen.place.follow(root, load)?;
        Some(View { object: object_at(address)?, address })
    }

    /// Checks that heap blocks correspond one to one between the runs.
    fn pair_blocks(&mut self, views: [View; 2], verb: &str) -> Refines {
        if views.iter().any(|view| view.object.origin != Origin::Heap) {
            return Ok(());
        }
        let anchors = views.map(|view| view.object.anchor);
        let is_taken = [0, 1].map(|side| {
            *self.partners[side].entry(anchors[side]).or_insert(anchors[1 - side]) != anchors[1 - side]
        });
        if is_taken == [false; 2] {
            return Ok(());
        }
        let behavior = |is_taken| {
            Some(format!(
                "{verb} a pointer to {} heap block",
                if is_taken { "an earlier" } else { "another" }
            ))
        };
        Err(Difference { behaviors: is_taken.map(behavior), ..Difference::default() })
    }

    /// Compares the bytes behind two pointers. `copied` is the size of a `byval` argument. Any other pointer
    /// gives access to its whole object, except that a pointer into a constant gives access only from there
    /// on, since constants may be merged by their ends.
    fn compare(
        &mut self,
        views @ [old, new]: [View; 2],
        copied: Option<u64>,
        is_read: bool,
        verb: &str,
    ) -> Refines {
        let before = old.address.wrapping_sub(old.object.base) as i64;
        let size = old.object.cells.len() as u64;
        let (start, len) = match copied {
            Some(copied) => (0, copied),
            None if old.object.state == State::Constant && matches!(old.object.origin, Origin::Global(_)) => {
                (0, size.saturating_add_signed(-before))
            }
            None => (-before, size),
        };
        let Some(old_cells) = old.cells(start, len) else { return Ok(()) };
        let Some(new_cells) = new.cells(start, len) else {
            let behavior = |View { object, address }: View| {
                let offset = object.offset_of(address);
                let size = object.cells.len();
                Some(format!(
                    "{verb} a pointer to offset {offset} of {}, whose size is {size}",
                    object.name()
                ))
            };
            return Err(Difference { behaviors: views.map(behavior), ..Difference::default() });
        };
        let identity = views.map(|view| (Rc::as_ptr(&view.object.cells).cast::<Cell>(), view.address));
        if !is_read || copied.is_none() && !self.agreed.insert(identity) {
            return Ok(());
        }
        let Some(index) = self.first_difference([old_cells, new_cells]) else { return Ok(()) };
        let (offset, shape) = self.item_at(old, start, [old_cells, new_cells], index);
        let behavior = |side: usize| {
            let View { object, address } = views[side];
            let memory = &self.runs[side].memory;
            let value = memory.order.read(&shape, views[side].cells(offset, shape.size())?);
            let place = match object.offset_of(address) + offset {
                0 if shape.size() == object.cells.len() as u64 => format!("in {}", object.name()),
                offset => format!("at offset {offset} of {}", object.name()),
            };
            Some(format!("{verb} {} {place}", memory.describe(&shape, &value)))
        };
        Err(Difference {
            behaviors: [0, 1].map(behavior),
            is_less_defined: !new_cells[index].is_defined(),
            doubt: None,
        })
    }

    /// Returns the index of the first byte that differs. Pointers and floating-point numbers are compared as
    /// such, and all else byte by byte.
    fn first_difference(&mut self, cells @ [old, new]: [&[Cell]; 2]) -> Option<usize> {
        let order = self.runs[0].memory.order;
        let mut index = 0;
        while index < old.len() {
            let marked =
                self.marked_shape(cells, index).filter(|shape| index + shape.size() as usize <= old.len());
            let size = marked.as_ref().map_or(1, |shape| shape.size() as usize);
            let agrees = match &marked {
                Some(shape) => {
                    let values = cells.map(|cells| order.read(shape, &cells[index..index + size]));
                    self.refines(shape, [&values[0], &values[1]])
                }
                None => refines_byte(old[index], new[index]),
            };
            if !agrees {
                return Some(index);
            }
            index += size;
        }
        None
    }

    #[inline]
    fn marked_shape(&self, cells: [&[Cell]; 2], index: usize) -> Option<Shape> {
        match cells.map(|cells| cells[index].mark) {
            [Mark::Address, _] | [_, Mark::Address] => {
                let pointer = &self.runs[0].memory.pointer;
                let is_whole = |cells: &[Cell]| {
                    let rest = cells.get(index + 1..index + pointer.size() as usize);
                    rest.is_some_and(|rest| rest.iter().all(|cell| cell.mark == Mark::InAddress))
                };
                cells.into_iter().any(is_whole).then(|| pointer.clone())
            }
            [Mark::Double, _] | [_, Mark::Double] => Some(Shape::Float(64)),
            [Mark::Single, _] | [_, Mark::Single] => Some(Shape::Float(32)),
            _ => None,
        }
    }

    /// Guesses which scalar the byte at `index` of `cells` belongs to, and returns its offset in `view` and
    /// its shape. The cells begin at the offset `start` of `view`.
    fn item_at(&self, view: View, start: i64, cells: [&[Cell]; 2], index: usize) -> (i64, Shape) {
        let len = cells[0].len();
        let offset = start + index as i64;
        if let Some(shape) = self.marked_shape(cells, index).filter(|it| index + it.size() as usize <= len) {
            return (offset, shape);
        }
        let lead = view.object.offset_of(view.address);
        let buffer = self.input.buffers.iter().find(|buffer| *buffer.name == *view.object.name());
        let mut fields =
            buffer.into_iter().flat_map(|buffer| &buffer.fields).map(|it| (it.offset - lead, &it.shape));
        let field =
            fields.find(|&(at, shape)| (at..at + shape.size() as i64).contains(&offset) && at >= start);
        if let Some((at, shape)) = field.filter(|&(at, shape)| at + shape.size() as i64 <= start + len as i64)
        {
            return (at, shape.clone());
        }
        let size = if len.is_multiple_of(4) && view.object.state != State::Constant { 4 } else { 1 };
        (offset - (index % size) as i64, Shape::Int(8 * size as u32))
    }

    /// Checks that both runs free the same objects. Freeing what the caller still needs is a fault, and so is
    /// a leak.
    pub fn buffers_survive(&self) -> Refines {
        let buffers = self.runs[0].memory.buffers.iter().map(|&(anchor, _)| [anchor; 2]);
        let blocks = self.partners[0].iter().map(|(&old, &new)| [old, new]);
        for anchors in buffers.chain(blocks) {
            let objects = [0, 1].map(|side| self.runs[side].memory.object(anchors[side]));
            if let [Some(kept), None] | [None, Some(kept)] = objects {
                let behavior = |object: Option<_>| {
                    Some(format!("{} {}", if object.is_some() { "keeps" } else { "frees" }, kept.name()))
                };
                return Err(Difference {
                    behaviors: objects.map(behavior),
                    is_less_defined: objects[1].is_none(),
                    doubt: None,
                });
            }
        }
        Ok(())
    }

    /// Compares the variables that only this module can name. A pass may represent those in any way, so
    /// another value is only a doubt unless a later call has shown it.
    pub fn hidden_state(&mut self) -> Refines {
        for (name, old) in self.programs[0].variables.iter().filter(|(_, it)| it.is_hidden_state) {
            let Some(new) =
                self.programs[1].variables.get(name).filter(|it| it.is_hidden_state && it.ty == old.ty)
            else {
                continue;
            };
            let view = |side: usize, address| {
                Some(View { object: self.runs[side].memory.object(address)?, address })
            };
            if let [Some(old), Some(new)] = [view(0, old.base), view(1, new.base)] {
                let doubt = || {
                    Some(format!(
                        "it leaves another value in {name}, though no later call was seen to notice"
                    ))
                };
                self.compare([old, new], None, true, "leaves")
                    .map_err(|it| Difference { doubt: doubt(), ..it })?;
            }
        }
        Ok(())
    }

    pub fn refines(&self, shape: &Shape, [old, new]: [&Datum; 2]) -> bool {
        if !shape.is_scalar() {
            let mut members = shape.members().into_iter().zip(old.members()).zip(new.members());
            return members.all(|((shape, old), new)| self.refines(shape, [old, new]));
        }
        match (old.bits_and_mask(), new.bits_and_mask(), shape.precision()) {
            (None, ..) => true,
            (_, None, _) => false,
            (Some((old, 0)), Some((new, 0)), _) if shape.is_pointer() => {
                self.are_same_location([old as u64, new as u64])
            }
            (Some((old, 0)), Some((new, 0)), Some(precision)) => self.are_same_number(precision, [old, new]),
            (Some((old, free)), Some((new, new_free)), _) => ((old ^ new) | new_free) & !free == 0,
        }
    }

    fn are_same_number(&self, precision: Precision, [old, new]: [u128; 2]) -> bool {
        let tolerance = if self.runs[0].nondeterminism.has_inexact_math { TOLERANCE } else { 0 };
        if precision.read(old).is_nan() {
            precision.read(new).is_nan()
        } else {
            old.abs_diff(new) <= tolerance
        }
    }

    /// Returns whether two addresses point to the same location. Where an object has no name that the outside
    /// knows, any address will do. What lies there is compared by [`Self::seen_by`].
    fn are_same_location(&self, addresses: [u64; 2]) -> bool {
        let regions = [0, 1].map(|side| self.runs[side].memory.region(addresses[side]));
        let objects = [0, 1].map(|side| self.runs[side].memory.object(addresses[side]));
        let is_anonymous = |side: usize| match regions[side] {
            Some(Region::Stack | Region::Heap) => true,
            _ => objects[side]
                .is_some_and(|it| self.programs[side].variables.get(it.name()).is_some_and(|it| it.is_local)),
        };
        match (regions[0], objects) {
            // A copy on the stack may give way to its source, or to where it was to be copied.
            (Some(Region::Stack), _) => regions[1].is_some(),
            (Some(Region::Heap), _) => is_anonymous(1) && regions[1] != Some(Region::Stack),
            (Some(Region::Static), [Some(old), Some(new)]) => {
                let offsets = [old.offset_of(addresses[0]), new.offset_of(addresses[1])];
                match (&old.origin, &new.origin) {
                    // The addresses of blocks.
                    (Origin::Function(..), Origin::Function(..)) if !offsets.contains(&0) => true,
                    _ if old.state == State::Constant && is_anonymous(0) => is_anonymous(1),
                    _ => {
                        offsets[0] == offsets[1] && (old.name() == new.name() || self.are_renamed([old, new]))
                    }
                }
            }
            _ => addresses[0] == addresses[1],
        }
    }

    /// Returns whether the two are local variables, neither of whose names the other version has.
    fn are_renamed(&self, objects: [&Object; 2]) -> bool {
        [0, 1].into_iter().all(|side| {
            let name = objects[side].name();
            self.programs[side].variables.get(name).is_some_and(|it| it.is_local)
                && !self.programs[1 - side].variables.contains_key(name)
        })
    }
}

/// Checks that stack slots correspond one to one, since a callee can tell two slots from one by writing to
/// the first and reading the second. `slots` has each slot as both runs see it, with what the callee may do
/// to it.
fn keep_slots_apart(slots: &[([View; 2], Access)], verb: &str) -> Refines {
    // This finds the address at which the original's slot starts in each run.
    let starts = |views: &[View; 2]| {
        views.map(|view| view.address.wrapping_sub(views[0].address.wrapping_sub(views[0].object.base)))
    };
    let mut partners: [FxHashMap<u64, (u64, Access)>; 2] = Default::default();
    for (views, access) in slots {
        let starts = starts(views);
        let is_shared = [0, 1].map(|side| {
            let (partner, earlier) =
                *partners[side].entry(starts[side]).or_insert((starts[1 - side], *access));
            partner != starts[1 - side] && (earlier | *access).contains(Access::WRITE)
        });
        if is_shared != [false; 2] {
            let behavior = |is_shared| {
                Some(format!("{verb} two pointers to {}", if is_shared { "one slot" } else { "two slots" }))
            };
            return Err(Difference { behaviors: is_shared.map(behavior), ..Difference::default() });
        }
    }
    Ok(())
}

impl<'a> View<'a> {
    /// Returns the `len` bytes from `offset` on, if the object has them.
    fn cells(self, offset: i64, len: u64) -> Option<&'a [Cell]> {
        let start =
            usize::try_from(self.address.wrapping_add_signed(offset).checked_sub(self.object.base)?).ok()?;
        self.object.cells.get(start..start.checked_add(usize::try_from(len).ok()?)?)
    }
}

/// Returns whether `new` refines `old`. What is left of a pointer that has been partly overwritten depends on
/// where an object lay, so any byte refines it.
#[inline]
fn refines_byte(old: Cell, new: Cell) -> bool {
    matches!(old.mark, Mark::Poison | Mark::Address | Mark::InAddress)
        || new.mark != Mark::Poison && ((old.bits ^ new.bits) | new.mask) & !old.mask == 0
}
