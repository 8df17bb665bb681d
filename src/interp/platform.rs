//! Describes what differs between the systems that clang compiles for: their C library and their `va_list`.

use crate::ir::Module;

/// A system that is neither Apple's nor Windows is taken to have glibc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Gnu,
    Apple,
    Windows,
}

impl Platform {
    pub fn of(module: &Module) -> Self {
        let triple =
            module.triple.map_or("".into(), |triple| String::from_utf8_lossy(&module.symbols[triple]));
        let mentions = |words: &[&str]| words.iter().any(|word| triple.contains(word));
        if mentions(&["apple", "darwin", "macos"]) {
            Self::Apple
        } else if mentions(&["windows", "mingw", "win32"]) && !mentions(&["cygnus"]) {
            Self::Windows
        } else {
            Self::Gnu
        }
    }
}

/// The layout of a `va_list`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListLayout {
    /// On x86-64, except on Windows, the list has two offsets into the saved registers, and then the pointer.
    SystemV,
    /// On AArch64, except on Apple's systems and Windows, the list has the pointer, and then offsets that are
    /// zero when the registers are used up.
    Arm,
    /// The list is the pointer alone. On 32-bit x86, no argument is aligned beyond its slot.
    Pointer { is_packed: bool },
}

impl ListLayout {
    pub fn of(module: &Module) -> Self {
        let triple =
            module.triple.map_or("".into(), |triple| String::from_utf8_lossy(&module.symbols[triple]));
        match triple.split('-').next() {
            Some("i386" | "i486" | "i586" | "i686") => Self::Pointer { is_packed: true },
            _ if triple.contains("windows") => Self::Pointer { is_packed: false },
            Some("x86_64" | "") => Self::SystemV,
            Some("aarch64") if !triple.contains("apple") => Self::Arm,
            _ => Self::Pointer { is_packed: false },
        }
    }
}
