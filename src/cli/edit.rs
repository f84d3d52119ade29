//! `rushlight [FILE]`

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::input::Input;
use crate::{convert::Opened, examples, spelling, strategy::Strategies};

const WITHOUT_A_WINDOW: &str =
    "Commands such as render, bench and compare need no display. See rushlight --help.";

#[derive(clap::Args)]
pub struct EditArgs {
    /// A scene, or anything that `import` reads [default: the demo scene]
    file: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl EditArgs {
    /// A missing file whose name is near that of one of the `program`'s commands is taken for a typo.
    pub fn run(self, strategies: Strategies, program: &clap::Command) -> Result<()> {
        let missing = self.file.as_ref().filter(|it| !it.exists()).and_then(|it| it.to_str());
        if let Some(typed) = missing
            && let hint = spelling::hint(typed, program.get_subcommands().map(|it| it.get_name()))
            && !hint.is_empty()
        {
            bail!("there is no file or command {typed:?}{hint}");
        }
        let opened = match &self.file {
            Some(file) => self.input.open(file, &strategies)?,
            None => {
                let mut scene = examples::demo();
                self.input.overrides.apply(&mut scene, &strategies)?;
                Opened { scene, import_report: None }
            }
        };
        open_window(opened, self.file, strategies)
            .map_err(|cause| anyhow!("{cause}\n{WITHOUT_A_WINDOW}"))
    }
}

#[cfg(feature = "gui")]
use crate::gui::run as open_window;

#[cfg(not(feature = "gui"))]
fn open_window(_: Opened, _: Option<PathBuf>, _: Strategies) -> Result<(), &'static str> {
    Err("this build has no editor, because its `gui` feature is off")
}
