//! Generates the TypeScript side of the boundary, and tests that the files in this folder are up to date.
//! `BLESS=1 cargo test` rewrites them.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use crate::link::Link;
use crate::passes::script::{ScriptCall, ScriptReply};

/// The calls' signatures, and every type that they mention.
pub(super) struct Declarations {
    config: Config,
    types: BTreeMap<String, String>,
    functions: Vec<String>,
    methods: Vec<String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Only our own types have a path; `Vec` and the like do not.
        if T::output_path().is_some() {
            let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            match self.types.insert(T::ident(&self.config), text.clone()) {
                None => T::visit_dependencies(self),
                Some(other) => assert_eq!(other, text, "two types have one name"),
            }
        }
    }
}

impl Declarations {
    pub fn parameter<T: TS + 'static>(&mut self, name: &str) -> String {
        self.visit::<T>();
        format!("{name}: {}", T::name(&self.config))
    }

    pub fn function<Answer: TS + 'static>(&mut self, docs: &[&str], name: &str, parameters: &[String]) {
        let text = self.signature::<Answer>(docs, &format!("export function {name}"), parameters);
        self.functions.push(text);
    }

    pub fn method<Answer: TS + 'static>(&mut self, docs: &[&str], name: &str, parameters: &[String]) {
        let text = self.signature::<Answer>(docs, name, parameters);
        self.methods.push(text);
    }

    fn signature<Answer: TS + 'static>(
        &mut self,
        docs: &[&str],
        head: &str,
        parameters: &[String],
    ) -> String {
        self.visit::<Answer>();
        let comment = if docs.is_empty() { String::new() } else { format!("/**{} */\n", docs.concat()) };
        format!("{comment}{head}({}): {};\n", parameters.join(", "), Answer::name(&self.config))
    }

    /// The interface merges with the class of that name, which wasm-bindgen declares.
    fn into_text(self) -> String {
        let class = format!("export interface Playground {{\n{}}}\n", self.methods.join("\n"));
        let all: Vec<String> =
            self.functions.into_iter().chain([class]).chain(self.types.into_values()).collect();
        all.join("\n")
    }
}

fn assert_up_to_date(file: &str, declarations: &str) {
    let mut text = String::from("// Generated from the Rust types by `BLESS=1 cargo test`. Do not edit.\n\n");
    for line in declarations.lines() {
        text.extend([line.trim_end(), "\n"]);
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web").join(file);
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "{file} is stale: run `BLESS=1 cargo test`");
}

#[test]
fn declarations_are_up_to_date() {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, types: BTreeMap::new(), functions: Vec::new(), methods: Vec::new() };
    super::calls::describe(&mut all);
    // These cross in a callback, so no call has them in its signature.
    all.visit::<ScriptCall>();
    all.visit::<ScriptReply>();
    assert_up_to_date("types.d.ts", &all.into_text());

    // The page needs a link's defaults before the engine has arrived.
    let link = serde_json::to_string_pretty(&Link::default()).unwrap();
    let defaults =
        format!("import type {{ Link }} from \"./types\";\n\nexport const EMPTY_LINK: Link = {link};");
    assert_up_to_date("defaults.ts", &defaults);
}
