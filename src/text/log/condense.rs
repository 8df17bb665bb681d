//! Condenses a log dump by dump, so that a caller can show how far it has come.

use indexmap::{IndexMap, IndexSet};

use super::banner::{Banner, Moment, Unit};
use super::dump::{Dump, Entity, references, without_numbered};
use super::loops::with_loop;
use super::numbering::{Numbering, Translation};
use crate::text::log_marks::{END, MARK, NOTE, PASS, REMARK, REMOVES, VERSION_MARK, WITH};
use crate::text::repair::unwrapped;

const PARTIAL: &str = "This log has only what each pass ran on. So metadata and attribute groups are left out, and a change \
    elsewhere shows at a later pass. To see everything, add -print-module-scope (for clang, -mllvm -print-module-scope).";
const LOOPS_POSTPONED: &str = "The dumps of some loop passes lack blocks that the pass changed, so those changes show with \
    the next pass. With -print-module-scope each has a step of its own.";
const CUT_OFF: &str = "The log is cut off. It is shown up to its last whole dump.";
const SEVERAL_MODULES: &str =
    "The log holds several modules, and only the first is shown. For rustc, add -C codegen-units=1.";
const AS_DIFFERENCES: &str =
    "This log was made with -print-changed=diff, whose dumps are no IR. Use -print-changed alone.";

/// What the log has last said of a global.
struct Latest {
    /// Its text as it stood in the dump. Most dumps repeat that exactly.
    raw: String,
    /// Its text without what each dump numbers for itself, and its attributes.
    plain: String,
    attributes: String,
    is_present: bool,
}

#[derive(Default)]
pub struct Condenser {
    log: String,
    /// Each banner, and where its dump starts and ends.
    sections: Vec<(Banner, std::ops::Range<usize>)>,
    sections_done: usize,
    state: State,
}

#[derive(Default)]
struct State {
    /// Each dump has the whole module.
    is_whole: bool,
    module_id: Option<String>,
    has_seen_module: bool,
    is_in_other_module: bool,
    latest: IndexMap<String, Latest>,
    version_count: usize,
    numbering: Numbering,
    /// The passes whose changes no dump has shown yet.
    unseen: Vec<Banner>,
    remarks: Vec<String>,
    last_function: String,
    /// The last banner was of a pass that deleted its loop, and a dump followed it.
    has_just_shown_deletion: bool,
    /// The functions that the inliner has emptied. LLVM goes on printing them until its walk ends.
    dead_functions: IndexSet<String>,
    /// The parts of the result.
    notes: IndexSet<&'static str>,
    preamble: IndexMap<String, String>,
    start: String,
    passes: String,
}

impl Condenser {
    pub fn new(log: String) -> Self {
        let log = if log.contains("\rdefine ") { log.replace('\r', "\n") } else { log };
        let log = if log.contains("\ndefine ") { log } else { unindented(&unwrapped(&log)) };
        let mut sections: Vec<(Banner, std::ops::Range<usize>)> = Vec::new();
        for at in memchr::memmem::find_iter(log.as_bytes(), "*** IR ") {
            // A banner that is not at the start of its line is none.
            let start = log[..at].trim_end_matches([';', '#', ' ']).len();
            if start > 0 && !log[..start].ends_with(['\n', '\u{feff}']) {
                continue;
            }
            let end = log[at..].find('\n').map_or(log.len(), |length| at + length);
            if let Some(banner) = Banner::parse(&log[start..end]) {
                if let Some((_, earlier)) = sections.last_mut() {
                    earlier.end = start;
                }
                sections.push((banner, end..log.len()));
            }
        }
        let mut narrow = sections
            .iter()
            .filter(|(banner, _)| banner.unit != Unit::Module && banner.moment != Moment::Start);
        let first_narrow = narrow.find_map(|(_, range)| {
            let dump = Dump::of(&log[range.clone()]);
            (!dump.entities.is_empty() || dump.loop_text.is_some()).then(|| dump.is_module())
        });
        let mut state = State { is_whole: first_narrow.unwrap_or(true), ..State::default() };
        if !state.is_whole {
            state.notes.insert(PARTIAL);
        }
        Self { log, sections, sections_done: 0, state }
    }

