//! Turns a file's bytes into text.
//!
//! A file is UTF-8, unless a byte order mark says that it is UTF-16. The standard library decodes both.
//! `encoding_rs` would do it in one call, but that call links its tables of legacy encodings, which take about
//! 130 kB when compressed. It would also replace the bytes of a string constant that are not UTF-8.

use std::fmt::Write;

use super::other_languages::BITCODE;

/// Bitcode starts with the first of these, or with the second if it is in Apple's wrapper.
const BITCODE_MAGIC: [&[u8]; 2] = [b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"];

const STARTS_WITH_NUL: &str = "the file has NUL bytes at its start, so it is UTF-32, UTF-16 without a byte order \
                               mark, or no text at all; save it as UTF-8";

/// Returns the text, and a note for the user if it was not UTF-8.
pub fn decode(bytes: Vec<u8>) -> Result<(String, Option<&'static str>), String> {
    if BITCODE_MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(BITCODE.into());
    }
    let (text, note) = match &bytes[..] {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => from_utf8(bytes),
    };
    // The parser could only complain of a character that the user's editor does not show.
    if text.chars().take(4).any(|character| character == '\0') {
        return Err(STARTS_WITH_NUL.into());
    }
    Ok((text, note))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, Option<&'static str>) {
    let (pairs, _) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    (String::from_utf16_lossy(&units), Some("The file was read as UTF-16."))
}

fn from_utf8(bytes: Vec<u8>) -> (String, Option<&'static str>) {
    match String::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => {
            let note = "Bytes that are not UTF-8 were read as escapes, such as `\\E9`.";
            (with_escapes(error.as_bytes()), Some(note))
        }
    }
}

/// IR allows any byte in a string or a comment, and there the escape `\E9` means the same as the byte.
fn with_escapes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        for byte in chunk.invalid() {
            _ = write!(text, "\\{byte:02X}");
        }
    }
    text
}
