//! Models `std::string`, which consists of a pointer to the characters, their number, and then either 16
//! bytes that hold a short string or the capacity of a block on the heap.

use crate::interp::cells::Cell;
use crate::interp::end::{End, Flow, Resource, undefined, unsupported};
use crate::interp::libc::process::throws;
use crate::interp::libc::{BuiltinCall, Row, bytes};
use crate::interp::memory::{MEMORY_LIMIT, Memory, Origin, Region};
use crate::interp::shape::Shape;

const CLASS: &str = "St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE";
/// The most characters that the object itself holds.
const LOCAL_CAPACITY: u64 = 15;

type Text = Vec<Cell>;

/// The fields of a string.
#[derive(Clone, Copy)]
pub struct StringObject {
    address: u64,
    pub data: u64,
    pub length: u64,
    capacity: u64,
}

pub fn named(name: &str) -> Option<Row> {
    let member = name.strip_prefix("_ZNK").or(name.strip_prefix("_ZN"))?.strip_prefix(CLASS)?;
    let (method, parameters) = member.trim_start_matches(|it: char| it.is_ascii_digit()).split_once('E')?;
    // A `size_t` is `m`, `j` or `y`, according to the target.
    let parameters = parameters.replace(['j', 'y'], "m");
    // Treating an unmodelled member as an event would silently leave the string wrong, so it is refused.
    let refusal = |_: &mut BuiltinCall| Err(unsupported("uses a part of std::string that is not supported"));
    if matches!(method, "C1" | "C2") {
        return constructor(&parameters).or(Some(("_:p", refusal)));
    }
    let row = observer(method, &parameters).or(modifier(method, &parameters));
    row.or(helper(method, &parameters)).or(Some(("_:s", refusal)))
}

fn constructor(parameters: &str) -> Option<Row> {
    Some(match parameters.trim_end_matches("RKS3_") {
        "" | "v" => ("p:p", |it| it.construct(Text::new())),
        "RKS4_" => ("p:ps", |it| it.construct(it.contents(1)?)),
        "PKc" => ("p:pp", |it| it.construct(it.terminated(1)?)),
        "PKcm" => ("p:ppi", |it| it.construct(it.counted(1)?)),
        "mc" => ("p:pii", |it| it.construct(it.repeated(1)?)),
        "RKS4_mm" => ("p:psii", |it| it.construct(it.substring(1)?)),
        "OS4_" => ("p:ps", |it| it.construct(Text::new()).and_then(|_| it.swap())),
        _ => return None,
    })
}

fn observer(method: &str, parameters: &str) -> Option<Row> {
    Some(match (method, parameters) {
        ("size" | "length", _) => ("i:s", |it| Ok(it.string_object(0)?.length.into())),
        ("capacity", _) => ("i:s", |it| Ok(it.string_object(0)?.capacity.into())),
        ("empty", _) => ("i:s", |it| Ok((it.string_object(0)?.length == 0).into())),
        ("data" | "c_str" | "begin" | "cbegin" | "front", _) => ("p:s", |it| it.character(0)),
        ("end" | "cend", _) => ("p:s", |it| it.character(it.string_object(0)?.length)),
        ("back", _) => ("p:s", |it| it.character(it.string_object(0)?.length.wrapping_sub(1))),
        ("ix", _) => ("p:si", |it| it.character(it.number(1)?)),
        ("at", _) => ("p:si", |it| match it.number(1)? {
            index if index < it.string_object(0)?.length => it.character(index),
            _ => Err(throws()),
        }),
        ("substr", _) => ("v:psii", |it| it.construct(it.substring(1)?)),
        ("get_allocator", _) => ("v:", |_| Ok(0)),
        ("compare", "RKS4_") => ("i:ss", |it| it.compare_with(it.contents(1)?)),
        ("compare", "PKc") => ("i:sp", |it| it.compare_with(it.terminated(1)?)),
        ("find", "cm") => ("i:sii", |it| it.find(it.single(1)?, 2)),
        ("find", "RKS4_m") => ("i:ssi", |it| it.find(it.contents(1)?, 2)),
        ("find", "PKcm") => ("i:spi", |it| it.find(it.terminated(1)?, 2)),
        ("find", "PKcmm") => ("i:spii", |it| it.find(it.cells(it.number(1)?, it.number(3)?)?.to_vec(), 2)),
        _ => return None,
    })
}