    /// Reads on for about `bytes`, and returns the share of the log that is done.
    pub fn advance(&mut self, bytes: usize) -> f64 {
        let mut read = 0;
        while let Some((banner, range)) = self.sections.get(self.sections_done) {
            if read >= bytes {
                return range.start as f64 / self.log.len() as f64;
            }
            self.sections_done += 1;
            read += range.len();
            self.state.read(banner, &self.log[range.clone()], self.sections_done == self.sections.len());
        }
        1.0
    }

    /// Reads the rest, and returns the condensed log. There is none if no dump holds a whole function.
    pub fn finish(mut self) -> Option<String> {
        self.advance(usize::MAX);
        let State { is_whole, notes, preamble, start, passes, numbering, latest, .. } = self.state;
        let scope = if is_whole { "whole" } else { "partial" };
        let notes = String::from_iter(notes.iter().map(|note| format!("{NOTE}{note}\n")));
        let preamble = String::from_iter(preamble.into_values());
        let text = format!(
            "{MARK}{scope}\n{notes}\n{preamble}\n{start}{passes}\n{END}\n\n{}",
            numbering.definitions
        );
        (!latest.is_empty() && start.contains("define ")).then_some(text)
    }
}

impl State {
    fn read(&mut self, banner: &Banner, text: &str, is_last: bool) {
        let dump = Dump::of(text);
        if let Some(id) = dump.module_id {
            self.is_in_other_module = self.module_id.get_or_insert_with(|| id.into()) != id;
        }
        if self.is_in_other_module {
            self.notes.insert(SEVERAL_MODULES);
            return;
        }
        if banner.moment == Moment::After
            && dump.entities.is_empty()
            && (text.contains("\n+") || text.contains("\n-"))
        {
            self.notes.insert(AS_DIFFERENCES);
        }
        let may_be_cut_off = is_last && !text.trim().is_empty() && !text.ends_with(['\n', '}']);
        let lengths = [self.start.len(), self.numbering.definitions.len()];
        let changes = match banner.moment {
            Moment::Irrelevant | Moment::Unchanged => Some(String::new()),
            _ if dump.ends_inside_function || may_be_cut_off && dump.remarks.is_empty() => None,
            _ => self.changes(banner, &dump, is_last),
        };
        // With -print-after as well, a pass that deletes its loop has a dump and then a second banner.
        let is_deletion = banner.moment == Moment::Invalidated;
        let is_repeated = is_deletion && dump.entities.is_empty() && self.has_just_shown_deletion;
        self.has_just_shown_deletion = is_deletion && !dump.entities.is_empty();
        let says_nothing = banner.moment == Moment::Irrelevant || is_repeated;
        match changes {
            Some(changes) if !says_nothing => self.write_pass(banner, &dump, &changes),
            Some(_) => {}
            None => {
                self.notes.insert(CUT_OFF);
                self.start.truncate(lengths[0]);
                self.numbering.definitions.truncate(lengths[1]);
            }
        }
        self.remarks.extend(dump.remarks.iter().map(|&remark| remark.into()));
    }

