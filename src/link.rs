//! The permalink: all that is on screen, in a URL's fragment. `docs/link-format.md` is its reference.
//!
//! The types here are the format. A field may be added, with a default; none may change or go.

use std::collections::BTreeMap;
use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::scene::{Analysis, Notation};

const VERSION: u32 = 1;
/// A few kilobytes can unpack to gigabytes, so unpacking stops here.
const MAX_UNPACKED_BYTES: usize = 32 << 20;
/// The longest URL that Chromium opens is 2 MiB. This leaves room for the page's address.
const MAX_FRAGMENT_BYTES: usize = 2_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Link {
    pub source: String,
    /// The C or C++ that `source` was compiled from.
    #[serde(default)]
    pub c: Option<String>,
    /// It is there while one of the two texts has been edited since they matched.
    #[serde(default)]
    pub last_match: Option<Fingerprints>,
    pub stages: Vec<Stage>,
    /// Without one, the page chooses.
    #[serde(default)]
    pub notation: Option<Notation>,
    #[serde(default)]
    pub view: View,
    /// Whether attributes, alignments, metadata and debug records are shown.
    #[serde(default)]
    pub detail: bool,
    /// Whether probabilities are drawn at every step, and not only at those that are about them.
    #[serde(default)]
    pub heat: bool,
    /// The analysis that is laid over the graph.
    #[serde(default)]
    pub analysis: Option<Analysis>,
    /// The function that the user chose; without one, the view follows the step.
    #[serde(default)]
    pub function: Option<String>,
    /// Without one, the input is shown.
    #[serde(default)]
    pub step: Option<StepAnchor>,
    /// What is shown in place of that step, which is the last of those that it sums up.
    #[serde(default)]
    pub summary: Option<Summary>,

    /// The function that the cursor, Find or a decision has brought on screen. Unlike `function`, it hides no steps.
    #[serde(default)]
    pub shown_function: Option<String>,
    /// The user's choice between aligned regions and `view`. Without one, the step decides.
    #[serde(default)]
    pub aligned: Option<bool>,
    /// The decision whose regions are aligned in place of the step's, by its place among the run's decisions.
    #[serde(default)]
    pub aligned_decision: Option<usize>,
    /// Whether the user has turned off the probabilities that the step asks for.
    #[serde(default)]
    pub heat_dismissed: bool,

    /// The blocks that are shown by their names alone.
    #[serde(default)]
    pub folded_blocks: Vec<BlockAnchor>,
    /// The headers of the loops that are shown as one block.
    #[serde(default)]
    pub folded_loops: Vec<BlockAnchor>,
    /// The blocks that are shown in full, even where the window is small.
    #[serde(default)]
    pub unfolded_blocks: Vec<BlockAnchor>,
    /// The functions that are shown in full, even where the window is small.
    #[serde(default)]
    pub unfolded_functions: Vec<String>,
    /// For a log of LLVM's, the number of the pass in whose place ours is run. `step` is then one of ours.
    #[serde(default)]
    pub inside: Option<usize>,
    /// The level, such as `-O2`, at which the page's clang has made the log in `source` from the C.
    #[serde(default)]
    pub clang_level: Option<String>,

    /// An answer to the task in `source` that has been handed in.
    #[serde(default)]
    pub answer: Option<String>,
    /// Whether a task is open in the editor, as its teacher sees it, and not as a student does.
    #[serde(default)]
    pub edits_task: bool,
}

/// The fingerprints of the C and of the IR, from when the one compiled to the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fingerprints {
    pub c: String,
    pub source: String,
}

/// A stop of the timeline that stands for several steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Summary {
    /// The program after some steps that only prepare.
    Preparation,
    /// The result of the run, beside its input.
    Result,
}

/// One pass of a pipeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stage {
    pub pass: String,
    /// An option that is left out has its default.
    #[serde(default)]
    pub options: BTreeMap<String, OptionValue>,
    /// In `loop(a,b)`, `b` works on each loop right after `a`, not after `a` is done with all of them.
    #[serde(default, rename = "sharesLoopWalk", skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub shares_loop_walk: bool,
    /// The adaptors around the pass, outermost first. Without any, the pass has the module to itself.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Scope>>", optional))]
    pub within: Vec<Scope>,
}

/// One adaptor of a pipeline. Neighbouring passes share it if they give it the same id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scope {
    /// The adaptor as `opt` writes it, such as `cgscc` or `repeat<2>`.
    pub adaptor: String,
    pub id: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum OptionValue {
    Switch(bool),
    Number(i64),
    Ratio(f64),
    Text(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum View {
    #[default]
    Graph,
    Sides,
    Text,
}

/// Names a step by what it is and not by its number, so that a link survives a pass gaining steps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StepAnchor {
    /// The pass's place in the pipeline, from zero.
    pub stage: usize,
    pub function: String,
    pub kind: String,
    /// How many steps of this stage, function and kind come before it.
    pub ordinal: usize,
}

/// Names a block, without the `@` and the `%`. No name is used twice in a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BlockAnchor {
    pub function: String,
    pub block: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    NotALink,
    Newer(u32),
    CutOff,
    Mangled,
    TooLarge,
}

impl fmt::Display for LinkError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotALink => {
                write!(out, "This is not a stepopt link: the part after # should start with v{VERSION}.")
            }
            Self::Newer(version) => write!(
                out,
                "This link was made by a newer stepopt: it has format {version}, and this one reads up to \
                 format {VERSION}. Reload the page, or update stepopt."
            ),
            Self::CutOff => write!(
                out,
                "This link is cut off: its end is missing. Mail and chat programs shorten long links, so ask \
                 for it again, as an attachment if need be."
            ),
            Self::Mangled => {
                write!(
                    out,
                    "This link is damaged: some of its characters were changed on the way. Ask for it again."
                )
            }
            Self::TooLarge => write!(
                out,
                "This is too large for a link, which holds at most {} MiB of text in {} MB. Keep only the \
                 functions that matter, or send the file.",
                MAX_UNPACKED_BYTES >> 20,
                MAX_FRAGMENT_BYTES / 1_000_000,
            ),
        }
    }
}

