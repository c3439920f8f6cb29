//! The `icebreak` command.

fn main() -> std::process::ExitCode {
    icebreak::cli::main()
}
