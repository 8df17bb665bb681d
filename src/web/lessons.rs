//! The calls for teaching.

use wasm_bindgen::prelude::*;

use super::{Answer, error, to_js};
use crate::playground::Lesson;

/// What crosses the boundary here, for `types.d.ts`.
#[cfg(test)]
pub(super) type Crossing = (Lesson,);

#[wasm_bindgen(js_name = readLesson, unchecked_return_type = "Lesson")]
pub fn read_lesson(file: &str) -> Answer {
    to_js(&Lesson::read(file).map_err(error)?)
}
