//! Hairline gaps, and the light that each lets through.
//!
//! Every pinch between two walls is plugged. A gap is then a patch of pixels that is too narrow to
//! count as a room, and lies between two that do. Its leak is the light that its plugs take away.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::{
    Finding, Fix, Slip,
    patch::Patch,
    pinches::{Barrier, Corner},
};
use crate::{
    Engine, LinearFrame, Request, Scene, View,
    analysis::{Lab, LabError, brightness},
    bits::{self, WORD},
    engine::{Progress, RenderError, Reuse},
    geom::{Pixel, Point, Rect},
    occluders::Masks,
    raster::{self, Span},
    scene::{Light, List, Shape},
};

/// The widest gap that counts, in pixels.
const HAIRLINE: i32 = 3;
/// A solid that ends within this many pixels of a pinch is a speck, and no wall.
const SPECK: i32 = 5;
/// Unless it is one of a row, with hairlines between, that goes on for this many.
const DASHED: i32 = 12;
/// A space that is less than half a square of this side is a nook, and no room.
const NOOK: i32 = 16;
/// How far a gap is followed from a plug, in pixels.
const LONGEST: i32 = 512;
/// How far beyond a gap its light is counted, in pixels.
const COUNTED: i32 = 192;
/// Less of a change in a pixel than this may be rounding.
const FAINTEST: f32 = 1e-5;

struct Gap {
    spans: Vec<Span>,
    area: Rect,
    /// The two wall pixels of each pinch.
    plugs: Vec<[Pixel; 2]>,
}

pub fn find(
    scene: &Scene,
    masks: &Masks,
    tick: u64,
    lab: &mut Lab,
) -> Result<Vec<Finding>, LabError> {
    let (monitor, strategies) = (lab.monitor(), lab.engine().strategies().clone());
    monitor.begin("Finding gaps", 1);
    let mut stage = scene.with_default_strategy();
    (stage.ambient, stage.sky, stage.weather, stage.player, stage.blend, stage.wall_light) =
        Default::default();
    (stage.lights, stage.settings) = Default::default();
    let lights: Vec<Light> = scene
        .placed_lights(tick)
        .map(|(it, at)| Light { at, route: None, flicker: 0.0, ..it.clone() })
        .collect();
    let gaps = if lights.is_empty() { Vec::new() } else { gaps(&stage, masks, tick) };
    monitor.begin("Measuring leaks", gaps.len());
    let engines = || [0, 1].map(|_| Engine::new(strategies.clone()).with_reuse(Reuse::MASKS));
    let found = gaps.par_iter().map_init(engines, |engines, gap| {
        monitor.advance();
        gap.measure(&stage, tick, &lights, engines, &monitor.progress)
    });
    Ok(found.filter_map(Result::transpose).collect::<Result<_, _>>()?)
}

fn plug([from, to]: [Pixel; 2]) -> Shape {
    Shape::new([from.centre(), to.centre()])
}

fn gaps(scene: &Scene, masks: &Masks, tick: u64) -> Vec<Gap> {
    let walls = Barrier(masks, |it| it.opaque);
    let pinch = |corner: Corner| {
        let facing = walls.facing(corner, HAIRLINE + 1).into_iter();
        facing.map(|it| [corner.pixel, it]).find(|&it| are_two_walls(walls, it))
    };
    let pinches: Vec<[Pixel; 2]> = walls.corners().filter_map(pinch).collect();
    let mut plugged = scene.clone();
    pinches.iter().for_each(|&it| _ = plugged.shapes.push(plug(it)));
    let plugged = Masks::at(&plugged, tick);
    let inside = |&[from, to]: &[Pixel; 2]| {
        raster::crossed_pixels(from.centre().snap(), to.centre().snap())
            .find(|&it| !walls.blocks(it))
    };

    let mut starts: BTreeMap<Pixel, Vec<[Pixel; 2]>> = BTreeMap::new();
    pinches
        .iter()
        .filter_map(|it| Some((inside(it)?, *it)))
        .for_each(|(start, it)| starts.entry(start).or_default().push(it));
    let mut gaps = Vec::new();
    while let Some((&start, _)) = starts.first_key_value() {
        let narrow = |word, y| !masks.opaque_word(word, y) & !roomy(&plugged, word, y);
        let spans = raster::flood(start, Rect::spanning(start, start).grow(LONGEST), narrow);
        let pixels = spans.iter().flat_map(|it| it.area().pixels()).chain([start]);
        let plugs = pixels.filter_map(|it| starts.remove(&it)).flatten().collect();
        let area = spans.iter().map(|it| it.area()).reduce(Rect::union).unwrap_or_default();
        gaps.push(Gap { spans, area, plugs });
    }
    // Glass in a slit shows that the slit is meant.
    let is_glazed = |gap: &Gap| gap.pixels().any(|it| masks.blocks_movement(it));
    gaps.into_par_iter().filter(|it| !is_glazed(it) && it.parts_two_spaces(&plugged)).collect()
}

