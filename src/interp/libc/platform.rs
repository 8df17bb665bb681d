//! What differs between the C libraries of the systems that clang compiles for.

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
