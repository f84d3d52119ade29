//! `rushlight walk`

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::json;

use super::input::{Input, TickOption};
use crate::{mover::Mover, scene::Moves, strategy::Strategies};

#[derive(clap::Args)]
pub struct WalkArgs {
    /// A scene with a player, or anything that `import` reads
    file: PathBuf,
    /// Counts of one-pixel steps with their headings, as in "20E 5NE"
    #[arg(required = true)]
    moves: Vec<String>,
    /// Print JSON in place of a line of "x y" for the start and after each step
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    time: TickOption,
    #[command(flatten)]
    input: Input,
}

impl WalkArgs {
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<()> {
        let moves: Moves = self.moves.join(" ").parse().map_err(anyhow::Error::msg)?;
        let scene = self.input.open(&self.file, strategies)?.scene;
        let player = scene.player.as_ref().with_context(|| {
            let file = self.file.display();
            format!("{file}: the scene has no player; add one, as in player: (at: (24, 72))")
        })?;
        let path = Mover::new(player).walk_through(&scene, self.time.tick, player.at, &moves);
        if self.json {
            let path: Vec<_> = path.iter().map(|at| [at.x, at.y]).collect();
            return Ok(writeln!(out, "{}", json!({ "path": path }))?);
        }
        Ok(path.iter().try_for_each(|at| writeln!(out, "{} {}", at.x, at.y))?)
    }
}
