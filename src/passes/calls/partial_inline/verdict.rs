//! Puts the judgement of one call into words.

use super::attempt::Attempt;
use super::options::{MAX_CALLS, SKIP_COSTS};
use super::overhead::Overhead;
use crate::analysis::Estimate;
use crate::ir::{Function, Inst, Value};
use crate::pass::inlining;
use crate::pass::words::global;
use crate::trace::{Decision, Explanation, Remedy, Subject, Verdict};

#[derive(Clone, Copy)]
pub(super) enum Finding {
    Pays,
    CostsIgnored,
    LimitReached(i64),
    Always,
    /// The text can follow "because".
    Never(&'static str),
    TooCostly,
    TooSlow,
}

impl Finding {
    pub fn is_favourable(self) -> bool {
        matches!(self, Self::Pays | Self::CostsIgnored)
    }

    fn code(self) -> &'static str {
        match self {
            Self::Pays => "partial.pays",
            Self::CostsIgnored => "partial.costs-ignored",
            Self::LimitReached(_) => "partial.limit-reached",
            Self::Always => "partial.always-inlined",
            Self::Never(_) => "partial.never-inlined",
            Self::TooCostly => "partial.too-costly",
            Self::TooSlow => "partial.too-slow",
        }
    }
}

pub(super) struct Judgement {
    pub finding: Finding,
    pub estimate: Option<Estimate>,
    /// What the call costs, and so what inlining it saves.
    pub savings: i64,
    /// The call stands in a block that is newer than what is known of its caller's frequencies.
    pub looks_cold: bool,
}

impl Judgement {
    pub fn explanation(
        &self,
        f: Function,
        call: Inst,
        attempt: &Attempt,
        overhead: &Overhead,
    ) -> Explanation {
        let explanation = Explanation::new("Decide whether to inline", self.sentence(f, attempt, overhead));
        explanation.focus([call]).beside(attempt.clone, [] as [Value; 0])
    }

    pub fn decision(&self, f: Function, call: Inst, attempt: &Attempt, overhead: &Overhead) -> Decision {
        let size = self.estimate.as_ref().map(|estimate| inlining::ledger(f, estimate));
        let time =
            matches!(self.finding, Finding::Pays | Finding::TooSlow).then(|| overhead.ledger(self.savings));
        let remedy = match (self.finding, &self.estimate) {
            (Finding::LimitReached(_), _) => Some((MAX_CALLS.name, -1)),
            (Finding::TooCostly, Some(estimate)) if !self.looks_cold => {
                Some((inlining::THRESHOLD.name, estimate.cost.total + 1))
            }
            (Finding::TooCostly | Finding::TooSlow, _) => Some((SKIP_COSTS.name, 1)),
            _ => None,
        };
        let verdict = if self.finding.is_favourable() { Verdict::Transformed } else { Verdict::LeftAlone };
        Decision {
            ledgers: size.into_iter().chain(time).collect(),
            remedy: remedy.map(|(option, value)| Remedy::SetOption { option, value }),
            ..Decision::new(
                Subject::Instruction(call),
                verdict,
                self.finding.code(),
                self.sentence(f, attempt, overhead),
            )
        }
    }

    fn sentence(&self, f: Function, attempt: &Attempt, overhead: &Overhead) -> String {
        let clone = global(f.module, attempt.clone);
        let caller = f.label();
        let (cost, threshold) =
            self.estimate.as_ref().map_or((0, 0), |it| (it.cost.total, it.threshold.total));
        let added = overhead.weighted();
        let saved = self.savings;
        match self.finding {
            Finding::Pays => format!(
                "Inlining {clone} into {caller} costs {cost}, below the threshold of {threshold}. It saves a call \
                 worth {saved} and adds {added} on average, so it pays."
            ),
            Finding::CostsIgnored => {
                format!("{clone} can be inlined into {caller}, and costs are to be ignored.")
            }
            Finding::LimitReached(limit) => {
                format!("This call in {caller} stays: the limit of {limit} for the module is used up.")
            }
            Finding::Always => format!(
                "The inliner is sure to take the whole function at this call in {caller}, so it is left to that."
            ),
            Finding::Never(why) => format!("{clone} cannot be inlined into {caller}, because {why}."),
            Finding::TooCostly => {
                let quirk = " The call stands in a block that inlining has just made, which LLVM takes for never run.";
                let quirk = if self.looks_cold { quirk } else { "" };
                format!(
                    "Inlining {clone} into {caller} costs {cost}, which is not below the threshold of {threshold}.{quirk}"
                )
            }
            Finding::TooSlow => format!(
                "{clone} is small enough for {caller}. But inlining saves a call worth {saved}, and calling the \
                 extracted code adds {added} on average, so it would be slower."
            ),
        }
    }
}
