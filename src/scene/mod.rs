//! What the page draws, as plain data: the IR at a step, diffed and laid out.
//!
//! A [`SceneBuilder`] winds the trace to both ends of a step and lists the functions there. From that
//! comparison come the scenes and the text diff.

mod aligned;
mod builder;
mod c_lines;
mod calls;
mod columns;
mod comparison;
mod data;
mod dot;
mod edges;
mod flow;
mod folding;
mod geometry;
mod glossary;
mod graph;
mod groups;
mod heat;
mod layout;
mod line;
mod listing;
mod names;
mod overlay;
mod overlay_data;
mod provenance;
mod rows;
mod shown_functions;
mod slide;
mod spec;
mod speller;
mod statements;
mod style;
mod text_diff;
mod textbook;
mod versions;
mod wrap;

pub use aligned::*;
pub use builder::SceneBuilder;
pub use comparison::{Comparison, Side};
pub use data::*;
pub use dot::dot;
pub use geometry::*;
pub use glossary::explain;
pub use heat::{Counts, Overlay};
#[cfg(test)]
pub use layout::properties;
pub use names::{demangled_local, function_name, id_of};
pub use overlay_data::{Analysis, FactArrow, FactChoice, Findings};
pub use provenance::Provenance;
pub use shown_functions::{FunctionsByStep, Relevance, ShownFunction};
pub use spec::SceneSpec;
pub use speller::{Notation, Speller};
pub use versions::versions_scene;