/// `aS` is `operator=`, and `pL` is `operator+=`.
fn modifier(method: &str, parameters: &str) -> Option<Row> {
    Some(match (method, parameters) {
        ("D1" | "D2" | "_M_dispose", _) => {
            ("p:s", |it| it.dispose(it.string_object(0)?).and(it.found(Some(0))))
        }
        ("aS" | "assign" | "_M_assign", "RKS4_") => ("p:ss", |it| it.assign(it.contents(1)?)),
        ("aS" | "assign", "PKc") => ("p:sp", |it| it.assign(it.terminated(1)?)),
        ("aS", "c") => ("p:si", |it| it.assign(it.single(1)?)),
        ("aS" | "assign", "OS4_") => ("p:ss", |it| it.assign(Text::new()).and_then(|_| it.swap())),
        ("assign", "PKcm") => ("p:spi", |it| it.assign(it.counted(1)?)),
        ("assign", "mc") => ("p:sii", |it| it.assign(it.repeated(1)?)),
        ("clear", _) => ("v:s", |it| it.assign(Text::new())),
        ("swap", _) => ("v:ss", |it| it.swap()),

        ("pL" | "append", "RKS4_") => ("p:ss", |it| it.append(it.contents(1)?)),
        ("pL" | "append", "PKc") => ("p:sp", |it| it.append(it.terminated(1)?)),
        ("pL" | "push_back", "c") => ("p:si", |it| it.append(it.single(1)?)),
        ("append" | "_M_append", "PKcm") => ("p:spi", |it| it.append(it.counted(1)?)),
        ("append", "mc") => ("p:sii", |it| it.append(it.repeated(1)?)),

        ("insert", "mRKS4_") => ("p:sis", |it| it.splice(it.number(1)?, 0, it.contents(2)?)),
        ("insert", "mPKc") => ("p:sip", |it| it.splice(it.number(1)?, 0, it.terminated(2)?)),
        ("insert", "mmc") => ("p:siii", |it| it.splice(it.number(1)?, 0, it.repeated(2)?)),
        ("erase" | "_M_erase", "mm") => ("p:sii", |it| it.replace(Text::new())),
        ("replace", "mmRKS4_") => ("p:siis", |it| it.replace(it.contents(3)?)),
        ("replace", "mmPKc") => ("p:siip", |it| it.replace(it.terminated(3)?)),
        ("replace" | "_M_replace", "mmPKcm") => ("p:siipi", |it| it.replace(it.counted(3)?)),
        ("replace" | "_M_replace_aux", "mmmc") => ("p:siiii", |it| it.replace(it.repeated(3)?)),
        ("pop_back", _) => ("v:s", |it| match it.string_object(0)?.length {
            0 => Err(undefined("removes a character from an empty string")),
            length => it.splice(length - 1, 1, Text::new()),
        }),
        ("resize", "m") => ("v:si", |it| it.resize(0)),
        ("resize", "mc") => ("v:sii", |it| it.resize(it.number(2)? as u8)),
        ("reserve", "m") => ("v:si", |it| it.reserve(it.number(1)?).and(Ok(0))),
        _ => return None,
    })
}

