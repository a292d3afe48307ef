//! The `hampton` command.

fn main() -> std::process::ExitCode {
    hampton::cli::main()
}
