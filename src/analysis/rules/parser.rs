//! Reads the notation of rules, by recursive descent.
//!
//! ```text
//! rule        = instruction "→" (instruction | operand) ["if" condition {"and" condition}] [";" law]
//! instruction = operator {flag} operand {"," operand}
//! operand     = "(" instruction ")" | "%x" | constant
//! condition   = constant [comparison constant]
//! constant    = atom {sign atom}, where all the signs are the same
//! atom        = number | "C" | "MIN" | "-" atom | "~" atom | function "(" arguments ")" | "(" constant ")"
//! ```

use super::rule::{BOOLEAN, Operator, Query, Rule, Term, TermKind, WIDE};
use super::widths::Widths;
use crate::ir::*;

#[rustfmt::skip]
const SIGNS: [(&str, Opcode); 8] = [
    ("+", Opcode::Add), ("-", Opcode::Sub), ("*", Opcode::Mul), ("&", Opcode::And), ("|", Opcode::Or),
    ("^", Opcode::Xor), ("<<", Opcode::Shl), (">>", Opcode::LShr),
];

#[rustfmt::skip]
const COMPARISONS: [(&str, IntPredicate); 10] = [
    ("==", IntPredicate::Eq), ("!=", IntPredicate::Ne),
    ("<u", IntPredicate::Ult), ("<=u", IntPredicate::Ule), (">u", IntPredicate::Ugt), (">=u", IntPredicate::Uge),
    ("<s", IntPredicate::Slt), ("<=s", IntPredicate::Sle), (">s", IntPredicate::Sgt), (">=s", IntPredicate::Sge),
];

/// These bound the depth of recursion, and the orders of operands that a match tries.
const MAX_RULE_BYTES: usize = 400;
const MAX_PATTERN_INSTRUCTIONS: usize = 8;

/// Reads the rules of each line. A rule without a law has that of the rule before it.
pub(super) fn parse_rules(table: &str) -> Result<Vec<Rule>, String> {
    let mut rules: Vec<Rule> = Vec::new();
    for (number, line) in (1..).zip(table.lines()) {
        for mut rule in parse_line(line).map_err(|problem| format!("line {number}: {problem}"))? {
            if let Some(last) = rules.last().filter(|_| rule.law.is_empty()) {
                rule.law = last.law.clone();
            }
            rules.push(rule);
        }
    }
    Ok(rules)
}

/// Reads one line. It has no rule if it is a comment, and several if it has braces.
pub fn parse_line(line: &str) -> Parse<Vec<Rule>> {
    let code = line.split(';').next().unwrap_or_default().trim();
    if code.len() > MAX_RULE_BYTES {
        return Err(format!("a rule has at most {MAX_RULE_BYTES} characters"));
    }
    let mut rules = Vec::new();
    // Braces in the law alone make no further rule.
    let choices = if code.contains('{') { choices(line) } else { vec![line.into()] };
    for choice in choices.iter().filter(|_| !code.is_empty()) {
        let (text, law) = choice.split_once(';').unwrap_or((choice, ""));
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let parser =
            Parser { rest: &text, variables: Vec::new(), is_in_pattern: true, widths: Widths::new() };
        rules.push(parser.rule(law.trim())?);
    }
    Ok(rules)
}

/// Writes out a line with braces, such as `{a|b} and {c|d}`: once with each first choice, then with each second.
fn choices(line: &str) -> Vec<String> {
    let pieces: Vec<&str> = line.split(['{', '}']).collect();
    let count = pieces.get(1).map_or(1, |first| first.split('|').count());
    let written_out = |choice: usize| {
        let mut text = String::new();
        for (index, piece) in pieces.iter().enumerate() {
            text += if index % 2 == 0 { piece } else { piece.split('|').nth(choice).unwrap_or("?") };
        }
        text
    };
    (0..count).map(written_out).collect()
}

struct Parser<'a> {
    rest: &'a str,
    variables: Vec<String>,
    /// Only the pattern may bring in a variable.
    is_in_pattern: bool,
    widths: Widths,
}

type Parse<T> = Result<T, String>;

