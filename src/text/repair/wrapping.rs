//! Removes what surrounds IR in a document or a terminal: fences, quote marks, line numbers and prompts.

use super::{Repair, removal};

pub(super) fn unwrap(repair: &mut Repair) {
    strip_margin(repair, "The `>` before each line was ignored.", |line| line.trim_start().strip_prefix('>'));
    keep_fenced(repair);
    strip_quote_marks(repair);
    let hunk = repair.lines().position(|line| line.starts_with("@@ -"));
    repair.drop_lines("The heading of a diff was ignored.", |number, _| Some(number) <= hunk);
    strip_margin(repair, "The `+` before each line was ignored.", |line| line.strip_prefix('+'));
    strip_margin(repair, "The line numbers were ignored.", |line| {
        let rest = line
            .trim_start()
            .strip_prefix(|c: char| c.is_ascii_digit())?
            .trim_start_matches(|c: char| c.is_ascii_digit());
        Some(rest.trim_start().strip_prefix(['|', ':', '│']).unwrap_or(rest))
    });
    repair.drop_lines("A shell's prompt and a compiler's warnings were ignored.", |_, line| {
        ["$ ", "PS ", "warning: ", "clang: ", "opt: "].iter().any(|start| line.starts_with(start))
    });
}

/// Returns whether `line` names a value or has another sign of IR, outside a comment.
pub(super) fn is_code(line: &str) -> bool {
    let names = |pair: &[u8]| {
        b"@%!$".contains(&pair[0]) && (pair[1].is_ascii_alphanumeric() || b"\"._".contains(&pair[1]))
    };
    let is_code = line.as_bytes().windows(2).any(names) || line.contains(" = ") || line.trim() == "}";
    is_code && !line.trim_start().starts_with(';') || line.starts_with("module asm")
}

/// Drops a greeting, a compiler's messages or a document's markup, before the IR or after it. A line that
/// names a value may be IR with a typo in it, and so is never dropped.
pub(super) fn drop_surroundings(repair: &mut Repair) {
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
    repair.drop_lines("The text before or after the IR was ignored.", |number, line| {
        let is_outside = number < first || number > last && is_closed;
        is_outside && !line.trim_start().starts_with(';')
    });
}

/// Removes a margin from each line, but only if every line that is not blank has it. `without` returns a line
/// without its margin.
fn strip_margin(repair: &mut Repair, note: &str, without: impl Fn(&str) -> Option<&str>) {
    if repair.lines().all(|line| line.trim().is_empty() || without(line).is_some()) {
        repair.edit_lines(note, |_, line| without(line).map(|rest| removal(0..line.len() - rest.len())));
    }
}

/// Removes the backticks of Markdown's inline code, or quotes that were put around the whole text with no
/// regard for those in it.
fn strip_quote_marks(repair: &mut Repair) {
    let text = &repair.text;
    let Some(mark) = text.trim_start().chars().next().filter(|mark| "`\"'".contains(*mark)) else { return };
    let first = text.len() - text.trim_start().len();
    let last = text.trim_end().len() - 1;
    if first < last && text.trim_end().ends_with(mark) {
        let marks = if mark == '`' { "backticks" } else { "quotes" };
        let edits = vec![removal(first..first + 1), removal(last..last + 1)];
        repair.apply(&format!("The {marks} around the text were ignored."), edits);
    }
}

/// Keeps only the first fenced block that defines a function.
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
        repair.drop_lines("Only what stands inside the Markdown fence was read.", |number, _| {
            !block.contains(&number)
        });
    }
}