/// Returns the private members that inlined constructors and modifiers call, while the string may be
/// unfinished.
fn helper(method: &str, parameters: &str) -> Option<Row> {
    Some(match (method, parameters) {
        ("_M_data", "v") => ("p:p", |it| Ok(it.load(it.number(0)?, &it.pointer())?.into())),
        ("_M_data" | "_Alloc_hiderC1" | "_Alloc_hiderC2", _) => {
            ("p:pp", |it| it.store(it.number(0)?, &it.pointer(), it.number(1)?).and(it.found(Some(0))))
        }
        ("_M_local_data" | "_M_use_local_data", _) => ("p:p", |it| Ok(it.word(it.number(0)?, 2).into())),
        ("_M_is_local", _) => {
            ("i:p", |it| Ok((it.load(it.number(0)?, &it.pointer())? == it.word(it.number(0)?, 2)).into()))
        }
        ("_M_get_allocator", _) => ("p:p", |it| it.found(Some(0))),
        ("_M_length", _) => ("v:pi", |it| it.set_word(it.number(0)?, 1, it.number(1)?).and(Ok(0))),
        ("_M_capacity", _) => ("v:pi", |it| it.set_word(it.number(0)?, 2, it.number(1)?).and(Ok(0))),
        ("_M_set_length", _) => ("v:pi", |it| it.set_length(it.number(0)?, it.number(1)?).and(Ok(0))),
        ("_M_construct", "mc") => ("v:pii", |it| it.construct(it.repeated(1)?)),
        ("_M_create", _) => ("p:ppi", |it| {
            let place = it.number(1)?;
            let capacity = grown(it.load(place, &it.size_type())?, it.number(2)?);
            it.store(place, &it.size_type(), capacity)?;
            it.allocate(capacity.saturating_add(1), Cell::UNDEF)
        }),
        ("_S_copy" | "_S_move", _) => return bytes::named("memmove"),
        ("_S_copy_chars", _) => ("v:ppp", |it| {
            let size = it.number(2)?.wrapping_sub(it.number(1)?);
            it.machine.spend_fuel_on_bytes(size)?;
            it.machine.memory.copy(it.number(0)?, it.number(1)?, size).and(Ok(0))
        }),
        // It makes room for the new characters, and copies them if there are any. Its caller sets the length.
        ("_M_mutate", _) => ("v:siipi", |it| {
            let length = it.string_object(0)?.length;
            let text = if it.number(3)? == 0 { many(Cell::UNDEF, it.number(4)?)? } else { it.counted(3)? };
            it.replace(text)?;
            it.set_word(it.number(0)?, 1, length).and(Ok(0))
        }),
        _ => return None,
    })
}

/// Returns whether what lies at `address` points to its own buffer or to the heap, as a string does. One that
/// the library did not make, such as a generated argument, does neither.
pub fn is_string(memory: &Memory, address: u64) -> bool {
    let Some(data) = memory.load(address, &memory.pointer).ok().and_then(|it| it.bits()) else {
        return false;
    };
    let data = data as u64;
    let local = address.wrapping_add(2 * memory.pointer.size());
    let capacity = memory.load(local, &Shape::Int(memory.pointer.width())).ok().and_then(|it| it.bits());
    match memory.object(data) {
        _ if data == local => true,
        Some(block) => {
            block.origin == Origin::Heap && capacity.map(|it| it + 1) == Some(block.cells.len() as u128)
        }
        // To use a string that has been destroyed is the program's fault.
        None => memory.region(data) == Some(Region::Heap),
    }
}

/// A string that has to grow at least doubles, so that appending takes linear time.
fn grown(wanted: u64, capacity: u64) -> u64 {
    if wanted > capacity { wanted.max(capacity.saturating_mul(2)) } else { wanted }
}

fn many(cell: Cell, count: u64) -> Flow<Text> {
    if count > MEMORY_LIMIT {
        Err(Box::new(End::OutOf(Resource::Memory)))
    } else {
        Ok(vec![cell; count as usize])
    }
}

fn bytes_of(text: &[Cell]) -> Flow<Vec<u8>> {
    let bytes = text.iter().map(|cell| cell.is_defined().then_some(cell.bits));
    bytes.collect::<Option<_>>().ok_or_else(|| undefined("compares uninitialized memory"))
}