    /// Returns the lines that say what is new in `dump`, or `None` if it is cut off.
    fn changes(&mut self, banner: &Banner, dump: &Dump, is_last: bool) -> Option<String> {
        for line in &dump.preamble {
            let key =
                line.split_once(" = ").filter(|_| !line.starts_with("module asm")).map_or(*line, |it| it.0);
            if !self.preamble.contains_key(key) {
                self.preamble.insert(key.into(), format!("{line}\n"));
            }
        }
        let spliced = dump.loop_text.and_then(|printed| self.function_with_loop(banner, printed));
        let spliced = spliced.iter().map(|(name, text, attributes)| Entity { name, text, attributes });
        let spliced = Vec::from_iter(spliced);
        if dump.loop_text.is_some() && spliced.is_empty() {
            self.notes.insert(LOOPS_POSTPONED);
            self.unseen.push(banner.clone());
        }
        let mut numbering = std::mem::take(&mut self.numbering);
        let mut translation = Translation::new(&mut numbering, &dump.numbered);
        let mut changes = String::new();
        for entity in dump.entities.iter().chain(&spliced) {
            if let Some(latest) = self.latest.get_mut(entity.name)
                && is_emptied_by_inliner(banner, entity, latest)
            {
                latest.is_present = false;
                self.dead_functions.insert(entity.name.into());
                changes += &format!("{REMOVES}{}\n", entity.name);
            }
            if !self.dead_functions.contains(entity.name) {
                changes.extend(self.new_version(entity, &mut translation));
            }
        }
        if self.is_whole && dump.is_module() && !self.has_seen_module {
            self.start.extend(dump.named_metadata.iter().map(|line| translation.translate(line) + "\n"));
        }
        let has_gaps = translation.has_gaps;
        self.numbering = numbering;
        if dump.is_module() {
            self.has_seen_module = true;
            let present: IndexSet<&str> = dump.entities.iter().map(|entity| entity.name).collect();
            for (name, latest) in
                self.latest.iter_mut().filter(|(name, it)| it.is_present && !present.contains(name.as_str()))
            {
                // A module ends with its attributes and metadata. Without those, what is missing may just be cut off.
                if is_last && dump.numbered.is_empty() {
                    return None;
                }
                latest.is_present = false;
                changes += &format!("{REMOVES}{name}\n");
            }
        }
        (!has_gaps).then_some(changes)
    }

    /// Gives the name, the text and the attributes of the function that a loop's blocks go into.
    fn function_with_loop(&self, banner: &Banner, printed: &str) -> Option<(String, String, String)> {
        let function = match &banner.unit {
            Unit::Loop { function, .. } => function,
            _ => &self.last_function,
        };
        let spellings = [format!("@{function}"), format!("@\"{function}\""), function.clone()];
        let (name, latest) = spellings.iter().find_map(|name| self.latest.get_key_value(name))?;
        // The function is out of date if an earlier dump has been passed over.
        if self
            .unseen
            .iter()
            .any(|it| it.moment != Moment::Before && !matches!(it.unit, Unit::Module | Unit::Functions(_)))
        {
            return None;
        }
        let text =
            with_loop(&latest.plain, &without_numbered(printed), |name| self.preamble.contains_key(name))?;
        Some((name.clone(), text, latest.attributes.clone()))
    }

    /// Takes note of `entity`, and returns its text if a pass has changed or added it.
    fn new_version(&mut self, entity: &Entity, translation: &mut Translation) -> Option<String> {
        let Entity { name, text, attributes } = *entity;
        if text.starts_with("define ") {
            name.clone_into(&mut self.last_function);
        }
        let earlier = self.latest.get(name);
        let is_as_before = |it: &Latest| it.is_present && it.attributes == attributes;
        if earlier.is_some_and(|it| is_as_before(it) && it.raw == text) {
            return None;
        }
        let plain = without_numbered(text);
        let is_unchanged =
            earlier.is_some_and(|it| is_as_before(it) && code_of(&it.plain).eq(code_of(&plain)));
        let is_first = earlier.is_none();
        let mut written = match is_unchanged {
            true => String::new(),
            false if self.is_whole => translation.translate(text),
            false => with_attributes(&plain, attributes),
        };
        self.latest.insert(
            name.into(),
            Latest { raw: text.into(), plain, attributes: attributes.into(), is_present: true },
        );
        if is_unchanged {
            return None;
        }
        if !is_first {
            self.version_count += 1;
            written = as_version(&written, name, self.version_count);
        }
        written += if text.starts_with('@') { "\n" } else { "\n\n" };
        // Until a dump has shown the whole module, what is new in the log is not new in the program.
        if is_first && !self.has_seen_module {
            self.start += &written;
            return None;
        }
        Some(written)
    }

