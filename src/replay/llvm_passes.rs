//! What LLVM's passes are for, and which of ours does the same job.

pub(super) struct LlvmPass {
    /// Our pipelines that do its job. A log does not give a pass's options, so there may be several to try.
    pub ours: Vec<&'static str>,
    pub purpose: &'static str,
}

/// Finds a pass by the name of its class.
pub(super) fn llvm_pass(name: &str) -> Option<LlvmPass> {
    let class = name.trim_start_matches("llvm::").split('<').next()?;
    include_str!("llvm_passes.txt").lines().find_map(|line| {
        let mut columns = line.split('|').map(str::trim);
        columns.next().filter(|names| names.split(' ').any(|own| own == class))?;
        Some(LlvmPass { ours: columns.next()?.split_whitespace().collect(), purpose: columns.next()? })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipeline::Pipeline;

    #[test]
    fn each_row_is_a_sentence_and_names_passes_that_exist() {
        for line in include_str!("llvm_passes.txt").lines().filter(|line| !line.starts_with('#')) {
            let pass = llvm_pass(line.split(' ').next().unwrap()).unwrap();
            assert!(pass.purpose.starts_with("It ") && pass.purpose.ends_with('.'), "{line}");
            assert!(pass.ours.iter().all(|ours| Pipeline::parse(ours).unwrap().stages.len() == 1), "{line}");
        }
    }
}
