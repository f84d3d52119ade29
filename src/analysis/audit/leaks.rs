//! Hairline gaps between rooms, and the light that each lets through: that which sealing it takes
//! away.

use std::collections::HashSet;

use rayon::prelude::*;

use super::{
    finding::{Finding, FindingKind, Fix, all_lights, title},
    scale::LevelScale,
};
use crate::{
    Engine, LinearFrame, Request, Scene, View,
    analysis::{
        Lab, brightness,
        lab::Result,
        rooms::{self, Bitmap, Gap, Pinch, Plugs, Rooms},
    },
    engine::{Progress, Reuse},
    geom::{Pixel, Point, Rect},
    occluders::Masks,
    raster::Span,
    scene::{Door, Light, List, Shape},
};

/// How far a slit is followed from its narrowest place, in pixels at the base scale.
const LONGEST_SLIT: i32 = 512;
/// How far beyond a slit its light is counted, in pixels at the base scale.
const COUNTED: i32 = 192;
/// Less of a change in a pixel than this may be rounding.
const FAINTEST: f32 = 1e-5;
/// The most pixels that are rendered at once, which bounds memory.
const SLAB: usize = 1 << 20;

/// A way for light from one room to another.
struct Slit<'a> {
    rooms: &'a Rooms,
    /// The slit's narrowest place.
    gap: &'a Gap,
    /// All the pixels of the slit.
    spans: Vec<Span>,
}

/// Measures the light that passes through slits.
struct LeakMeter<'a> {
    /// The level with no light of any kind.
    scene: Scene,
    tick: u64,
    scale: LevelScale,
    /// Every light, muted or not, with the place that it has at `tick`.
    lights: Vec<(&'a Light, Point)>,
    progress: &'a Progress,
}

/// The light that one lamp sends through a slit.
struct LeakedLight {
    /// The brightness, summed over pixels.
    light: f32,
    /// Where the beam is both far from the slit and still bright.
    end: Point,
}

/// The leaks of `scene`, whose masks at `tick` are `masks`.
pub fn find(scene: &Scene, masks: &Masks, tick: u64, lab: &mut Lab) -> Result<Vec<Finding>> {
    let (monitor, strategies) = (lab.monitor(), lab.engine().strategies().clone());
    let meter = LeakMeter::new(scene, tick, &monitor.progress);
    if meter.lights.is_empty() {
        return Ok(Vec::new());
    }
    monitor.begin("Finding gaps", 1);
    let divide = |solids| divide(solids, masks, meter.scale);
    let divisions: Vec<Rooms> = barriers(scene, masks, tick).into_iter().map(divide).collect();
    let slits = slits(&divisions, masks, meter.scale);
    monitor.begin("Measuring leaks", slits.len());
    let engines = || [0, 1].map(|_| Engine::new(strategies.clone()).with_reuse(Reuse::MASKS));
    let found = slits.par_iter().map_init(engines, |engines, slit| {
        monitor.advance();
        meter.measure(slit, engines)
    });
    found.filter_map(Result::transpose).collect()
}

/// What blocks light as the level stands, and then the same with its doors and windows shut, if
/// that differs. The second parts rooms that a door or a window joins. The first shows a gap that
/// has glass or water in front of it.
fn barriers(scene: &Scene, masks: &Masks, tick: u64) -> Vec<Bitmap> {
    let is_open = |shape: &Shape| shape.door == Some(Door::Open);
    let shut = scene.shapes.iter().any(is_open).then(|| {
        let mut scene = scene.clone();
        scene.shapes.iter_mut().for_each(|shape| shape.door = shape.door.and(Some(Door::Shut)));
        Masks::at(&scene, tick)
    });
    let mut barriers = vec![
        Bitmap::from_fn(masks.bounds(), |word, y| masks.opaque_word(word, y)),
        Bitmap::from_fn(masks.bounds(), |word, y| {
            let found = shut.as_ref().unwrap_or(masks).word(word, y);
            found.opaque | found.solid
        }),
    ];
    barriers.dedup();
    barriers
}

