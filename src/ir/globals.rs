//! Global variables, function headers, aliases and comdats.

use super::keywords::keywords;
use super::{Attachments, AttrList, AttrSet, Constant, Intrinsic, Name, Symbol, Type};

#[derive(Clone, Debug, PartialEq)]
pub struct GlobalData {
    pub name: Name,
    /// The type of a variable's contents, or a function's signature.
    pub value_type: Type,
    pub address_space: u32,
    pub linkage: Linkage,
    pub dso_local: bool,
    pub visibility: Option<Visibility>,
    pub dll_storage: Option<DllStorage>,
    pub thread_local: Option<ThreadLocal>,
    pub unnamed_addr: Option<UnnamedAddr>,
    pub section: Option<Symbol>,
    pub partition: Option<Symbol>,
    pub comdat: Option<Symbol>,
    pub align: Option<u64>,
    pub metadata: Attachments,
    pub kind: GlobalKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GlobalKind {
    Variable(Variable),
    Function(FunctionHeader),
    Alias(Constant),
    IFunc(Constant),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variable {
    pub is_constant: bool,
    pub externally_initialized: bool,
    pub initializer: Option<Constant>,
    pub code_model: Option<Symbol>,
    pub sanitizers: Vec<Sanitizer>,
    pub attributes: AttrSet,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FunctionHeader {
    /// The calling convention as LLVM prints it, or `None` for the C convention.
    pub convention: Option<Symbol>,
    pub attributes: AttrList,
    pub gc: Option<Symbol>,
    pub prefix: Option<Constant>,
    pub prologue: Option<Constant>,
    pub personality: Option<Constant>,
    /// This follows from the function's name. It is kept here so that no pass compares strings.
    pub intrinsic: Option<Intrinsic>,
}

impl GlobalData {
    /// Creates an external global whose other properties have their defaults.
    pub fn new(name: Name, value_type: Type, kind: GlobalKind) -> Self {
        Self {
            name,
            value_type,
            address_space: 0,
            linkage: Linkage::External,
            dso_local: false,
            visibility: None,
            dll_storage: None,
            thread_local: None,
            unnamed_addr: None,
            section: None,
            partition: None,
            comdat: None,
            align: None,
            metadata: Attachments::default(),
            kind,
        }
    }

    /// Returns whether its linkage or visibility makes it `dso_local`, so that the text need not say so.
    pub fn is_implicitly_dso_local(&self) -> bool {
        self.linkage.is_local() || self.visibility.is_some() && self.linkage != Linkage::ExternWeak
    }

    pub fn as_function(&self) -> Option<&FunctionHeader> {
        match &self.kind {
            GlobalKind::Function(header) => Some(header),
            _ => None,
        }
    }

    pub fn as_variable(&self) -> Option<&Variable> {
        match &self.kind {
            GlobalKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }
}

keywords! {
    pub enum Linkage {
        External = "external", Private = "private", Internal = "internal",
        AvailableExternally = "available_externally", LinkOnce = "linkonce", LinkOnceOdr = "linkonce_odr",
        Weak = "weak", WeakOdr = "weak_odr", Common = "common", Appending = "appending",
        ExternWeak = "extern_weak",
    }
}

impl Linkage {
    /// Returns whether no other module can name the global.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Private | Self::Internal)
    }

    /// Returns whether a definition may be dropped where its own module does not use it.
    pub fn is_discardable(self) -> bool {
        matches!(
            self,
            Self::Private | Self::Internal | Self::AvailableExternally | Self::LinkOnce | Self::LinkOnceOdr
        )
    }
}

keywords! {
    pub enum Visibility { Hidden = "hidden", Protected = "protected", }
}

keywords! {
    pub enum DllStorage { Import = "dllimport", Export = "dllexport", }
}

keywords! {
    pub enum ThreadLocal {
        GeneralDynamic = "", LocalDynamic = "localdynamic", InitialExec = "initialexec",
        LocalExec = "localexec",
    }
}

keywords! {
    pub enum UnnamedAddr { Local = "local_unnamed_addr", Global = "unnamed_addr", }
}

keywords! {
    pub enum Sanitizer {
        NoAddress = "no_sanitize_address", NoHwAddress = "no_sanitize_hwaddress",
        Memtag = "sanitize_memtag", AddressDynInit = "sanitize_address_dyninit",
    }
}

keywords! {
    pub enum ComdatSelection {
        Any = "any", ExactMatch = "exactmatch", Largest = "largest", NoDeduplicate = "nodeduplicate",
        SameSize = "samesize",
    }
}
