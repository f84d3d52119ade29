//! `rushlight render`

use std::{borrow::Cow, io::Write, path::PathBuf};

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;
use serde_json::json;

use super::{
    animation::{Animation, GIF_PIXEL_BYTES},
    console::warn,
    input::{Input, RegionOption, check_not_input, named},
    measure::Samples,
    progress,
};
use crate::{
    Engine, Frame, LinearFrame, Request, Scene, View,
    analysis::{Plan, Setup},
    engine::Reuse,
    file,
    geom::Point,
    report, sight,
    strategy::Strategies,
    trace::Overlay,
};

/// The error map is no view of the engine's.
const VIEWS: [(&str, Option<View>); 4] = [
    ("final", Some(View::Final)),
    ("lightmap", Some(View::Lightmap)),
    ("mask", Some(View::Mask)),
    ("error", None),
];
/// Buried lights that are named one by one.
const BURIED_NAMED: usize = 5;

#[derive(clap::Args)]
pub struct RenderArgs {
    /// A scene, or anything that `import` reads
    file: PathBuf,
    /// A .png for 8-bit sRGB, an .exr for linear f32 RGB, or a .gif
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to show; in the mask white blocks light, and in the error map red is too bright
    #[arg(long, default_value = "final", ignore_case = true, value_parser = named(VIEWS))]
    view: std::option::Option<View>,
    #[command(flatten)]
    exactness: Samples,
    /// Draw this over a PNG or a GIF; may be repeated
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = overlays(&Strategies::default()))]
    overlay: Vec<Overlay>,
    #[command(flatten)]
    place: RegionOption,
    #[command(flatten)]
    animation: Animation,
    /// Allow OUT to be the file that is read, or its art
    #[arg(long)]
    force: bool,
    /// Print the last picture's path and size, and its work counts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl RenderArgs {
    pub fn run(self, strategies: Strategies, out: &mut impl Write) -> Result<()> {
        let scene = self.input.open(&self.file, &strategies)?.scene;
        let request = self.place.request(&scene)?.view(self.view.unwrap_or_default());
        let frames = self.animation.frames(&self.output)?;
        self.check(&scene, &strategies)?;
        for (_, path) in &frames {
            check_not_input(path, &scene, &[&self.file], self.force)?;
        }
        let shows_changes = self.overlay.iter().any(|it| it.shows_changes());
        let (reuse, bar) = match frames.len() {
            1 if !shows_changes => (Reuse::MASKS, ProgressBar::hidden()),
            count => (Reuse::ALL, ProgressBar::new(count as u64)),
        };
        let mut engine = Engine::new(strategies.clone()).with_reuse(reuse);
        self.warn_of_buried_lights(&mut engine, &scene, frames[0].0)?;
        let (mut linear, mut frame) = (LinearFrame::default(), Frame::default());
        if let Some(before) = frames[0].0.checked_sub(1).filter(|_| shows_changes) {
            progress::render(&mut engine, &scene, request.tick(before), &mut frame)?;
        }
        let shots = bar.wrap_iter(frames.iter()).map(|(tick, path)| (request.tick(*tick), path));
        let stage = (&scene, &strategies);
        match &*file::extension(&self.output) {
            "gif" => {
                progress::check_memory(request, GIF_PIXEL_BYTES)?;
                let pictures = shots.map(|(request, _)| {
                    self.picture(&mut engine, stage, request, &mut frame).map(Cow::into_owned)
                });
                self.animation.write_gif(&self.output, pictures)?;
            }
            "png" => {
                for (request, path) in shots {
                    let picture = self.picture(&mut engine, stage, request, &mut frame)?;
                    progress::busy("Writing", || picture.save_png(path))?;
                }
            }
            _ => {
                for (request, path) in shots {
                    progress::render(&mut engine, &scene, request, &mut linear)?;
                    progress::busy("Writing", || linear.save_exr(path))?;
                }
            }
        }
        bar.finish_and_clear();
        if self.json {
            let (size, profile) = match linear.pixels().is_empty() {
                true => (frame.size(), frame.profile),
                false => (linear.size(), linear.profile),
            };
            let report = json!({
                "output": frames[frames.len() - 1].1.to_string_lossy(),
                "size": size,
                "frames": frames.len(),
                "counts": report::counts(&profile.counts),
            });
            writeln!(out, "{report}")?;
        }
        Ok(())
    }

    /// Renders into `frame`. Overlays go on a copy, so that the next frame can start from this one.
    fn picture<'a>(
        &self,
        engine: &mut Engine,
        (scene, strategies): (&Scene, &Strategies),
        request: Request,
        frame: &'a mut Frame,
    ) -> Result<Cow<'a, Frame>> {
        match self.view {
            Some(_) => progress::render(engine, scene, request, frame)?,
            None => *frame = self.error_map(scene, request, strategies)?,
        }
        let mut picture = Cow::Borrowed(&*frame);
        if !self.overlay.is_empty() {
            self.draw_overlays(engine, scene, request, picture.to_mut())?;
        }
        Ok(picture)
    }

    fn error_map(&self, scene: &Scene, request: Request, strategies: &Strategies) -> Result<Frame> {
        let setup = Setup::of(strategies.resolve(scene)?.0, scene);
        let plan = Plan { samples: self.exactness.samples, one_in: Some(1), ..Plan::of(request) };
        Ok(progress::measure(strategies, |lab| {
            let truth = lab.truth(scene, plan)?;
            let reading = lab.reading(&truth, &setup)?;
            lab.error_map(&truth, &reading)
        })?)
    }

    /// Refuses what cannot work, before any time is spent on it.
    fn check(&self, scene: &Scene, strategies: &Strategies) -> Result<()> {
        let output = self.output.display();
        match &*file::extension(&self.output) {
            "png" | "gif" => {}
            "exr" => ensure!(
                self.overlay.is_empty() && self.view.is_some(),
                "{output}: overlays and the error map cannot be drawn on .exr"
            ),
            _ => bail!("{output}: the name must end in .png, .exr or .gif"),
        }
        let (strategy, _) = strategies.resolve(scene)?;
        if let Some(&overlay) = self.overlay.iter().find(|&&overlay| !strategy.draws(overlay)) {
            let drawers: Vec<_> =
                strategies.iter().filter(|it| it.draws(overlay)).map(|it| it.name).collect();
            let drawers = drawers.join(" or ");
            bail!("{} draws no {}; add --strategy {drawers}", strategy.name, overlay.name());
        }
        Ok(())
    }

    fn warn_of_buried_lights(&self, engine: &mut Engine, scene: &Scene, tick: u64) -> Result<()> {
        let masks = engine.masks(scene, tick)?;
        let places = scene.lights.iter().map(|light| light.place(tick));
        let mut buried = places.filter(|&at| sight::settle(masks, at).is_none());
        for Point { x, y } in buried.by_ref().take(BURIED_NAMED) {
            let warning =
                format!("the light at ({x}, {y}) is buried in a solid, and gives no light");
            warn(&self.file, warning);
        }
        if let more @ 1.. = buried.count() {
            warn(&self.file, format!("{more} more lights are buried"));
        }
        Ok(())
    }

    fn draw_overlays(
        &self,
        engine: &mut Engine,
        scene: &Scene,
        request: Request,
        frame: &mut Frame,
    ) -> Result<()> {
        if self.overlay.contains(&Overlay::Masks) {
            frame.tint(engine.masks(scene, request.tick)?, Overlay::Masks.ink()[3]);
        }
        if self.overlay.contains(&Overlay::Edges) {
            engine.for_each_edge_figure(scene, request, |edge| frame.draw(edge))?;
        }
        let changes: Vec<_> =
            self.overlay.iter().flat_map(|&it| frame.changes.figures(it)).collect();
        changes.iter().for_each(|figure| frame.draw(figure));
        if self.overlay.iter().any(|overlay| overlay.follows_a_light()) {
            let lights = scene.placed_lights(request.tick);
            for light in lights.filter(|(light, at)| light.reaches(*at, request.region)) {
                let figures = engine.figures(scene, request.tick, light)?;
                let wanted = figures.iter().filter(|it| self.overlay.contains(&it.overlay));
                wanted.for_each(|it| frame.draw(it));
            }
        }
        Ok(())
    }
}

/// The parser of `--overlay`.
pub fn overlays(strategies: &Strategies) -> clap::builder::ValueParser {
    named(strategies.overlays().into_iter().map(|it| (it.name(), it))).into()
}
