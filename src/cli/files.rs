//! Reads and writes files. Where a path is `None`, standard input or output is meant.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::text::{MAX_SOURCE_BYTES, decode};

pub fn read(path: Option<&Path>) -> Result<String, String> {
    // This many bytes show that a text is too large, even in UTF-16. The limit also ends an endless stream.
    let read_limit = 2 * MAX_SOURCE_BYTES as u64 + 4;
    let mut bytes = Vec::new();
    match path {
        Some(path) => {
            bytes.reserve(fs::metadata(path).map_or(0, |it| it.len().min(read_limit) as usize + 1));
            let outcome = File::open(path).and_then(|file| file.take(read_limit).read_to_end(&mut bytes));
            outcome.map_err(|error| failed("read", path, error))?
        }
        None => (io::stdin().take(read_limit).read_to_end(&mut bytes))
            .map_err(|error| format!("cannot read standard input: {error}"))?,
    };
    if bytes.len() as u64 == read_limit {
        return Err(format!("the text is larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20));
    }
    let (text, note) = decode(bytes)?;
    if let Some(note) = note {
        _ = writeln!(
            io::stderr(),
            "warning: {}: {note}",
            path.map_or("<stdin>".into(), Path::to_string_lossy)
        );
    }
    Ok(text)
}

/// A file gets all of `text` or stays as it was. A device or a pipe is written to as it is.
pub fn write(path: Option<&Path>, text: impl AsRef<[u8]>) -> Result<(), String> {
    let Some(path) = path else { return print(text.as_ref()) };
    let target = destination(path);
    if target == destination(Path::new("/dev/stdout")) {
        return print(text.as_ref());
    }
    let is_stream = is_descriptor(&target) || path.metadata().is_ok_and(|metadata| !metadata.is_file());
    let outcome = if is_stream {
        // The shell has emptied a file behind a descriptor already, unless it is to be added to.
        let stream = File::options().write(true).append(is_descriptor(&target)).open(path);
        stream.and_then(|mut stream| stream.write_all(text.as_ref()))
    } else {
        replace(path, &target, text.as_ref())
    };
    outcome.map_err(|error| failed("write", path, error))
}

fn print(bytes: &[u8]) -> Result<(), String> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        // A reader such as `head` may stop listening once it has enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write standard output: {error}"))
        }
        _ => Ok(()),
    }
}

/// Writes a new file beside `target`, which is the destination of `path`, and renames it to `target` once it
/// is complete.
fn replace(path: &Path, target: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming asks only the folder for permission, so a read-only file must be noticed here.
    let replaces_a_file = match File::options().write(true).open(path) {
        Ok(_) => true,
        Err(error) if error.kind() == ErrorKind::NotFound => false,
        Err(error) => return Err(error),
    };
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(ErrorKind::IsADirectory.into());
    }
    let folder = target.parent().unwrap_or(target);
    let mut file = temporary().make_in(folder, |path| File::create_new(path))?;
    inherit_permissions(file.path(), target);
    file.as_file_mut().write_all(bytes)?;
    if replaces_a_file {
        // Some file systems tell of a full disk only now.
        file.as_file().sync_all()?;
    }
    file.persist(target)?;
    Ok(())
}

/// Makes a hidden file or folder, which is removed when it is dropped.
pub fn temporary() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".stepopt-");
    builder
}

/// Gives `new` the owner and the permissions of `old`, as far as both exist and the system allows.
pub fn inherit_permissions(new: &Path, old: &Path) {
    let Ok(old) = old.metadata() else { return };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        _ = chown(new, None, Some(old.gid()));
        _ = chown(new, Some(old.uid()), None);
    }
    _ = fs::set_permissions(new, old.permissions());
}

/// Follows the symbolic links in `path`. Unlike `fs::canonicalize`, this takes a path that does not exist
/// yet, and stops at an open descriptor.
pub fn destination(path: &Path) -> PathBuf {
    /// Linux follows this many links. A circle of links is an error later, when the path is opened.
    const MAX_LINKS: usize = 40;
    let mut path = in_real_folder(path);
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path = in_real_folder(&path.with_file_name(target)),
            _ => break,
        }
    }
    path
}

/// Makes `path` absolute, and resolves every symbolic link before its last name.
fn in_real_folder(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        real = fs::canonicalize(&real).unwrap_or(real);
        match component {
            std::path::Component::ParentDir => _ = real.pop(),
            _ => real.push(component),
        }
    }
    real
}

/// Returns whether `path` names one of the process's open files, as `/dev/stdout` does.
fn is_descriptor(path: &Path) -> bool {
    let in_proc = path.starts_with("/proc") && path.parent().is_some_and(|folder| folder.ends_with("fd"));
    in_proc || path.starts_with("/dev/fd")
}

/// Past a limit on the size of files, the system would end the process with no message and no tidying up.
/// With the signal caught, the write fails as it does on a full disk.
pub fn catch_file_size_signal() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

pub fn failed(verb: &str, path: &Path, error: io::Error) -> String {
    format!("cannot {verb} `{}`: {error}", path.display())
}
