//! Memory is a set of objects, each with its own range of addresses.
//!
//! No address is given out twice, and objects lie far apart. An address therefore says by itself
//! which object it belongs to, even when it is out of bounds or the object is gone.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cells::{ByteOrder, Cell};
use super::end::{End, Flow, Resource, Site, undefined, unsupported};
use super::input::{Buffer, Sharing};
use super::shape::Shape;
use crate::ir::{Datum, Module};

/// The bytes that may be allocated at one time.
pub const MEMORY_LIMIT: u64 = 64 << 20;
/// What each object counts for on top of its size, so that empty ones are bounded too.
const OVERHEAD: u64 = 32;

/// The top bits of an address. Each region counts its own objects, so the arguments and the heap lie
/// at the same addresses whatever a pass does to the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Static,
    Arguments,
    Heap,
    Stack,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A variable, with its `@`.
    Global(Rc<str>),
    /// A function, with its index in [`Program::callees`](super::Program).
    Function(Rc<str>, usize),
    /// A buffer of the input, by its name.
    Argument(Rc<str>),
    Heap,
    /// A stack slot, with the `alloca` or the call that made it.
    Stack(Option<Site>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Writable,
    Constant,
    /// A stack slot after `llvm.lifetime.end`.
    OutOfScope,
    /// A global whose initializer could not be computed.
    Unavailable,
    /// A global of this many bytes, for which there was no room.
    TooLarge(u64),
}

#[derive(Clone, Debug)]
pub struct Object {
    pub origin: Origin,
    pub base: u64,
    /// The address that its name stands for, which never moves. Only a buffer has bytes before it.
    pub anchor: u64,
    pub state: State,
    /// Whether the interpreter chose its size, for want of a definition.
    pub is_made_up: bool,
    /// The bytes are shared until they are written, so that a run starts from the program's memory at little
    /// cost.
    pub cells: Rc<[Cell]>,
}

impl Origin {
    pub fn name(&self) -> &str {
        match self {
            Self::Global(name) | Self::Function(name, _) | Self::Argument(name) => name,
            Self::Heap => "a heap block",
            Self::Stack(_) => "a stack slot",
        }
    }
}

impl Object {
    /// Returns whether `address` lies within the object. The address just past its end counts, as it does for
    /// `inbounds`.
    pub fn spans(&self, address: u64) -> bool {
        address.wrapping_sub(self.base) <= self.cells.len() as u64
    }

    pub fn name(&self) -> &str {
        self.origin.name()
    }

    pub fn offset_of(&self, address: u64) -> i64 {
        address.wrapping_sub(self.anchor) as i64
    }

    #[inline]
    fn range(&self, verb: &str, address: u64, size: u64) -> Flow<Range<usize>> {
        let start = address.wrapping_sub(self.base);
        match start.checked_add(size) {
            Some(end) if end <= self.cells.len() as u64 => Ok(start as usize..end as usize),
            _ => Err(self.out_of_bounds(verb, self.offset_of(address), size)),
        }
    }