/// The forms in which a member is given characters. Each starts at the argument with this index.
impl BuiltinCall<'_, '_> {
    fn contents(&self, index: usize) -> Flow<Text> {
        let string = self.string_object(index)?;
        Ok(self.cells(string.data, string.length)?.to_vec())
    }

    /// Reads the characters that a string, a position in it and a length give. The length may be too great.
    fn substring(&self, index: usize) -> Flow<Text> {
        let string = self.string_object(index)?;
        let start = self.number(index + 1)?;
        let available = string.length.checked_sub(start).ok_or_else(throws)?;
        Ok(self.cells(string.data.wrapping_add(start), available.min(self.number(index + 2)?))?.to_vec())
    }

    fn terminated(&self, index: usize) -> Flow<Text> {
        let cells = self.machine.memory.cells_from(self.number(index)?)?;
        match cells.iter().position(|cell| cell.bits == 0 || !cell.is_defined()) {
            Some(end) if cells[end].is_defined() => Ok(cells[..end].to_vec()),
            _ => Err(undefined("reads a string that has no end")),
        }
    }

    fn counted(&self, index: usize) -> Flow<Text> {
        Ok(self.cells(self.number(index)?, self.number(index + 1)?)?.to_vec())
    }

    fn repeated(&self, index: usize) -> Flow<Text> {
        many(Cell::byte(self.number(index + 1)? as u8), self.number(index)?)
    }

    fn single(&self, index: usize) -> Flow<Text> {
        Ok(vec![Cell::byte(self.number(index)? as u8)])
    }
}

/// The string that these work on is the first argument. Those that change it give it back.
impl BuiltinCall<'_, '_> {
    fn size_type(&self) -> Shape {
        Shape::Int(self.pointer().width())
    }

    /// Returns the address of the field with this index.
    fn word(&self, string: u64, index: u64) -> u64 {
        string.wrapping_add(index * self.pointer().size())
    }

    fn set_word(&mut self, string: u64, index: u64, value: u64) -> Flow<()> {
        self.store(self.word(string, index), &self.size_type(), value)
    }

    pub(in crate::interp::libc) fn string_object(&self, index: usize) -> Flow<StringObject> {
        let address = self.number(index)?;
        let data = self.load(address, &self.pointer())?;
        let length = self.load(self.word(address, 1), &self.size_type())?;
        let local = self.word(address, 2);
        let capacity = if data == local { LOCAL_CAPACITY } else { self.load(local, &self.size_type())? };
        Ok(StringObject { address, data, length, capacity })
    }

    fn set_length(&mut self, string: u64, length: u64) -> Flow<()> {
        self.set_word(string, 1, length)?;
        let data = self.load(string, &self.pointer())?;
        self.machine.memory.store_bytes(data.wrapping_add(length), &[0])
    }

    fn character(&self, index: u64) -> Flow<u128> {
        let string = self.string_object(0)?;
        if index > string.length {
            return Err(undefined("asks for a character that is outside its string"));
        }
        Ok(string.data.wrapping_add(index).into())
    }

    /// Makes an empty string at `address` that has room for `capacity` characters, and gives that room.
    fn make_room(&mut self, address: u64, capacity: u64) -> Flow<u64> {
        let mut data = self.word(address, 2);
        if capacity > LOCAL_CAPACITY {
            data = self.allocate(capacity.saturating_add(1), Cell::UNDEF)? as u64;
            self.set_word(address, 2, capacity)?;
        }
        self.store(address, &self.pointer(), data)?;
        self.set_length(address, 0).and(Ok(data))
    }

    fn construct(&mut self, text: Text) -> Flow<u128> {
        self.make_room(self.number(0)?, text.len() as u64)?;
        self.append(text)
    }

    fn dispose(&mut self, string: StringObject) -> Flow<()> {
        if string.data == self.word(string.address, 2) { Ok(()) } else { self.free(string.data) }
    }

