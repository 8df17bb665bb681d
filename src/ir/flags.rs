//! The flags of instructions and constant expressions, such as `nsw` and `inbounds`.

use bitflags::bitflags;

bitflags! {
    /// The one-word modifiers of an instruction.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const NUW = 1;
        const NSW = 1 << 1;
        const EXACT = 1 << 2;
        const DISJOINT = 1 << 3;
        const NNEG = 1 << 4;
        const SAMESIGN = 1 << 5;
        const INBOUNDS = 1 << 6;
        const NUSW = 1 << 7;
        const NNAN = 1 << 8;
        const NINF = 1 << 9;
        const REASSOC = 1 << 10;
        const NSZ = 1 << 11;
        const ARCP = 1 << 12;
        const CONTRACT = 1 << 13;
        const AFN = 1 << 14;
        const VOLATILE = 1 << 15;
        const WEAK = 1 << 16;
        const INALLOCA = 1 << 17;
        const SWIFTERROR = 1 << 18;
        /// Only a `landingpad` has this flag.
        const CLEANUP = 1 << 19;
        /// Only a `catchswitch` has this flag.
        const UNWINDS_TO_CALLER = 1 << 20;

        /// These flags make the result poison when their condition does not hold.
        const POISON_GENERATING = (1 << 10) - 1;
        const FAST = 0x7f << 8;
    }
}
