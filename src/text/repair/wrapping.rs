//! What surrounds IR in a document or a terminal: fences, quote marks, line numbers and prompts.

use super::Repair;

pub(super) fn unwrap(repair: &mut Repair) {
    strip_margin(repair, "The `>` before each line was ignored.", |line| line.trim_start().strip_prefix('>'));
    keep_fenced(repair);
    strip_backticks(repair);
    let hunk = repair.lines().position(|line| line.starts_with("@@ -"));
    repair.edit_lines("The heading of a diff was ignored.", |number, _| {
        (Some(number) <= hunk).then(String::new)
    });
    strip_margin(repair, "The `+` before each line was ignored.", |line| line.strip_prefix('+'));
    strip_margin(repair, "The line numbers were ignored.", |line| {
        let rest = line
            .trim_start()
            .strip_prefix(|c: char| c.is_ascii_digit())?
            .trim_start_matches(|c: char| c.is_ascii_digit());
        Some(rest.trim_start().strip_prefix(['|', ':', '│']).unwrap_or(rest))
    });
    repair.edit_lines("A shell's prompt and a compiler's warnings were ignored.", |_, line| {
        let is_chatter =
            ["$ ", "PS ", "warning: ", "clang: ", "opt: "].iter().any(|start| line.starts_with(start));
        is_chatter.then(String::new)
    });
}

/// A greeting, a compiler's messages or a document's markup, before the IR or after it. A line that names a
/// value may be IR with a slip in it, and so is never dropped.
pub(super) fn drop_surroundings(repair: &mut Repair) {
    let is_code = |line: &str| {
        let names = |pair: &[u8]| {
            b"@%!$".contains(&pair[0]) && (pair[1].is_ascii_alphanumeric() || b"\"._".contains(&pair[1]))
        };
        let is_code = line.as_bytes().windows(2).any(names) || line.contains(" = ") || line.trim() == "}";
        is_code && !line.trim_start().starts_with(';') || line.starts_with("module asm")
    };
    let lines: Vec<&str> = repair.lines().collect();
    let Some(define) = lines.iter().rposition(|line| line.trim_start().starts_with("define ")) else {
        return;
    };
    let (Some(first), Some(last)) =
        (lines.iter().position(|it| is_code(it)), lines.iter().rposition(|it| is_code(it)))
    else {
        return;
    };
    let is_closed = lines[define..].iter().any(|line| line.trim() == "}");
    repair.edit_lines("The text before or after the IR was ignored.", |number, line| {
        let is_outside = number < first || number > last && is_closed;
        (is_outside && !line.trim_start().starts_with(';')).then(String::new)
    });
}

/// Only where every line that is not blank has the margin.
fn strip_margin(repair: &mut Repair, note: &str, without: impl Fn(&str) -> Option<&str>) {
    if repair.lines().all(|line| line.trim().is_empty() || without(line).is_some()) {
        repair
            .edit_lines(note, |_, line| without(line).map(|rest| " ".repeat(line.len() - rest.len()) + rest));
    }
}

/// Markdown's inline code, around the whole text.
fn strip_backticks(repair: &mut Repair) {
    let text = repair.text.trim();
    if text.len() > 1 && text.starts_with('`') && text.ends_with('`') {
        for place in [repair.text.find('`'), repair.text.rfind('`')].into_iter().flatten() {
            repair.text.replace_range(place..=place, " ");
        }
        repair.notes.push("The backticks around the text were ignored.".into());
    }
}

/// Of several fenced blocks, the first that defines a function.
fn keep_fenced(repair: &mut Repair) {
    let is_fence = |line: &str| ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
    let lines: Vec<&str> = repair.lines().collect();
    let fences: Vec<usize> = (0..lines.len()).filter(|&number| is_fence(lines[number])).collect();
    // A paste may have lost its first fence or its last.
    let blocks = fences.chunks(2).map(|pair| pair[0] + 1..pair.get(1).copied().unwrap_or(lines.len()));
    let mut blocks = blocks.chain(fences.first().map(|&first| 0..first));
    if let Some(block) =
        blocks.find(|block| lines[block.clone()].iter().any(|line| line.trim_start().starts_with("define ")))
    {
        repair.edit_lines("Only what stands inside the Markdown fence was read.", |number, _| {
            (!block.contains(&number)).then(String::new)
        });
    }
}
