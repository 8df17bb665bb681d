//! From a file's bytes to text.

use std::fmt::Write;

/// Plain, and in Apple's wrapper.
const BITCODE_MAGIC: [&[u8]; 2] = [b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"];

/// The text, and a note if it was not UTF-8.
pub fn decode(bytes: Vec<u8>) -> Result<(String, Option<&'static str>), String> {
    if BITCODE_MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(super::foreign::BITCODE.into());
    }
    // Without a byte order mark, the wide encodings show by the zeros in their first characters.
    let character: Option<fn([u8; 4]) -> u32> = match bytes[..] {
        [0xFF, 0xFE, 0, 0, ..] | [1..=255, 0, 0, 0, ..] => Some(u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=255, ..] => Some(u32::from_be_bytes),
        _ => None,
    };
    if let Some(character) = character {
        let decoded = |&four| char::from_u32(character(four)).unwrap_or(char::REPLACEMENT_CHARACTER);
        let text = bytes.as_chunks().0.iter().map(decoded).skip_while(|&c| c == '\u{feff}').collect();
        return Ok((text, Some("The file was read as UTF-32.")));
    }
    let unit: Option<fn([u8; 2]) -> u16> = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(u16::from_be_bytes),
        _ => None,
    };
    if let Some(unit) = unit {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        let text = String::from_utf16_lossy(&units);
        return Ok((text.trim_start_matches('\u{feff}').to_owned(), Some("The file was read as UTF-16.")));
    }
    Ok(match String::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => (
            with_escapes(error.as_bytes()),
            Some("Bytes that are not UTF-8 were read as escapes, such as `\\E9`."),
        ),
    })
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
