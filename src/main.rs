//! The `engine` command.

fn main() -> std::process::ExitCode {
    movegraph::cli::main()
}