/// The rooms between `solids`, with every hairline plugged. Only a hairline between two walls can
/// be a gap: one beside the scene's edge, a window or an open door is nothing to mend.
fn divide(solids: Bitmap, masks: &Masks, scale: LevelScale) -> Rooms {
    let is_wall = |pixel: Pixel| masks.bounds().contains(pixel) && masks.blocks_light(pixel);
    let (mut candidates, fixed): (Vec<Pinch>, _) =
        rooms::pinches(&solids, scale.hairline()).partition(|it| it.0.into_iter().all(is_wall));
    candidates.sort_by(|a, b| a.width().total_cmp(&b.width()));
    Rooms::new(solids, &Plugs { candidates, fixed }, scale.sizes())
}

/// The slits of all the `divisions` of a level, but none that an earlier division has too.
fn slits<'a>(divisions: &'a [Rooms], masks: &Masks, scale: LevelScale) -> Vec<Slit<'a>> {
    let mut slits: Vec<Slit> = Vec::new();
    for rooms in divisions {
        let known: HashSet<Pixel> = slits.iter().flat_map(Slit::pixels).collect();
        let new = rooms.gaps().par_iter().filter(|it| !known.contains(&it.middle()));
        let new =
            new.map(|gap| Slit { rooms, gap, spans: rooms.slit(gap, scale.length(LONGEST_SLIT)) });
        // Glass in a slit shows that the slit is meant.
        slits.par_extend(new.filter(|slit| !slit.pixels().any(|it| masks.blocks_movement(it))));
    }
    slits
}

impl Slit<'_> {
    fn pixels(&self) -> impl Iterator<Item = Pixel> {
        self.spans.iter().flat_map(|it| it.area().pixels())
    }

    fn area(&self) -> Rect {
        self.spans.iter().map(|it| it.area()).fold(self.gap.area(), Rect::union)
    }
}

impl<'a> LeakMeter<'a> {
    fn new(level: &'a Scene, tick: u64, progress: &'a Progress) -> Self {
        // With no sky it is night, so the lights that burn only then are on.
        let mut scene = level.with_default_strategy();
        (scene.ambient, scene.sky, scene.weather, scene.player, scene.blend, scene.wall_light) =
            Default::default();
        (scene.lights, scene.settings, scene.checks) = Default::default();
        let lights = all_lights(level, tick).collect();
        Self { scene, tick, scale: LevelScale::of(level), lights, progress }
    }

    /// The finding for `slit`, if any light passes through it into a room. One engine keeps the
    /// level's masks as they are, and the other has them with the slit sealed.
    fn measure(&self, slit: &Slit, engines: &mut [Engine; 2]) -> Result<Option<Finding>> {
        let gap = slit.gap.area();
        let mut near = self.lights.iter().filter(|(light, at)| light.reaches(*at, gap)).peekable();
        if near.peek().is_none() {
            return Ok(None);
        }
        let fix = self.fix(slit, &mut engines[1])?;
        let mut scenes = [self.scene.clone(), self.scene.clone()];
        fix.apply(&mut scenes[1]);
        let mut beams = Vec::new();
        for &(light, at) in near {
            let steady = Light { at, route: None, flicker: 0.0, muted: false, ..light.clone() };
            scenes.iter_mut().for_each(|it| it.lights = List::from_iter([steady.clone()]));
            beams.extend(self.beam(slit, &steady, &scenes, engines)?.map(|it| (it, light, at)));
        }
        let width = slit.gap.pinches[0].width();
        let brightest = beams.iter().min_by(|a, b| b.0.light.total_cmp(&a.0.light));
        Ok(brightest.map(|(beam, light, at)| Finding {
            slip: FindingKind::Leak,
            at: slit.gap.middle().centre(),
            line: Some([*at, beam.end]),
            light: beams.iter().map(|it| it.0.light).sum(),
            message: format!("{} shines through a gap of {width:.0} px.", title(light)),
            fix: Some(fix),
        }))
    }

