//! Infers which terms of a rule must have the same width, by unification.

use rustc_hash::FxHashMap;

use super::rule::{BOOLEAN, Operator, Query, Term, TermKind, WIDE, WidthClass};
use crate::ir::Opcode;

/// A union-find forest, in which each class points to a lower one or to itself.
pub(super) struct Widths {
    parents: Vec<WidthClass>,
    /// A variable has one class wherever it stands, and so has a cast of a constant.
    named: FxHashMap<String, WidthClass>,
}

impl Widths {
    pub fn new() -> Self {
        Self { parents: vec![BOOLEAN, WIDE], named: FxHashMap::default() }
    }

    /// Makes a term, which is written as `text`, and ties its width to those of its operands.
    pub fn term(&mut self, kind: TermKind, operands: Vec<Term>, text: &str) -> Term {
        let classes: Vec<WidthClass> = operands.iter().map(|operand| operand.class).collect();
        let class = match kind {
            TermKind::Value(_) | TermKind::Constant(_) => self.named(text),
            TermKind::Number(_) | TermKind::Least | TermKind::Query(Query::Width) => self.fresh(),
            TermKind::Query(query) if query.is_condition() => BOOLEAN,
            TermKind::Query(_) => classes[0],
            TermKind::Fold(Operator::Plain(opcode), _) if opcode.is_cast() => self.named(text),
            TermKind::Instruction(operator, _) | TermKind::Fold(operator, _) => match operator {
                Operator::Plain(opcode) if opcode.is_cast() => self.fresh(),
                Operator::Plain(Opcode::Select) => {
                    self.unify(classes[0], BOOLEAN);
                    self.unify(classes[1], classes[2])
                }
                Operator::Compare(_) => {
                    self.unify(classes[0], classes[1]);
                    BOOLEAN
                }
                _ => self.unify(classes[0], classes[classes.len() - 1]),
            },
        };
        Term { kind, operands, class }
    }

    pub fn unify(&mut self, a: WidthClass, b: WidthClass) -> WidthClass {
        let [a, b] = [a, b].map(|class| self.root(class));
        self.parents[a.max(b)] = a.min(b);
        a.min(b)
    }

    /// Gives each part of `term` the one class that stands for all of its width. Where that is not among those that
    /// a match will fix, the part is taken to be wide.
    pub fn settle(&self, term: &mut Term, is_fixed: &dyn Fn(WidthClass) -> bool) {
        term.class = Some(self.root(term.class)).filter(|&class| is_fixed(class)).unwrap_or(WIDE);
        for operand in &mut term.operands {
            self.settle(operand, is_fixed);
        }
    }

    pub fn root(&self, mut class: WidthClass) -> WidthClass {
        while self.parents[class] != class {
            class = self.parents[class];
        }
        class
    }

    fn fresh(&mut self) -> WidthClass {
        self.parents.push(self.parents.len());
        self.parents.len() - 1
    }

    fn named(&mut self, text: &str) -> WidthClass {
        let fresh = self.fresh();
        *self.named.entry(text.into()).or_insert(fresh)
    }
}
