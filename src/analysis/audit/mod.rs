//! Finds the mistakes in a level that otherwise show only in play.

mod buried;
mod finding;
mod leaks;
mod scale;
mod snags;
mod squeezes;
mod walker;

pub(crate) use self::buried::starts_in_solid;
pub use self::finding::{Finding, FindingKind, Fix};
use self::{scale::LevelScale, walker::PlayerProbe};
use super::{Lab, lab::Result};
use crate::{Scene, occluders::Masks};

impl Lab<'_> {
    /// Every finding in `scene` at `tick`: by kind, and the leaks that pass most light first.
    pub fn audit(&mut self, scene: &Scene, tick: u64) -> Result<Vec<Finding>> {
        self.engine().masks(scene, tick)?;
        let masks = Masks::at(scene, tick);
        let mut findings = leaks::find(scene, &masks, tick, self)?;
        findings.extend(buried::lights(scene, &masks, tick));
        self.monitor().begin("Walking", 1);
        if let Some(player) = &scene.player {
            let walker = PlayerProbe::new(player, &masks, LevelScale::of(scene));
            findings.extend(buried::player(&walker));
            findings.extend(squeezes::find(&walker));
            findings.extend(snags::find(&walker));
        }
        findings.sort_by(|a, b| a.slip.cmp(&b.slip).then(b.light.total_cmp(&a.light)));
        Ok(findings)
    }
}
