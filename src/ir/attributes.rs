//! Attributes of functions, calls, parameters and results.

use std::ops::Index;

use bitflags::bitflags;
use cranelift_entity::entity_impl;
use smallvec::SmallVec;

use super::keywords::{Keyword, keywords};
use super::pool::Pool;
use super::{Constant, Sort, Symbol, Symbols, Type};

keywords! {
    /// The attributes that LLVM knows, in the order in which it prints them.
    pub enum Attr {
        AllocAlign = "allocalign",
        AllocPtr = "allocptr",
        AlwaysInline = "alwaysinline",
        Builtin = "builtin",
        Cold = "cold",
        Convergent = "convergent",
        CoroDestroyOnlyWhenComplete = "coro_only_destroy_when_complete",
        CoroElideSafe = "coro_elide_safe",
        DeadOnReturn = "dead_on_return",
        DeadOnUnwind = "dead_on_unwind",
        DisableSanitizerInstrumentation = "disable_sanitizer_instrumentation",
        FnRetThunkExtern = "fn_ret_thunk_extern",
        Hot = "hot",
        HybridPatchable = "hybrid_patchable",
        ImmArg = "immarg",
        InReg = "inreg",
        InlineHint = "inlinehint",
        JumpTable = "jumptable",
        MinSize = "minsize",
        MustProgress = "mustprogress",
        Naked = "naked",
        Nest = "nest",
        NoAlias = "noalias",
        NoBuiltin = "nobuiltin",
        NoCallback = "nocallback",
        NoCfCheck = "nocf_check",
        NoCreateUndefOrPoison = "nocreateundeforpoison",
        NoDivergenceSource = "nodivergencesource",
        NoDuplicate = "noduplicate",
        NoExt = "noext",
        NoFree = "nofree",
        NoImplicitFloat = "noimplicitfloat",
        NoInline = "noinline",
        NoMerge = "nomerge",
        NoProfile = "noprofile",
        NoRecurse = "norecurse",
        NoRedZone = "noredzone",
        NoReturn = "noreturn",
        NoSanitizeBounds = "nosanitize_bounds",
        NoSanitizeCoverage = "nosanitize_coverage",
        NoSync = "nosync",
        NoUndef = "noundef",
        NoUnwind = "nounwind",
        NonLazyBind = "nonlazybind",
        NonNull = "nonnull",
        NullPointerIsValid = "null_pointer_is_valid",
        OptForFuzzing = "optforfuzzing",
        OptDebug = "optdebug",
        OptSize = "optsize",
        OptNone = "optnone",
        PresplitCoroutine = "presplitcoroutine",
        ReadNone = "readnone",
        ReadOnly = "readonly",
        Returned = "returned",
        ReturnsTwice = "returns_twice",
        SignExt = "signext",
        SafeStack = "safestack",
        SanitizeAddress = "sanitize_address",
        SanitizeAllocToken = "sanitize_alloc_token",
        SanitizeHwAddress = "sanitize_hwaddress",
        SanitizeMemTag = "sanitize_memtag",
        SanitizeMemory = "sanitize_memory",
        SanitizeNumericalStability = "sanitize_numerical_stability",
        SanitizeRealtime = "sanitize_realtime",
        SanitizeRealtimeBlocking = "sanitize_realtime_blocking",
        SanitizeThread = "sanitize_thread",
        SanitizeType = "sanitize_type",
        ShadowCallStack = "shadowcallstack",
        SkipProfile = "skipprofile",
        Speculatable = "speculatable",
        SpeculativeLoadHardening = "speculative_load_hardening",
        StackProtect = "ssp",
        StackProtectReq = "sspreq",
        StackProtectStrong = "sspstrong",
        StrictFp = "strictfp",
        SwiftAsync = "swiftasync",
        SwiftError = "swifterror",
        SwiftSelf = "swiftself",
        WillReturn = "willreturn",
        Writable = "writable",
        WriteOnly = "writeonly",
        ZeroExt = "zeroext",
        ByRef = "byref",
        ByVal = "byval",
        ElementType = "elementtype",
        InAlloca = "inalloca",
        Preallocated = "preallocated",
        StructRet = "sret",
        Align = "align",
        AllocKind = "allockind",
        AllocSize = "allocsize",
        Captures = "captures",
        Dereferenceable = "dereferenceable",
        DereferenceableOrNull = "dereferenceable_or_null",
        Memory = "memory",
        NoFpClass = "nofpclass",
        AlignStack = "alignstack",
        UwTable = "uwtable",
        VScaleRange = "vscale_range",
        Range = "range",
        Initializes = "initializes",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    Known(Attr, AttrValue),
    /// A string attribute, written `"key"="value"`. The value may be empty.
    String {
        key: Symbol,
        value: Symbol,
    },
}

impl From<Attr> for Attribute {
    fn from(kind: Attr) -> Self {
        Self::Known(kind, AttrValue::None)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttrValue {
    None,
    Int(u64),
    Type(Type),
    Memory(MemoryEffects),
    Range(Constant, Constant),
    /// The text between the parentheses, as LLVM prints it. This serves the attributes that have a syntax of
    /// their own.
    Text(Symbol),
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Access: u8 {
        const READ = 1;
        const WRITE = 2;
    }
}

keywords! {
    /// The parts of memory that `memory(…)` tells apart.
    pub enum MemoryPart {
        Arguments = "argmem",
        Inaccessible = "inaccessiblemem",
        Errno = "errnomem",
        Other = "",
        Target0 = "target_mem0",
        Target1 = "target_mem1",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemoryEffects([Access; MemoryPart::ALL.len()]);

impl MemoryEffects {
    pub fn everywhere(access: Access) -> Self {
        Self([access; _])
    }

    pub fn on(self, part: MemoryPart) -> Access {
        self.0[part as usize]
    }

    pub fn with(mut self, part: MemoryPart, access: Access) -> Self {
        self.0[part as usize] = access;
        self
    }

    /// Returns the accesses that are allowed to at least one part of memory.
    pub fn anywhere(self) -> Access {
        self.0.into_iter().collect()
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] | other.0[part]))
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] & other.0[part]))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AttrSet(u32);
entity_impl!(AttrSet, "attributes");

impl AttrSet {
    pub const EMPTY: Self = Self(0);
}

/// All the attributes of a function or of a call.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AttrList {
    pub function: AttrSet,
    pub result: AttrSet,
    /// This list may be shorter than the parameter list; the missing sets are empty.
    pub params: SmallVec<[AttrSet; 4]>,
}

