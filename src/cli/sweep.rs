//! `rushlight sweep`

use std::{io::Write, path::PathBuf};

use anyhow::{Result, anyhow};

use super::{
    input::Input,
    measure::{Output, Scope},
    progress,
};
use crate::{
    analysis::Variation,
    report::{Chart, Picture, Report},
    strategy::Strategies,
};

#[derive(clap::Args)]
pub struct SweepArgs {
    /// A scene, or anything that `import` reads
    file: PathBuf,
    /// A setting to vary, and perhaps its values; may be repeated [default: every setting]
    #[arg(long, value_name = "[STRATEGY.]KEY[=VALUE,...]")]
    vary: Vec<String>,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl SweepArgs {
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<()> {
        let scene = self.input.open(&self.file, strategies)?.scene;
        let parse = |text: &String| {
            Variation::parse(text, &scene, strategies)
                .map_err(|cause| anyhow!("--vary {text}: {cause}"))
        };
        let named: Vec<_> = self.vary.iter().map(parse).collect::<Result<_>>()?;
        let variations = if named.is_empty() { Variation::all(strategies) } else { named };
        let plan = self.scope.plan(&scene)?;
        self.output.check(&scene, &[&self.file])?;
        let (truth, trials) = progress::measure(strategies, |lab| {
            let truth = lab.truth(&scene, plan)?;
            lab.sweep(&truth, &variations).map(|trials| (truth, trials))
        })?;
        self.output.deliver(&Report::of_sweep(&truth, &trials), out, |path| {
            let chart = Chart::of_sweep(&trials, strategies).scored_on(&truth);
            Ok(Picture::of_chart(&chart).save(path)?)
        })
    }
}
