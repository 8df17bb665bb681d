//! Files and the standard streams. Without a path, the stream is meant.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

/// Plain, and in Apple's wrapper.
const BITCODE_MAGIC: [&[u8]; 2] = [b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"];
const UTF16_MARKS: [&[u8]; 2] = [b"\xFF\xFE", b"\xFE\xFF"];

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
    if BITCODE_MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(
            "the input is bitcode, and only text is read; `llvm-dis` turns the one into the other".into()
        );
    }
    if UTF16_MARKS.iter().any(|mark| bytes.starts_with(mark)) {
        return Err("the input is UTF-16; save it as UTF-8".into());
    }
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| with_escapes(error.as_bytes())))
}

/// Bytes that are not UTF-8 can stand only in strings and comments, where `\E9` means the same.
fn with_escapes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\{byte:02X}"));
    }
    text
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
