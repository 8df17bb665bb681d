//! The `stepopt` command.

fn main() -> std::process::ExitCode {
    #[cfg(not(target_family = "wasm"))]
    return stepopt::cli::main();
    #[cfg(target_family = "wasm")]
    std::process::ExitCode::FAILURE
}
