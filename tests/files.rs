//! The command never loses a file of the user's.

#![cfg(unix)]

mod common;

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use common::{Outcome, scratch};

/// `dce` takes two steps on it.
const SOURCE: &str = "\
define void @f(i32 %x) {
  %dead = add i32 %x, 1
  ret void
}
define void @g(i32 %x) {
  %dead = add i32 %x, 2
  ret void
}
";
const FIRST_RUN: &str = "stepopt -passes=dce --steps=d in.ll";

/// A folder that holds `in.ll`.
fn project(name: &str) -> PathBuf {
    let folder = scratch(name);
    fs::write(folder.join("in.ll"), SOURCE).unwrap();
    folder
}

fn shell(folder: &Path, script: &str) -> Outcome {
    let script = format!("stepopt() {{ \"$STEPOPT\" \"$@\"; }}; {script}");
    let mut command = Command::new("sh");
    command.args(["-c", &script]).current_dir(folder).env("STEPOPT", env!("CARGO_BIN_EXE_stepopt"));
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Every file below `folder`, with its text.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<String>> {
    let mut found = BTreeMap::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        if entry.file_type().unwrap().is_dir() {
            found.extend(contents(&entry.path()));
        }
        found.insert(entry.path(), fs::read_to_string(entry.path()).ok());
    }
    found
}

fn names(folder: &Path) -> String {
    shell(folder, "echo $(ls -A)").success().trim().to_owned()
}

#[track_caller]
fn assert_refused_without_a_trace(folder: &Path, script: &str, cause: &str) {
    let before = contents(folder);
    let message = shell(folder, script).refusal();
    assert!(message.contains(cause), "{script}: {message}");
    assert_eq!(contents(folder), before, "{script}");
}

