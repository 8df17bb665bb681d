//! A run of the command with every step written out.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use super::{scratch, stepopt};

pub struct Recording {
    pub result: String,
    folder: PathBuf,
    index: Value,
}

impl Recording {
    /// Each step has passed our verifier. `name` must be no other test's.
    pub fn new(name: &str, flags: &[&str], source: &str) -> Self {
        let folder = scratch(name);
        let steps = format!("--steps={}", folder.display());
        let result = stepopt(&[&["-S", "-verify-each", &steps], flags].concat(), source).success();
        let index = serde_json::from_str(&fs::read_to_string(folder.join("steps.json")).unwrap()).unwrap();
        Self { result, folder, index }
    }

    pub fn stages(&self) -> &[Value] {
        self.index["stages"].as_array().unwrap()
    }

    pub fn steps(&self) -> impl Iterator<Item = &Value> {
        self.of_all_stages("steps")
    }

    pub fn decisions(&self) -> impl Iterator<Item = &Value> {
        self.of_all_stages("decisions")
    }

    /// The module after each step that changed it, with the step's number and kind.
    pub fn changed_modules(&self) -> impl Iterator<Item = (String, String)> {
        self.steps().filter(|step| step["changesIr"] == true).map(|step| {
            let number = step["number"].as_u64().unwrap();
            let module = fs::read_to_string(self.folder.join(format!("{number:04}.ll"))).unwrap();
            (format!("step {number} ({})", step["anchor"]["kind"]), module)
        })
    }

    fn of_all_stages(&self, field: &str) -> impl Iterator<Item = &Value> {
        self.stages().iter().flat_map(move |stage| stage[field].as_array().unwrap())
    }
}
