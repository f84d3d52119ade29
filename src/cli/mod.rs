//! The command line. Results go to stdout; warnings and progress go to stderr.

mod animation;
mod audit;
mod bench;
mod compare;
mod console;
mod edit;
mod export;
mod import;
mod input;
mod measure;
mod probe;
mod progress;
mod render;
mod steps;
mod sweep;
mod test;
mod walk;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Result, anyhow};
use clap::{CommandFactory, Parser, Subcommand};

use self::console::{BAD_INPUT, tell};
use crate::strategy::Strategies;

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
    command: Option<Action>,
    #[command(flatten)]
    edit: edit::EditArgs,
    /// Threads to render on [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = None)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Action {
    /// Renders a scene to a PNG, an EXR or a GIF
    Render(render::RenderArgs),
    /// Times each stage of a frame, and counts its work
    Bench(bench::BenchArgs),
    /// Scores every strategy, or a picture from another engine, against the reference
    Compare(compare::CompareArgs),
    /// Varies settings, and finds the best trade-offs between error and time
    Sweep(sweep::SweepArgs),
    /// Says why a pixel is as bright as it is
    Explain(probe::ExplainArgs),
    /// Reads the brightness along a line under each strategy, beside the reference
    Line(probe::LineArgs),
    /// Runs a light along a path, and measures how much its shadows flicker
    Shimmer(probe::ShimmerArgs),
    /// Lists the steps that a strategy takes for one light
    Steps(steps::StepsArgs),
    /// Runs the checks that scenes hold
    Test(test::TestArgs),
    /// Runs the mover, and prints where it goes
    Walk(walk::WalkArgs),
    /// Finds leaks, buried lights, and places where the player sticks
    Audit(audit::AuditArgs),
    /// Makes a scene from a Tiled, LDtk, Universal VTT or MovingAI map, or a PNG mask
    Import(import::ImportArgs),
    /// Bakes a scene's light, or writes its outlines or a level for another program
    Export(export::ExportArgs),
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

/// Runs the command, and returns its exit status.
fn dispatch(arguments: Arguments, strategies: Strategies) -> Result<u8> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.threads.unwrap_or(0).into())
        .build_global()
        .map_err(|cause| anyhow!("the threads cannot be started; lower --threads: {cause}"))?;
    let out = &mut io::BufWriter::new(io::stdout());
    match arguments.command {
        None => arguments.edit.run(strategies, &Arguments::command()),
        Some(Action::Render(render)) => render.run(strategies, out),
        Some(Action::Bench(bench)) => bench.run(strategies, out),
        Some(Action::Compare(compare)) => compare.run(&strategies, out),
        Some(Action::Sweep(sweep)) => sweep.run(&strategies, out),
        Some(Action::Explain(explain)) => explain.run(&strategies, out),
        Some(Action::Line(line)) => line.run(&strategies, out),
        Some(Action::Shimmer(shimmer)) => shimmer.run(&strategies, out),
        Some(Action::Steps(steps)) => steps.run(strategies, out),
        Some(Action::Test(test)) => return test.run(strategies, out),
        Some(Action::Audit(audit)) => return audit.run(&strategies, out),
        Some(Action::Export(export)) => export.run(&strategies, out),
        Some(Action::Walk(walk)) => walk.run(&strategies, out),
        Some(Action::Import(import)) => import.run(&strategies, out),
        Some(Action::Completions { shell }) => {
            // The generator panics on a failed write, so it is given memory to write to.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "rushlight", &mut script);
            Ok(out.write_all(&script)?)
        }
    }?;
    out.flush()?;
    Ok(0)
}
