//! The command line. Results go to stdout; warnings and progress go to stderr.

mod audit;
mod bench;
mod compare;
mod edit;
mod export;
mod film;
mod import;
mod input;
mod measure;
mod probe;
mod render;
mod steps;
mod sweep;
mod test;
mod walk;
mod watch;

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use anyhow::{Result, anyhow};
use clap::{CommandFactory, Parser, Subcommand};

use crate::strategy::Strategies;

/// The exit status when a check does not hold.
const CHECK_FAILED: u8 = 1;
/// The exit status for bad input or usage.
const BAD_INPUT: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  rushlight                                   open the editor on the demo scene
  rushlight crypt.ron                         open a scene, or a level from another editor
  rushlight render crypt.ron -o crypt.png --strategy penumbra-blur
  rushlight render village.ron -o dusk.gif --tick 0..600
  rushlight bench crypt.ron --strategy ray-polygon --set rays=360
  rushlight compare crypt.ron -o sheet.png    score every strategy against the reference
  rushlight sweep crypt.ron --vary ray-polygon.rays --csv
  rushlight explain crypt.ron 120,64 --strategy shadow-map
  rushlight test scenes --report report.html  run the checks of every scene in a folder
  rushlight walk crypt.ron \"20E 5NE\"
  rushlight import keep.tmx -o keep.ron --walls Collision,Glass:window
  rushlight audit keep.ron -o leaks.png
  rushlight export keep.ron -o keep.tscn --simplify 1";

/// A 2D lighting lab and level editor. Without a command, it opens the editor.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    edit: edit::Edit,
    /// Threads to render on [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = None)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Renders a scene to a PNG, an EXR or a GIF
    Render(render::Render),
    /// Times each stage of a frame, and counts its work
    Bench(bench::Bench),
    /// Scores every strategy, or a picture from another engine, against the reference
    Compare(compare::Compare),
    /// Varies settings, and finds the best trades of error against time
    Sweep(sweep::Sweep),
    /// Says why a pixel is as bright as it is
    Explain(probe::Explain),
    /// Reads the brightness along a line under each strategy, beside the truth
    Line(probe::Line),
    /// Runs a light along a path, and measures how much its shadows flicker
    Shimmer(probe::Shimmer),
    /// Lists the steps that a strategy takes for one light
    Steps(steps::Steps),
    /// Runs the checks that scenes hold
    Test(test::Test),
    /// Runs the mover, and prints where it goes
    Walk(walk::Walk),
    /// Finds leaks, buried lights, and places where the player sticks
    Audit(audit::Audit),
    /// Makes a scene from a Tiled, LDtk, Universal VTT or MovingAI map, or a PNG mask
    Import(import::Import),
    /// Bakes a scene's light, or writes its outlines or a level for another program
    Export(export::Export),
    /// Prints a script that teaches a shell to complete these commands
    Completions { shell: clap_complete::Shell },
}

/// Runs the command in the process's arguments, offering `strategies`.
pub fn run(strategies: Strategies) -> ExitCode {
    let offer = |it: clap::Command| {
        it.mut_arg("overlay", |it| it.value_parser(render::overlays(&strategies)))
    };
    let matches = Arguments::command().mut_subcommand("render", offer).get_matches();
    let arguments = clap::FromArgMatches::from_arg_matches(&matches);
    match dispatch(arguments.unwrap_or_else(|error| error.exit()), strategies) {
        Ok(status) => status.into(),
        // The reader of a pipe, such as `head`, has all that it wants.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("error: {error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if that is a closed pipe.
fn tell(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}

/// Warns of something in `file`.
fn warn(file: &Path, warning: impl Display) {
    tell(format_args!("warning: {}: {warning}", file.display()));
}

/// Prints `text` and gives `status`. A closed pipe must not turn a failure into a success.
fn conclude(status: u8, text: &str, out: &mut impl Write) -> Result<u8> {
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if status == 0 => Err(error.into()),
        _ => Ok(status),
    }
}

/// Gives the exit status.
fn dispatch(arguments: Arguments, strategies: Strategies) -> Result<u8> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.threads.unwrap_or(0).into())
        .build_global()
        .map_err(|cause| anyhow!("the threads cannot be started; lower --threads: {cause}"))?;
    let out = &mut io::BufWriter::new(io::stdout());
    match arguments.command {
        None => arguments.edit.run(strategies, &Arguments::command()),
        Some(Command::Render(render)) => render.run(strategies, out),
        Some(Command::Bench(bench)) => bench.run(strategies, out),
        Some(Command::Compare(compare)) => compare.run(&strategies, out),
        Some(Command::Sweep(sweep)) => sweep.run(&strategies, out),
        Some(Command::Explain(explain)) => explain.run(&strategies, out),
        Some(Command::Line(line)) => line.run(&strategies, out),
        Some(Command::Shimmer(shimmer)) => shimmer.run(&strategies, out),
        Some(Command::Steps(steps)) => steps.run(strategies, out),
        Some(Command::Test(test)) => return test.run(strategies, out),
        Some(Command::Audit(audit)) => return audit.run(&strategies, out),
        Some(Command::Export(export)) => export.run(&strategies, out),
        Some(Command::Walk(walk)) => walk.run(&strategies, out),
        Some(Command::Import(import)) => import.run(&strategies, out),
        Some(Command::Completions { shell }) => {
            // The generator panics on a failed write, so it is given memory to write to.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "rushlight", &mut script);
            Ok(out.write_all(&script)?)
        }
    }?;
    out.flush()?;
    Ok(0)
}
