//! Lists the words that the parser and the printer share.

use crate::ir::{Access, Flags, Opcode};

/// The flags that follow an opcode, in the order of printing. A word hides the later ones that it implies.
pub const FLAG_WORDS: &[(&str, Flags)] = &[
    ("inbounds", Flags::INBOUNDS.union(Flags::NUSW)),
    ("nusw", Flags::NUSW),
    ("nuw", Flags::NUW),
    ("nsw", Flags::NSW),
    ("exact", Flags::EXACT),
    ("disjoint", Flags::DISJOINT),
    ("nneg", Flags::NNEG),
    ("samesign", Flags::SAMESIGN),
    ("fast", Flags::FAST),
    ("reassoc", Flags::REASSOC),
    ("nnan", Flags::NNAN),
    ("ninf", Flags::NINF),
    ("nsz", Flags::NSZ),
    ("arcp", Flags::ARCP),
    ("contract", Flags::CONTRACT),
    ("afn", Flags::AFN),
    ("weak", Flags::WEAK),
    ("volatile", Flags::VOLATILE),
    ("inalloca", Flags::INALLOCA),
    ("swifterror", Flags::SWIFTERROR),
];

/// Lists the words for `flags`, in LLVM's order.
pub fn flag_words(mut flags: Flags) -> impl Iterator<Item = &'static str> {
    flags.set(Flags::NUSW, flags.intersects(Flags::INBOUNDS | Flags::NUSW));
    let mut words = FLAG_WORDS.iter();
    std::iter::from_fn(move || {
        if flags.is_empty() {
            return None;
        }
        let &(word, flag) = words.find(|&&(_, flag)| flags.contains(flag))?;
        flags -= flag;
        Some(word)
    })
}

pub fn allowed_flags(opcode: Opcode) -> Flags {
    use Opcode::*;
    match opcode {
        Add | Sub | Mul | Shl | Trunc => Flags::NUW | Flags::NSW,
        UDiv | SDiv | LShr | AShr => Flags::EXACT,
        Or => Flags::DISJOINT,
        ZExt | UiToFp => Flags::NNEG,
        ICmp => Flags::SAMESIGN,
        GetElementPtr => Flags::INBOUNDS | Flags::NUSW | Flags::NUW,
        FAdd | FSub | FMul | FDiv | FRem | FNeg | FCmp | FpTrunc | FpExt | Phi | Select | Call => Flags::FAST,
        Load | Store | AtomicRmw => Flags::VOLATILE,
        CmpXchg => Flags::WEAK | Flags::VOLATILE,
        Alloca => Flags::INALLOCA | Flags::SWIFTERROR,
        _ => Flags::empty(),
    }
}

/// Returns the debug record that took the place of the intrinsic called `name`.
pub fn debug_intrinsic(name: &[u8]) -> Option<Opcode> {
    Some(match name.strip_prefix(b"llvm.dbg.")? {
        b"value" | b"addr" => Opcode::DbgValue,
        b"declare" => Opcode::DbgDeclare,
        b"assign" => Opcode::DbgAssign,
        b"label" => Opcode::DbgLabel,
        _ => return None,
    })
}

pub const ACCESS_WORDS: [(&str, Access); 4] = [
    ("none", Access::empty()),
    ("read", Access::READ),
    ("write", Access::WRITE),
    ("readwrite", Access::all()),
];

/// The calling conventions that have a name, by the number that `cc` gives them.
#[rustfmt::skip]
pub const CONVENTIONS: &[(u32, &str)] = &[
    (0, "ccc"), (8, "fastcc"), (9, "coldcc"), (10, "ghccc"), (13, "anyregcc"), (14, "preserve_mostcc"),
    (15, "preserve_allcc"), (16, "swiftcc"), (17, "cxx_fast_tlscc"), (18, "tailcc"), (19, "cfguard_checkcc"),
    (20, "swifttailcc"), (21, "preserve_nonecc"), (64, "x86_stdcallcc"), (65, "x86_fastcallcc"),
    (66, "arm_apcscc"), (67, "arm_aapcscc"), (68, "arm_aapcs_vfpcc"), (69, "msp430_intrcc"),
    (70, "x86_thiscallcc"), (71, "ptx_kernel"), (72, "ptx_device"), (75, "spir_func"), (76, "spir_kernel"),
    (77, "intel_ocl_bicc"), (78, "x86_64_sysvcc"), (79, "win64cc"), (80, "x86_vectorcallcc"), (81, "hhvmcc"),
    (82, "hhvm_ccc"), (83, "x86_intrcc"), (84, "avr_intrcc"), (85, "avr_signalcc"), (87, "amdgpu_vs"),
    (88, "amdgpu_gs"), (89, "amdgpu_ps"), (90, "amdgpu_cs"), (91, "amdgpu_kernel"), (92, "x86_regcallcc"),
    (93, "amdgpu_hs"), (95, "amdgpu_ls"), (96, "amdgpu_es"), (97, "aarch64_vector_pcs"),
    (98, "aarch64_sve_vector_pcs"), (100, "amdgpu_gfx"), (102, "aarch64_sme_preservemost_from_x0"),
    (103, "aarch64_sme_preservemost_from_x2"), (104, "amdgpu_cs_chain"), (105, "amdgpu_cs_chain_preserve"),
    (106, "m68k_rtdcc"), (107, "graalcc"), (110, "riscv_vector_cc"),
    (111, "aarch64_sme_preservemost_from_x1"), (124, "amdgpu_gfx_whole_wave"),
    (125, "cheriot_compartmentcallcc"), (126, "cheriot_compartmentcalleecc"), (127, "cheriot_librarycallcc"),
];

/// A set of bits that is written as words. A word stands before those that it implies.
pub type BitWords = &'static [(&'static str, u32)];

pub const CAPTURE_WORDS: BitWords =
    &[("address", 0b11), ("address_is_null", 0b1), ("provenance", 0b1100), ("read_provenance", 0b100)];

#[rustfmt::skip]
pub const FLOAT_CLASS_WORDS: BitWords = &[
    ("all", 0x3ff), ("nan", 0x3), ("snan", 0x1), ("qnan", 0x2), ("inf", 0x204), ("ninf", 0x4),
    ("pinf", 0x200), ("zero", 0x60), ("nzero", 0x20), ("pzero", 0x40), ("sub", 0x90), ("nsub", 0x10),
    ("psub", 0x80), ("norm", 0x108), ("nnorm", 0x8), ("pnorm", 0x100),
];

pub const ALLOC_KIND_WORDS: BitWords =
    &[("alloc", 1), ("realloc", 2), ("free", 4), ("uninitialized", 8), ("zeroed", 16), ("aligned", 32)];

pub fn look_up<T: Copy>(words: &[(&str, T)], word: &str) -> Option<T> {
    words.iter().find_map(|&(known, value)| (known == word).then_some(value))
}

/// Returns the fewest `words` that make up `bits`, and the bits that have no word.
pub fn split_bits(words: BitWords, mut bits: u32) -> (Vec<&'static str>, u32) {
    let mut found = Vec::new();
    for &(word, value) in words {
        if value != 0 && bits & value == value {
            found.push(word);
            bits &= !value;
        }
    }
    (found, bits)
}