#[test]
fn a_clash_is_refused_before_anything_is_written() {
    let not_ours = "no earlier run wrote or which has changed";
    let after_a_run = |change: &str| format!("{FIRST_RUN} && {change}");
    for (preparation, flags, cause) in [
        ("mkdir d; cp in.ll d/0001.ll".into(), "--steps=d d/0001.ll", "`d/0001.ll` is the input"),
        (after_a_run("true"), "--steps=d d/0000.ll", "is the input"),
        (after_a_run("true"), "--steps=d/ ./d/../d/0002.ll", "is the input"),
        (after_a_run("ln -s d/0001.ll link.ll"), "--steps=d link.ll", "is the input"),
        (after_a_run("ln -s d e"), "--steps=e d/0001.ll", "is the input"),
        ("true".into(), "--steps=d in.ll -o d/0001.ll", "`-o`"),
        ("ln -s d/steps.json out".into(), "--steps=d in.ll -o out", "`-o`"),
        ("mkdir d; echo mine > d/0002.ll".into(), "--steps=d in.ll", not_ours),
        ("mkdir d; echo '{\"version\": 1}' > d/steps.json".into(), "--steps=d in.ll", not_ours),
        ("mkdir d; ln -s ../nowhere d/0001.ll".into(), "--steps=d in.ll", not_ours),
        (after_a_run("echo '; a note' >> d/0001.ll"), "--steps=d in.ll", "`d/0001.ll`"),
        (after_a_run("sed s/dce/DCE/ d/steps.json > j; mv j d/steps.json"), "--steps=d in.ll", not_ours),
        (after_a_run("mv d/0001.ll kept; ln -s ../kept d/0001.ll"), "--steps=d in.ll", not_ours),
        ("true".into(), "--steps= in.ll", "needs a folder"),
        ("true".into(), "--steps '' in.ll", "needs a folder"),
        ("true".into(), "-o '' in.ll", "needs a file"),
    ] {
        let folder = project("a_clash");
        shell(&folder, &preparation).success();
        assert_refused_without_a_trace(&folder, &format!("stepopt -passes=dce {flags}"), cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn standard_input_counts_as_the_input() {
    let folder = project("standard_input_counts");
    shell(&folder, FIRST_RUN).success();
    assert_refused_without_a_trace(&folder, "stepopt --steps=d < d/0001.ll", "is the input");
}

#[test]
fn a_second_run_removes_only_the_first_ones_files() {
    let folder = project("a_second_run");
    shell(&folder, &format!("{FIRST_RUN}; echo mine > d/0003.ll; echo '; a note' >> d/0001.ll")).success();
    shell(&folder, "cp in.ll d; stepopt --steps=d d/in.ll -o d/out.ll").success();
    assert_eq!(names(&folder.join("d")), "0000.ll 0001.ll 0003.ll in.ll out.ll steps.json");
}

#[test]
fn a_folder_without_checksums_can_be_used_again() {
    let folder = project("without_checksums");
    let run_without_checksums = || {
        shell(&folder, &format!("rm -rf d; {FIRST_RUN}")).success();
        let index = fs::read_to_string(folder.join("d/steps.json")).unwrap();
        let fields = index.split_once(",\n  \"stepChecksums\"").unwrap().0;
        fs::write(folder.join("d/steps.json"), format!("{fields}\n}}\n")).unwrap();
    };
    let touch = |name: &str| {
        let file = File::options().write(true).open(folder.join(name)).unwrap();
        file.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    };
    run_without_checksums();
    touch("d/0001.ll");
    shell(&folder, "echo mine > d/0003.ll; stepopt --steps=d in.ll").success();
    assert_eq!(names(&folder.join("d")), "0000.ll 0003.ll steps.json");

    run_without_checksums();
    shell(&folder, "echo '; a note' >> d/0001.ll").success();
    touch("d/0001.ll");
    assert_refused_without_a_trace(&folder, FIRST_RUN, "`d/0001.ll`");
}

#[test]
fn a_full_disk_leaves_every_file_as_it_was() {
    let folder = project("a_full_disk");
    shell(&folder, FIRST_RUN).success();
    for flags in ["-o in.ll", "-o new.ll", "--steps=d"] {
        assert_refused_without_a_trace(
            &folder,
            &format!("ulimit -f 0; stepopt in.ll {flags}"),
            "cannot write",
        );
    }
}

#[test]
fn a_file_keeps_its_permissions_and_its_links() {
    let folder = project("keeps_its_permissions");
    let mode = |name: &str| folder.join(name).metadata().unwrap().permissions().mode() & 0o777;
    fs::set_permissions(folder.join("in.ll"), Permissions::from_mode(0o640)).unwrap();
    symlink("in.ll", folder.join("link.ll")).unwrap();
    symlink("new.ll", folder.join("dangling.ll")).unwrap();
    symlink("circle.ll", folder.join("circle.ll")).unwrap();

    shell(&folder, "umask 022; stepopt -passes=dce in.ll -o link.ll; stepopt in.ll -o dangling.ll").success();
    for (link, file) in [("link.ll", "in.ll"), ("dangling.ll", "new.ll")] {
        assert!(folder.join(link).is_symlink());
        assert!(!fs::read_to_string(folder.join(file)).unwrap().contains("%dead"));
    }
    assert_eq!((mode("in.ll"), mode("new.ll")), (0o640, 0o644));
    assert_refused_without_a_trace(&folder, "stepopt in.ll -o circle.ll", "cannot write");
    assert_refused_without_a_trace(&folder, "stepopt in.ll -o missing/out.ll", "cannot write");
    assert_refused_without_a_trace(&folder, "stepopt in.ll -o missing/", "cannot write");
}

#[test]
fn devices_and_pipes_are_written_to() {
    let folder = project("devices_and_pipes");
    let module = shell(&folder, "stepopt in.ll").success();
    for (script, wanted) in [
        ("stepopt in.ll -o /dev/null", String::new()),
        ("stepopt in.ll -o /dev/stdout", module.clone()),
        ("stepopt in.ll -o /dev/stderr 2>&1", module.clone()),
        ("mkfifo pipe; cat pipe & stepopt in.ll -o pipe; wait", module.clone()),
        ("{ echo a; stepopt in.ll -o /dev/stdout; echo z; } > log; cat log", format!("a\n{module}z\n")),
        ("echo a > log; stepopt in.ll -o /dev/fd/3 3>> log; cat log", format!("a\n{module}")),
    ] {
        assert_eq!(shell(&folder, script).success(), wanted, "{script}");
    }
}