    /// Writes `text` at `position` of the string, which has room for it and then ends there.
    fn end_with(&mut self, position: u64, text: &[Cell]) -> Flow<()> {
        let string = self.string_object(0)?;
        self.machine.spend_fuel_on_bytes(text.len() as u64)?;
        self.machine
            .memory
            .cells_mut(string.data.wrapping_add(position), text.len() as u64)?
            .copy_from_slice(text);
        self.set_length(string.address, position + text.len() as u64)
    }

    fn reserve(&mut self, wanted: u64) -> Flow<()> {
        let old = self.string_object(0)?;
        if wanted <= old.capacity {
            return Ok(());
        }
        let text = self.contents(0)?;
        self.make_room(old.address, grown(wanted, old.capacity))?;
        self.end_with(0, &text)?;
        self.dispose(old)
    }

    /// Puts `text` in the place of at most `count` characters from `position` on.
    fn splice(&mut self, position: u64, count: u64, mut text: Text) -> Flow<u128> {
        let string = self.string_object(0)?;
        let kept = string.length.checked_sub(position).ok_or_else(throws)?.saturating_sub(count);
        text.extend(self.cells(string.data.wrapping_add(string.length - kept), kept)?);
        self.reserve(position.saturating_add(text.len() as u64))?;
        self.end_with(position, &text)?;
        self.found(Some(0))
    }

    /// The position and the count are the second and the third argument.
    fn replace(&mut self, text: Text) -> Flow<u128> {
        self.splice(self.number(1)?, self.number(2)?, text)
    }

    fn assign(&mut self, text: Text) -> Flow<u128> {
        self.splice(0, u64::MAX, text)
    }

    fn append(&mut self, text: Text) -> Flow<u128> {
        self.splice(self.string_object(0)?.length, 0, text)
    }

    fn resize(&mut self, fill: u8) -> Flow<u128> {
        let wanted = self.number(1)?;
        let kept = wanted.min(self.string_object(0)?.length);
        self.splice(kept, u64::MAX, many(Cell::byte(fill), wanted - kept)?)
    }

    /// Exchanges the first two arguments. Characters on the heap stay where they are.
    fn swap(&mut self) -> Flow<u128> {
        let size = self.word(0, 2) + LOCAL_CAPACITY + 1;
        let first = self.string_object(0)?;
        let second = self.string_object(1)?;
        let saved = self.cells(first.address, size)?.to_vec();
        self.machine.memory.copy(first.address, second.address, size)?;
        self.machine.memory.cells_mut(second.address, size)?.copy_from_slice(&saved);
        for (from, to) in [(first, second.address), (second, first.address)] {
            if from.data == self.word(from.address, 2) {
                self.store(to, &self.pointer(), self.word(to, 2))?;
            }
        }
        self.found(Some(0))
    }

    /// Returns the difference of the first characters that differ, or else of the lengths.
    fn compare_with(&mut self, other: Text) -> Flow<u128> {
        let left = bytes_of(&self.contents(0)?)?;
        let right = bytes_of(&other)?;
        self.machine.spend_fuel_on_bytes((left.len() + right.len()) as u64)?;
        let mut differences =
            left.iter().zip(&right).map(|(&left, &right)| i64::from(left) - i64::from(right));
        Ok(differences.find(|&it| it != 0).unwrap_or(left.len() as i64 - right.len() as i64) as u128)
    }

    /// The search starts at the position that is argument `start`. A result with all bits set is `npos`.
    fn find(&mut self, wanted: Text, start: usize) -> Flow<u128> {
        let string = self.string_object(0)?;
        let start = self.number(start)?;
        let Some(available) = string.length.checked_sub(start) else { return Ok(u128::MAX) };
        let index = self.search(&bytes_of(&wanted)?, |it, limit| {
            bytes_of(it.cells(string.data.wrapping_add(start), available.min(limit))?)
        })?;
        Ok(index.map_or(u128::MAX, |index| u128::from(start) + index as u128))
    }
}