impl<'a> Parser<'a> {
    fn rule(mut self, law: &str) -> Parse<Rule> {
        let text = self.rest.to_owned();
        let mut pattern = self.instruction()?.ok_or_else(|| self.expected("an instruction"))?;
        if pattern.parts().iter().any(|part| matches!(part.kind, TermKind::Fold(..) | TermKind::Query(_))) {
            return Err("a pattern cannot compute; name the constant, and test it after `if`".into());
        }
        if pattern.parts().iter().filter(|part| part.is_instruction()).count() > MAX_PATTERN_INSTRUCTIONS {
            return Err(format!("a pattern has at most {MAX_PATTERN_INSTRUCTIONS} instructions"));
        }
        self.is_in_pattern = false;
        if !self.take("→") && !self.take("->") && !self.take("=>") {
            return Err(self.expected("`->`"));
        }
        let mut result = self.instruction()?.map_or_else(|| self.operand(), Ok)?;
        self.widths.unify(pattern.class, result.class);
        let mut conditions = Vec::new();
        while self.take_word(if conditions.is_empty() { "if" } else { "and" }) {
            conditions.push(self.condition()?);
        }
        if !self.rest.is_empty() {
            return Err(self.expected("the end of the rule"));
        }

        self.widths.settle(&mut pattern, &|_| true);
        let fixed: Vec<_> = pattern.parts().iter().map(|part| part.class).chain([BOOLEAN]).collect();
        // A cast of a constant goes to the width of the result, unless something else fixes its width.
        for part in conditions.iter().flat_map(Term::parts) {
            let is_cast = matches!(part.kind, TermKind::Fold(Operator::Plain(opcode), _) if opcode.is_cast());
            if is_cast && !fixed.contains(&self.widths.root(part.class)) {
                self.widths.unify(part.class, pattern.class);
            }
        }
        for term in conditions.iter_mut().chain([&mut result]) {
            self.widths.settle(term, &|class| fixed.contains(&class));
        }
        if result.parts().iter().any(|part| part.class == WIDE) {
            return Err("the pattern does not fix the width of each part of the result".into());
        }
        let is_swappable =
            |part: &&&Term| matches!(part.kind, TermKind::Instruction(it, _) if it.swapped().is_some());
        let swappable_count = pattern.parts().iter().filter(is_swappable).count() as u32;
        Ok(Rule {
            text,
            law: law.into(),
            pattern,
            result,
            conditions,
            variables: self.variables,
            swappable_count,
        })
    }

    /// Gives `None`, and reads nothing, unless an instruction starts here. `zext(C)` is a function, and `zext (…)` is not.
    fn instruction(&mut self) -> Parse<Option<Term>> {
        let word = self.next_word();
        let operator = if self.take_word("icmp") {
            let predicate =
                IntPredicate::from_keyword(self.next_word()).ok_or_else(|| self.expected("a predicate"))?;
            self.take(predicate.keyword());
            Operator::Compare(predicate)
        } else if let Some(operator) =
            Operator::named(word).filter(|_| !self.rest[word.len()..].starts_with('('))
        {
            self.take(word);
            operator
        } else {
            return Ok(None);
        };
        let mut flags = Flags::empty();
        while let Some(flag) = Flags::from_name(&self.next_word().to_uppercase()) {
            if !operator.allowed_flags().contains(flag) {
                return Err(format!("`{word}` cannot be `{}` here", self.next_word()));
            }
            flags |= flag;
            self.take(self.next_word());
        }
        let operands = self.list(operator.arity(), Self::operand)?;
        Ok(Some(self.widths.term(TermKind::Instruction(operator, flags), operands, "")))
    }

    fn operand(&mut self) -> Parse<Term> {
        if self.rest.starts_with('%') {
            return self.value();
        }
        let start = self.rest;
        if self.take("(")
            && let Some(instruction) = self.instruction()?
        {
            self.expect(")")?;
            return Ok(instruction);
        }
        self.rest = start;
        self.constant()
    }

    fn value(&mut self) -> Parse<Term> {
        self.expect("%")?;
        let word = self.next_word();
        self.take(word);
        self.variable(&format!("%{word}"), TermKind::Value)
    }

    fn variable(&mut self, name: &str, kind: fn(usize) -> TermKind) -> Parse<Term> {
        if self.is_in_pattern && !self.variables.iter().any(|known| known == name) {
            self.variables.push(name.into());
        }
        let index = self.variables.iter().position(|known| known == name);
        let index = index.ok_or_else(|| format!("`{name}` is not in the pattern"))?;
        Ok(self.widths.term(kind(index), Vec::new(), name))
    }

    fn condition(&mut self) -> Parse<Term> {
        let left = self.constant()?;
        let Some((sign, predicate)) = COMPARISONS.into_iter().find(|(sign, _)| self.rest.starts_with(sign))
        else {
            return if left.class == BOOLEAN {
                Ok(left)
            } else if self.rest.starts_with(['<', '>']) {
                Err("a comparison is signed or unsigned, as in `>s`, `<=s` or `<u`".into())
            } else {
                Err(self.expected("a comparison, such as `==` or `<u`"))
            };
        };
        self.take(sign);
        let right = self.constant()?;
        Ok(self.fold(Operator::Compare(predicate), vec![left, right], ""))
    }

