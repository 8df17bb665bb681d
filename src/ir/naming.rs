//! Chooses the names of the values and blocks that are added to a function.

use rustc_hash::FxHashSet;

use super::{Body, Name, Symbols, Value};

/// LLVM cuts names off here too. Each split adds a suffix, so a chain of splits would take quadratic memory.
const MAX_NAME_LENGTH: usize = 1024;

/// What to call something new.
#[derive(Clone, Copy)]
pub enum NewName<'a> {
    Unnamed,
    Text(&'a str),
    /// Another value's name with a suffix, as in `%sum.lcssa`. The new value is unnamed if that value is.
    After(Value, &'a str),
    /// Another value's name with a suffix, or the suffix alone if that value is unnamed, as in `%.fr`.
    Suffixed(Value, &'a str),
    /// A name from another function with a suffix. The new value is unnamed if that name is a number.
    Like(Name, &'a str),
    /// The very name or number that it has in another function, if that is free here.
    Kept(Name),
    /// A name that [`super::Editor::reserve_name`] gave out.
    Reserved(Name),
}

/// The names that a function has ever used. None is given out twice, so that a name in a step's
/// sentence means one thing throughout a run.
#[derive(Clone, Debug, Default)]
pub(super) struct Namer {
    taken: FxHashSet<Name>,
    /// The numbers below this count as taken too, which spares noting each of the input's.
    numbers_of_input: u32,
    next_number: u32,
    /// As in LLVM, one counter serves all the collisions in a function.
    collisions: u32,
}

impl Namer {
    pub fn new(body: &Body) -> Self {
        let mut namer = Self::default();
        for local in body.locals() {
            match body.name(local) {
                Name::Number(number) => namer.next_number = namer.next_number.max(number.saturating_add(1)),
                name => _ = namer.claim(name),
            }
        }
        Self { numbers_of_input: namer.next_number, ..namer }
    }

    /// Returns the namer for a new function, whose numbers begin where this function's end.
    pub fn successor(&self) -> Self {
        Self { next_number: self.next_number, ..Self::default() }
    }

    pub fn reserve(&mut self, names: usize) {
        self.taken.reserve(names);
    }

    /// Marks `name` as taken, and returns whether it was free.
    pub fn claim(&mut self, name: Name) -> bool {
        if let Name::Number(number) = name {
            self.next_number = self.next_number.max(number.saturating_add(1));
        }
        match name {
            Name::Void => false,
            Name::Number(number) if number < self.numbers_of_input => false,
            _ => self.taken.insert(name),
        }
    }

    /// Claims a free name that starts with `text`. If `text` is empty, the name is a number.
    pub fn unique(&mut self, mut text: Vec<u8>, symbols: &mut Symbols) -> Name {
        if text.is_empty() {
            let name = Name::Number(self.next_number);
            self.claim(name);
            return name;
        }
        text.truncate(MAX_NAME_LENGTH);
        let stem = text.len();
        loop {
            let name = Name::Text(symbols.intern(&text));
            if self.claim(name) {
                return name;
            }
            self.collisions += 1;
            text.truncate(stem);
            text.extend(itoa::Buffer::new().format(self.collisions).bytes());
        }
    }
}
