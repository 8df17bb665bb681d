//! Applies a rule of the table, and shows what its variables stood for.

use crate::analysis::rules::{
    Bindings, Match, Operator, Query, Root, Rule, Term, TermKind, numbers_fit, operands_of, rules_for,
};
use crate::analysis::{DomTree, OrderedSet};
use crate::edit::{call_intrinsic, located_at, remove_if_dead, wrapped_integer};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{name, names, spelt};
use crate::trace::{Explanation, Table};

/// A rule's result, with its variables filled in and its constants computed.
enum Replacement {
    Value(Value),
    Number(Type, u128),
    Instruction { operator: Operator, flags: Flags, ty: Type, operands: Vec<Replacement> },
}

/// Whose rules are applied.
#[derive(Clone, Copy)]
pub(super) enum Mode<'a> {
    Table,
    /// A user's rules may make the code longer.
    Own(&'a [Rule]),
}

pub(super) fn apply_first(cx: &mut Context, dom: &DomTree, inst: Inst) -> bool {
    apply_first_of(cx, dom, inst, Mode::Table)
}

pub(super) fn apply_first_of(cx: &mut Context, dom: &DomTree, inst: Inst, mode: Mode) -> bool {
    let f = cx.function();
    let Some((operator, flags)) =
        Operator::of(f, inst).filter(|_| f.module.types.int_bits(f[inst].ty).is_some())
    else {
        return false;
    };
    let operands = &operands_of(f, inst, operator);
    let root = Root {
        operator,
        flags,
        ty: f[inst].ty,
        operands,
        place: Some((dom, f.block_of(inst))),
        known_ranges: Default::default(),
    };
    let is_allowed = |rule: &Rule, found: &Match| match mode {
        Mode::Table => is_no_longer(f, rule, found, inst),
        Mode::Own(_) => numbers_fit(rule, found) && !repeats_undef(f, rule, found),
    };
    let rules = match mode {
        Mode::Table => rules_for(operator),
        Mode::Own(rules) => rules,
    };
    let fits = |rule| Some((rule, Rule::match_at(rule, f, &root).filter(|it| is_allowed(rule, it))?));
    let Some((rule, found)) = rules.iter().find_map(fits) else { return false };

    let replacement = Replacement::of(&rule.result, &found);
    let told = cx.recorder.is_on().then(|| (spelt(f, inst).to_string(), bindings(f, rule, &found)));
    drop(found);
    let old_operands = f[inst].operands.clone();
    let result = replacement.put_in_place_of(&mut cx.edit, inst);
    let removed: Vec<Inst> =
        old_operands.into_iter().flat_map(|it| remove_if_dead(&mut cx.edit, it)).collect();
    cx.step("instcombine.apply-rule", |f| {
        let (before, table) = told.expect("the step is recorded");
        let outcome = match result.as_inst().filter(|&it| it == inst) {
            Some(_) => format!("becomes `{}`", spelt(f, inst)),
            None => format!("is just {}", name(f, result)),
        };
        let colon = if rule.law.is_empty() { "" } else { ": " };
        let mut text = format!("`{before}` {outcome}{colon}{}.", rule.law.trim_end_matches('.'));
        if !removed.is_empty() {
            text += &format!(" Then nothing needs {}.", names(f, removed.iter().copied()));
        }
        Explanation::new("Apply a rule", text).focus([inst.into(), result]).focus(removed).tabled(table)
    });
    true
}

/// Tells whether the result has no more instructions than the rewrite makes dead. One that has other users stays.
fn is_no_longer(f: Function, rule: &Rule, found: &Match, root: Inst) -> bool {
    let built = rule.result.parts();
    let is_kept = |inst: Inst| {
        built.iter().any(
            |part| matches!(part.kind, TermKind::Value(index) if found.variable(index).value == inst.into()),
        )
    };
    let mut dying = OrderedSet::from_iter([root]);
    for &inner in &found.inner {
        if f.users(inner).all(|user| dying.contains(&user)) && !is_kept(inner) {
            dying.insert(inner);
        }
    }
    built.iter().filter(|part| part.is_instruction()).count() <= dying.len()
}

