//! Says what a run has gained: in the size of the code, and in the work of one call.

use super::headlines::headlines;
use super::{Gains, Lab, RunRequest, Version};

/// A gain shows within this many instructions, and the answer comes at once.
const FUEL: u64 = 2_000_000;

impl Lab<'_> {
    pub fn gains(&mut self, request: &RunRequest) -> Gains {
        let last = self.run.clamped(usize::MAX);
        let prepared = Some(self.run.end_of_preparation()).filter(|&step| step > 0 && step < last);
        let stops = [Some(("Input", 0)), prepared.map(|step| ("Prepared", step)), Some(("Result", last))];
        let stops: Vec<(&str, usize)> = stops.into_iter().flatten().collect();

        let launch = self.launch(&RunRequest { step: last, fuel: Some(FUEL), ..request.clone() }).ok();
        let measure =
            |&(_, step): &(&str, usize)| self.measured(launch.as_ref()?, step).filter(|it| it.has_ended());
        let runs: Option<Vec<_>> = stops.iter().map(measure).collect();
        let version = |(index, &(title, step)): (usize, &(&'static str, usize))| Version {
            title,
            size: self.run.trace().seek(step).functions().map(|f| f.size()).sum(),
            executed: runs.as_ref().map(|runs| runs[index].measurement.instructions),
        };
        let versions = stops.iter().enumerate().map(version).collect();
        let call = launch.filter(|_| runs.is_some()).map(|launch| {
            let arguments = Vec::from_iter(launch.parameters.iter().map(|it| &it.argument[..]));
            format!("@{}({})", launch.function, arguments.join(", "))
        });
        // What the preparation saves is not what the passes after it are about.
        let headlines = match runs.as_deref() {
            Some([.., start, end]) => headlines(&start.tally, &end.tally),
            _ => Vec::new(),
        };
        Gains { versions, call, headlines }
    }
}
