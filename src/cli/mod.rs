//! The command line. Results go to stdout; warnings and progress go to stderr.

mod bench;
mod edit;
mod import;
mod input;
mod render;
mod walk;
mod watch;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::strategy::Strategies;

/// The exit status for bad input or usage.
const BAD_INPUT: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  rushlight                                   open the editor on the demo scene
  rushlight crypt.ron                         open a scene, a PNG mask or a MovingAI map
  rushlight render crypt.ron -o crypt.png --strategy penumbra-blur
  rushlight bench crypt.ron --strategy ray-polygon --set rays=360
  rushlight walk crypt.ron \"20E 5NE\"
  rushlight import den312d.map -o den.ron --tile-size 8";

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
    /// Renders a scene to a PNG or an EXR
    Render(render::Render),
    /// Times each stage of a frame, and counts its work
    Bench(bench::Bench),
    /// Runs the mover, and prints where it goes
    Walk(walk::Walk),
    /// Makes a scene from a PNG mask or a MovingAI map
    Import(import::Import),
}

/// Runs the command in the process's arguments, offering `strategies`.
pub fn run(strategies: Strategies) -> ExitCode {
    match dispatch(Arguments::parse(), strategies) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader of a pipe, such as `head`, has all that it wants.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|it: &io::Error| it.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn dispatch(arguments: Arguments, strategies: Strategies) -> anyhow::Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.threads.unwrap_or(0).into())
        .build_global()?;
    let out = &mut io::BufWriter::new(io::stdout());
    match arguments.command {
        None => arguments.edit.run(strategies),
        Some(Command::Render(render)) => render.run(strategies, out),
        Some(Command::Bench(bench)) => bench.run(strategies, out),
        Some(Command::Walk(walk)) => walk.run(&strategies, out),
        Some(Command::Import(import)) => import.run(&strategies, out),
    }?;
    Ok(io::Write::flush(out)?)
}
