//! `--steps` writes a folder with the module after every step.
//!
//! The folder may hold the user's files too. So `steps.json` lists a checksum for each file that a run wrote,
//! and the next run replaces or removes only those that still match.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::arguments::Arguments;
use super::files::{self, failed};
use crate::pipeline::Pipeline;
use crate::playground::{Budget, Run, Trials};
use crate::verify;

/// The version rises only when a field is removed or changes its meaning.
const FORMAT_VERSION: u32 = 1;
const INDEX_FILE: &str = "steps.json";
/// The last field of `steps.json` is the checksum of the text before it.
const OWN_CHECKSUM: &str = ",\n  \"checksum\": ";

/// What `steps.json` holds.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Index<Stage> {
    version: u32,
    pipeline: String,
    step_count: usize,
    stages: Vec<Stage>,
    /// The CRC-32 of each step's file. Version 0.1.0 wrote none.
    step_checksums: Option<Vec<u32>>,
}

pub fn write(folder: &Path, run: &mut Run, arguments: &Arguments) -> Result<(), String> {
    // The index comes first, so that a step's file is never without its checksum.
    let steps = (0..=run.trace().steps.len()).map(step_file);
    let new: Vec<String> = std::iter::once(INDEX_FILE.to_owned()).chain(steps).collect();
    let old = files_of_earlier_run(folder);
    refuse_clashes(folder, &old, &new, arguments)?;

    // Nothing is replaced until all is written, so a full disk leaves the earlier run whole.
    fs::create_dir_all(folder).map_err(|error| failed("create", folder, error))?;
    let staging = files::temporary().tempdir_in(folder).map_err(|error| failed("write", folder, error))?;
    write_files(staging.path(), run, &arguments.pipeline).map_err(|error| failed("write", folder, error))?;
    for name in &old {
        let path = folder.join(name);
        files::inherit_permissions(&staging.path().join(name), &path);
        if name != INDEX_FILE {
            fs::remove_file(&path).map_err(|error| failed("remove", &path, error))?;
        }
    }
    for name in &new {
        let path = folder.join(name);
        fs::rename(staging.path().join(name), &path).map_err(|error| failed("write", &path, error))?;
    }
    Ok(())
}

fn step_file(step: usize) -> String {
    format!("{step:04}.ll")
}

fn write_files(folder: &Path, run: &mut Run, pipeline: &Pipeline) -> std::io::Result<()> {
    let outline = Trials::default().outline_with_remedies(run, Budget::THOROUGH);
    let mut checksums = Vec::new();
    for step in 0..=outline.step_count {
        let text = run.module_text(step);
        checksums.push(crc32fast::hash(text.as_bytes()));
        fs::write(folder.join(step_file(step)), text)?;
    }
    let json = serde_json::to_string_pretty(&Index {
        version: FORMAT_VERSION,
        pipeline: pipeline.to_string(),
        step_count: outline.step_count,
        stages: outline.stages,
        step_checksums: Some(checksums),
    })?;
    fs::write(folder.join(INDEX_FILE), closed_with_checksum(json.trim_end_matches(['\n', '}'])))
}

/// `fields` is a JSON object without its closing brace.
fn closed_with_checksum(fields: &str) -> String {
    format!("{fields}{OWN_CHECKSUM}{}\n}}\n", crc32fast::hash(fields.as_bytes()))
}

fn refuse_clashes(
    folder: &Path,
    old: &BTreeSet<String>,
    new: &[String],
    arguments: &Arguments,
) -> Result<(), String> {
    let real_folder = files::destination(folder);
    let is_touched = |path: &PathBuf| new.iter().chain(old).any(|name| real_folder.join(name) == *path);
    let input = fs::canonicalize(arguments.input.as_deref().unwrap_or(Path::new("/dev/stdin"))).ok();
    let output = arguments.output.as_deref().map(files::destination);
    for (role, path) in [("the input", input), ("the file for `-o`", output)] {
        if let Some(path) = path.filter(is_touched) {
            return Err(format!(
                "`{}` is {role}, and `--steps` would replace or remove it; choose another folder",
                folder.join(path.file_name().unwrap_or_default()).display()
            ));
        }
    }
    let is_users = |name: &&String| !old.contains(*name) && folder.join(name).symlink_metadata().is_ok();
    match new.iter().find(is_users) {
        None => Ok(()),
        Some(name) => Err(format!(
            "`--steps` would replace `{}`, which no earlier run wrote or which has changed since; move it, \
             or choose another folder",
            folder.join(name).display()
        )),
    }
}

/// Returns the names of the files in `folder` that an earlier run wrote, and that nobody has changed.
fn files_of_earlier_run(folder: &Path) -> BTreeSet<String> {
    let Some(index) = read_index(folder) else { return BTreeSet::new() };
    // The folder is listed, since the number of steps in the index could be anything.
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.strip_suffix(".ll")?.parse().ok());
    let steps: BTreeSet<usize> = numbers.filter(|&step| step <= index.step_count).collect();
    let mut replay = index.step_checksums.is_none().then(|| replay(folder, &index.pipeline)).flatten();

    let mut names = BTreeSet::from([INDEX_FILE.to_owned()]);
    for step in steps {
        let name = step_file(step);
        let Some(text) = read_plain_file(&folder.join(&name)) else { continue };
        let is_unchanged = match &index.step_checksums {
            Some(checksums) => checksums.get(step) == Some(&crc32fast::hash(text.as_bytes())),
            // Without checksums, a file counts as unchanged if it is no newer than the index, which was
            // written last. Copying a folder loses the times, so a file also counts if the passes give its
            // text again.
            None => {
                !is_newer(&folder.join(&name), &folder.join(INDEX_FILE))
                    || replay.as_mut().is_some_and(|run| run.module_text(step) == text)
            }
        };
        if is_unchanged {
            names.insert(name);
        }
    }
    names
}

/// Reads the folder's `steps.json`. Returns `None` unless a run wrote it and nobody has changed it.
fn read_index(folder: &Path) -> Option<Index<IgnoredAny>> {
    let text = read_plain_file(&folder.join(INDEX_FILE))?;
    let index: Index<IgnoredAny> = serde_json::from_str(&text).ok()?;
    let is_unchanged = match text.rsplit_once(OWN_CHECKSUM) {
        Some((fields, _)) => closed_with_checksum(fields) == text,
        None => index.step_checksums.is_none(),
    };
    (index.version == FORMAT_VERSION && is_unchanged).then_some(index)
}

/// A run writes no symbolic link, so one is always the user's.
fn read_plain_file(path: &Path) -> Option<String> {
    if path.symlink_metadata().ok()?.is_file() { fs::read_to_string(path).ok() } else { None }
}

fn is_newer(path: &Path, other: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    modified(path) > modified(other)
}

/// Runs `pipeline` again on the input that `folder` holds.
fn replay(folder: &Path, pipeline: &str) -> Option<Run> {
    let source = read_plain_file(&folder.join(step_file(0)))?;
    Run::record(&source, verify::read(&source, None).ok()?, Pipeline::parse(pipeline).ok()?).ok()
}
