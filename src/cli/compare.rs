//! `rushlight compare`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::{
    input::{Input, named},
    measure::{self, Contenders, Output, Scope},
    progress,
};
use crate::{
    Scene,
    analysis::{Encoding, ExternalImage},
    report::{Report, Sheet},
    strategy::Strategies,
};

const ENCODINGS: [(&str, Encoding); 2] = [("linear", Encoding::Linear), ("srgb", Encoding::Srgb)];

#[derive(clap::Args)]
pub struct CompareArgs {
    /// A scene, or anything that `import` reads
    file: PathBuf,
    #[command(flatten)]
    field: Contenders,
    /// Score this lightmap from another engine, a PNG or an EXR, in place of the strategies
    #[arg(long, value_name = "FILE", conflicts_with = "only")]
    image: Option<PathBuf>,
    /// The image is this light's visibility mask: its name, or its number from 0
    #[arg(long, requires = "image")]
    light: Option<String>,
    /// What the image's numbers mean [default: srgb for a PNG lightmap, else linear]
    #[arg(long, requires = "image", ignore_case = true, value_parser = named(ENCODINGS))]
    encoding: Option<Encoding>,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl CompareArgs {
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<()> {
        let scene = self.input.open(&self.file, strategies)?.scene;
        if let Some(image) = &self.image {
            return self.score_image(image, &scene, strategies, out);
        }
        let plan = self.scope.plan(&scene)?;
        let setups = self.field.setups(&scene, strategies, self.input.names_a_strategy())?;
        self.output.check(&scene, &[&self.file])?;
        let (truth, scores) = progress::measure(strategies, |lab| {
            let truth = lab.truth(&scene, plan)?;
            lab.scores(&truth, &setups).map(|scores| (truth, scores))
        })?;
        self.output.deliver(&Report::of_scores(&truth, &scores), out, |path| {
            let sheet =
                progress::measure(strategies, |lab| Sheet::of_scores(lab, &scene, plan, &scores))?;
            Ok(sheet.draw().save(path)?)
        })
    }

    fn score_image(
        &self,
        file: &Path,
        scene: &Scene,
        strategies: &Strategies,
        out: &mut impl Write,
    ) -> Result<()> {
        let plan = self.scope.plan(scene)?;
        let mask_of = self.light.as_deref().map(|it| measure::light(scene, Some(it), plan.tick));
        let mask_of = mask_of.transpose()?;
        self.output.check(scene, &[&self.file, file])?;
        let external = ExternalImage { file, mask_of, encoding: self.encoding };
        let (truth, reading) =
            progress::measure(strategies, |lab| lab.read_external(scene, plan, external))?;
        let errors = truth.errors(&reading);
        let report = Report::of_image(&truth, &file.to_string_lossy(), &errors);
        self.output.deliver(&report, out, |path| {
            let map = progress::measure(strategies, |lab| lab.error_map(&truth, &reading))?;
            Ok(Sheet::of_map(map, &errors, truth.is_sample()).draw().save(path)?)
        })
    }
}
