//! The `rushlight` command.

fn main() -> std::process::ExitCode {
    rushlight::cli::run(rushlight::strategy::Strategies::default())
}
