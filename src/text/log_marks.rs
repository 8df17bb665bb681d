//! The comments and the names by which a condensed log of LLVM's differs from any other module.

/// The first line of a condensed log, which goes on with `whole` or `partial`.
pub const MARK: &str = "; llvm-log: ";
pub const NOTE: &str = "; note: ";
pub const PASS: &str = "; pass: ";
/// An earlier pass whose dump was not enough, so that its changes show with this one's.
pub const WITH: &str = "; with: ";
pub const REMARK: &str = "; remark: ";
pub const REMOVES: &str = "; removes: ";
pub const END: &str = "; end of the passes";

/// This stands between the number of a version and the name of its global. No language has it in a symbol.
pub const VERSION_MARK: char = '\'';

pub fn is_partial_log(source: &str) -> bool {
    source.strip_prefix(MARK).is_some_and(|rest| rest.starts_with("partial"))
}
