//! A fact of a script. The value itself stays with the script, and the solver holds its number and how it is written.

use std::rc::Rc;

use serde::Deserialize;

use crate::ir::{Function, Sort};
use crate::pass::facts::MAX_SHOWN;
use crate::trace::{FactPiece, Reference, as_plain_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum FactShape {
    Set,
    /// A `Map` or an object. Each member is written `key=value`.
    Map,
    List,
    /// A number, a string or the like, which is its own only member.
    Atom,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WrittenFact {
    /// Equal values have equal numbers.
    pub id: u32,
    pub shape: FactShape,
    pub members: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Fact(pub Rc<WrittenFact>);

impl PartialEq for Fact {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl Fact {
    pub fn new(WrittenFact { id, shape, members }: WrittenFact) -> Self {
        let mut members = Vec::from_iter(members.iter().map(|member| as_plain_text(member)));
        if shape != FactShape::List {
            members.order_by_key(String::clone);
        }
        Self(Rc::new(WrittenFact { id, shape, members }))
    }

    pub fn has_member(&self, member: &String) -> bool {
        let members = &self.0.members;
        if self.0.shape == FactShape::List {
            members.contains(member)
        } else {
            members.binary_search(member).is_ok()
        }
    }

    fn brackets(&self) -> [&'static str; 2] {
        match self.0.shape {
            FactShape::Set if self.0.members.is_empty() => ["∅", ""],
            FactShape::Set | FactShape::Map => ["{", "}"],
            FactShape::List => ["[", "]"],
            FactShape::Atom => ["", ""],
        }
    }

    /// Writes the whole fact. Two analyses agree where these texts do.
    pub fn text(&self) -> String {
        let [open, close] = self.brackets();
        format!("{open}{}{close}", self.0.members.join(", "))
    }

    /// Writes the fact for a picture, and marks the members that `earlier` lacks.
    pub fn pieces(&self, f: Function, earlier: Option<&Self>) -> Vec<FactPiece> {
        let [open, close] = self.brackets();
        let members = &self.0.members;
        let mut pieces = vec![FactPiece::plain(open)];
        for (index, member) in members.iter().enumerate().take(MAX_SHOWN) {
            pieces.extend((index > 0).then(|| FactPiece::plain(", ")));
            let is_new = earlier.is_some_and(|earlier| !earlier.has_member(member));
            pieces.push(FactPiece { is_new, ..FactPiece::plain(&with_references(f, &shortened(member))) });
        }
        if members.len() > MAX_SHOWN {
            pieces.push(FactPiece::plain(&format!(", … {} more", members.len() - MAX_SHOWN)));
        }
        pieces.push(FactPiece::plain(close));
        pieces.retain(|piece| !piece.text.is_empty());
        pieces
    }
}

/// Cuts a text down to what a sentence can hold.
pub fn shortened(text: &str) -> String {
    const MOST_BYTES: usize = 200;
    let kept = &text[..text.floor_char_boundary(MOST_BYTES)];
    if kept.len() < text.len() { format!("{kept}…") } else { kept.into() }
}

/// Marks each `%name` in a script's text, so that the textbook's notation can write it.
pub fn with_references(f: Function, text: &str) -> String {
    let mut parts = text.split('%');
    let mut marked = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let end = part.find(|it: char| !it.is_ascii_alphanumeric() && !"._$".contains(it));
        let (name, rest) = part.split_at(end.unwrap_or(part.len()));
        marked += &format!("{}{rest}", Reference::Local(f.global).around(format_args!("%{name}")));
    }
    marked
}
