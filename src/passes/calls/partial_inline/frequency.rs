//! Estimates how often the extracted code runs.

use crate::analysis::Probability;

/// How often a call of the function goes on to call the extracted code.
#[derive(Clone, Copy)]
pub(super) enum Frequency {
    Cold,
    Measured(Probability),
    Estimated(Probability),
    /// The first share is a high estimate, and the second is what it is raised to.
    Raised(Probability, Probability),
}

impl Frequency {
    /// Estimates how often the body runs. Heuristics are good at saying which edge is likelier and bad at saying by how
    /// much. So a body that they find likely is taken to be very likely.
    pub fn of_body(calls: u64, entry: u64, is_measured: bool, floor_percent: i64) -> Self {
        let share = Probability::new(calls.min(entry), entry);
        let floor = Probability::new(floor_percent.clamp(0, 100) as u64, 100);
        if is_measured {
            Self::Measured(share)
        } else if share >= Probability::new(45, 100) {
            Self::Raised(share, floor.max(share))
        } else {
            Self::Estimated(share)
        }
    }

    pub fn share(self) -> Probability {
        match self {
            Self::Cold => Probability::ZERO,
            Self::Measured(share) | Self::Estimated(share) | Self::Raised(_, share) => share,
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Cold => "cold regions count as never run".into(),
            Self::Measured(share) => format!("the body runs in {share} of calls, by the weights"),
            Self::Estimated(share) => format!("the body runs in {share} of calls, by the heuristics"),
            Self::Raised(estimate, share) if estimate == share => Self::Estimated(share).label(),
            Self::Raised(estimate, share) => {
                format!("the body runs in {share} of calls: the heuristics' {estimate}, raised")
            }
        }
    }
}
