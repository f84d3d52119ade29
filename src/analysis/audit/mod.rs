//! Finds the slips in a level that otherwise show only in play.

mod leaks;
mod patch;
mod pinches;
mod walking;

use super::{Lab, LabError};
use crate::{
    Scene,
    geom::{Point, Rect},
    occluders::Masks,
    raster::Span,
    scene::{Grid, Id, Material, Shape, Slide},
    sight,
};

/// The furthest that a buried light is moved, in pixels.
const DEEPEST_BURIAL: f64 = 64.0;

/// What sort of slip it is, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    /// Light passes through a gap of up to 3 px.
    Leak,
    /// A light is inside a solid.
    Buried,
    /// A gap looks as if the player would fit, and it does not.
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
            Self::Squeeze => "squeeze",
            Self::Snag => "snag",
        }
    }

    /// What cannot be looked for in `scene`, a sentence each.
    pub(crate) fn unsought(scene: &Scene) -> impl Iterator<Item = &'static str> {
        let leaks = scene
            .placed_lights(0)
            .next()
            .is_none()
            .then_some("No light is on, so no leak can be found.");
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
            let noun =
                if same[0].slip == Slip::Buried { "buried light" } else { same[0].slip.word() };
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
}

impl Fix {
    /// What it does, for a button.
    pub fn title(&self) -> &'static str {
        match self {
            Self::Cover(shapes) if shapes.iter().all(|it| it.material == Material::Hole) => {
                "Widen the gap"
            }
            Self::Fill(_) | Self::Cover(_) => "Seal the gap",
            Self::Move(..) => "Move it out",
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
        }
    }
}

impl Lab<'_> {
    /// Every slip in `scene` at `tick`: by sort, and the leaks that pass most light first.
    pub fn audit(&mut self, scene: &Scene, tick: u64) -> Result<Vec<Finding>, LabError> {
        self.engine().masks(scene, tick)?;
        let masks = Masks::at(scene, tick);
        let mut findings = leaks::find(scene, &masks, tick, self)?;
        findings.extend(buried(scene, &masks, tick));
        self.monitor().begin("Walking", 1);
        findings.extend(scene.player.iter().flat_map(|it| walking::find(it, &masks)));
        findings.sort_by(|a, b| a.slip.cmp(&b.slip).then(b.light.total_cmp(&a.light)));
        Ok(findings)
    }
}

fn buried(scene: &Scene, masks: &Masks, tick: u64) -> impl Iterator<Item = Finding> {
    let lights = scene
        .lights
        .entries()
        .filter(|it| !it.1.muted)
        .map(move |(id, it)| (id, it, it.place(tick)));
    lights.filter(|it| sight::settle(masks, it.2).is_none()).map(|(id, light, at)| {
        let near = |reach| {
            Rect::around(at, reach)
                .intersect(masks.bounds())
                .pixels()
                .any(|it| !masks.blocks_light(it))
        };
        let depth = std::iter::successors(Some(1.0), |it| Some(it * 2.0))
            .take_while(|&it| it <= DEEPEST_BURIAL)
            .find(|&it| near(it));
        let out = depth.map(|depth| sight::clear_of_walls(masks, at, light.source_radius, depth));
        Finding {
            slip: Slip::Buried,
            at,
            line: out.map(|out| [at, out]),
            light: 0.0,
            message: format!("{} is inside a solid, and gives no light.", light.title()),
            fix: out.map(|out| Fix::Move(id, out - at)),
        }
    })
}
