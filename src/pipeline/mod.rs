//! Pipelines: the tree of passes, its text, and the driver that runs it.

mod counterparts;
mod driver;
mod opt_command;
mod parser;
mod presets;
mod stage;
mod standard;
mod text;
mod tree;
mod work;

#[cfg(not(target_family = "wasm"))]
pub use counterparts::counterpart;
pub use driver::*;
pub use opt_command::opt_command;
pub use presets::*;
pub use stage::Stage;
#[cfg(not(target_family = "wasm"))]
pub use standard::O2_NAME;
pub use tree::*;
pub use work::*;
