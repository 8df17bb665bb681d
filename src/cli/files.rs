//! Files and the standard streams. Without a path, the stream is meant.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::text::decode;

pub fn read(path: Option<&Path>) -> Result<String, String> {
    let bytes = match path {
        Some(path) => fs::read(path).map_err(|error| failed("read", path, error))?,
        None => {
            let mut bytes = Vec::new();
            io::stdin()
                .read_to_end(&mut bytes)
                .map_err(|error| format!("cannot read standard input: {error}"))?;
            bytes
        }
    };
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
