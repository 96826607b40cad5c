//! The `pivotpath` command.

fn main() -> std::process::ExitCode {
    pivotpath_cli::run(std::env::args_os()).into()
}
