//! Tells whether a name is a typo of a known one.

use rustc_hash::FxHashMap;

/// Shorter names differ by a character on purpose, and nobody types longer ones. The sigil counts.
const TYPED_LENGTHS: std::ops::RangeInclusive<usize> = 6..=40;

/// Two names that differ by a typo are equal once each has lost at most one character. So each known name is
/// filed under those shortenings, and a look-up takes no longer for there being many.
pub(super) struct KnownNames<'a>(FxHashMap<Vec<u8>, Vec<&'a str>>);

impl<'a> KnownNames<'a> {
    pub fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let mut by_shortening: FxHashMap<Vec<u8>, Vec<&str>> = FxHashMap::default();
        for name in names.filter(|name| name.len() <= *TYPED_LENGTHS.end()) {
            for shortening in shortenings(name) {
                by_shortening.entry(shortening).or_default().push(name);
            }
        }
        Self(by_shortening)
    }

    pub fn has_one_near(&self, name: &str) -> bool {
        let mut candidates = shortenings(name).filter_map(|shortening| self.0.get(&shortening)).flatten();
        TYPED_LENGTHS.contains(&name.len()) && candidates.any(|known| strsim::osa_distance(known, name) == 1)
    }
}

/// Returns `name` with each one of its bytes deleted in turn, and then `name` itself.
fn shortenings(name: &str) -> impl Iterator<Item = Vec<u8>> {
    let bytes = name.as_bytes();
    (0..=bytes.len()).map(move |at| [&bytes[..at], bytes.get(at + 1..).unwrap_or_default()].concat())
}