    #[cold]
    fn out_of_bounds(&self, verb: &str, offset: i64, size: u64) -> Box<End> {
        let name = self.name();
        let len = self.cells.len();
        let unit = if size == 1 { "byte" } else { "bytes" };
        match self.state {
            State::Unavailable => unsupported(format!("{verb} {name}, whose initial value cannot be built")),
            State::TooLarge(needed) => unsupported(format!(
                "{verb} {name}, which needs {} MiB, and a run has {} MiB of memory in all",
                needed.div_ceil(1 << 20),
                MEMORY_LIMIT >> 20
            )),
            _ if self.is_made_up => unsupported(format!(
                "{verb} at offset {offset} of {name}, which stands in for memory from outside the module \
                 and has only {len} bytes"
            )),
            _ => undefined(format!(
                "{verb} out of bounds: {size} {unit} at offset {offset} of {name}, whose size is {len}"
            )),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Memory {
    pub order: ByteOrder,
    pub pointer: Shape,
    page_bits: u32,
    region_shift: u32,
    /// The objects, each under the page in the middle of which it starts.
    objects: FxHashMap<u64, Object>,
    /// For each later page of a large object, its first.
    continued: FxHashMap<u64, u64>,
    /// The number of pages that each region has given out.
    pages_used: [u64; 4],
    pub bytes_used: u64,
    /// The anchor of each buffer of the input.
    pub buffers: Vec<(u64, Sharing)>,
    /// The origin of each buffer that has been freed, under its page.
    freed_buffers: FxHashMap<u64, Origin>,
}

impl Memory {
    pub fn new(module: &Module) -> Self {
        let width = module.data_layout.pointer_bits(0).clamp(16, 64) as u32;
        Self {
            order: ByteOrder { is_big_endian: module.data_layout.is_big_endian },
            pointer: Shape::Pointer(width),
            page_bits: width / 4,
            region_shift: width.min(63) - 3,
            objects: FxHashMap::default(),
            continued: FxHashMap::default(),
            pages_used: [0; 4],
            bytes_used: 0,
            buffers: Vec::new(),
            freed_buffers: FxHashMap::default(),
        }
    }

    pub fn allocate(&mut self, region: Region, origin: Origin, size: u64, fill: Cell) -> Flow<u64> {
        if size.saturating_add(self.bytes_used + OVERHEAD) > MEMORY_LIMIT {
            return Err(Box::new(End::OutOf(Resource::Memory)));
        }
        let first = self.first_page(region) + self.pages_used[region as usize];
        let base = (first << self.page_bits) + self.greatest_alignment();
        let last = (base + size) >> self.page_bits;
        if self.region(base + size) != Some(region) {
            return Err(Box::new(End::OutOf(Resource::Addresses)));
        }
        self.pages_used[region as usize] += last + 1 - first;
        self.bytes_used += size + OVERHEAD;
        self.continued.extend((first + 1..=last).map(|page| (page, first)));
        let cells = std::iter::repeat_n(fill, size as usize).collect();
        let object = Object { origin, base, anchor: base, state: State::Writable, is_made_up: false, cells };
        self.objects.insert(first, object);
        Ok(base)
    }

    /// Makes room for `buffer`, and leaves addresses for it to grow by `spare` bytes. Gives its anchor.
    pub fn add_buffer(&mut self, buffer: &Buffer, spare: u64) -> Flow<u64> {
        let origin = Origin::Argument(Rc::clone(&buffer.name));
        let anchor =
            self.allocate(Region::Arguments, origin, buffer.extent.end.max(0) as u64, Cell::byte(0))?;
        self.pages_used[Region::Arguments as usize] += spare.div_ceil(1 << self.page_bits);
        self.buffers.push((anchor, buffer.sharing));
        self.grow(anchor, buffer.extent.clone())?;
        if buffer.is_constant {
            self.object_mut(anchor).expect("it has just been made").state = State::Constant;
        }
        Ok(anchor)
    }

    /// Adds zero bytes to a buffer until it has those of `extent`, which counts from its anchor.
    pub fn grow(&mut self, anchor: u64, extent: Range<i64>) -> Flow<()> {
        let first = anchor >> self.page_bits;
        let half_page = self.greatest_alignment();
        let Some(object) = self.objects.get_mut(&first) else { return Ok(()) };
        let start = object.offset_of(object.base);
        let before = start.saturating_sub(extent.start).max(0) as u64;
        let after = extent.end.saturating_sub(start + object.cells.len() as i64).max(0) as u64;
        if before + start.unsigned_abs() > half_page {
            return Err(Box::new(End::OutOf(Resource::Addresses)));
        } else if self.bytes_used.saturating_add(before + after) > MEMORY_LIMIT {
            return Err(Box::new(End::OutOf(Resource::Memory)));
        } else if before + after > 0 {
            let zeros = |count: u64| std::iter::repeat_n(Cell::byte(0), count as usize);
            object.cells = zeros(before).chain(object.cells.iter().copied()).chain(zeros(after)).collect();
            object.base -= before;
            self.bytes_used += before + after;
            let last = (object.base + object.cells.len() as u64) >> self.page_bits;
            self.continued.extend((first + 1..=last).map(|page| (page, first)));
        }
        Ok(())
    }

    /// Returns the bytes of addresses in each region.
    pub fn region_size(&self) -> u64 {
        1 << self.region_shift
    }

    pub fn release(&mut self, base: u64) {
        let first = base >> self.page_bits;
        if let Some(object) = self.objects.remove(&first) {
            let size = object.cells.len() as u64;
            self.bytes_used -= size + OVERHEAD;
            for page in first + 1..=(base + size) >> self.page_bits {
                self.continued.remove(&page);
            }
            if matches!(object.origin, Origin::Argument(_)) {
                self.freed_buffers.insert(first, object.origin);
            }
        }
    }

    /// Returns an object without bytes that stands for whatever `address` once pointed into.
    pub fn placeholder_for_freed(&self, address: u64) -> Option<Object> {
        let page = address >> self.page_bits;
        let origin = match self.region(address)? {
            Region::Static => return None,
            Region::Arguments => self.freed_buffers.get(&page)?.clone(),
            Region::Heap => Origin::Heap,
            Region::Stack => Origin::Stack(None),
        };
        let anchor = (page << self.page_bits) + self.greatest_alignment();
        Some(Object {
            origin,
            base: address,
            anchor,
            state: State::OutOfScope,
            is_made_up: false,
            cells: Rc::default(),
        })
    }

    /// Returns the alignment that every object has.
    pub fn greatest_alignment(&self) -> u64 {
        1 << (self.page_bits - 1)
    }

    /// Returns `None` for null and for numbers that never were addresses.
    pub fn region(&self, address: u64) -> Option<Region> {
        let regions = [Region::Static, Region::Arguments, Region::Heap, Region::Stack];
        regions.get(((address >> self.region_shift) as usize).wrapping_sub(1)).copied()
    }

    fn first_page(&self, region: Region) -> u64 {
        (region as u64 + 1) << (self.region_shift - self.page_bits)
    }

    #[inline]
    fn key(&self, address: u64) -> u64 {
        let page = address >> self.page_bits;
        if self.continued.is_empty() { page } else { self.continued.get(&page).copied().unwrap_or(page) }
    }

    /// Returns the object that `address` is in or near.
    #[inline]
    pub fn object(&self, address: u64) -> Option<&Object> {
        self.objects.get(&self.key(address))
    }

    /// Returns what `address` points into, and how far.
    pub fn target(&self, address: u64) -> Option<(Origin, i64)> {
        self.object(address).map(|object| (object.origin.clone(), object.offset_of(address)))
    }

    pub fn object_mut(&mut self, address: u64) -> Option<&mut Object> {
        self.objects.get_mut(&self.key(address))
    }

    #[inline]
    pub fn cells(&self, address: u64, size: u64) -> Flow<&[Cell]> {
        let object = self.object(address).ok_or_else(|| self.nothing_at("reads", address))?;
        Ok(&object.cells[object.range("reads", address, size)?])
    }

    /// Returns the bytes from `address` to the end of its object.
    pub fn cells_from(&self, address: u64) -> Flow<&[Cell]> {
        let object = self.object(address).ok_or_else(|| self.nothing_at("reads", address))?;
        Ok(&object.cells[object.range("reads", address, 1)?.start..])
    }

    #[inline]
    pub fn cells_mut(&mut self, address: u64, size: u64) -> Flow<&mut [Cell]> {
        let key = self.key(address);
        if !self.objects.contains_key(&key) {
            return Err(self.nothing_at("writes", address));
        }
        let object = self.objects.get_mut(&key).expect("it has just been found");
        let range = object.range("writes", address, size)?;
        match object.state {
            State::Constant => Err(undefined(format!("writes to {}, which is constant", object.name()))),
            State::OutOfScope => Err(undefined("writes to a stack slot whose lifetime has ended")),
            _ => Ok(&mut Rc::make_mut(&mut object.cells)[range]),
        }
    }

    pub fn load(&self, address: u64, shape: &Shape) -> Flow<Datum> {
        Ok(self.order.read(shape, self.cells(address, shape.size())?))
    }

    /// Returns `None` unless a wholly defined pointer lies there.
    pub fn load_pointer(&self, address: u64) -> Option<u64> {
        Some(self.load(address, &self.pointer).ok()?.bits()? as u64)
    }

    #[inline]
    pub fn store(&mut self, address: u64, shape: &Shape, value: &Datum) -> Flow<()> {
        let order = self.order;
        order.write(shape, value, self.cells_mut(address, shape.size())?);
        Ok(())
    }

    /// Makes a store from outside the module, for which a variable that is only declared is not constant.
    /// Returns whether the store could be made.
    pub fn overwrite(&mut self, address: u64, shape: &Shape, value: &Datum) -> bool {
        let order = self.order;
        let Some(object) = self.object_mut(address).filter(|it| it.state != State::OutOfScope) else {
            return false;
        };
        let Ok(range) = object.range("writes", address, shape.size()) else { return false };
        order.write(shape, value, &mut Rc::make_mut(&mut object.cells)[range]);
        true
    }

    pub fn is_initialized(&self, address: u64, size: u64) -> bool {
        self.cells(address, size).is_ok_and(|cells| cells.iter().all(|cell| cell.is_defined()))
    }

    pub fn store_bytes(&mut self, address: u64, bytes: &[u8]) -> Flow<()> {
        let cells = self.cells_mut(address, bytes.len() as u64)?;
        for (cell, &byte) in cells.iter_mut().zip(bytes) {
            *cell = Cell::byte(byte);
        }
        Ok(())
    }

    /// Copies `size` bytes. The two ranges may overlap.
    pub fn copy(&mut self, to: u64, from: u64, size: u64) -> Flow<()> {
        if size > 0 {
            let cells = self.cells(from, size)?.to_vec();
            self.cells_mut(to, size)?.copy_from_slice(&cells);
        }
        Ok(())
    }

    #[cold]
    fn nothing_at(&self, verb: &str, address: u64) -> Box<End> {
        let was_given_out = |&region: &Region| {
            (address >> self.page_bits) - self.first_page(region) < self.pages_used[region as usize]
        };
        undefined(match self.region(address).filter(was_given_out) {
            Some(Region::Heap | Region::Arguments) => format!("{verb} memory that has been freed"),
            Some(Region::Stack) => format!("{verb} a stack slot of a call that has returned"),
            _ if address < 4096 => format!("{verb} through a null pointer"),
            _ => format!("{verb} through {address:#x}, which is the address of nothing"),
        })
    }
}
