//! A hash of each stage of a frame, so that a changed picture can be traced to its cause.
//!
//! Each is of what the stage means and not of how it is stored, and is the same on every machine.

use std::fmt;

use xxhash_rust::xxh3::Xxh3;

use super::checker::{Checker, Result};
use crate::{Frame, LinearFrame, Request, Scene, View, bits, geom::Rect, trace::Trace};

/// A step on the way from a scene to its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// What blocks light and movement.
    Masks,
    /// What each light reaches.
    Visibility,
    /// The light on open pixels.
    Lightmap,
    /// The light in walls.
    WallLight,
    /// The frame itself.
    Picture,
    /// What the engine kept from an earlier frame. Without that, the check holds.
    Cache,
}

impl Stage {
    const HASHED: [Self; 5] =
        [Self::Masks, Self::Visibility, Self::Lightmap, Self::WallLight, Self::Picture];

    /// The stage's name in reports and in goldens.
    pub fn name(self) -> &'static str {
        match self {
            Self::Masks => "masks",
            Self::Visibility => "visibility",
            Self::Lightmap => "lightmap",
            Self::WallLight => "wall-light",
            Self::Picture => "picture",
            Self::Cache => "cache",
        }
    }

    /// What can make this stage the first to differ.
    pub(crate) fn suspects(self) -> &'static str {
        match self {
            Self::Masks => "a wall, shape, door or blocker has changed",
            Self::Visibility => {
                "the walls are the same, but not the strategy's answer, or a light's place or size"
            }
            Self::Lightmap => {
                "the shadows are the same, but not a falloff, colour, cone, blend or the ambient"
            }
            Self::WallLight => "the open pixels have the same light, but not the walls",
            Self::Picture => "the light is the same, but not the art, the rain or the grade",
            Self::Cache => {
                "a fresh engine passes, so something kept from an earlier frame was out of date"
            }
        }
    }
}

/// Stages by name, each with its hash, written as `masks=… visibility=…`.
pub struct StageHashes(Vec<(String, String)>);

impl StageHashes {
    pub fn parse(text: &str) -> Self {
        let pairs = text.split_whitespace().filter_map(|it| it.split_once('='));
        Self(pairs.map(|(name, hash)| (name.into(), hash.into())).collect())
    }

    /// The first stage that both have and whose hashes differ.
    pub fn first_difference(&self, other: &Self) -> Option<Stage> {
        let of = |hashes: &Self, stage: Stage| {
            hashes.0.iter().find(|it| it.0 == stage.name()).map(|it| it.1.clone())
        };
        Stage::HASHED.into_iter().find(|&stage| {
            of(self, stage).zip(of(other, stage)).is_some_and(|(ours, theirs)| ours != theirs)
        })
    }
}

impl fmt::Display for StageHashes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pairs: Vec<_> = self.0.iter().map(|(name, hash)| format!("{name}={hash}")).collect();
        f.write_str(&pairs.join(" "))
    }
}

impl Checker<'_> {
    /// The hashes of `frame`, which `request` made of `scene`.
    pub fn hashes(
        &mut self,
        scene: &Scene,
        request: Request,
        frame: &Frame,
    ) -> Result<StageHashes> {
        let [mut masks, mut visibility, mut lightmap, mut walls, mut picture] =
            Stage::HASHED.map(|_| Xxh3::new());
        let (region, tick) = (frame.region(), request.tick);
        // A wall takes its light from up to two pixels beyond its face.
        let reach = if scene.wall_light > 0 { scene.wall_light.max(2) + 2 } else { 0 };
        let near = region.grow(reach as i32).intersect(scene.bounds());
        let lights = scene.placed_lights(tick).filter(|_| request.view != View::Mask);
        let lights: Vec<_> = lights.filter(|(light, at)| light.reaches(*at, near)).collect();
        let around = lights.iter().fold(near, |all, (light, at)| {
            all.union(Rect::around(*at, light.source_radius.min(light.reach()).into()))
        });
        for &light in &lights {
            let seen = self.engine.trace(scene, tick, light, near, &mut Trace::default())?;
            seen.for_each_run(|span, share| {
                let run = [span.y, span.left, span.right, share.into()];
                visibility.update(run.map(i32::to_le_bytes).as_flattened())
            });
        }
        let view = if request.view == View::Mask { View::Mask } else { View::Lightmap };
        let light: LinearFrame = self.frame(scene, request.view(view))?;
        let (solids, around) = (self.engine.masks(scene, tick)?, around.intersect(scene.bounds()));
        for y in around.rows() {
            for (word, wanted) in bits::words(around.columns()) {
                let found = solids.word(word, y);
                let words = [found.opaque, found.solid].map(|it| (it & wanted).to_le_bytes());
                masks.update(words.as_flattened());
            }
        }
        for (pixel, light) in region.pixels().zip(light.pixels()) {
            let stage = if solids.blocks_light(pixel) { &mut walls } else { &mut lightmap };
            stage.update(light.map(f32::to_le_bytes).as_flattened());
        }
        picture.update(frame.pixels().as_flattened());
        let digests =
            [masks, visibility, lightmap, walls, picture].map(|it| format!("{:016x}", it.digest()));
        Ok(StageHashes(Stage::HASHED.into_iter().map(|it| it.name().into()).zip(digests).collect()))
    }
}
