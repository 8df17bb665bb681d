//! The calls that take a run out of the page.

use wasm_bindgen::prelude::*;

use super::{Playground, error, from_js};
use crate::link::Stage;
use crate::playground;

#[wasm_bindgen(js_name = printPipeline)]
pub fn print_pipeline(
    #[wasm_bindgen(unchecked_param_type = "Stage[]")] stages: JsValue,
) -> Result<String, JsError> {
    Ok(playground::to_pipeline(&from_js::<Vec<Stage>>(stages)?).map_err(error)?.to_string())
}

#[wasm_bindgen(js_name = optCommand)]
pub fn opt_command(
    #[wasm_bindgen(unchecked_param_type = "Stage[]")] stages: JsValue,
) -> Result<String, JsError> {
    Ok(playground::opt_command(&playground::to_pipeline(&from_js::<Vec<Stage>>(stages)?).map_err(error)?))
}

#[wasm_bindgen]
impl Playground {
    pub fn dot(&mut self, step: usize, functions: Vec<String>) -> Result<String, JsError> {
        Ok(self.last_good()?.dot(step, &functions))
    }

    /// The whole module after that many steps.
    #[wasm_bindgen(js_name = moduleText)]
    pub fn module_text(&mut self, step: usize) -> Result<String, JsError> {
        Ok(self.last_good()?.module_text(step))
    }
}
