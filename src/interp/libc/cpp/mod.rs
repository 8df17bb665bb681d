//! The parts of libstdc++ that are compiled into the library, so that clang only declares them: output to
//! the standard streams, and `std::string`. Both lie in memory as they really do, since inlined code
//! reads and writes their fields.

mod streams;
mod string;

pub use streams::stream_at;
pub use string::is_string;

use super::Row;

pub fn named(name: &str) -> Option<Row> {
    // `std::allocator<char>` holds nothing, and the streams are ready from the start.
    let is_idle = name.starts_with("_ZNSaIcE") && matches!(name.get(8..9), Some("C" | "D"))
        || name.starts_with("_ZNSt8ios_base4Init");
    if is_idle {
        return Some(("_:p", |it| it.found(Some(0))));
    }
    string::named(name).or_else(|| streams::named(name))
}
