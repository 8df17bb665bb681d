//! Running the command, and the LLVM 22 tools that judge it.

// Each test binary uses its own share of these.
#![allow(dead_code)]

pub mod dice;
pub mod functions;
pub mod recording;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Debug)]
pub struct Outcome {
    /// `None` where a signal ended the process.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// The message of a run that must have been refused.
    #[track_caller]
    pub fn refusal(self) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (Some(1), ""), "{}", self.stderr);
        self.stderr
    }
}

pub fn stepopt(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    run(env!("CARGO_BIN_EXE_stepopt"), arguments, input.as_ref())
}

/// Runs `tool`, such as `opt` or `lli`, of LLVM 22.
pub fn llvm(tool: &str, arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    run(&format!("{tool}-22"), arguments, input.as_ref())
}

/// A test that needs LLVM 22 returns early where this is false. In CI, LLVM must be there.
pub fn has_llvm() -> bool {
    if Command::new("opt-22").arg("--version").output().is_ok() {
        return true;
    }
    assert!(std::env::var_os("CI").is_none(), "LLVM 22 is not installed, and CI may skip no test");
    // Unlike `eprintln!`, this is not captured by the test harness.
    let test = std::thread::current();
    _ = writeln!(std::io::stderr(), "SKIPPED {}: opt-22 is not on PATH", test.name().unwrap_or("a test"));
    false
}

/// The `.ll` files in a folder of the project, sorted.
pub fn ir_files(folder: &str) -> Vec<PathBuf> {
    files_in(folder, "ll")
}

/// The name and the text of each C program in a folder.
pub fn c_programs(folder: &str) -> Vec<(String, String)> {
    let name = |file: &Path| file.file_stem().unwrap().display().to_string();
    files_in(folder, "c").iter().map(|file| (name(file), std::fs::read_to_string(file).unwrap())).collect()
}

pub fn compile_c(source: &str, flags: &[&str]) -> String {
    llvm("clang", &[flags, &["-S", "-emit-llvm", "-x", "c", "-", "-o", "-"]].concat(), source).success()
}

fn files_in(folder: &str, wanted: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == wanted));
    files.sort();
    assert!(!files.is_empty(), "no .{wanted} files in {folder}");
    files
}

/// An empty folder for the test called `name`.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

fn run(program: &str, arguments: &[&str], input: &[u8]) -> Outcome {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A program that refuses its flags never reads its input.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Outcome { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}
