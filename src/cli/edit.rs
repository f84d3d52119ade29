use crate::strategy::Strategies;
#[derive(clap::Args)]
pub struct Edit {}
impl Edit {
    pub fn run(self, _: Strategies) -> anyhow::Result<()> {
        Ok(())
    }
}