impl std::error::Error for LinkError {}

impl Link {
    /// The fragment, without its `#`.
    pub fn encode(&self) -> Result<String, LinkError> {
        let json = serde_json::to_vec(self).expect("a link is plain data");
        if json.len() > MAX_UNPACKED_BYTES {
            return Err(LinkError::TooLarge);
        }
        let fragment = pack(&json);
        if fragment.len() > MAX_FRAGMENT_BYTES { Err(LinkError::TooLarge) } else { Ok(fragment) }
    }

    /// Takes a fragment, with or without its `#`, or a whole URL.
    pub fn decode(link: &str) -> Result<Self, LinkError> {
        let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment).trim();
        if fragment.len() > MAX_FRAGMENT_BYTES {
            return Err(LinkError::TooLarge);
        }
        let (version, payload) = fragment.split_once('.').unwrap_or((fragment, ""));
        match version.strip_prefix('v').and_then(|number| number.parse().ok()) {
            Some(VERSION) => serde_json::from_slice(&unpack(payload)?).map_err(|_| LinkError::Mangled),
            Some(newer) if newer > VERSION => Err(LinkError::Newer(newer)),
            _ => Err(LinkError::NotALink),
        }
    }
}

/// The payload's length comes first: without it, a cut-off link could not be told from a damaged one.
pub(crate) fn pack(json: &[u8]) -> String {
    let payload = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json, 6));
    format!("v{VERSION}.{}.{payload}", payload.len())
}

fn unpack(text: &str) -> Result<Vec<u8>, LinkError> {
    let (length, payload) = text.split_once('.').ok_or(LinkError::CutOff)?;
    let length = length.parse().map_err(|_| LinkError::Mangled)?;
    // What follows the payload is not ours: a sentence's full stop, or a closing bracket.
    let payload = payload.as_bytes().get(..length).ok_or(LinkError::CutOff)?;
    let packed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| LinkError::Mangled)?;
    decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Mangled,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Link {
        let options =
            [("nontrivial", OptionValue::Switch(true)), ("unswitch-threshold", OptionValue::Number(-7))];
        let options = options.into_iter().map(|(name, value)| (name.into(), value)).collect();
        let (function, kind) = ("f".into(), "unswitch.clone-loop".into());
        Link {
            source: "; é 🙂\ndefine void @f() {\n  ret void\n}\n".into(),
            stages: vec![
                Stage {
                    pass: "licm".into(),
                    options: BTreeMap::new(),
                    shares_loop_walk: false,
                    within: Vec::new(),
                },
                Stage {
                    pass: "simple-loop-unswitch".into(),
                    options,
                    shares_loop_walk: true,
                    within: Vec::new(),
                },
            ],
            view: View::Sides,
            detail: true,
            heat: false,
            analysis: None,
            function: Some("f".into()),
            step: Some(StepAnchor { stage: 1, function, kind, ordinal: 2 }),
            ..Link::default()
        }
    }

    /// Links like this one are in the wild. It must never be rewritten.
    #[test]
    fn a_version_1_link_opens() {
        assert_eq!(Link::decode(include_str!("../tests/links/v1.txt")), Ok(sample()));
    }

    #[test]
    fn a_link_comes_back_whole_from_a_sentence() {
        let fragment = sample().encode().unwrap();
        for text in
            [fragment.clone(), format!("#{fragment}"), format!("(see https://example.org/a/#{fragment}).")]
        {
            assert_eq!(Link::decode(&text), Ok(sample()));
        }
    }

    #[test]
    fn fields_may_be_missing_or_unknown() {
        let link = Link::decode(&pack(br#"{"source":"x","stages":[],"later":[1]}"#));
        assert_eq!(link, Ok(Link { source: "x".into(), ..Link::default() }));
    }

    #[test]
    fn a_link_that_ends_early_is_cut_off() {
        let fragment = sample().encode().unwrap();
        for end in "v1".len()..fragment.len() {
            assert_eq!(Link::decode(&fragment[..end]), Err(LinkError::CutOff));
        }
    }

    #[test]
    fn a_changed_character_is_noticed() {
        let fragment = sample().encode().unwrap();
        for at in fragment.rfind('.').unwrap() + 1..fragment.len() {
            for other in ["A", "z", "%", "é"] {
                match Link::decode(&format!("{}{other}{}", &fragment[..at], &fragment[at + 1..])) {
                    // Deflate has a few bits that mean nothing.
                    Ok(link) => assert_eq!(link, sample()),
                    Err(error) => assert_eq!(error, LinkError::Mangled),
                }
            }
        }
    }

    #[test]
    fn other_fragments_are_told_apart() {
        assert_eq!(Link::decode("#v2.anything"), Err(LinkError::Newer(2)));
        assert_eq!(Link::decode("#install"), Err(LinkError::NotALink));
        assert_eq!(Link::decode(&pack(b"[")), Err(LinkError::Mangled));
    }

    #[test]
    fn too_much_is_refused_in_both_directions() {
        let source = " ".repeat(MAX_UNPACKED_BYTES + 1);
        assert_eq!(Link::decode(&pack(source.as_bytes())), Err(LinkError::TooLarge));
        assert_eq!(Link { source, ..Link::default() }.encode(), Err(LinkError::TooLarge));
    }
}