/// Whether two solid pixels belong to walls that do not meet close by, as a notch's sides do.
fn are_two_walls(walls: Barrier, ends: [Pixel; 2]) -> bool {
    let around = |margin| Patch::of(walls, Rect::spanning(ends[0], ends[1]).grow(margin));
    let near = around(SPECK);
    let [first, second] = ends.map(|it| near.joined_to(it, 1));
    if first.holds(ends[1]) || (first.goes_on() && second.goes_on()) {
        return !first.holds(ends[1]);
    }
    let wide = around(DASHED);
    let second = wide.joined_to(ends[1], 1);
    let first = wide.without(&second).joined_to(ends[0], HAIRLINE + 1);
    first.goes_on() && wide.without(&first).joined_to(ends[1], HAIRLINE + 1).goes_on()
}

/// The pixels of a word that lie in some free square that is wider than a hairline.
fn roomy(masks: &Masks, word: i32, y: i32) -> u64 {
    let near = |y| {
        u128::from(masks.opaque_from(word * WORD - HAIRLINE, y))
            | u128::from(masks.opaque_from((word + 1) * WORD - HAIRLINE, y)) << WORD
    };
    let rows: [u128; 2 * HAIRLINE as usize + 1] =
        std::array::from_fn(|it| near(y - HAIRLINE + it as i32));
    let squares = rows.windows(HAIRLINE as usize + 1).fold(0, |all, rows| {
        let blocked = rows.iter().fold(0, |all, it| all | it);
        all | !(0..=HAIRLINE).fold(0, |all, shift| all | blocked >> shift)
    });
    (0..=HAIRLINE).fold(0, |all, shift| all | squares >> shift) as u64
}

/// Whether the space at `mouth` is more than a nook.
fn is_room(plugged: &Masks, mouth: Pixel) -> bool {
    let window = Rect::spanning(mouth, mouth).grow(NOOK);
    let space = raster::flood(mouth, window, |word, y| roomy(plugged, word, y));
    let reach =
        |it: &Span| (it.y - mouth.y).abs().max(mouth.x - it.left).max(it.right - 1 - mouth.x);
    space.iter().any(|it| reach(it) == NOOK)
        || space.iter().map(|it| it.len()).sum::<usize>() > (NOOK * NOOK / 2) as usize
}

impl Gap {
    /// Whether it opens on more than one room, as a crack in a wall does not.
    fn parts_two_spaces(&self, plugged: &Masks) -> bool {
        let (window, open) = (self.area.grow(HAIRLINE), |word, y| roomy(plugged, word, y));
        let around = self.spans.iter().flat_map(|it| {
            [
                Span::new(it.y, it.left - 1..it.right + 1),
                Span { y: it.y - 1, ..*it },
                Span { y: it.y + 1, ..*it },
            ]
        });
        let mut mouths = Vec::new();
        around.for_each(|span| {
            bits::for_each_run(
                span.columns(),
                |word| open(word, span.y),
                |run| mouths.push(Pixel::new(run.start, span.y)),
            )
        });
        let mut spaces = 0;
        while let Some(mouth) = mouths.pop() {
            let space = raster::flood(mouth, window, open);
            mouths.retain(|&it| !space.iter().any(|span| span.area().contains(it)));
            spaces += usize::from(is_room(plugged, mouth));
        }
        spaces > 1
    }

