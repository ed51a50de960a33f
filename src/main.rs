//! The `cotejo` command.

fn main() -> std::process::ExitCode {
    cotejo::cli::main()
}
