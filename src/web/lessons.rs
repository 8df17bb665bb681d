//! The calls for teaching.

use wasm_bindgen::prelude::*;

use super::{Answer, Playground, error, to_js};
use crate::playground::Lesson;

/// What crosses the boundary here, for `types.d.ts`.
#[cfg(test)]
pub(super) type Crossing = (Lesson,);

#[wasm_bindgen(js_name = readLesson, unchecked_return_type = "Lesson | null")]
pub fn read_lesson(file: &str) -> Answer {
    to_js(&Lesson::read(file).map_err(error)?)
}

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(unchecked_return_type = "RemedyEntry | null")]
    pub fn remedy(&mut self, decision: usize) -> Answer {
        to_js(&self.last_good()?.remedy(decision))
    }
}
