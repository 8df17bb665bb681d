//! A contract says what the attributes of a call leave a declared function free to do.

use crate::ir::{Access, Attr, AttrList, AttrValue, MemoryEffects, Module};

#[derive(Clone, Debug, PartialEq)]
pub struct Contract {
    pub effects: MemoryEffects,
    /// There is one entry for each parameter that has attributes.
    pointers: Vec<PointerUse>,
    pub is_noreturn: bool,
    pub will_return: bool,
    pub may_unwind: bool,
    pub may_call_back: bool,
}

/// What a function may do with a pointer argument.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointerUse {
    pub access: Access,
    /// It may remember the pointer for a later call, or return it.
    pub may_keep: bool,
}

impl PointerUse {
    const ANY: Self = Self { access: Access::all(), may_keep: true };
}

impl Contract {
    /// Builds a contract from `lists`, which are the attributes of a call and of its callee, all of which
    /// hold.
    pub fn of(module: &Module, lists: &[&AttrList], effects: MemoryEffects) -> Self {
        let has = |attr| lists.iter().any(|list| module.attributes.has(list.function, attr));
        let pointer = |index| {
            let has_any = |attrs: &[Attr]| {
                lists
                    .iter()
                    .any(|list| attrs.iter().any(|&attr| module.attributes.has(list.param(index), attr)))
            };
            let mut access = Access::empty();
            access.set(Access::READ, !has_any(&[Attr::ReadNone, Attr::WriteOnly, Attr::Initializes]));
            access.set(Access::WRITE, !has_any(&[Attr::ReadNone, Attr::ReadOnly, Attr::ByVal]));
            PointerUse { access, may_keep: !has_any(&[Attr::Captures, Attr::ByVal]) }
        };
        let parameters = lists.iter().map(|list| list.params.len()).max().unwrap_or(0);
        Self {
            effects,
            pointers: (0..parameters).map(pointer).collect(),
            is_noreturn: has(Attr::NoReturn),
            will_return: has(Attr::WillReturn),
            may_unwind: !has(Attr::NoUnwind),
            may_call_back: !has(Attr::NoCallback),
        }
    }

    pub fn of_declaration(module: &Module, attributes: &AttrList) -> Self {
        let effects = match module.attributes.get(attributes.function, Attr::Memory) {
            Some(AttrValue::Memory(effects)) => effects,
            _ => MemoryEffects::everywhere(Access::all()),
        };
        Self::of(module, &[attributes], effects)
    }

    pub fn pointer(&self, index: usize) -> PointerUse {
        self.pointers.get(index).copied().unwrap_or(PointerUse::ANY)
    }

    /// Returns whether the function writes nothing and returns. Such a function may be moved or have its
    /// result reused, so its call is no event.
    pub fn is_pure(&self) -> bool {
        !self.effects.anywhere().contains(Access::WRITE) && !self.is_noreturn
    }

    /// Returns what is left when both contracts hold.
    pub fn and(&self, other: &Self) -> Self {
        let pointer = |index| {
            let own = self.pointer(index);
            let others = other.pointer(index);
            PointerUse { access: own.access & others.access, may_keep: own.may_keep && others.may_keep }
        };
        Self {
            effects: self.effects.intersection(other.effects),
            pointers: (0..self.pointers.len().max(other.pointers.len())).map(pointer).collect(),
            is_noreturn: self.is_noreturn || other.is_noreturn,
            will_return: self.will_return || other.will_return,
            may_unwind: self.may_unwind && other.may_unwind,
            may_call_back: self.may_call_back && other.may_call_back,
        }
    }

    /// A pass may drop what a call says of its callee, so whether the calls of a function are events
    /// must not depend on the call: what one call says of that holds for all.
    pub fn learn_from_call(&mut self, call: &Self) {
        if call.is_pure() {
            self.effects = self.effects.intersection(call.effects);
        }
        self.is_noreturn |= call.is_noreturn;
    }
}