    /// The light that rooms lose from the first of `scenes` to the second, in which `slit` is
    /// sealed. `light` is the only light of both.
    fn beam(
        &self,
        slit: &Slit,
        light: &Light,
        [open, sealed]: &[Scene; 2],
        [open_engine, sealed_engine]: &mut [Engine; 2],
    ) -> Result<Option<LeakedLight>> {
        // A thin ray can miss the centre of every pixel of a slit, so its mouths are looked at too.
        let close = self.render(open_engine, open, slit.area().grow(1))?;
        if close.pixels().iter().all(|&it| brightness(it) <= 0.0) {
            return Ok(None);
        }
        let counted = (slit.area().grow(self.scale.length(COUNTED)))
            .intersect(Rect::around(light.at, light.radius.into()))
            .intersect(open.bounds());
        let source = Rect::around(light.at, light.source_radius.into()).grow(1);
        let region = beam_bounds(source, slit.gap.area().grow(1), counted);
        let (middle, rows) = (slit.gap.middle().centre(), SLAB / region.width().max(1));
        let (mut beam, mut best) = (LeakedLight { light: 0.0, end: middle }, 0.0);
        for top in region.rows().step_by(rows) {
            let slab = region.intersect(Rect { top, bottom: top + rows as i32, ..region });
            let before = self.render(open_engine, open, slab)?;
            let after = self.render(sealed_engine, sealed, slab)?;
            let pairs = before.region().pixels().zip(before.pixels().iter().zip(after.pixels()));
            for (pixel, (&before, &after)) in pairs {
                let lost = brightness(before) - brightness(after);
                if lost > FAINTEST * light.intensity && slit.rooms.room_at(pixel).is_some() {
                    beam.light += lost;
                    let score = f64::from(lost) * (pixel.centre() - middle).length();
                    if score > best {
                        (best, beam.end) = (score, pixel.centre());
                    }
                }
            }
        }
        Ok((beam.light > 0.0).then_some(beam))
    }

    fn render(&self, engine: &mut Engine, scene: &Scene, region: Rect) -> Result<LinearFrame> {
        let request = Request { region, stride: 1, tick: self.tick, view: View::Lightmap };
        let mut frame = LinearFrame::default();
        Ok(engine.render_watched(scene, request, &mut frame, self.progress).map(|()| frame)?)
    }

    /// Seals `slit` with paint, unless a shape above the paint would keep it open.
    fn fix(&self, slit: &Slit, engine: &mut Engine) -> Result<Fix> {
        let (fill, mut painted) = (Fix::Fill(slit.spans.clone()), self.scene.clone());
        fill.apply(&mut painted);
        let masks = engine.masks(&painted, self.tick)?;
        Ok(match slit.gap.pixels.iter().all(|&it| masks.blocks_light(it)) {
            true => fill,
            false => Fix::Cover(slit.gap.pinches.iter().map(|it| Shape::new(it.ends())).collect()),
        })
    }
}

/// A part of `within` that holds all that rays from `source` reach once they have passed `gap`.
fn beam_bounds(source: Rect, gap: Rect, within: Rect) -> Rect {
    let turned = |it: Rect| Rect::new(it.rows(), it.columns());
    let level = level_beam_bounds(source, gap, within);
    turned(level_beam_bounds(turned(source), turned(gap), turned(level)))
}

/// Narrows `within` as [`beam_bounds`] does, if `source` lies wholly east or west of `gap`.
fn level_beam_bounds(source: Rect, gap: Rect, within: Rect) -> Rect {
    let (distance, columns) = match (gap.left - source.right, source.left - gap.right) {
        (distance @ 1.., _) => (distance, gap.left..within.right),
        (_, distance @ 1..) => (distance, within.left..gap.right),
        _ => return within,
    };
    // A ray that climbs by `rise` on its way to the gap goes on at that slope or less.
    let slope = |rise: i32| f64::from(rise.max(0)) / f64::from(distance);
    let spread = |rise: i32| (slope(rise) * columns.len() as f64).ceil() as i32;
    let rows =
        gap.top - spread(source.bottom - gap.top)..gap.bottom + spread(gap.bottom - source.top);
    within.intersect(Rect::new(columns, rows))
}
