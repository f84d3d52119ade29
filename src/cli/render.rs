//! `rushlight render`

use std::{io::Write, path::PathBuf};

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::{
    input::{Framing, Input, check_spares, named},
    measure::Exactness,
    watch,
};
use crate::{
    Engine, Frame, LinearFrame, Request, Scene, View, analysis::Plan, analysis::Setup, file,
    geom::Point, report, sight, strategy::Strategies, trace::Overlay,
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
pub struct Render {
    /// A scene, or anything that `import` reads
    file: PathBuf,
    /// A .png for 8-bit sRGB, or an .exr for linear f32 RGB
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to show; in the mask white blocks light, and in the error map red is too bright
    #[arg(long, default_value = "final", ignore_case = true, value_parser = named(VIEWS))]
    view: std::option::Option<View>,
    #[command(flatten)]
    exactness: Exactness,
    /// Draw this over a PNG; may be repeated
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = named(Overlay::ALL.map(|it| (it.name(), it))))]
    overlay: Vec<Overlay>,
    #[command(flatten)]
    framing: Framing,
    /// Allow OUT to be the file that is read, or its art
    #[arg(long)]
    force: bool,
    /// Print the picture's path and size, and the work counts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl Render {
    pub fn run(self, strategies: Strategies, out: &mut impl Write) -> Result<()> {
        let scene = self.input.open(&self.file, &strategies)?.scene;
        self.check(&scene, &strategies)?;
        let request = self.framing.request(&scene)?.view(self.view.unwrap_or_default());
        let mut engine = Engine::new(strategies.clone());
        self.warn_of_buried_lights(&mut engine, &scene)?;
        let (size, profile) = if file::extension(&self.output) == "exr" {
            let frame: LinearFrame = watch::render(&mut engine, &scene, request)?;
            frame.save_exr(&self.output)?;
            (frame.size(), frame.profile)
        } else {
            let mut frame: Frame = match self.view {
                Some(_) => watch::render(&mut engine, &scene, request)?,
                None => self.error_map(&scene, request, &strategies)?,
            };
            self.draw_overlays(&mut engine, &scene, request, &mut frame)?;
            frame.save_png(&self.output)?;
            (frame.size(), frame.profile)
        };
        if self.json {
            let counts = report::counts(&profile.counts);
            writeln!(
                out,
                "{}",
                json!({"output": self.output.to_string_lossy(), "size": size, "counts": counts})
            )?;
        }
        Ok(())
    }

    fn error_map(&self, scene: &Scene, request: Request, strategies: &Strategies) -> Result<Frame> {
        let setup = Setup::of(strategies.resolve(scene)?.0, scene);
        let plan = Plan { samples: self.exactness.samples, one_in: Some(1), ..Plan::of(request) };
        Ok(watch::measure(strategies, |lab| {
            let truth = lab.truth(scene, plan)?;
            let reading = lab.reading(&truth, &setup)?;
            lab.error_map(&truth, &reading)
        })?)
    }

    /// Refuses what cannot work, before any time is spent on it.
    fn check(&self, scene: &Scene, strategies: &Strategies) -> Result<()> {
        let output = self.output.display();
        match &*file::extension(&self.output) {
            "png" => {}
            "exr" => ensure!(
                self.overlay.is_empty() && self.view.is_some(),
                "{output}: overlays and the error map are drawn on .png only"
            ),
            _ => bail!("{output}: the name must end in .png or .exr"),
        }
        check_spares(&self.output, scene, &[&self.file], self.force)?;
        let (strategy, _) = strategies.resolve(scene)?;
        if let Some(&overlay) = self.overlay.iter().find(|&&overlay| !strategy.draws(overlay)) {
            let drawers: Vec<_> =
                strategies.iter().filter(|it| it.draws(overlay)).map(|it| it.name).collect();
            bail!(
                "{} draws no {}; add --strategy {}",
                strategy.name,
                overlay.name(),
                drawers.join(" or ")
            );
        }
        Ok(())
    }

    fn warn_of_buried_lights(&self, engine: &mut Engine, scene: &Scene) -> Result<()> {
        let (masks, file) = (engine.masks(scene)?, self.file.display());
        let mut buried =
            scene.lights.iter().filter(|light| sight::settle(masks, light.at).is_none());
        for Point { x, y } in buried.by_ref().take(BURIED_NAMED).map(|light| light.at) {
            eprintln!(
                "warning: {file}: the light at ({x}, {y}) is buried in a solid, and gives no light"
            );
        }
        if let more @ 1.. = buried.count() {
            eprintln!("warning: {file}: {more} more lights are buried");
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
            frame.tint(engine.masks(scene)?, Overlay::Masks.ink()[3]);
        }
        if self.overlay.contains(&Overlay::Edges) {
            engine.edge_figures(scene, request.region)?.iter().for_each(|edge| frame.draw(edge));
        }
        if self.overlay.iter().any(|overlay| overlay.follows_a_light()) {
            for (light, at) in
                scene.placed_lights().filter(|(light, at)| light.reaches(*at, request.region))
            {
                let figures = engine.figures(scene, light, at)?;
                figures
                    .iter()
                    .filter(|it| self.overlay.contains(&it.overlay))
                    .for_each(|it| frame.draw(it));
            }
        }
        Ok(())
    }
}
