//! Reassociation: regroups a long sum or product by the ranks of its operands. After Briggs and Cooper, "Effective
//! Partial Redundancy Elimination" (1994).
//!
//! ```text
//! ((%i + 1) + %a) + 2     →     (%a + 3) + %i
//! ```
//!
//! A constant has rank 0, and the later a value is known, the higher its rank. Operands of low rank are combined first.
//! So constants meet and fold, what a loop does not change can leave it, and equal sums come to look alike.

use cranelift_entity::SecondaryMap;

use crate::analysis::{DomTree, OrderedMap, is_speculatable, memory_access, only};
use crate::edit::{located_at, remove_if_dead, wrapped_integer};
use crate::ir::Opcode::*;
use crate::ir::*;
use crate::pass::words::name;
use crate::pass::{Context, Pass, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Table, Verdict};

pub static PASS: Pass = Pass::new(
    "reassociate",
    "Regroup sums and products so that constants meet, and invariant parts stand together.",
    Topic::Local,
    Run::Function(run),
);

/// A step lists this many operands.
const ROWS_SHOWN: usize = 12;

fn run(cx: &mut Context) {
    let dom = cx.dom();
    let edits_before = cx.edit_count();
    let ranks = Ranks::new(cx.function(), &dom);
    for &block in dom.reverse_postorder() {
        for inst in cx.insts(block).collect::<Vec<_>>() {
            if let Some(tree) = Tree::at(cx.function(), inst) {
                tree.regroup(cx, &ranks);
            }
        }
    }
    if cx.edit_count() == edits_before {
        cx.decide(|f| {
            let text = format!(
                "In {}, no integer sum, product or chain of bit operations has operands to combine or to put in order. \
                 Floating-point arithmetic is left alone, since its rounding depends on the order.",
                f.label()
            );
            Decision::new(Subject::Function, Verdict::LeftAlone, "reassociate.nothing", text)
        });
    }
}

struct Ranks(SecondaryMap<Inst, usize>);

impl Ranks {
    /// An instruction that cannot move ranks above all before it. Any other ranks just above its operands.
    fn new(f: Function, dom: &DomTree) -> Self {
        let mut ranks = Self(SecondaryMap::new());
        let mut highest = f.args().len();
        for inst in dom.reverse_postorder().iter().flat_map(|&block| f.body.insts(block)) {
            let can_move = memory_access(f, inst).is_empty() && is_speculatable(f, inst);
            let of_operands = f[inst].operands.iter().map(|&operand| ranks.of(operand)).max();
            ranks.0[inst] = 1 + of_operands.filter(|_| can_move).unwrap_or(highest);
            highest = highest.max(ranks.0[inst]);
        }
        ranks
    }

    fn of(&self, value: Value) -> usize {
        match value {
            Value::Inst(inst) => self.0[inst],
            Value::Arg(arg) => arg.position() + 1,
            _ => 0,
        }
    }
}

/// The instructions of one block that apply one associative operator, each but the root with one user.
struct Tree {
    root: Inst,
    /// A difference counts as a sum.
    opcode: Opcode,
    /// The operands from left to right, each with 1, or with -1 if it is subtracted.
    leaves: Vec<(Value, i64)>,
    /// Each instruction's right operand is a leaf.
    is_chain: bool,
}

fn operator(f: Function, inst: Inst) -> Option<Opcode> {
    let opcode = if f.opcode(inst) == Sub { Add } else { f.opcode(inst) };
    let width = f.module.types.int_bits(f[inst].ty);
    (opcode.is_commutative() && width.is_some_and(|width| (2..=u128::BITS).contains(&width)))
        .then_some(opcode)
}

fn is_inner(f: Function, inst: Inst) -> bool {
    only(f.users(inst)).is_some_and(|user| {
        f.block_of(user) == f.block_of(inst)
            && operator(f, user).is_some()
            && operator(f, user) == operator(f, inst)
    })
}

impl Tree {
    fn at(f: Function, root: Inst) -> Option<Self> {
        let opcode =
            operator(f, root).filter(|_| f.has_inst(root) && f.is_used(root) && !is_inner(f, root))?;
        let mut tree = Self { root, opcode, leaves: Vec::new(), is_chain: true };
        let mut pending = vec![(Value::from(root), 1)];
        while let Some((value, sign)) = pending.pop() {
            let Some(inst) = value.as_inst().filter(|&inst| inst == root || is_inner(f, inst)) else {
                tree.leaves.push((value, sign));
                continue;
            };
            let right = f[inst].operands[1];
            tree.is_chain &= right.as_inst().is_none_or(|right| !is_inner(f, right));
            pending.push((right, if f.opcode(inst) == Sub { -sign } else { sign }));
            pending.push((f[inst].operands[0], sign));
        }
        Some(tree)
    }

