//! Tests refinement: the second run must do what the first did. It may be more defined, but never less.

use super::contents::Contents;
use super::difference::{Difference, Refines};
use crate::interp::describe::counted;
use crate::interp::end::End;
use crate::interp::input::Input;
use crate::interp::outcome::{Effect, Event, EventKind, Outcome, Stream};
use crate::interp::program::Program;

/// At most this many bytes of differing output are quoted.
const QUOTED: usize = 60;
/// LLVM never removes or replaces a call of a library function with one of these in its name.
const READS_INPUT: [&str; 7] = ["scanf", "get", "open", "close", "read", "seek", "system"];

/// Checks that the second run refines the first. The first of each pair is the original, whose run must have
/// come to a proper end.
pub fn check(programs: [&Program; 2], input: &Input, runs: [&Outcome; 2]) -> Refines {
    if matches!(runs[1].end, End::Undefined(_)) {
        return Err(Difference { is_less_defined: true, ..Difference::default() });
    }
    let mut refinement = Refinement { programs, runs, contents: Contents::new(programs, input, runs) };
    refinement.effects()?;
    refinement.ends()?;
    if matches!(runs[0].end, End::Returned(_)) && !programs[0].is_main() {
        refinement.contents.buffers_survive()?;
        refinement.contents.hidden_state()?;
    }
    Ok(())
}

struct Refinement<'a> {
    programs: [&'a Program; 2],
    runs: [&'a Outcome; 2],
    contents: Contents<'a>,
}

impl<'a> Refinement<'a> {
    fn ends(&mut self) -> Refines {
        let mut is_less_defined = false;
        let are_alike = match [&self.runs[0].end, &self.runs[1].end] {
            [End::Returned(old), End::Returned(new)] => {
                is_less_defined = old.is_defined() && !new.is_defined();
                self.contents.refines(self.programs[0].result(), [old, new])
            }
            [End::Aborted(_), End::Aborted(_)] => true,
            [old, new] => old == new,
        };
        if are_alike { Ok(()) } else { Err(Difference { is_less_defined, ..Difference::default() }) }
    }

    fn effects(&mut self) -> Refines {
        let [old, new] = self.runs.map(|run| &run.effects);
        // A run that was cut short may only be behind.
        let is_cut_short = !self.runs[1].end.is_proper();
        for index in 0..old.len().max(new.len()) {
            let pair = [old.get(index), new.get(index)];
            let mut common = 0;
            match pair {
                [_, None] if is_cut_short => break,
                [Some(Effect::Print(stream, old_text)), Some(Effect::Print(other, new_text))]
                    if stream == other =>
                {
                    if old_text == new_text
                        || is_cut_short && index + 1 == new.len() && old_text.starts_with(new_text)
                    {
                        continue;
                    }
                    common = old_text.iter().zip(new_text).take_while(|(old, new)| old == new).count();
                }
                [Some(Effect::Event(old)), Some(Effect::Event(new))] if self.are_same_event([old, new]) => {
                    self.contents.seen_by([old, new])?;
                    continue;
                }
                _ => {}
            }
            let events = pair.map(|effect| match effect {
                Some(Effect::Event(event)) => Some(&**event),
                _ => None,
            });
            let is_defined = |event: &Event| event.arguments.iter().all(|(_, it)| it.is_defined());
            return Err(Difference {
                behaviors: [0, 1].map(|side| self.describe_effect(side, index, common)),
                is_less_defined: events[0].is_some_and(is_defined)
                    && events[1].is_some_and(|it| !is_defined(it)),
                doubt: library_doubt(events),
            });
        }
        Ok(())
    }

    fn are_same_event(&mut self, [old, new]: [&Event; 2]) -> bool {
        let is_named_alike =
            old.name == new.name || old.kind == EventKind::Return && *old.name == *self.programs[0].name();
        if old.kind != new.kind || !is_named_alike || old.arguments.len() != new.arguments.len() {
            return false;
        }
        old.arguments.iter().zip(&new.arguments).enumerate().all(
            |(index, ((shape, value), (other_shape, other)))| {
                shape == other_shape
                    && (old.copies_argument(index) || self.contents.refines(shape, [value, other]))
            },
        )
    }

    /// Describes the effect at `index` of one run, or returns `None` if the run's end describes it better.
    /// The two runs agree on the first `common` bytes of a printed text.
    fn describe_effect(&self, side: usize, index: usize, common: usize) -> Option<String> {
        let run = self.runs[side];
        let earlier = |is_counted: &dyn Fn(&Event) -> bool| {
            run.effects[..index]
                .iter()
                .filter(|it| matches!(it, Effect::Event(event) if is_counted(event)))
                .count() as u64
        };
        let after = match earlier(&|event| event.kind != EventKind::Return) {
            0 => String::new(),
            calls => format!(" after {}", counted(calls, "call")),
        };
        let is_return =
            |effect: &Effect| matches!(effect, Effect::Event(event) if event.kind == EventKind::Return);
        let event = match run.effects.get(index) {
            Some(Effect::Print(stream, text)) => return Some(describe_print(*stream, text, common)),
            Some(Effect::Event(event)) => event,
            None if !matches!(run.end, End::Returned(_)) => return None,
            None if index == 0 => return Some("calls and prints nothing".into()),
            None => return Some(format!("is done{after}")),
        };
        let call = || run.memory.describe_call(event);
        Some(match event.kind {
            EventKind::Call | EventKind::LibraryCall => format!("calls {}{after}", call()),
            EventKind::Volatile => format!("does {}{after}", call()),
            EventKind::Unwind => format!("lets an exception out{after}"),
            EventKind::Return => match &event.arguments[..] {
                [(shape, result)] if self.runs[1 - side].effects.get(index).is_some_and(is_return) => {
                    let result = run.memory.describe(shape, result);
                    let number =
                        1 + earlier(&|other| other.kind == EventKind::Return && other.name == event.name);
                    match run.effects.iter().filter(|effect| is_return(effect)).count() {
                        1 if *event.name == *self.programs[side].name() => format!("returns {result}"),
                        _ => format!("returns {result} from call {number} of {}", event.name),
                    }
                }
                _ if index == 0 => "calls and prints nothing".into(),
                _ => format!("is done{after}"),
            },
        })
    }
}

/// Returns a doubt if the runs differ in a call of the library, since LLVM may fold a call of a library
/// function, or turn it into another.
fn library_doubt(events: [Option<&Event>; 2]) -> Option<String> {
    let may_be_rewritten = |event: &&Event| {
        event.kind == EventKind::LibraryCall && !READS_INPUT.iter().any(|word| event.name.contains(word))
    };
    let names = events.map(|event| event.map(|event| &event.name));
    let event = events.into_iter().flatten().find(may_be_rewritten).filter(|_| names[0] != names[1])?;
    Some(format!("{} is a library function, and what it does is not known here", event.name))
}

fn describe_print(stream: Stream, text: &[u8], common: usize) -> String {
    let line_start = text[..common].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let start = line_start.max(common.saturating_sub(QUOTED / 2));
    let line = text[start..].split_inclusive(|&byte| byte == b'\n').next().unwrap_or(&[]);
    let number = 1 + text[..start].iter().filter(|&&byte| byte == b'\n').count();
    let place = if number > 1 { format!(" on line {number}") } else { String::new() };
    let stream = if stream == Stream::Error { " to stderr" } else { "" };
    format!("prints {:?}{stream}{place}", String::from_utf8_lossy(&line[..line.len().min(QUOTED)]))
}
