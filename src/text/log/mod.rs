//! Reads the log of a run of LLVM, as `-print-changed` or `-print-after-all` writes it.
//!
//! A log repeats most of the module in each dump, and numbers its metadata anew each time. So it is first *condensed*
//! to one valid module, which has each version of a function once, under a name of its own:
//!
//! ```text
//! ; llvm-log: whole
//! define i32 @f(i32 %x) { …the function at the start… }
//! ; pass: SROAPass on f
//! define i32 @"1'f"(i32 %x) { …the function after that pass… }
//! ```
//!
//! That text is what the editor shows and a link holds. `docs/llvm-logs.md` describes it.

mod banner;
mod condense;
mod dump;
mod loops;
mod numbering;
mod versions;

pub use banner::{Unit, is_raw_log};
pub use condense::Condenser;
pub use versions::{Log, LogPass, Version, cut_before, is_version};
