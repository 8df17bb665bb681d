//! The calls that run the program. They may take a second, so the page has a worker for them alone.

use wasm_bindgen::prelude::*;

use super::{Answer, Playground, error, from_js, to_js};
use crate::playground;

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(unchecked_return_type = "CheckReport")]
    pub fn check(&mut self, step: usize) -> Answer {
        to_js(&self.last_good()?.check(step))
    }

    #[wasm_bindgen(unchecked_return_type = "RunReport")]
    pub fn measure(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "RunRequest")] request: JsValue,
    ) -> Answer {
        to_js(&self.last_good()?.measure(&from_js(request)?).map_err(error)?)
    }

    #[wasm_bindgen(unchecked_return_type = "AttemptReport")]
    pub fn attempt(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "AttemptRequest")] request: JsValue,
    ) -> Answer {
        to_js(&self.last_good()?.attempt(&from_js(request)?))
    }

    #[wasm_bindgen(js_name = compareWith, unchecked_return_type = "Finding[]")]
    pub fn compare_with(&mut self, other: &mut Playground) -> Answer {
        to_js(&self.last_good()?.compare_with(other.last_good()?))
    }

    #[wasm_bindgen(js_name = compareRewrites, unchecked_return_type = "Finding[]")]
    pub fn compare_rewrites(&mut self) -> Answer {
        to_js(&self.last_good()?.compare_rewrites())
    }

    /// Those of the branch that ends the block with this id.
    #[wasm_bindgen(unchecked_return_type = "BranchWeights")]
    pub fn weights(&mut self, step: usize, block: u32) -> Answer {
        to_js(&self.last_good()?.weights(step, block).map_err(error)?)
    }
}

#[wasm_bindgen(js_name = withWeights)]
pub fn with_weights(
    source: &str,
    branch: u32,
    #[wasm_bindgen(unchecked_param_type = "number[]")] weights: JsValue,
) -> Result<String, JsError> {
    playground::with_weights(source, branch, &from_js::<Vec<u64>>(weights)?).map_err(error)
}

#[wasm_bindgen(js_name = withProfile)]
pub fn with_profile(
    source: &str,
    #[wasm_bindgen(unchecked_param_type = "RunRequest")] request: JsValue,
) -> Result<String, JsError> {
    playground::with_profile(source, &from_js(request)?).map_err(error)
}
