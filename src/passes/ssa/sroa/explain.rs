//! What scalar replacement says, and its drawing of a slot's slices.

use super::pieces::Piece;
use super::slices::{Kind, MAX_SLICES, Refusal, Slice, Slices};
use crate::analysis::OrderedSet;
use crate::ir::*;
use crate::pass::words::{agree, counted, name, names, spelt};
use crate::trace::{Annotation, Decision, Explanation, Subject, Table, TableRow, Verdict};

/// The drawing has a row for each kind of slice and a column for each piece, up to these numbers.
const ROWS_SHOWN: usize = 12;
const COLUMNS_SHOWN: usize = 8;

fn spell_bytes(bytes: &std::ops::Range<u64>) -> String {
    if bytes.end - bytes.start <= 1 {
        bytes.start.to_string()
    } else {
        format!("{}–{}", bytes.start, bytes.end - 1)
    }
}

pub(super) fn slices(f: Function, slices: &Slices, pieces: &[Piece]) -> Explanation {
    let row = |slice: &Slice| {
        let kind = match slice.kind {
            Kind::Load => "load",
            Kind::Store => "store",
            Kind::Fill => "fill",
            Kind::CopyIn => "copy in",
            Kind::CopyOut => "copy out",
        };
        let cell = |piece: &Piece| if slice.bytes.contains(&piece.bytes.start) { "███" } else { "" };
        Vec::from_iter(
            [kind].into_iter().chain(pieces.iter().take(COLUMNS_SHOWN).map(cell)).map(String::from),
        )
    };
    let rows: OrderedSet<Vec<String>> = slices.accesses.iter().map(row).collect();
    let is_cut_short = rows.len() > ROWS_SHOWN || pieces.len() > COLUMNS_SHOWN;
    let columns = pieces.iter().take(COLUMNS_SHOWN).map(|piece| spell_bytes(&piece.bytes));
    let table = Table {
        title: if is_cut_short { "The first slices" } else { "Slices" }.into(),
        columns: ["Bytes".into()].into_iter().chain(columns).collect(),
        rows: rows.into_iter().take(ROWS_SHOWN).map(|cells| TableRow { cells, is_new: false }).collect(),
    };
    let text = format!(
        "{} has {}, and no other code has its address. Each access touches a fixed slice of them. Their ends mark off {}.",
        name(f, slices.slot),
        counted(slices.size as usize, "byte"),
        counted(pieces.len(), "piece")
    );
    let note = |it: &Slice| {
        let noun = agree((it.bytes.end - it.bytes.start) as usize, "byte", "bytes");
        Annotation::InstNote(it.access, format!("{noun} {}", spell_bytes(&it.bytes)))
    };
    Explanation::new("Find the slices of a slot", text)
        .focus([slices.slot])
        .focus(slices.accesses.iter().map(|slice| slice.access))
        .annotate(slices.accesses.iter().filter(|it| !it.bytes.is_empty()).map(note))
        .tabled(table)
}

pub(super) fn split(f: Function, slot: Inst, new_slots: &[Inst]) -> Explanation {
    let text = match new_slots {
        [] => format!("No byte of {} is accessed, so the slot goes.", name(f, slot)),
        _ => format!(
            "{} {} the place of {}. Each access now goes to the pieces that it covers.",
            names(f, new_slots.iter().copied()),
            agree(new_slots.len(), "takes", "take"),
            name(f, slot)
        ),
    };
    Explanation::new("Cut the slot into pieces", text).focus([slot]).focus(new_slots.iter().copied())
}

pub(super) fn refusal(f: Function, slot: Inst, refusal: Refusal) -> Decision {
    let (reason, blame, why) = match refusal {
        Refusal::NoFixedSize => ("sroa.no-fixed-size", None, "it is not one plain object of a fixed size"),
        Refusal::Escapes(user) => ("sroa.escapes", Some(user), "uses its address, and a register has none"),
        Refusal::VariableOffset(user) => {
            ("sroa.variable-offset", Some(user), "picks its bytes by something that is no constant")
        }
        Refusal::Volatile(user) => {
            ("sroa.volatile", Some(user), "is volatile or atomic, and must really happen")
        }
        Refusal::Awkward(user) => (
            "sroa.awkward-access",
            Some(user),
            "reaches outside it, copies it to itself, or takes as a whole what would have to be cut and is no number",
        ),
        Refusal::TooManySlices => {
            ("sroa.too-many-slices", None, &*format!("it has more than {MAX_SLICES} accesses"))
        }
        Refusal::OnePiece => (
            "sroa.one-piece",
            None,
            "it is only used as a whole, and not as one type that a register can hold",
        ),
    };
    let culprit = blame.map_or_else(String::new, |user| format!("`{}` ", spelt(f, user)));
    let text = format!("{} stays in memory: {culprit}{why}.", name(f, slot));
    Decision { blame, ..Decision::new(Subject::Instruction(slot), Verdict::LeftAlone, reason, text) }
}
