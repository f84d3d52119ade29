//! What the audit finds, and the edits that fix it.

use crate::{
    Scene,
    geom::{Pixel, Point},
    raster::Span,
    scene::{Grid, Id, Light, Material, Shape, Slide},
};

/// The kind of a [`Finding`], the most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingKind {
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

impl FindingKind {
    /// The kind's name, in one word.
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
    pub fn skipped_searches(scene: &Scene) -> impl Iterator<Item = &'static str> {
        let notes = [
            (all_lights(scene, 0).next().is_none(), "There is no light, so no leak can be found."),
            (scene.player.is_none(), "There is no player, so nothing was checked for walking."),
        ];
        notes.into_iter().filter(|it| it.0).map(|it| it.1)
    }
}

/// One mistake in a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The kind of mistake.
    pub slip: FindingKind,
    /// Where the mistake is.
    pub at: Point,
    /// A leak's ray, the width of a squeeze, or the way up to a snag.
    pub line: Option<[Point; 2]>,
    /// For a leak, the brightness that gets through, summed over pixels. Otherwise 0.
    pub light: f32,
    /// What is wrong, in a sentence.
    pub message: String,
    /// The edit that would fix the mistake, if a simple one would.
    pub fix: Option<Fix>,
}

impl Finding {
    /// The message, and for a leak how much light gets through.
    pub fn sentences(&self) -> String {
        let Self { message, light, .. } = self;
        match self.slip {
            FindingKind::Leak if *light < 0.01 => format!("{message} Only a glimmer gets through."),
            FindingKind::Leak => {
                format!("{message} It lets through {light:.2} pixels' worth of full light.")
            }
            _ => message.clone(),
        }
    }

    /// How many of each kind there are in the result of an audit, as a sentence.
    pub fn tally(findings: &[Self]) -> String {
        let count = |same: &[Self]| {
            let noun = match same[0].slip {
                FindingKind::Buried => "buried light",
                FindingKind::Stuck => "stuck player",
                other => other.word(),
            };
            format!("{} {noun}{}", same.len(), if same.len() == 1 { "" } else { "s" })
        };
        let counts: Vec<_> = findings.chunk_by(|a, b| a.slip == b.slip).map(count).collect();
        if counts.is_empty() { "Nothing was found.".into() } else { counts.join(", ") + "." }
    }
}

/// An edit that fixes a [`Finding`].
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
    /// What the edit does, for a button.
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
        let wall = Some(Material::Wall);
        match self {
            Self::Fill(spans) => {
                spans.iter().for_each(|&it| scene.paint_span(Grid::Pixels, it, wall))
            }
            Self::Cover(shapes) => shapes.iter().for_each(|it| _ = scene.shapes.push(it.clone())),
            Self::Move(id, by) => {
                scene.lights.get_mut(*id).into_iter().for_each(|it| it.shift(*by))
            }
            Self::LookAhead => scene.player.iter_mut().for_each(|it| it.slide = Slide::default()),
            Self::MovePlayer(to) => scene.player.iter_mut().for_each(|it| it.at = *to),
        }
    }
}

/// Every light of `scene` and the player's torch, with its place at `tick`. Muted ones are among
/// them, since a map with its light baked in is played with those on.
pub fn all_lights(scene: &Scene, tick: u64) -> impl Iterator<Item = (&Light, Point)> {
    let torch = scene.player.iter().filter_map(|it| Some((it.torch.as_ref()?, it.at.centre())));
    scene.lights.iter().map(move |light| (light, light.place(tick))).chain(torch)
}

/// What a finding calls `light`, with the reason why it may be dark on the canvas.
pub fn title(light: &Light) -> String {
    let remark = match (light.muted, light.night_only) {
        (true, _) => " (muted)",
        (false, true) => " (night only)",
        (false, false) => "",
    };
    light.title() + remark
}
