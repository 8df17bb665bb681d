//! The boundary to JavaScript. It only converts: values cross as plain data, and errors as `Error`s
//! whose message is meant for the user. `calls.rs` declares all that can be asked.

mod calls;
mod convert;
mod declare;
#[cfg(test)]
mod typescript;

use wasm_bindgen::prelude::*;

#[cfg(target_family = "wasm")]
pub use self::calls::*;
use crate::playground::Session;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// Smaller and quicker than the default.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
extern "C" {
    /// A window, a worker and Node all have this global.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Every method but `run` answers for the last run that succeeded, and throws before there is one.
#[wasm_bindgen]
pub struct Playground(Session);

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Session::with_clock(|| PERFORMANCE.with(web_sys::Performance::now)))
    }
}

impl Default for Playground {
    fn default() -> Self {
        Self::new()
    }
}
