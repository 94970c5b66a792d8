//! The `bellwether` command.

fn main() -> std::process::ExitCode {
    bellwether::run_command_line()
}
