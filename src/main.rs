//! The `engine` command.

#[cfg(unix)]
mod allocator;

fn main() -> std::process::ExitCode {
    movegraph::cli::main()
}
