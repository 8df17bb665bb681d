//! Splits work that only reads a module between two threads.

use std::thread;

use super::{Global, Module};

/// For fewer instructions, starting a thread costs more than it saves.
const MIN_INSTS_FOR_A_THREAD: usize = 3000;

impl Module {
    /// Splits `globals` into two parts of about the same size, and returns the result of `work` on each.
    /// Either part may be empty.
    pub fn in_halves<R: Send>(&self, globals: &[Global], work: impl Fn(&[Global]) -> R + Sync) -> [R; 2] {
        let size = |&global: &Global| self.function(global).map_or(0, |f| f.inst_capacity());
        let total: usize = globals.iter().map(size).sum();
        if total < MIN_INSTS_FOR_A_THREAD || cfg!(target_family = "wasm") {
            return [work(globals), work(&[])];
        }
        let mut middle = 0;
        let mut size_so_far = 0;
        for global in globals {
            size_so_far += size(global);
            if size_so_far > total / 2 {
                break;
            }
            middle += 1;
        }
        let (first, second) = globals.split_at(middle);
        thread::scope(|scope| {
            let second_thread = thread::Builder::new().spawn_scoped(scope, || work(second));
            let first_result = work(first);
            let second_result = match second_thread {
                Ok(thread) => thread.join().expect("the work does not panic"),
                Err(_) => work(second),
            };
            [first_result, second_result]
        })
    }
}
