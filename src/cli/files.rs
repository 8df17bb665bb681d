//! Files and the standard streams. Without a path, the stream is meant.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::text::{MAX_SOURCE_BYTES, decode};

pub fn read(path: Option<&Path>) -> Result<String, String> {
    // Enough to tell that it is too large, even as UTF-16. So an endless stream ends too.
    let (most, mut bytes) = (2 * MAX_SOURCE_BYTES as u64 + 4, Vec::new());
    match path {
        Some(path) => {
            bytes.reserve(fs::metadata(path).map_or(0, |it| it.len().min(most) as usize + 1));
            let outcome = fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
            outcome.map_err(|error| failed("read", path, error))?
        }
        None => (io::stdin().take(most).read_to_end(&mut bytes))
            .map_err(|error| format!("cannot read standard input: {error}"))?,
    };
    if bytes.len() as u64 == most {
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

pub fn write(path: Option<&Path>, text: impl AsRef<[u8]>) -> Result<(), String> {
    if let Some(path) = path {
        return fs::write(path, text).map_err(|error| failed("write", path, error));
    }
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
        // A reader such as `head` may stop listening once it has enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write standard output: {error}"))
        }
        _ => Ok(()),
    }
}

pub fn failed(verb: &str, path: &Path, error: io::Error) -> String {
    format!("cannot {verb} `{}`: {error}", path.display())
}
