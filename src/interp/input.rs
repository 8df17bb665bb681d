//! An input is what a function is run on: its arguments, the memory that they point to, and all that the code
//! outside the module does during the run.
//!
//! An input names no address, so one input serves every version of a module.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::shape::Shape;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    pub(super) arguments: Vec<InputValue>,
    pub(super) buffers: Vec<Buffer>,
    pub(super) surroundings: Surroundings,
    /// What the program reads, unless an observer supplies that.
    pub standard_input: Vec<u8>,
}

/// A value that comes from outside. Its type is that of whatever receives it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum InputValue {
    /// An integer, the bits of a floating-point number, or the null pointer.
    Number(u128),
    Poison,
    Undef,
    Address(AccessPath),
    /// A vector, a struct or an array.
    Members(Vec<InputValue>),
}

/// A path to a byte of memory. It starts at `root`, loads the pointer at each of `hops`, and then adds
/// `offset`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AccessPath {
    pub root: Root,
    pub hops: Vec<i64>,
    pub offset: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Root {
    /// An index into [`Input::buffers`].
    Buffer(usize),
    /// A variable, with its `@`.
    Global(Rc<str>),
    /// A pointer that the module handed out, by the number of the call or return that did so.
    Handed { call: usize, index: usize },
}

/// Memory that the module did not allocate.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Buffer {
    /// The name of the first pointer to it, such as `%p`, or `%p[1]` for the second word of `%p`.
    pub name: Rc<str>,
    /// Its bytes, counted from that pointer.
    pub extent: Range<i64>,
    /// The fields are in the order of their offsets. All other bytes are zero.
    pub fields: Vec<Field>,
    pub sharing: Sharing,
    pub is_constant: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field {
    pub offset: i64,
    pub shape: Shape,
    pub value: InputValue,
}

/// Who else can get at the memory behind a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Sharing {
    Public,
    /// Nobody else can until the function returns, as `noalias` promises.
    Exclusive,
    /// Nobody else ever can, as with `byval` and `dead_on_return`.
    Scratch,
}

/// What the rest of the program does. With the default it writes nothing and calls nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Surroundings {
    /// What it has stored in the module's variables.
    pub stores: Vec<Store>,
    /// The calls that it makes before the function under test, and after it.
    pub before: Vec<Invocation>,
    pub after: Vec<Invocation>,
    /// What each call of a declared function does, by its number.
    pub answers: BTreeMap<usize, Answer>,
    /// What the declared functions that write nothing return, by a hash of the call.
    pub pure_results: BTreeMap<u64, InputValue>,
    /// If there is one, those results depend on memory too, and are made from this seed.
    pub memory_seed: Option<u64>,
    pub stop: Option<Stop>,
    /// The number of the call of an allocator such as `malloc` that returns null.
    pub failing_allocation: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Store {
    pub target: AccessPath,
    pub shape: Shape,
    pub value: InputValue,
}

/// A call from outside into the module.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Invocation {
    /// The function's name, with its `@`.
    pub function: Rc<str>,
    pub arguments: Vec<InputValue>,
}

/// What a declared function does in one call, in this order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Answer {
    pub callback: Option<Invocation>,
    pub stores: Vec<Store>,
    /// The address of the exception's type, or null for one that only `catch (...)` takes.
    pub exception: Option<InputValue>,
    pub result: Option<InputValue>,
}

/// Where the program is ended from outside, as by a callee's `exit` or a closed pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stop {
    /// It is ended in the call with this number.
    Call(usize),
    /// It is ended once it has printed this many bytes.
    Output(u64),
}

impl Input {
    /// Returns a text that only [`Self::from_private_form`] of the same release reads.
    pub(super) fn to_private_form(&self) -> String {
        serde_json::to_string(self).expect("every key is a number")
    }

    /// Reads what [`Self::to_private_form`] wrote. The empty text gives an input with nothing in it.
    pub fn from_private_form(text: &str) -> Self {
        serde_json::from_str(text).unwrap_or_default()
    }

    /// Returns whether it puts anything in memory.
    pub(super) fn fills_memory(&self) -> bool {
        let Surroundings { stores, answers, memory_seed, .. } = &self.surroundings;
        let has_stores = !stores.is_empty() || answers.values().any(|answer| !answer.stores.is_empty());
        has_stores || !self.buffers.is_empty() || memory_seed.is_some()
    }

    /// Adds a buffer that holds `items`, and returns a pointer to it.
    pub(super) fn add_array(&mut self, name: &str, element: &Shape, items: Vec<InputValue>) -> InputValue {
        self.buffers.push(Buffer::array(name.into(), element, items));
        InputValue::buffer(self.buffers.len() - 1)
    }
}

impl InputValue {
    pub const ZERO: Self = Self::Number(0);

    pub fn buffer(index: usize) -> Self {
        Self::Address(AccessPath::at(Root::Buffer(index)))
    }

    /// Returns the characters of a C string, with its terminator.
    pub fn characters(text: &[u8]) -> Vec<Self> {
        text.iter().chain(&[0]).map(|&byte| Self::Number(byte.into())).collect()
    }

    pub fn bits(&self) -> Option<u128> {
        match *self {
            Self::Number(bits) => Some(bits),
            _ => None,
        }
    }
}

impl Buffer {
    pub fn empty(name: Rc<str>, sharing: Sharing) -> Self {
        Self { name, extent: 0..0, fields: Vec::new(), sharing, is_constant: false }
    }

    pub fn array(name: Rc<str>, element: &Shape, items: Vec<InputValue>) -> Self {
        let stride = element.size().next_power_of_two() as i64;
        let extent = 0..stride * items.len() as i64;
        let field = |(value, index): (InputValue, i64)| Field {
            offset: index * stride,
            shape: element.clone(),
            value,
        };
        Self {
            name,
            extent,
            fields: items.into_iter().zip(0..).map(field).collect(),
            sharing: Sharing::Public,
            is_constant: false,
        }
    }

    /// Returns the name for a new buffer that is reached through the pointer at `offset` of the object called
    /// `holder`.
    pub fn name_within(holder: &str, offset: i64, pointer: &Shape) -> String {
        format!("{holder}[{}]", offset.div_euclid(pointer.size() as i64))
    }
}

impl AccessPath {
    pub fn at(root: Root) -> Self {
        Self { root, hops: Vec::new(), offset: 0 }
    }

    pub fn plus(&self, distance: i64) -> Self {
        Self { offset: self.offset.wrapping_add(distance), ..self.clone() }
    }

    /// Returns where the pointer that is stored `distance` bytes from here points.
    pub fn through(&self, distance: i64) -> Self {
        let hops = [&self.hops[..], &[self.offset.wrapping_add(distance)]].concat();
        Self { root: self.root.clone(), hops, offset: 0 }
    }

    /// Returns its address, given that of its root and a way to load pointers.
    pub fn follow(&self, root: u64, load: impl Fn(u64) -> Option<u64>) -> Option<u64> {
        let last = self.hops.iter().try_fold(root, |address, &hop| load(address.wrapping_add_signed(hop)))?;
        Some(last.wrapping_add_signed(self.offset))
    }
}