    fn measure(
        &self,
        stage: &Scene,
        tick: u64,
        lights: &[Light],
        [as_it_is, sealed]: &mut [Engine; 2],
        progress: &Progress,
    ) -> Result<Option<Finding>, RenderError> {
        let (mut scene, mut shut) = (stage.clone(), stage.clone());
        self.plugs.iter().for_each(|&it| _ = shut.shapes.push(plug(it)));
        let own: HashSet<Pixel> = self.pixels().collect();
        let render = |engine: &mut Engine, scene: &Scene, region| {
            let request = Request { region, stride: 1, tick, view: View::Lightmap };
            let mut frame = LinearFrame::default();
            engine.render_watched(scene, request, &mut frame, progress).map(|()| frame)
        };
        let (mut total, mut worst) = (0.0, None::<(f32, &Light, Point)>);
        for light in lights.iter().filter(|it| it.reaches(it.at, self.area)) {
            scene.lights = List::from_iter([light.clone()]);
            shut.lights = scene.lights.clone();
            let close = render(as_it_is, &scene, self.area)?;
            if !own.iter().any(|&it| close.get(it).is_some_and(|it| brightness(it) > 0.0)) {
                continue;
            }
            let region =
                self.area.grow(COUNTED).intersect(Rect::around(light.at, light.radius.into()));
            let (before, after) =
                (render(as_it_is, &scene, region)?, render(sealed, &shut, region)?);
            let pairs = before.region().pixels().zip(before.pixels().iter().zip(after.pixels()));
            let lost = pairs
                .map(|(pixel, (&before, &after))| (pixel, brightness(before) - brightness(after)))
                .filter(|(pixel, it)| *it > FAINTEST * light.intensity && !own.contains(pixel));
            let (sum, end) = self.beam(lost);
            total += sum;
            worst = worst.filter(|it| it.0 >= sum).or(Some((sum, light, end)));
        }
        let Some((_, light, end)) = worst.filter(|_| total > 0.0) else { return Ok(None) };
        Ok(Some(Finding {
            slip: Slip::Leak,
            at: self.place(),
            line: Some([light.at, end]),
            light: total,
            message: format!("{} shines through a gap of {} px.", light.title(), self.width()),
            fix: Some(self.fix(stage, tick, sealed)?),
        }))
    }

    /// The sum of the light that gets through, and where it is both far on and still bright.
    fn beam(&self, lit: impl Iterator<Item = (Pixel, f32)>) -> (f32, Point) {
        let middle = self.middle();
        let (mut sum, mut best, mut end) = (0.0, 0.0, middle);
        for (pixel, light) in lit {
            sum += light;
            let score = f64::from(light) * (pixel.centre() - middle).length();
            if score > best {
                (best, end) = (score, pixel.centre());
            }
        }
        (sum, end)
    }

    /// Paint, unless something above the paint would keep the gap open.
    fn fix(&self, stage: &Scene, tick: u64, engine: &mut Engine) -> Result<Fix, RenderError> {
        let (fill, mut painted) = (Fix::Fill(self.spans.clone()), stage.clone());
        fill.apply(&mut painted);
        let masks = engine.masks(&painted, tick)?;
        Ok(match self.pixels().all(|it| masks.blocks_light(it)) {
            true => fill,
            false => Fix::Cover(self.plugs.iter().copied().map(plug).collect()),
        })
    }

    fn pixels(&self) -> impl Iterator<Item = Pixel> {
        self.spans.iter().flat_map(|it| it.area().pixels())
    }

    fn middle(&self) -> Point {
        let Rect { left, top, right, bottom } = self.area;
        Point::new((left + right).into(), (top + bottom).into()) * 0.5
    }

    /// The centre of its pixel that is nearest to its middle.
    fn place(&self) -> Point {
        let distance = |it: &Pixel| (it.centre() - self.middle()).length();
        let nearest =
            self.pixels().min_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.cmp(b)));
        nearest.map_or(self.middle(), Pixel::centre)
    }

    /// At its narrowest, in pixels.
    fn width(&self) -> i32 {
        let widths = self.plugs.iter().map(|[a, b]| (a.x - b.x).abs().max((a.y - b.y).abs()) - 1);
        widths.min().unwrap_or(0)
    }
}
