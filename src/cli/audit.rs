//! `rushlight audit`

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use super::{
    CHECK_FAILED,
    input::{Input, Time, check_spares},
    watch,
};
use crate::{
    Engine, Frame, Request, Scene,
    analysis::{Finding, Slip},
    color::Color,
    file,
    geom::Point,
    strategy::Strategies,
    trace::{Figure, Overlay},
};

/// Of the ring round a finding, in pixels.
const RING: f64 = 7.0;

#[derive(clap::Args)]
pub struct Audit {
    /// A scene, or anything that `import` reads
    file: PathBuf,
    /// Draw the findings, with their rays, in this .png
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Allow OUT to be the file that is read, or its art
    #[arg(long)]
    force: bool,
    /// Print JSON in place of text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    time: Time,
    #[command(flatten)]
    input: Input,
}

impl Audit {
    /// Gives the exit status.
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<u8> {
        let scene = self.input.open(&self.file, strategies)?.scene;
        if let Some(output) = &self.output {
            ensure!(
                file::extension(output) == "png",
                "{}: the name must end in .png",
                output.display()
            );
            check_spares(output, &scene, &[&self.file], self.force)?;
        }
        let findings = watch::measure(strategies, |lab| lab.audit(&scene, self.time.tick))?;
        Slip::unsought(&scene).for_each(|it| eprintln!("warning: {}: {it}", self.file.display()));
        if let Some(output) = &self.output {
            self.picture(&scene, &findings, strategies)?.save_png(output)?;
        }
        let pair = |it: Point| json!([it.x, it.y]);
        let entry = |it: &Finding| json!({"kind": it.slip.word(), "at": pair(it.at), "line": it.line.map(|it| it.map(pair)), "light": it.light, "message": it.message, "fix": it.fix.as_ref().map(|it| it.title())});
        let line = |it: &Finding| {
            format!(
                "{:<8} {:>12}  {}\n",
                it.slip.word(),
                format!("{}, {}", it.at.pixel().x, it.at.pixel().y),
                it.sentences()
            )
        };
        let text = match self.json {
            true => json!({"ok": findings.is_empty(), "findings": findings.iter().map(entry).collect::<Vec<_>>()}).to_string(),
            false => findings.iter().map(line).chain([Finding::tally(&findings)]).collect(),
        };
        // A closed pipe must not turn findings into a success.
        match (findings.is_empty(), writeln!(out, "{text}").and_then(|()| out.flush())) {
            (true, printed) => Ok(printed.map(|()| 0)?),
            (false, _) => Ok(CHECK_FAILED),
        }
    }

    fn picture(
        &self,
        scene: &Scene,
        findings: &[Finding],
        strategies: &Strategies,
    ) -> Result<Frame> {
        let (mut seen, mut frame) = (scene.clone(), Frame::default());
        seen.ambient =
            Color(std::array::from_fn(|it| scene.ambient.0[it].max(Scene::DIM_AMBIENT.0[it])));
        watch::render(
            &mut Engine::new(strategies.clone()),
            &seen,
            Request::whole(scene).tick(self.time.tick),
            &mut frame,
        )?;
        let figure = |overlay, points| Figure { overlay, points, caption: String::new() };
        for finding in findings {
            finding.line.inspect(|line| frame.draw(&figure(Overlay::Polygon, line.to_vec())));
            frame.draw(&figure(
                Overlay::Regions,
                (0..24)
                    .map(|it| finding.at + Point::from_degrees(f64::from(15 * it)) * RING)
                    .collect(),
            ));
        }
        Ok(frame)
    }
}
