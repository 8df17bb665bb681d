//! Explains each word of the IR in one sentence. The sentences are in `glossary.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::ir::{Keyword, Opcode};

/// A line holds one or more terms, a colon and a space, and their sentence.
static SENTENCES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let entries = include_str!("glossary.txt").lines().filter_map(|line| line.split_once(": "));
    entries.flat_map(|(terms, sentence)| terms.split(' ').map(move |term| (term, sentence))).collect()
});

/// Gives the glossary's term for the word that `text` starts with, as `align` for `, align 4`.
pub fn term(text: &str) -> Option<&'static str> {
    let text = text.trim_start_matches([',', ' ']);
    let word = text.split([' ', '(', ',', '=']).next()?;
    let is_numbered = |sign| word.strip_prefix(sign).is_some_and(|rest: &str| rest.parse::<u32>().is_ok());
    let word = match word {
        "i1" => word,
        _ if is_numbered('i') => "iN",
        _ if is_numbered('#') => "#N",
        _ => word,
    };
    SENTENCES.get_key_value(word).map(|(&term, _)| term)
}

/// Like [`term`], for a word that follows `opcode`. Some predicates mean one thing to `icmp` and another to `fcmp`.
pub fn predicate_term(opcode: Opcode, word: &str) -> Option<&'static str> {
    term(&format!("{}.{}", opcode.keyword(), word.trim())).or_else(|| term(word))
}

/// Explains a term, or a word of a line of IR. `opcode` is that of the line, if it is known.
pub fn explain(word: &str, opcode: Option<&str>) -> Option<&'static str> {
    let opcode = opcode.and_then(Opcode::from_keyword);
    Some(SENTENCES[opcode.map_or_else(|| term(word), |opcode| predicate_term(opcode, word))?])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{AtomicOrdering, Attr, Flags, FloatPredicate, IntPredicate, Linkage, TailKind};

    fn words<T: Keyword>() -> impl Iterator<Item = &'static str> {
        T::ALL.iter().map(|it| it.keyword())
    }

    #[test]
    fn every_opcode_flag_and_attribute_has_one_sentence() {
        let flags = Flags::all().iter().flat_map(crate::text::flag_words).chain(["fast"]);
        let all = words::<Opcode>().chain(words::<Attr>()).chain(words::<IntPredicate>()).chain(flags);
        let all = all.chain(words::<AtomicOrdering>()).chain(words::<TailKind>()).chain(words::<Linkage>());
        let lacking: Vec<&str> = all.filter(|word| explain(word, None).is_none()).collect();
        assert_eq!(lacking, [""; 0]);
        for (term, sentence) in &*SENTENCES {
            assert!(sentence.ends_with('.') && !sentence.contains(". "), "{term}: {sentence}");
        }
    }

    #[test]
    fn a_predicate_is_explained_for_its_comparison() {
        assert!(words::<FloatPredicate>().all(|word| explain(word, Some("fcmp")).is_some()));
        assert!(explain("ult", Some("icmp")).unwrap().contains("unsigned"));
        assert!(explain("ult", Some("fcmp")).unwrap().contains("NaN"));
        assert_eq!(term(", align 4"), Some("align"));
        assert_eq!(term("%x"), None);
    }
}
