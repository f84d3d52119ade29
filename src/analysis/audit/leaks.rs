//! Hairline gaps, and the light that each lets through.
//!
//! Every pinch between two walls is plugged. A gap is then a patch of pixels that is too narrow to
//! count as a room, and lies between two that do. Its leak is the light that its plugs take away.

use std::collections::HashSet;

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
    scene::{Grid, Light, List, Material, Shape},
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
        Some([
            corner.pixel,
            walls
                .facing(corner, HAIRLINE + 1)
                .into_iter()
                .find(|&it| are_two_walls(walls, [corner.pixel, it]))?,
        ])
    };
    let pinches: Vec<[Pixel; 2]> = walls.corners().filter_map(pinch).collect();
    let mut plugged = scene.clone();
    pinches.iter().for_each(|&it| _ = plugged.shapes.push(plug(it)));
    let plugged = Masks::at(&plugged, tick);
    let inside = |&[from, to]: &[Pixel; 2]| {
        raster::crossed_pixels(from.centre().snap(), to.centre().snap())
            .find(|&it| !walls.blocks(it))
    };

    let mut starts: std::collections::BTreeMap<Pixel, Vec<[Pixel; 2]>> = Default::default();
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
    let is_glazed = |gap: &Gap| {
        gap.spans.iter().flat_map(|it| it.area().pixels()).any(|it| masks.blocks_movement(it))
    };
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
            let around = raster::flood(mouth, Rect::spanning(mouth, mouth).grow(NOOK), open);
            let (pixels, goes_on) = (
                around.iter().map(|it| it.len()).sum::<usize>(),
                around.iter().any(|it| {
                    (it.y - mouth.y).abs().max(mouth.x - it.left).max(it.right - 1 - mouth.x)
                        == NOOK
                }),
            );
            spaces += usize::from(goes_on || pixels > (NOOK * NOOK / 2) as usize);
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
        let own: HashSet<Pixel> = self.spans.iter().flat_map(|it| it.area().pixels()).collect();
        let render = |engine: &mut Engine, scene: &Scene, region| {
            let mut frame = LinearFrame::default();
            engine
                .render_watched(
                    scene,
                    Request { region, stride: 1, tick, view: View::Lightmap },
                    &mut frame,
                    progress,
                )
                .map(|()| frame)
        };
        let middle = Point::new(
            (self.area.left + self.area.right).into(),
            (self.area.top + self.area.bottom).into(),
        ) * 0.5;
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
                .map(|(pixel, (&before, &after))| (pixel, brightness(before) - brightness(after)));
            let lost =
                lost.filter(|(pixel, it)| *it > FAINTEST * light.intensity && !own.contains(pixel));
            // The ray ends where the beam is both far on and still bright.
            let (sum, _, end) = lost.fold((0.0, 0.0, middle), |(sum, best, end), (pixel, it)| {
                let score = f64::from(it) * (pixel.centre() - middle).length();
                if score > best { (sum + it, score, pixel.centre()) } else { (sum + it, best, end) }
            });
            total += sum;
            worst = worst.filter(|it| it.0 >= sum).or(Some((sum, light, end)));
        }
        let Some((_, light, end)) = worst.filter(|_| total > 0.0) else { return Ok(None) };
        let width = self
            .plugs
            .iter()
            .map(|[a, b]| (a.x - b.x).abs().max((a.y - b.y).abs()) - 1)
            .min()
            .unwrap_or(0);
        let mut painted = stage.clone();
        self.spans
            .iter()
            .for_each(|&it| painted.paint_span(Grid::Pixels, it, Some(Material::Wall)));
        let masks = sealed.masks(&painted, tick)?;
        Ok(Some(Finding {
            slip: Slip::Leak,
            at: own
                .iter()
                .map(|it| it.centre())
                .min_by(|&a, &b| {
                    (a - middle)
                        .length()
                        .total_cmp(&(b - middle).length())
                        .then(a.pixel().cmp(&b.pixel()))
                })
                .unwrap_or(middle),
            line: Some([light.at, end]),
            light: total,
            message: format!("{} shines through a gap of {width} px.", light.title()),
            fix: Some(match own.iter().all(|&it| masks.blocks_light(it)) {
                true => Fix::Fill(self.spans.clone()),
                false => Fix::Cover(self.plugs.iter().copied().map(plug).collect()),
            }),
        }))
    }
}