/// Each use of `undef` may be another number, so a result must not use it twice.
fn repeats_undef(f: Function, rule: &Rule, found: &Match) -> bool {
    let is_undef = |part: &&Term| {
        matches!(part.kind, TermKind::Value(index)
            if matches!(f.constant(found.variable(index).value), Some(ConstantKind::Undef)))
    };
    rule.result.parts().into_iter().filter(is_undef).count() > 1
}

/// Lists what each variable stands for, and what the analyses have said of it.
fn bindings(f: Function, rule: &Rule, found: &Match) -> Table {
    let asked: Vec<&Term> = rule.conditions.iter().flat_map(Term::parts).collect();
    let row = |(index, variable): (usize, &String)| {
        let value = found.variable(index).value;
        let facts = asked
            .iter()
            .filter(|term| term.operands.first().is_some_and(|it| it.kind == TermKind::Value(index)));
        let known = facts.filter_map(|term| match term.kind {
            TermKind::Query(Query::Width) => None,
            TermKind::Query(Query::IsNotPoison) => Some(", never poison".into()),
            TermKind::Query(Query::KnownZeros | Query::KnownOnes) => {
                Some(format!(", with the bits {}", found.known_bits_of(value)?))
            }
            _ => Some(format!(", in {}", found.range_of(value)?)),
        });
        let known: OrderedSet<String> = known.filter(|_| !value.is_const()).collect();
        [variable.clone(), format!("{}{}", name(f, value), String::from_iter(known))]
    };
    Table::new(&rule.text, ["In the rule", "Here"], rule.variables.iter().enumerate().map(row))
}

impl Replacement {
    fn of(term: &Term, found: &Match) -> Self {
        let ty = found.type_of(term);
        match term.kind {
            TermKind::Value(index) => Self::Value(found.variable(index).value),
            TermKind::Instruction(operator, flags) => {
                let operands = term.operands.iter().map(|operand| Self::of(operand, found)).collect();
                Self::Instruction { operator, flags, ty, operands }
            }
            _ => Self::Number(
                ty,
                found.evaluate(term).expect("a rule applies only if its constants are defined"),
            ),
        }
    }

    /// The root keeps its name and its identity, unless the result is a value that exists.
    fn put_in_place_of(&self, edit: &mut Editor, root: Inst) -> Value {
        match self.instruction(edit, root) {
            Some(instruction) => {
                edit.update(root, |old| *old = instruction);
                root.into()
            }
            None => {
                let value = self.value(edit, root);
                edit.replace(root, value);
                value
            }
        }
    }

    fn value(&self, edit: &mut Editor, root: Inst) -> Value {
        match *self {
            Self::Value(value) => value,
            Self::Number(ty, bits) => wrapped_integer(edit.module, ty, bits),
            Self::Instruction { .. } => {
                let instruction = self.instruction(edit, root).expect("it is an instruction");
                edit.insert(At::Before(root), NewName::Unnamed, instruction).into()
            }
        }
    }

    /// Inserts the operands before `root`, and builds the instruction that takes them.
    fn instruction(&self, edit: &mut Editor, root: Inst) -> Option<Instruction> {
        let &Self::Instruction { operator, flags, ty, ref operands } = self else { return None };
        let mut operands: Vec<Value> = operands.iter().map(|operand| operand.value(edit, root)).collect();
        let instruction = match operator {
            Operator::Plain(opcode) => Instruction { flags, ..Instruction::new(opcode, ty, operands) },
            Operator::Compare(predicate) => Instruction::icmp(predicate, operands[0], operands[1]),
            Operator::Extreme(_) | Operator::Abs => {
                if operator == Operator::Abs {
                    operands.push(Constant::bool(flags.contains(Flags::NSW)).into());
                }
                call_intrinsic(edit, operator.intrinsic()?, ty, &operands)
            }
        };
        Some(located_at(instruction, &edit[root]))
    }
}