    fn regroup(&self, cx: &mut Context, ranks: &Ranks) {
        let mut terms = self.combined(&mut cx.edit);
        let is_shorter = terms.len() < self.leaves.len();
        terms.order_by_key(|&(value, _)| ranks.of(value));
        // The first instruction has the lowest rank on its right, where constants stand.
        if terms.len() > 1 && ranks.of(terms[0].0) < ranks.of(terms[1].0) {
            terms.swap(0, 1);
        }
        let rank_order =
            |terms: &[(Value, i64)]| Vec::from_iter(terms.iter().map(|&(value, _)| ranks.of(value)));
        let subtracts = self.leaves.iter().any(|&(_, sign)| sign < 0);
        let is_in_order = self.is_chain && rank_order(&terms) == rank_order(&self.leaves);
        if !is_shorter && (subtracts || is_in_order) {
            return;
        }
        let root = self.root;
        let is_swap = !is_shorter && terms.len() == 2;
        let had_flags = !cx[root].flags.is_empty();
        if is_swap {
            cx.edit.update(root, |instruction| instruction.operands.swap(0, 1));
        } else {
            self.rebuild(&mut cx.edit, terms);
        }
        cx.step(if is_swap { "reassociate.swap" } else { "reassociate.regroup" }, |f| {
            let result = name(f, root);
            let (title, mut text) = match (is_swap, is_shorter) {
                (true, _) => ("Order two operands", format!("{result} gets its operand of lower rank on the right.")),
                (_, true) => ("Regroup an expression", format!(
                    "The operands of {result} may be taken in any order, so constants and repeated ones are combined. Those of low rank go first."
                )),
                _ => ("Regroup an expression", format!(
                    "The operands of {result} may be taken in any order. Those of low rank are known earliest, and go first."
                )),
            };
            if had_flags && !is_swap {
                text += " The new instructions have no flags, since the partial results are new.";
            }
            let row = |&(value, sign): &(Value, i64)| {
                [format!("{}{}", if sign < 0 { "-" } else { "" }, name(f, value)), ranks.of(value).to_string()]
            };
            let table = Table::new("Ranks", ["Operand", "Rank"], self.leaves.iter().take(ROWS_SHOWN).map(row));
            Explanation::new(title, text).focus([root]).tabled(table)
        });
    }

    /// Folds the constants into one, and counts each other operand. Only in a sum can a count be other than 1.
    fn combined(&self, edit: &mut Editor) -> Vec<(Value, i64)> {
        let f = edit.function();
        let mut constant = self.neutral();
        let mut counts: OrderedMap<Value, i64> = OrderedMap::default();
        for &(value, sign) in &self.leaves {
            match (f.int(value), self.opcode) {
                (None, _) => *counts.entry(value).or_default() += sign,
                (Some(bits), Add) => constant = constant.wrapping_add(bits.wrapping_mul(sign as u128)),
                (Some(bits), Mul) => constant = constant.wrapping_mul(bits),
                (Some(bits), And) => constant &= bits,
                (Some(bits), Or) => constant |= bits,
                (Some(bits), _) => constant ^= bits,
            }
        }
        let mut terms = Vec::new();
        for (value, count) in counts {
            match self.opcode {
                Add => terms.extend(Some((value, count)).filter(|_| count != 0)),
                Mul => terms.extend((0..count).map(|_| (value, 1))),
                Xor => terms.extend(Some((value, 1)).filter(|_| count % 2 == 1)),
                _ => terms.push((value, 1)),
            }
        }
        let ty = f[self.root].ty;
        let [constant, neutral] =
            [constant, self.neutral()].map(|bits| wrapped_integer(edit.module, ty, bits));
        if constant != neutral || terms.iter().all(|&(_, count)| count == -1) {
            terms.push((constant, 1));
        }
        terms
    }

    fn neutral(&self) -> u128 {
        match self.opcode {
            Mul => 1,
            And => u128::MAX,
            _ => 0,
        }
    }

    fn rebuild(&self, edit: &mut Editor, mut terms: Vec<(Value, i64)>) {
        let root = self.root;
        let old = edit[root].clone();
        let emit = |edit: &mut Editor, opcode, operands: [Value; 2]| -> Value {
            let instruction = located_at(Instruction::new(opcode, old.ty, operands), &old);
            edit.insert(At::Before(root), NewName::Unnamed, instruction).into()
        };
        let multiple = |edit: &mut Editor, (value, count): (Value, i64)| {
            let factor = wrapped_integer(edit.module, old.ty, count as u128);
            if count.abs() == 1 { value } else { emit(edit, Mul, [value, factor]) }
        };
        let made_before = edit.inst_capacity();
        let first = terms.iter().position(|&(_, count)| count != -1).expect("some term is not subtracted");
        let mut result = multiple(edit, terms.remove(first));
        for term in terms {
            let operand = multiple(edit, term);
            result = emit(edit, if term.1 == -1 { Sub } else { self.opcode }, [result, operand]);
        }
        // The root takes the place of the last new instruction, and so keeps its name.
        match result.as_inst().filter(|_| edit.inst_capacity() > made_before) {
            Some(last) => {
                let instruction = edit[last].clone();
                edit.update(root, |root| *root = instruction);
                edit.remove(last);
            }
            None => edit.replace(root, result),
        }
        for &operand in &old.operands {
            remove_if_dead(edit, operand);
        }
    }
}
