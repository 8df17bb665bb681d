//! Picks one dump from a log such as that of `-print-after-all`, where each dump stands under a banner.

use super::Repair;

/// A comment that says which dump to read. Being part of the text, it travels with links and drafts.
const CHOICE: &str = "; dump: ";

/// Returns `source` with a last line that chooses the dump with this `number`.
#[cfg(not(target_family = "wasm"))]
pub fn choosing_dump(source: &str, number: usize) -> String {
    let rest = source.trim_end().rsplit_once(CHOICE).filter(|(_, number)| number.parse::<usize>().is_ok());
    format!("{}\n{CHOICE}{number}\n", rest.map_or(source, |(rest, _)| rest).trim_end())
}

fn title_of(line: &str) -> Option<&str> {
    let words = line.trim().trim_start_matches([';', '#', ' ']).strip_prefix("*** IR ")?;
    Some(words.trim_start_matches("Dump ").trim_end_matches(['*', ':', ' ']))
}

pub(super) fn keep_one(repair: &mut Repair, source: &str) {
    let lines: Vec<&str> = repair.lines().collect();
    let banners: Vec<(usize, &str)> =
        lines.iter().enumerate().filter_map(|(at, line)| Some((at, title_of(line)?))).collect();
    let ends = banners.iter().skip(1).map(|banner| banner.0).chain([lines.len()]);
    // A loop pass dumps only its loop's blocks, and a pass of the back end dumps machine code.
    let dumps: Vec<_> = (banners
        .iter()
        .zip(ends)
        .map(|(&(start, title), end)| (start + 1..end, title.to_owned())))
    .filter(|(range, _)| lines[range.clone()].iter().any(|line| line.trim_start().starts_with("define ")))
    .collect();
    if dumps.is_empty() {
        return;
    }
    let requested = source.trim_end().rsplit_once(CHOICE).and_then(|(_, number)| number.parse().ok());
    let chosen = requested.unwrap_or(1).clamp(1, dumps.len());
    let (range, title) = dumps[chosen - 1].clone();
    let note = match dumps.len() {
        1 => format!("The text is a dump: {title}."),
        count => format!("The text holds {count} dumps, and number {chosen} was read: {title}."),
    };
    repair.drop_lines(&note, |number, _| !range.contains(&number));
    if dumps.len() > 1 {
        repair.dumps = dumps.into_iter().map(|(_, title)| title).collect();
    }
}
