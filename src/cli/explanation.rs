//! `--explain` prints a run's steps and decisions in the order in which they happened.

use std::fmt::Write;

use crate::playground::{Budget, DecisionEntry, LedgerEntry, Outline, Run, StepEntry, Trials, VerdictEntry};
use crate::trace::{Bound, Table, TableRow};

const INDENT: &str = "      ";

enum Event<'a> {
    Step(&'a StepEntry),
    Decision(&'a DecisionEntry),
}

const UNTRIED_REMEDIES: &str = "
Not every remedy was tried, since each trial runs the passes again. The page (--link) and --steps try more.
";

pub fn explain(run: &mut Run) -> String {
    let mut trials = Trials::default();
    let report = describe(&trials.outline_with_remedies(run, Budget::QUICK));
    if trials.has_run_out { report + UNTRIED_REMEDIES } else { report }
}

fn describe(outline: &Outline) -> String {
    let mut events = Vec::new();
    for stage in &outline.stages {
        for step in &stage.steps {
            events.push((stage.pass, Event::Step(step)));
        }
        for decision in &stage.decisions {
            events.push((stage.pass, Event::Decision(decision)));
        }
    }
    // Passes that share a walk over the loops take turns, so their events interleave. A decision follows the
    // step that it is about.
    events.sort_by_key(|(_, event)| match event {
        Event::Step(step) => (step.number, false),
        Event::Decision(decision) => (decision.step, true),
    });
    let mut out = String::new();
    let mut heading = None;
    for (pass, event) in events {
        let function = match event {
            Event::Step(step) => &step.anchor.function,
            Event::Decision(decision) => &decision.function,
        };
        if heading != Some((pass, function)) {
            heading = Some((pass, function));
            _ = writeln!(out, "{}{pass} on @{function}", if out.is_empty() { "" } else { "\n" });
        }
        match event {
            Event::Step(step) => {
                _ = writeln!(out, "{:4}. {}\n{INDENT}{}", step.number, step.title, step.text);
                if let Some(table) = &step.table {
                    write_table(&mut out, table);
                }
            }
            Event::Decision(decision) => write_decision(&mut out, decision),
        }
    }
    if out.is_empty() {
        out += "Nothing happened: name passes with -passes=…, and give them a function with a body.\n";
    }
    out
}

/// A `>` marks the rows that the step is about.
fn write_table(out: &mut String, Table { title, columns, rows }: &Table) {
    _ = writeln!(out, "{INDENT}{title}:{}", if rows.is_empty() { " empty" } else { "" });
    let heading = TableRow { cells: columns.clone(), is_new: false };
    let rows = Vec::from_iter(rows.first().map(|_| &heading).into_iter().chain(rows));
    let width = |column: usize| rows.iter().map(|row| row.cells[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..columns.len()).map(width).collect();
    for row in rows {
        let cells = row.cells.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  "));
        let line = String::from_iter(cells);
        _ = writeln!(out, "{INDENT}{} {}", if row.is_new { '>' } else { ' ' }, line.trim_end());
    }
}

fn write_decision(out: &mut String, decision: &DecisionEntry) {
    let verdict = match decision.verdict {
        VerdictEntry::Transformed => "Transformed",
        VerdictEntry::LeftAlone => "Left alone",
    };
    _ = writeln!(
        out,
        "   *  {verdict}: {} [{}]\n{INDENT}{}",
        decision.subject.text, decision.reason, decision.text
    );
    if let Some(blame) = &decision.blame {
        let line = blame.source_line.map(|line| format!(" (line {line})")).unwrap_or_default();
        _ = writeln!(out, "{INDENT}At: {}{line}", blame.text);
    }
    for ledger in &decision.ledgers {
        write_ledger(out, ledger);
    }
    if let Some(remedy) = &decision.remedy {
        _ = writeln!(out, "{INDENT}Try: {}", remedy.label);
    }
}

fn write_ledger(out: &mut String, ledger: &LedgerEntry) {
    let LedgerEntry { title, total, limit, basis, .. } = ledger;
    _ = writeln!(
        out,
        "{INDENT}{title}{}:",
        if basis.is_empty() { String::new() } else { format!(" ({basis})") }
    );
    let mut line = |amount: String, label: &str| _ = writeln!(out, "{INDENT}{amount:>6}  {label}");
    for row in &ledger.rows {
        line(row.amount.to_string(), &row.label);
    }
    for factor in &ledger.factors {
        line(format!("× {}", (factor.factor * 1000.0).round() / 1000.0), &factor.label);
    }
    let bound = match limit.bound {
        Bound::Below => "stay below",
        Bound::AtMost => "not exceed",
    };
    let option = limit.option.map(|option| format!("; see -{option}")).unwrap_or_default();
    line(
        format!("= {total}"),
        &format!("in all, which must {bound} {} ({}{option})", limit.amount, limit.label),
    );
    for row in &limit.rows {
        line(String::new(), &format!("{:>6}  {}", row.amount, row.label));
    }
}
