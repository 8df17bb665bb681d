//! Measures how long each stage of a pipeline takes.

/// Gives the time in milliseconds. The front end supplies it, since WebAssembly has no clock of its own.
pub type Clock = fn() -> f64;

/// Loop passes that share a walk take turns, so a stage's time is the sum of its turns.
#[derive(Debug)]
pub struct Stopwatch {
    clock: Clock,
    turn_start: f64,
    /// For each stage.
    pub milliseconds: Vec<f64>,
}

impl Stopwatch {
    pub fn start(clock: Clock, stage_count: usize) -> Self {
        Self { clock, turn_start: clock(), milliseconds: vec![0.0; stage_count] }
    }

    /// Adds the time since the last turn ended to `stage`.
    pub fn end_turn(&mut self, stage: usize) {
        let now = (self.clock)();
        // An empty pipeline has no stage to charge.
        if let Some(total) = self.milliseconds.get_mut(stage) {
            *total += now - self.turn_start;
        }
        self.turn_start = now;
    }
}
