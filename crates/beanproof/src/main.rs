//! The `beanproof` command: reads what the user gave, runs the verifier within its limits, and prints the answer.

mod bench;
mod check;
mod doctor;
mod file_kind;
mod input_file;
mod journal;
mod options;
mod process_tree;
mod program;
mod property_file;
mod replay;
mod saved_file;
mod scratch;
mod shard;
mod supervisor;
mod task;
mod verify;
mod witness_files;

use clap::{CommandFactory, Parser, Subcommand};
use std::io::{self, Write};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Proves a Java program safe, or finds the inputs that break it.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Verify a program from its main method
    #[command(after_help = "Exit status: 0 SAFE, 1 VIOLATION, 3 UNKNOWN, 2 a wrong call or set-up.")]
    Verify(verify::Arguments),
    /// Check methods on symbolic arguments, with no harness to write
    #[command(after_help = "Exit status: 1 if a method has a violation, else 3 if one is unknown, else 0; \
        2 a wrong call or set-up.")]
    #[command(mut_arg("timeout", |timeout| timeout.default_value("10").help("Wall time for each method")))]
    #[command(mut_arg("memory", |memory| memory.help("Cap on the memory of all jobs together [default: 1600M a job]")))]
    #[command(mut_arg("main", |main| main.help("The same as --method CLASS#main")))]
    Check(check::Arguments),
    #[command(hide = true, name = check::WORKER_COMMAND)]
    CheckWorker,
    /// Confirm or reject a witness or a saved violation on the confined JVM
    #[command(after_help = "Exit status: 0 CONFIRMED, 1 REJECTED, 3 UNKNOWN, 2 a wrong call or set-up.")]
    Replay(replay::Arguments),
    /// Run and score SV-COMP tasks
    #[command(after_help = "Exit status: 0, or 1 after a wrong verdict or a crash, or 2 for a wrong call or set-up.")]
    Bench(bench::Arguments),
    /// Show the JDK, the solver and the confinement that were found, and the remedy for what is missing
    #[command(after_help = "Exit status: 0, or 2 if something is missing.")]
    Doctor(doctor::Arguments),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// The exit status for a wrong call or set-up. clap uses it too.
const WRONG_CALL: i32 = 2;

fn main() {
    let status = run(Cli::parse().command).unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {error:#}");
        WRONG_CALL
    });
    process_tree::exit(status)
}

fn run(command: Command) -> anyhow::Result<i32> {
    process_tree::end_with_signals()?;
    scratch::create();
    match command {
        Command::Verify(arguments) => verify::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::CheckWorker => check::serve(),
        Command::Replay(arguments) => replay::run(arguments),
        Command::Bench(arguments) => bench::run(arguments),
        Command::Doctor(arguments) => doctor::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "beanproof", &mut script);
            print(str::from_utf8(&script)?).map(|()| 0)
        }
    }
}

/// Writes to standard output, with styles only for a terminal. A reader that has left is no error.
fn print(text: &str) -> anyhow::Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => anyhow::bail!("cannot print the result: {error}"),
        _ => Ok(()),
    }
}

/// Tells the user something beside the result.
fn note(text: &str) {
    let _ = writeln!(io::stderr(), "note: {text}");
}
