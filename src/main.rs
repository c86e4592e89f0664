fn main() -> std::process::ExitCode {
    pycc::cli::main()
}