    /// Writes a pass, unless it has neither changed nor said anything.
    fn write_pass(&mut self, banner: &Banner, dump: &Dump, changes: &str) {
        let shows =
            |function: &String| dump.entities.iter().any(|it| it.name[1..].trim_matches('"') == function);
        let is_shown = |it: &Banner| match it.unit.functions() {
            [] => !dump.entities.is_empty(),
            functions => dump.is_module() || functions.iter().any(shows),
        };
        let mut causes: Vec<Banner> = self.unseen.extract_if(.., |it| is_shown(it)).collect();
        match banner.moment {
            Moment::Before => self.unseen.push(banner.clone()),
            Moment::Invalidated if dump.entities.is_empty() => {
                self.unseen.push(banner.clone());
                causes.push(banner.clone());
            }
            _ => {
                causes.retain(|it| it.pass != banner.pass);
                causes.push(banner.clone());
            }
        }
        if changes.is_empty() && self.remarks.is_empty() {
            return;
        }
        let Some(last) = causes.pop().or_else(|| {
            (!changes.is_empty()).then(|| Banner { pass: "an unlisted pass".into(), ..banner.clone() })
        }) else {
            return;
        };
        self.passes += &format!("{PASS}{last}\n");
        let earlier: IndexSet<String> =
            causes.into_iter().map(|it| it.pass).filter(|_| !changes.is_empty()).collect();
        self.passes.extend(earlier.iter().map(|pass| format!("{WITH}{pass}\n")));
        self.passes.extend(self.remarks.drain(..).map(|remark| format!("{REMARK}{remark}\n")));
        self.passes += changes;
    }
}

/// The inliner changes a function that it does not run on only by discarding it, after its last call is gone.
fn is_emptied_by_inliner(banner: &Banner, entity: &Entity, latest: &Latest) -> bool {
    let is_empty = |function: &str| code_of(function).skip(1).map(str::trim).eq(["unreachable", "}"]);
    banner.pass == "InlinerPass"
        && banner.moment == Moment::After
        && latest.is_present
        && !banner.unit.functions().iter().any(|function| entity.name[1..].trim_matches('"') == function)
        && is_empty(entity.text)
        && !is_empty(&latest.plain)
}

/// Takes from each line the indentation of the first `define`.
fn unindented(log: &str) -> String {
    let define = log.lines().find(|line| line.trim_start().starts_with("define ")).unwrap_or("");
    let margin = &define[..define.len() - define.trim_start().len()];
    log.split_inclusive('\n').map(|line| line.strip_prefix(margin).unwrap_or(line)).collect()
}

/// Lists the lines without their comments. Those list predecessors in an order that means nothing.
fn code_of(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .map(|line| line.split_once("; preds = ").map_or(line, |it| it.0).trim_end())
        .filter(|it| !it.is_empty())
}

/// Writes the attributes that the comment above a function lists into its header, where its group stood.
fn with_attributes(function: &str, attributes: &str) -> String {
    let header = function.lines().next().unwrap_or(function);
    let after_parameters = header.rfind(')').filter(|_| !header.contains(" comdat(")).unwrap_or(0);
    let followers =
        [" section ", " comdat", " align ", " gc ", " prefix ", " prologue ", " personality ", " {"];
    let places =
        followers.iter().filter_map(|word| Some(after_parameters + header[after_parameters..].find(word)?));
    let place = places.min().unwrap_or(header.len());
    [&function[..place], attributes, &function[place..]].concat()
}

/// Gives a global the name of a version. A comdat without a name would go by that too, so it gets the real one.
fn as_version(text: &str, name: &str, number: usize) -> String {
    let Some(place) = references(text, b"@").next() else { return text.into() };
    let header_end = text.find('\n').unwrap_or(text.len()).max(place.end);
    let mut rest = text[place.end..header_end].to_owned();
    let comdat = rest
        .rfind(" comdat")
        .map(|at| at + " comdat".len())
        .filter(|&end| !rest[end..].starts_with('(') && rest[end..].matches('"').count().is_multiple_of(2));
    if let Some(end) = comdat {
        rest.insert_str(end, &format!("(${})", &name[1..]));
    }
    // Only an intrinsic may have a name that starts with `llvm.`, so the number comes first.
    format!(
        "{}@\"{number}{VERSION_MARK}{}\"{rest}{}",
        &text[..place.start],
        name[1..].trim_matches('"'),
        &text[header_end..]
    )
}