impl AttrList {
    pub fn param(&self, index: usize) -> AttrSet {
        self.params.get(index).copied().unwrap_or_default()
    }

    pub fn set_param(&mut self, index: usize, set: AttrSet) {
        if set != self.param(index) {
            self.params.resize(self.params.len().max(index + 1), AttrSet::EMPTY);
            self.params[index] = set;
        }
    }
}

#[derive(Clone, Debug)]
pub struct AttrSets(Pool<AttrSet, Box<[Attribute]>>);

impl Default for AttrSets {
    fn default() -> Self {
        Self(Pool::seeded([Box::default()]))
    }
}

impl AttrSets {
    /// Returns the set of `attributes`, sorted as LLVM prints them. If two have the same name, the later one
    /// is kept.
    pub fn intern(&mut self, attributes: &[Attribute], symbols: &Symbols) -> AttrSet {
        // `Ok` sorts before `Err`, so the known attributes come before the string attributes.
        let name = |attribute: &Attribute| match *attribute {
            Attribute::Known(kind, _) => Ok(kind),
            Attribute::String { key, .. } => Err(&symbols[key]),
        };
        // A set that is there already is sorted, and most attributes come as LLVM has printed them.
        if let Some(set) = self.0.find(attributes) {
            return set;
        }
        let mut sorted: SmallVec<[Attribute; 8]> = attributes.iter().rev().copied().collect();
        sorted.order_by_key(name);
        sorted.dedup_by_key(|attribute| name(attribute));
        self.0.find(&sorted[..]).unwrap_or_else(|| self.0.intern(sorted[..].into()))
    }

    pub fn get(&self, set: AttrSet, wanted: Attr) -> Option<AttrValue> {
        self[set].iter().find_map(|attribute| match *attribute {
            Attribute::Known(kind, value) if kind == wanted => Some(value),
            _ => None,
        })
    }

    pub fn has(&self, set: AttrSet, wanted: Attr) -> bool {
        self.get(set, wanted).is_some()
    }

    pub fn int(&self, set: AttrSet, wanted: Attr) -> Option<u64> {
        match self.get(set, wanted)? {
            AttrValue::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn with(&mut self, set: AttrSet, more: &[Attribute], symbols: &Symbols) -> AttrSet {
        self.intern(&[&self[set], more].concat(), symbols)
    }

    pub fn retain(&mut self, set: AttrSet, keep: impl FnMut(&Attribute) -> bool) -> AttrSet {
        self.0.intern(self[set].iter().copied().filter(keep).collect())
    }

    pub fn without(&mut self, set: AttrSet, unwanted: &[Attr]) -> AttrSet {
        let stays = |attribute: &Attribute| !matches!(attribute, Attribute::Known(kind, _) if unwanted.contains(kind));
        self.retain(set, stays)
    }
}

impl Index<AttrSet> for AttrSets {
    type Output = [Attribute];

    fn index(&self, set: AttrSet) -> &[Attribute] {
        &self.0[set]
    }
}
