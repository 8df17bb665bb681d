//! The boundary to JavaScript. It only converts: values cross as plain data, and errors as `Error`s
//! whose message is meant for the user.

mod export;
mod lab;
mod lessons;
#[cfg(test)]
mod typescript;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::link::{Link, Stage};
use crate::pipeline::Pipeline;
use crate::playground::{self, Run, Session};
use crate::text;

#[cfg(target_family = "wasm")]
pub use self::{export::*, lessons::*};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// Smaller and quicker than the default.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// What a run takes, for each byte of its text.
const MEMORY_PER_BYTE: usize = 12;

type Answer = Result<JsValue, JsError>;

// One call of the browser's JSON is several times quicker than a call for each field.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON, js_name = parse)]
    fn parse_json(text: &str) -> JsValue;
    #[wasm_bindgen(js_namespace = JSON)]
    fn stringify(value: &JsValue) -> Option<String>;
}

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// The passes with their options, and the presets.
#[wasm_bindgen(unchecked_return_type = "Catalog")]
pub fn catalog() -> Answer {
    to_js(&playground::catalog())
}

/// Reads a pipeline as `opt -passes=` takes it.
#[wasm_bindgen(js_name = parsePipeline, unchecked_return_type = "Stage[]")]
pub fn parse_pipeline(text: &str) -> Answer {
    to_js(&playground::parse_stages(text).map_err(error)?)
}

/// What a pipeline asks of `opt` that has no effect here.
#[wasm_bindgen(js_name = pipelineWarnings, unchecked_return_type = "string[]")]
pub fn pipeline_warnings(text: &str) -> Answer {
    to_js(&Pipeline::parse_with_warnings(text).map_err(error)?.1)
}

/// Throws for bitcode.
#[wasm_bindgen(js_name = decodeFile, unchecked_return_type = "DecodedFile")]
pub fn decode_file(bytes: Vec<u8>) -> Answer {
    let (text, note) = text::decode(bytes).map_err(error)?;
    to_js(&playground::DecodedFile { text, note })
}

/// `source`, which holds several dumps, with a last line that picks one.
#[wasm_bindgen(js_name = chooseDump)]
pub fn choose_dump(source: &str, number: usize) -> String {
    text::choosing_dump(source, number)
}

/// The fragment, without its `#`.
#[wasm_bindgen(js_name = encodeLink)]
pub fn encode_link(#[wasm_bindgen(unchecked_param_type = "Link")] link: JsValue) -> Result<String, JsError> {
    Ok(from_js::<Link>(link)?.encode()?)
}

/// Takes a fragment, with or without its `#`, or a whole URL.
#[wasm_bindgen(js_name = decodeLink, unchecked_return_type = "Link")]
pub fn decode_link(link: &str) -> Answer {
    to_js(&Link::decode(link)?)
}

/// Every method but `run` answers for the last run that succeeded, and throws before there is one.
#[wasm_bindgen]
#[derive(Default)]
pub struct Playground(Session);

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn run(
        &mut self,
        source: &str,
        #[wasm_bindgen(unchecked_param_type = "Stage[]")] stages: JsValue,
    ) -> Answer {
        make_room(source.len().min(text::MAX_SOURCE_BYTES) * MEMORY_PER_BYTE);
        to_js(&self.0.run(source, &from_js::<Vec<Stage>>(stages)?))
    }

    /// One graph of what is there after the step, with ghosts of what has gone.
    #[wasm_bindgen(unchecked_return_type = "Scene")]
    pub fn scene(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SceneRequest")] request: JsValue,
    ) -> Answer {
        to_js(&self.last_good()?.scene(&from_js(request)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Sides")]
    pub fn sides(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SceneRequest")] request: JsValue,
    ) -> Answer {
        to_js(&self.last_good()?.sides(&from_js(request)?))
    }

    #[wasm_bindgen(js_name = textDiff, unchecked_return_type = "TextDiff")]
    pub fn text_diff(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SceneRequest")] request: JsValue,
    ) -> Answer {
        to_js(&self.last_good()?.text_diff(&from_js(request)?))
    }

    #[wasm_bindgen(unchecked_return_type = "AlignedTable")]
    pub fn alignment(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "AlignmentRequest")] request: JsValue,
    ) -> Answer {
        to_js(&self.last_good()?.alignment(&from_js(request)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Hit[]")]
    pub fn search(&mut self, step: usize, query: &str, near: &str) -> Answer {
        let hits: Vec<playground::Hit> = self.last_good()?.search(step, query, near);
        to_js(&hits)
    }

    #[wasm_bindgen(js_name = findStep, unchecked_return_type = "FoundStep")]
    pub fn find_step(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "StepAnchor")] anchor: JsValue,
    ) -> Answer {
        to_js(&self.last_good()?.find_step(&from_js(anchor)?))
    }

    fn last_good(&mut self) -> Result<&mut Run, JsError> {
        self.0.last_good().map_err(error)
    }
}

/// The browser collects its garbage whenever the module's memory grows, so it had better grow once.
fn make_room(bytes: usize) {
    _ = std::hint::black_box(&mut Vec::<u8>::new()).try_reserve(bytes);
}

fn error(message: impl ToString) -> JsError {
    JsError::new(&message.to_string())
}

fn to_js(value: &impl Serialize) -> Answer {
    Ok(parse_json(&serde_json::to_string(value).map_err(error)?))
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    serde_json::from_slice(stringify(&value).unwrap_or_default().as_bytes()).map_err(error)
}