    fn constant(&mut self) -> Parse<Term> {
        let mut term = self.atom()?;
        let is_next = |parser: &Self, sign| parser.rest.starts_with(sign) && !parser.rest.starts_with("->");
        if let Some((sign, opcode)) = SIGNS.into_iter().find(|&(sign, _)| is_next(self, sign)) {
            while self.take(sign) {
                let right = self.atom()?;
                term = self.fold(Operator::Plain(opcode), vec![term, right], "");
            }
        }
        if SIGNS.into_iter().any(|(sign, _)| is_next(self, sign)) {
            return Err("different operators need parentheses".into());
        }
        Ok(term)
    }

    fn atom(&mut self) -> Parse<Term> {
        let start = self.rest;
        if self.take("(") {
            let inner = self.constant()?;
            self.expect(")")?;
            return Ok(inner);
        }
        // `-C` is `0 - C`, and `~C` is `-1 - C`.
        if let Some((sign, from)) =
            [("-", 0), ("~", -1)].into_iter().find(|(sign, _)| start.starts_with(sign))
        {
            self.take(sign);
            let operand = self.atom()?;
            if let TermKind::Number(number) = operand.kind {
                return Ok(Term { kind: TermKind::Number(from - number), ..operand });
            }
            let from = self.widths.term(TermKind::Number(from), Vec::new(), "");
            return Ok(self.fold(Operator::Plain(Opcode::Sub), vec![from, operand], ""));
        }
        let word = self.next_word();
        if start[word.len()..].starts_with('(') {
            return self.call(word);
        }
        let kind = match word {
            "MIN" => TermKind::Least,
            "true" | "false" => TermKind::Number((word == "true").into()),
            _ if word.starts_with('C') => {
                self.take(word);
                return self.variable(word, TermKind::Constant);
            }
            _ if word.strip_prefix('i').is_some_and(|bits| bits.parse::<u32>().is_ok()) => {
                return Err(format!("a rule holds for every width, so leave out the type `{word}`"));
            }
            _ if start.starts_with('%') => {
                return Err(
                    "only constants can be computed with here; write an instruction, as in `add %x, 1`"
                        .into(),
                );
            }
            _ => TermKind::Number(word.parse().map_err(|_| self.expected("a constant"))?),
        };
        self.take(word);
        let term = self.widths.term(kind, Vec::new(), "");
        if matches!(word, "true" | "false") {
            self.widths.unify(term.class, BOOLEAN);
        }
        Ok(term)
    }

    fn call(&mut self, function: &str) -> Parse<Term> {
        let start = self.rest;
        self.take(function);
        self.take("(");
        if let Some(operator) = Operator::named(function) {
            let arguments = self.list(operator.arity(), Self::constant)?;
            self.expect(")")?;
            return Ok(self.fold(operator, arguments, start[..start.len() - self.rest.len()].trim_end()));
        }
        let query =
            Query::from_keyword(function).ok_or_else(|| format!("there is no function `{function}`"))?;
        let mut argument = if query.is_about_a_value() { self.value()? } else { self.constant()? };
        self.expect(")")?;
        if let Query::FitsSigned | Query::FitsUnsigned = query {
            match &mut argument.kind {
                TermKind::Fold(operator, flags) if operator.allowed_flags().contains(Flags::NUW) => {
                    *flags = if query == Query::FitsSigned { Flags::NSW } else { Flags::NUW };
                }
                _ => return Err(format!("`{function}` takes a sum, a difference, a product or a `<<`")),
            }
        }
        Ok(self.widths.term(TermKind::Query(query), vec![argument], ""))
    }

    fn fold(&mut self, operator: Operator, operands: Vec<Term>, text: &str) -> Term {
        self.widths.term(TermKind::Fold(operator, Flags::empty()), operands, text)
    }

    fn list(&mut self, count: usize, item: fn(&mut Self) -> Parse<Term>) -> Parse<Vec<Term>> {
        let mut items = vec![item(self)?];
        while items.len() < count {
            self.expect(",")?;
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn next_word(&self) -> &'a str {
        let end = self.rest.find(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        &self.rest[..end.unwrap_or(self.rest.len())]
    }

    fn take_word(&mut self, word: &str) -> bool {
        self.next_word() == word && self.take(word)
    }

    fn take(&mut self, text: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(text) else { return false };
        self.rest = rest.trim_start();
        true
    }

    fn expect(&mut self, text: &str) -> Parse<()> {
        if self.take(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn expected(&self, what: &str) -> String {
        match self.rest {
            "" => format!("{what} is missing at the end"),
            rest => format!("expected {what} before `{rest}`"),
        }
    }
}
