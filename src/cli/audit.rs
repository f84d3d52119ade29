//! `rushlight audit`

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use serde_json::{Value, json};

use super::{
    console::{CHECK_FAILED, conclude, warn},
    input::{Input, TickOption, check_extension, check_not_input},
    progress,
};
use crate::{
    Engine, Frame, Request, Scene,
    analysis::{Finding, FindingKind},
    color::Color,
    geom::{Pixel, Point, Rect},
    strategy::Strategies,
    trace::{Figure, Legend, Overlay},
};

/// The ray of a leak, or the way of the player.
const LINE: Overlay =
    Overlay::Custom(&Legend { name: "finding", help: "", ink: [90, 210, 255, 255] });

/// The radius of the ring round a finding, in widths of its line.
const RING_RADIUS: f64 = 7.0;
/// Lines grow by a pixel for each this many along the picture's longer side, so that they still
/// show when a large level is fitted to a screen.
const PIXELS_PER_LINE_WIDTH: usize = 1024;
/// Degrees from one corner of the ring to the next.
const RING_DEGREES: usize = 15;

#[derive(clap::Args)]
pub struct AuditArgs {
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
    time: TickOption,
    #[command(flatten)]
    input: Input,
}

impl AuditArgs {
    /// Runs the audit, and returns the exit status.
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<u8> {
        let scene = self.input.open(&self.file, strategies)?.scene;
        if let Some(output) = &self.output {
            check_extension(output, &["png"])?;
            check_not_input(output, &scene, &[&self.file], self.force)?;
        }
        let findings = progress::measure(strategies, |lab| lab.audit(&scene, self.time.tick))?;
        FindingKind::skipped_searches(&scene).for_each(|it| warn(&self.file, it));
        if let Some(output) = &self.output {
            picture(&scene, self.time.tick, &findings, strategies)?.save_png(output)?;
        }
        let text = if self.json {
            let entries: Value = findings.iter().map(entry).collect();
            json!({"ok": findings.is_empty(), "findings": entries}).to_string()
        } else {
            findings.iter().map(line).chain([Finding::tally(&findings)]).collect()
        };
        conclude(if findings.is_empty() { 0 } else { CHECK_FAILED }, &(text + "\n"), out)
    }
}

/// The scene, with a ring round each finding.
fn picture(scene: &Scene, tick: u64, findings: &[Finding], with: &Strategies) -> Result<Frame> {
    let mut seen = scene.clone();
    seen.ambient =
        Color(std::array::from_fn(|it| scene.ambient.0[it].max(Scene::DIM_AMBIENT.0[it])));
    let request = Request::whole(scene).tick(tick);
    let mut frame = Frame::default();
    progress::render(&mut Engine::new(with.clone()), &seen, request, &mut frame)?;
    let longest = scene.bounds().width().max(scene.bounds().height());
    let width = longest.div_ceil(PIXELS_PER_LINE_WIDTH) as i32;
    for finding in findings {
        if let Some(line) = finding.line {
            draw(&mut frame, LINE, &line, width);
        }
        let angles = (0..360).step_by(RING_DEGREES).map(f64::from);
        let radius = RING_RADIUS * f64::from(width);
        let ring: Vec<_> = angles.map(|it| finding.at + Point::from_degrees(it) * radius).collect();
        draw(&mut frame, Overlay::Regions, &ring, width);
    }
    Ok(frame)
}

/// Draws the line or ring through `points`, about `width` pixels thick, in the ink of `overlay`.
fn draw(frame: &mut Frame, overlay: Overlay, points: &[Point], width: i32) {
    let offsets = -(width / 2)..width - width / 2;
    for offset in Rect::new(offsets.clone(), offsets).pixels() {
        let points = points.iter().map(|&it| it + offset.corner()).collect();
        frame.draw(&Figure { overlay, points, caption: String::new() });
    }
}

fn entry(finding: &Finding) -> Value {
    let pair = |it: Point| [it.x, it.y];
    json!({
        "kind": finding.slip.word(),
        "at": pair(finding.at),
        "line": finding.line.map(|ends| ends.map(pair)),
        "light": finding.light,
        "message": finding.message,
        "fix": finding.fix.as_ref().map(|it| it.title()),
    })
}

fn line(finding: &Finding) -> String {
    let Pixel { x, y } = finding.at.pixel();
    format!("{:<8} {:>12}  {}\n", finding.slip.word(), format!("{x}, {y}"), finding.sentences())
}
