//! Finds the slips in a level that otherwise show only in play.

mod buried;
mod leaks;
mod scale;
mod snags;
mod squeezes;
mod walker;

pub(crate) use self::buried::starts_in_solid;
use self::{scale::Scale, walker::Walker};
use super::{Lab, LabError};
use crate::{
    Scene,
    geom::{Pixel, Point},
    occluders::Masks,
    raster::Span,
    scene::{Grid, Id, Light, Material, Shape, Slide},
};

/// What sort of slip it is, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    /// Light passes through a hairline gap between two rooms.
    Leak,
    /// A light is inside a solid.
    Buried,
    /// The player starts inside a solid.
    Stuck,
    /// A gap between two rooms looks as if the player would fit, and it does not.
    Squeeze,
    /// A bump in a wall stops the player.
    Snag,
}

impl Slip {
    /// One word for it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Leak => "leak",
            Self::Buried => "buried",
            Self::Stuck => "stuck",
            Self::Squeeze => "squeeze",
            Self::Snag => "snag",
        }
    }

    /// What cannot be looked for in `scene`, a sentence each.
    pub(crate) fn unsought(scene: &Scene) -> impl Iterator<Item = &'static str> {
        let leaks = all_lights(scene, 0)
            .next()
            .is_none()
            .then_some("There is no light, so no leak can be found.");
        leaks.into_iter().chain(
            scene
                .player
                .is_none()
                .then_some("There is no player, so nothing was checked for walking."),
        )
    }
}

/// One slip in a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What sort it is.
    pub slip: Slip,
    /// Where it is.
    pub at: Point,
    /// A leak's ray, the width of a squeeze, or the way up to a snag.
    pub line: Option<[Point; 2]>,
    /// For a leak, the brightness that gets through, summed over pixels. Otherwise 0.
    pub light: f32,
    /// What is wrong, in a sentence.
    pub message: String,
    /// What would put it right, if anything simple would.
    pub fix: Option<Fix>,
}

impl Finding {
    /// Its message, and how much light it passes.
    pub(crate) fn sentences(&self) -> String {
        match self.slip {
            Slip::Leak if self.light < 0.01 => {
                format!("{} Only a glimmer gets through.", self.message)
            }
            Slip::Leak => format!(
                "{} It lets through {:.2} pixels' worth of full light.",
                self.message, self.light
            ),
            _ => self.message.clone(),
        }
    }

    /// How many of each sort there are in the result of an audit, as a sentence.
    pub(crate) fn tally(findings: &[Self]) -> String {
        let count = |same: &[Self]| {
            let noun = match same[0].slip {
                Slip::Buried => "buried light",
                Slip::Stuck => "stuck player",
                other => other.word(),
            };
            format!("{} {noun}{}", same.len(), if same.len() == 1 { "" } else { "s" })
        };
        let counts: Vec<_> = findings.chunk_by(|a, b| a.slip == b.slip).map(count).collect();
        if counts.is_empty() { "Nothing was found.".into() } else { counts.join(", ") + "." }
    }
}

/// An edit that puts a [`Finding`] right.
#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    /// Paints these pixels as wall.
    Fill(Vec<Span>),
    /// Lays these over everything, where paint would lie under a shape.
    Cover(Vec<Shape>),
    /// Moves a light by this much.
    Move(Id, Point),
    /// Gives the player the default slide rule.
    LookAhead,
    /// Makes the player start on this pixel.
    MovePlayer(Pixel),
}

impl Fix {
    /// What it does, for a button.
    pub fn title(&self) -> &'static str {
        match self {
            Self::Cover(shapes) if shapes.iter().all(|it| it.material == Material::Hole) => {
                "Widen the gap"
            }
            Self::Fill(_) | Self::Cover(_) => "Seal the gap",
            Self::Move(..) | Self::MovePlayer(_) => "Move it out",
            Self::LookAhead => "Let the player look ahead",
        }
    }

    /// Makes the edit.
    pub fn apply(&self, scene: &mut Scene) {
        match self {
            Self::Fill(spans) => spans
                .iter()
                .for_each(|&it| scene.paint_span(Grid::Pixels, it, Some(Material::Wall))),
            Self::Cover(shapes) => shapes.iter().for_each(|it| _ = scene.shapes.push(it.clone())),
            Self::Move(id, by) => {
                scene.lights.get_mut(*id).into_iter().for_each(|it| it.shift(*by))
            }
            Self::LookAhead => scene.player.iter_mut().for_each(|it| it.slide = Slide::default()),
            Self::MovePlayer(to) => scene.player.iter_mut().for_each(|it| it.at = *to),
        }
    }
}

impl Lab<'_> {
    /// Every slip in `scene` at `tick`: by sort, and the leaks that pass most light first.
    pub fn audit(&mut self, scene: &Scene, tick: u64) -> Result<Vec<Finding>, LabError> {
        self.engine().masks(scene, tick)?;
        let masks = Masks::at(scene, tick);
        let mut findings = leaks::find(scene, &masks, tick, self)?;
        findings.extend(buried::lights(scene, &masks, tick));
        self.monitor().begin("Walking", 1);
        if let Some(player) = &scene.player {
            let walker = Walker::new(player, &masks, Scale::of(scene));
            findings.extend(buried::player(&walker));
            findings.extend(squeezes::find(&walker));
            findings.extend(snags::find(&walker));
        }
        findings.sort_by(|a, b| a.slip.cmp(&b.slip).then(b.light.total_cmp(&a.light)));
        Ok(findings)
    }
}

/// Every light of `scene` and the player's torch, with its place at `tick`. Muted ones are among
/// them, since a map with its light baked in is played with those on.
fn all_lights(scene: &Scene, tick: u64) -> impl Iterator<Item = (&Light, Point)> {
    let torch = scene.player.iter().filter_map(|it| Some((it.torch.as_ref()?, it.at.centre())));
    scene.lights.iter().map(move |light| (light, light.place(tick))).chain(torch)
}

/// What a finding calls `light`. It says why the light may be dark on the canvas.
fn title(light: &Light) -> String {
    let remark = match (light.muted, light.night_only) {
        (true, _) => " (muted)",
        (false, true) => " (night only)",
        (false, false) => "",
    };
    light.title() + remark
}
