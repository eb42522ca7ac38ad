fn main() -> std::process::ExitCode {
    questline::run()
}
