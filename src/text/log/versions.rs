//! Takes the versions out of a condensed log that has been parsed, which leaves the module as it was at the start.

use rustc_hash::FxHashMap;

use super::banner::Unit;
use crate::ir::{Body, Global, GlobalData, GlobalKind, Module};
use crate::text::SourceMap;
use crate::text::log_marks::{END, MARK, NOTE, PASS, REMARK, REMOVES, VERSION_MARK, WITH};

#[derive(Clone, Debug)]
pub struct Log {
    /// Each dump had the whole module, so each change stands at the pass that made it.
    pub is_whole: bool,
    pub notes: Vec<String>,
    pub passes: Vec<LogPass>,
}

#[derive(Clone, Debug)]
pub struct LogPass {
    /// The name of its class, such as `SROAPass`.
    pub name: String,
    pub unit: Unit,
    /// Earlier passes whose changes show with this one's.
    pub earlier: Vec<String>,
    pub remarks: Vec<String>,
    pub versions: Vec<Version>,
    pub removed: Vec<Global>,
}

/// A global as a pass has left it.
#[derive(Clone, Debug)]
pub struct Version {
    /// The global that goes by the real name, and that all code refers to.
    pub original: Global,
    /// The global that holds the version. It is not in the module. For one that a pass adds, it is `original`.
    pub holder: Global,
    pub data: GlobalData,
    pub body: Option<Body>,
}

/// Returns the real name, if `name` is that of a version.
fn real_name(name: &[u8]) -> Option<&[u8]> {
    let digits = name.iter().take_while(|byte| byte.is_ascii_digit()).count();
    name[digits..].strip_prefix(&[VERSION_MARK as u8]).filter(|_| digits > 0)
}

pub fn is_version(module: &Module, global: Global) -> bool {
    real_name(module.global_name(global)).is_some()
}

/// Lists the lines that start with a `;`, each with its offset.
fn comments(source: &str) -> impl Iterator<Item = (usize, &str)> {
    source.match_indices("\n;").map(|(at, _)| (at + 1, source[at + 1..].lines().next().unwrap_or("")))
}

/// Takes the pass that has the text at `offset` out of a condensed log, with all later ones, and says so.
pub fn cut_before(source: &str, offset: usize, problem: &str) -> Option<String> {
    let (end, _) = comments(source).find(|&(at, line)| at > offset && line == END)?;
    let (start, pass) =
        comments(source).filter(|&(at, line)| at <= offset && line.starts_with(PASS)).last()?;
    let problem = problem.replace(['\n', '\r'], " ");
    let note = format!(
        "{NOTE}The run is shown up to {}, whose dump could not be read: {problem}.\n",
        &pass[PASS.len()..]
    );
    Some([&source[..start], &note, &source[end..]].concat())
}

impl Log {
    /// Returns `None`, and changes nothing, unless `source` is a condensed log.
    pub fn take_from(module: &mut Module, source: &str, source_map: &SourceMap) -> Option<Self> {
        let (_, rest) =
            source.split_once(MARK).filter(|(before, _)| before.lines().all(is_comment_or_blank))?;
        let mut log = Self { is_whole: rest.starts_with("whole"), notes: Vec::new(), passes: Vec::new() };
        let globals = Vec::from_iter(module.globals());
        let spelt = |global: Global| module.symbols.spell(module[global].name).to_string().replace('"', "");
        let by_name: FxHashMap<String, Global> =
            globals.iter().map(|&global| (spelt(global), global)).collect();
        let original_of = |name: &str| by_name.get(&name.replace('"', "")).copied();
        let mut starts = Vec::new();
        for (at, line) in comments(source) {
            if let Some(title) = line.strip_prefix(PASS) {
                let (name, unit) = title.split_once(" on ").unwrap_or((title, ""));
                let (earlier, remarks, versions, removed) = Default::default();
                log.passes.push(LogPass {
                    name: name.into(),
                    unit: Unit::parse(unit),
                    earlier,
                    remarks,
                    versions,
                    removed,
                });
                starts.push(at);
            } else if let Some(note) = line.strip_prefix(NOTE).filter(|_| at > source.len() - rest.len()) {
                log.notes.push(note.into());
            } else if let Some(pass) = log.passes.last_mut() {
                pass.earlier.extend(line.strip_prefix(WITH).map(String::from));
                pass.remarks.extend(line.strip_prefix(REMARK).map(String::from));
                pass.removed.extend(line.strip_prefix(REMOVES).and_then(|name| original_of(name.get(1..)?)));
            }
        }

        let pass_of = |global| {
            starts.partition_point(|&start| Some(start) < source_map.global(global).map(|it| it.start))
        };
        let later = globals.iter().filter_map(|&holder| {
            let name = spelt(holder);
            let real = name.split_once(VERSION_MARK).filter(|_| is_version(module, holder));
            Some((
                pass_of(holder).checked_sub(1)?,
                holder,
                real.and_then(|it| original_of(it.1)).unwrap_or(holder),
            ))
        });
        // Globals are quickest to remove from the end.
        for (pass, holder, original) in Vec::from_iter(later).into_iter().rev() {
            let mut data = GlobalData { name: module[original].name, ..module[holder].clone() };
            if let (GlobalKind::Function(header), Some(first)) =
                (&mut data.kind, module[original].as_function())
            {
                header.intrinsic = first.intrinsic;
            }
            module.set_global(holder, data.clone());
            let body = module.withdraw_global(holder);
            log.passes[pass].versions.push(Version { original, holder, data, body });
        }
        for pass in &mut log.passes {
            pass.versions.reverse();
        }
        Some(log)
    }
}

fn is_comment_or_blank(line: &str) -> bool {
    line.trim_start_matches('\u{feff}').trim_start().chars().next().is_none_or(|first| first == ';')
}
