//! What is known of each integer: its bits, and its range.

use super::FactWriter;
use crate::analysis::{DomTree, KnownBits, OrderedSet, Range, Ranges};
use crate::ir::{Opcode, Value};
use crate::scene::TokenKind;
use crate::scene::wrap::words;

pub fn known_bits(writer: &mut FactWriter) {
    let f = writer.f;
    state_facts(writer, "bit", |value, range| {
        let bits = KnownBits::of(f, value)?.within(range);
        (bits.zeros | bits.ones != 0).then(|| format!("has the bits {bits}"))
    });
}

pub fn ranges(writer: &mut FactWriter) {
    state_facts(writer, "bound", |_, range| {
        (range != Range::full(range.width)).then(|| format!("is in {range}"))
    });
}

/// States a fact of each result. A branch may tell more of a value, so it is stated again where that is used.
fn state_facts(writer: &mut FactWriter, noun: &str, fact: impl Fn(Value, Range) -> Option<String>) {
    let f = writer.f;
    let dom = DomTree::new(f.body);
    let analysis = Ranges::new(f, &dom);
    let fact_in =
        |value: Value, block| fact(value, analysis.in_block(value, block).filter(|it| it.width > 1)?);
    let mut has_facts = false;
    for &block in dom.reverse_postorder() {
        let mut stated = OrderedSet::default();
        for inst in f.insts(block) {
            let home = |value: Value| value.as_inst().map_or(f.entry(), |it| f.block_of(it));
            let is_news = |&value: &Value| {
                value.as_arg().is_some() || fact_in(value, block) != fact_in(value, home(value))
            };
            let operands =
                f[inst].operands.iter().copied().filter(|it| it.is_local() && f.opcode(inst) != Opcode::Phi);
            for value in operands.filter(is_news).chain([inst.into()]) {
                if let Some(text) = fact_in(value, block).filter(|_| stated.insert(value)) {
                    writer.above(
                        inst,
                        words(TokenKind::Note, &format!("{} {text}", writer.speller.readable(f, value))),
                    );
                    has_facts = true;
                }
            }
        }
    }
    if !has_facts {
        writer.remark(format!(
            "No {noun} is known of any integer in {}. Variables in memory need mem2reg first.",
            f.label()
        ));
    }
}
