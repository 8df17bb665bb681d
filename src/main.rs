//! The `stepopt` command.

/// Half of the system allocator's time goes into page faults, which this one avoids.
#[cfg(not(target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    #[cfg(not(target_family = "wasm"))]
    return stepopt::cli::main();
    #[cfg(target_family = "wasm")]
    std::process::ExitCode::FAILURE
}
