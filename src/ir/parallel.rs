//! Shares work that only reads a module between two threads.

use std::sync::Mutex;
use std::thread;

use super::{Global, Module};

/// For fewer instructions, starting a thread costs more than it saves.
const MIN_INSTS_FOR_A_THREAD: usize = 6000;

impl Module {
    /// Gives `globals` to `front` from the first on, while a second thread gives them to `back` from the last on,
    /// until the two meet. So neither waits for the other, however late the thread starts. Returns the results of
    /// `back`, in the order of `globals`.
    pub fn work_from_both_ends<R: Send>(
        &self,
        globals: &[Global],
        front: impl FnMut(Global),
        back: impl FnMut(Global) -> R + Send,
    ) -> Vec<R> {
        let size = |&global: &Global| self.function(global).map_or(0, |f| f.size());
        if cfg!(target_family = "wasm") || globals.iter().map(size).sum::<usize>() < MIN_INSTS_FOR_A_THREAD {
            globals.iter().copied().for_each(front);
            return Vec::new();
        }
        let rest = Mutex::new(globals.iter().copied());
        let rest = || rest.lock().expect("the work does not panic");
        thread::scope(|scope| {
            let from_the_back = || Vec::from_iter(std::iter::from_fn(|| rest().next_back()).map(back));
            // If no thread can be started, the front takes everything.
            let helper = thread::Builder::new().spawn_scoped(scope, from_the_back);
            std::iter::from_fn(|| rest().next()).for_each(front);
            let mut results = helper.map_or(Vec::new(), |it| it.join().expect("the work does not panic"));
            results.reverse();
            results
        })
    }
}
