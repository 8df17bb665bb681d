//! The textbook's notation: `i₁ = φ(0, i₂)`, `if i₁ < n`, `s₂ = s₁ + a[i₁]`.
//!
//! It is only a way of showing the IR, and no pass knows of it. `docs/notation.md` describes it.

mod expression;
mod fields;
mod names;
mod nesting;
mod places;
mod slots;
mod statement;
mod variables;

pub use expression::Writer;
pub use names::Names;
pub use nesting::{is_bookkeeping, nested_in};
pub use slots::is_variable_load;
pub use statement::signature;
