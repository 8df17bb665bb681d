//! How arguments, answers and errors cross between Rust and JavaScript.

use std::error::Error;
use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::{JsError, JsValue};

use crate::passes::script::{ScriptCall, ScriptReply};

/// The error's text is meant for the user.
pub type Fallible<T> = Result<T, Box<dyn Error>>;

/// A large answer, as one JSON string that the receiver parses. Building its objects through a call into
/// JavaScript for each field, and then cloning them out of the worker, takes longer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(bound = "T: ts_rs::TS"))]
#[serde(bound = "")]
pub struct Json<T> {
    json: String,
    /// It is never there. It only tells the type checker what the string holds.
    #[serde(skip_serializing)]
    #[cfg_attr(test, ts(as = "Option<T>", optional))]
    content: PhantomData<T>,
}

impl<T: Serialize> Json<T> {
    pub fn of(value: &T) -> Self {
        Self { json: serde_json::to_string(value).expect("an answer is plain data"), content: PhantomData }
    }
}

/// A file's bytes, which cross in one copy and not one by one.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bytes(
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub js_sys::Uint8Array,
);

/// A function that answers the solver's calls of a script. An answer that is no script needs none.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sandbox(
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[cfg_attr(test, ts(type = "((call: ScriptCall) => ScriptReply) | null"))]
    JsValue,
);

impl Sandbox {
    pub fn into_script(self) -> impl Fn(&ScriptCall) -> ScriptReply {
        let function = js_sys::Function::from(self.0);
        move |call| {
            let call = answer(call).expect("a call is plain data");
            let reply =
                function.call1(&JsValue::NULL, &call).expect("the sandbox catches what its script throws");
            argument("reply", reply).expect("the sandbox checks what its script gives")
        }
    }
}

pub fn argument<T: DeserializeOwned>(name: &str, value: JsValue) -> Fallible<T> {
    Ok(serde_wasm_bindgen::from_value(value).map_err(|error| format!("bad argument `{name}`: {error}"))?)
}

/// An answer holds only what JSON could: no `undefined`, no `Map` and no `BigInt`.
pub fn answer<T: Serialize>(value: &T) -> Fallible<JsValue> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

/// Runs the call `name`, and turns its error into one that JavaScript can catch.
pub fn respond(name: &str, call: impl FnOnce() -> Fallible<JsValue>) -> Result<JsValue, JsError> {
    // A release has no names of functions, so this mark is what tells the calls apart in a browser's profiler.
    web_sys::console::time_stamp_with_data(&name.into());
    call().map_err(|error| JsError::new(&error.to_string()))
}
