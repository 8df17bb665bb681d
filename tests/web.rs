//! The exported API, as JavaScript sees it, in a browser.
#![cfg(target_family = "wasm")]

use include_dir::{Dir, include_dir};
use js_sys::{Error, JSON, Uint8Array};
use serde_json::{Value, json};
use stepopt::{
    Playground, catalog, decodeFile, decodeLink, encodeLink, linkToInput, parsePipeline, printPipeline,
    readLesson,
};
use wasm_bindgen::{JsCast, JsError, JsValue};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/www/lessons/released");

fn js(value: &Value) -> JsValue {
    JSON::parse(&value.to_string()).unwrap()
}

/// Going through JSON also shows that the answer is plain data: no `Map`, no `BigInt`.
fn data(answer: Result<JsValue, JsError>) -> Value {
    let value: Value =
        serde_json::from_str(&String::from(JSON::stringify(&answer.unwrap()).unwrap())).unwrap();
    // A large answer crosses as one string.
    match value["json"].as_str() {
        Some(json) => serde_json::from_str(json).unwrap(),
        None => value,
    }
}

fn message<T: std::fmt::Debug>(answer: Result<T, JsError>) -> String {
    JsValue::from(answer.unwrap_err()).unchecked_into::<Error>().message().into()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn draw(playground: &mut Playground, view: &str, step: &Value) -> Result<JsValue, JsError> {
    playground.draw(view.into(), js(&json!({ "step": step })))
}

fn lessons() -> Vec<Value> {
    let files = EXAMPLES.files().filter(|file| file.path().extension().is_some_and(|it| it == "ll"));
    let lessons: Vec<Value> =
        files.map(|file| data(readLesson(file.contents_utf8().unwrap().into()))).collect();
    assert!(lessons.len() >= 4);
    lessons
}

/// Returns the steps too.
fn opened(lesson: &Value) -> (Playground, Vec<Value>) {
    let mut playground = Playground::new();
    let outcome =
        data(playground.run(js(&lesson["source"]), js(&lesson["stages"]), JsValue::NULL, JsValue::NULL));
    assert_eq!(outcome["diagnostics"], json!([]));
    let steps = list(&outcome["outline"]["stages"]).iter().flat_map(|stage| list(&stage["steps"]));
    (playground, steps.cloned().collect())
}

#[wasm_bindgen_test]
fn every_step_of_every_example_is_a_program_with_three_views() {
    for lesson in lessons() {
        let (mut playground, steps) = opened(&lesson);
        assert_eq!(steps.is_empty(), lesson["title"] == "Three ways to be left alone", "{}", lesson["title"]);
        for step in &steps {
            let (number, name) = (&step["number"], format!("{}, {}", lesson["title"], step["anchor"]));
            let scene = &data(draw(&mut playground, "graph", number))["scene"];
            let own = list(&scene["graphs"]).iter().find(|it| it["function"] == step["anchor"]["function"]);
            assert!(own.is_some_and(|graph| !list(&graph["blocks"]).is_empty()), "{name}");

            let sides = &data(draw(&mut playground, "sides", number))["sides"];
            assert!(
                !list(&sides["before"]["graphs"]).is_empty() && !list(&sides["after"]["graphs"]).is_empty()
            );

            let diff = &data(draw(&mut playground, "text", number))["diff"];
            let differs = list(&diff["lines"]).iter().any(|line| line["mark"] != "kept");
            assert_eq!(json!(differs), step["changesIr"], "{name}");

            let module = playground.moduleText(js(number)).unwrap();
            assert_eq!(
                data(Playground::new().run(module, js(&json!([])), JsValue::NULL, JsValue::NULL))["diagnostics"],
                json!([]),
                "{name}"
            );
        }
    }
}

#[wasm_bindgen_test]
fn a_link_to_the_last_step_of_every_example_gives_the_same_picture() {
    for lesson in lessons() {
        let (mut sender, steps) = opened(&lesson);
        let Some(step) = steps.last() else { continue };
        let mut sent = data(linkToInput(js(&lesson["source"]), js(&lesson["stages"])));
        sent["view"] = json!("text");
        sent["heat"] = json!(true);
        sent["analysis"] = json!("memory-ssa");
        sent["step"] = step["anchor"].clone();
        let received = data(decodeLink(encodeLink(js(&sent)).unwrap()));
        assert_eq!(received, sent);

        let (mut receiver, _) = opened(&received);
        let found = data(receiver.findStep(js(&received["step"])));
        assert_eq!(found, json!({ "step": step["number"], "notice": null }));
        assert_eq!(
            data(draw(&mut receiver, "graph", &found["step"])),
            data(draw(&mut sender, "graph", &step["number"]))
        );
    }
}

#[wasm_bindgen_test]
fn every_preset_survives_being_printed() {
    let catalog = data(catalog());
    assert_eq!(catalog["presets"][0]["id"], "O2");
    for preset in list(&catalog["presets"]) {
        assert_eq!(data(parsePipeline(printPipeline(js(&preset["stages"])).unwrap())), preset["stages"]);
    }
}

#[wasm_bindgen_test]
fn an_error_in_the_text_keeps_the_last_good_run() {
    let (mut playground, _) = opened(&lessons()[0]);
    let scene = data(draw(&mut playground, "graph", &json!(1)));
    let outcome = data(playground.run(
        "define void @f() {\n  rte void\n}".into(),
        js(&json!([])),
        JsValue::NULL,
        JsValue::NULL,
    ));
    assert_eq!(outcome["outline"], Value::Null);
    assert_eq!(outcome["diagnostics"][0]["place"], json!({ "line": 2, "column": 3, "from": 21, "to": 24 }));
    assert_eq!(data(draw(&mut playground, "graph", &json!(1))), scene);
}

#[wasm_bindgen_test]
fn bad_input_throws_an_error_with_a_message() {
    assert!(message(parsePipeline("mem3reg".into())).contains("mem3reg"));
    assert!(message(decodeLink("#v1.90.abc".into())).contains("cut off"));
    assert!(message(readLesson("; title: Week 1".into())).contains("pipeline"));
    assert!(message(draw(&mut Playground::new(), "graph", &json!(0))).contains("nothing to show"));
    assert!(message(printPipeline(js(&json!([{}])))).contains("pass"));
    assert!(message(parsePipeline(JsValue::NULL)).contains("bad argument `passes`"));
}

#[wasm_bindgen_test]
fn a_file_crosses_as_bytes() {
    let bytes = Uint8Array::from("; é".as_bytes());
    assert_eq!(data(decodeFile(bytes.into())), json!({ "text": "; é", "note": null }));
}

#[wasm_bindgen_test]
fn each_stage_is_timed_by_the_browsers_clock() {
    let source: String =
        (0..2000).map(|index| format!("define void @f{index}() {{\n  ret void\n}}\n")).collect();
    let outcome = data(Playground::new().run(
        source.into(),
        parsePipeline("gvn,licm".into()).unwrap(),
        JsValue::NULL,
        JsValue::NULL,
    ));
    let times: Vec<f64> = serde_json::from_value(outcome["stageMilliseconds"].clone()).unwrap();
    assert!(times.len() == 2 && times.iter().sum::<f64>() > 0.0, "{times:?}");
}

/// The same text as in `tests/running.rs`, so the two engines agree.
#[wasm_bindgen_test]
fn a_run_gives_the_same_bits_as_the_command() {
    let mut playground = Playground::new();
    data(playground.run(
        include_str!("running/portable.ll").into(),
        js(&json!([])),
        JsValue::NULL,
        JsValue::NULL,
    ));
    let report = data(playground.measure(js(&json!({}))));
    let expected =
        include_str!("running/portable.ll").lines().find_map(|line| line.strip_prefix("; prints: "));
    assert_eq!(Some(text(&report["measurements"][0]["output"]).trim_end()), expected);
}

#[wasm_bindgen_test]
fn deep_recursion_ends_with_a_message_and_not_with_a_trap() {
    let mut playground = Playground::new();
    data(playground.run(
        "define void @f() {\n  call void @f()\n  ret void\n}".into(),
        js(&json!([])),
        JsValue::NULL,
        JsValue::NULL,
    ));
    let report = data(playground.measure(js(&json!({}))));
    assert!(text(&report["measurements"][0]["trouble"]).contains("nests its calls too deeply"));
}
