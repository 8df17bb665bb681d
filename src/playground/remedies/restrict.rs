//! Writes C's `restrict` into the text, as the attribute `noalias` of a parameter.

use crate::trace::Parameter;

/// Returns `None` unless each parameter stands, by its name, on the line that opens its function.
pub fn with_restricted(source: &str, parameters: &[Parameter]) -> Option<String> {
    let mut text = source.to_owned();
    for parameter in parameters {
        text.insert_str(place_of(&text, parameter)?, "noalias ");
    }
    Some(text)
}

fn place_of(text: &str, Parameter { function, name }: &Parameter) -> Option<usize> {
    let opening = format!("@{function}(");
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with("define") && line.contains(&opening) {
            let found = [',', ')'].into_iter().find_map(|end| line.find(&format!(" %{name}{end}")))?;
            return Some(start + found + 1);
        }
        start += line.len();
    }
    None
}
