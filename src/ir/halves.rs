//! Work that only reads a module can take two cores.

use std::thread;

use super::{Global, Module};

/// For fewer instructions, starting a thread costs more than it saves.
const WORTH_A_THREAD: usize = 3000;

impl Module {
    /// What `work` makes of the first part of `globals`, and of the rest. Either part may be empty.
    pub fn in_halves<R: Send>(&self, globals: &[Global], work: impl Fn(&[Global]) -> R + Sync) -> [R; 2] {
        let sizes = globals.iter().map(|&global| self.function(global).map_or(0, |f| f.inst_capacity()));
        let (total, mut passed) = (sizes.clone().sum::<usize>(), 0);
        if total < WORTH_A_THREAD || cfg!(target_family = "wasm") {
            return [work(globals), work(&[])];
        }
        let is_in_first = |size: &usize| {
            passed += size;
            passed <= total / 2
        };
        let (first, rest) = globals.split_at(sizes.take_while(is_in_first).count());
        thread::scope(|scope| {
            let helper = thread::Builder::new().spawn_scoped(scope, || work(rest));
            [
                work(first),
                helper.map_or_else(|_| work(rest), |it| it.join().expect("the work does not panic")),
            ]
        })
    }
}
