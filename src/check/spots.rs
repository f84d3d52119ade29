//! The claims about one place: lit, dark, sealed, so bright, or where a walk ends.

use super::{
    checker::{Checker, Result},
    outcome::{Checked, Failure},
};
use crate::{
    LinearFrame, Request, Scene, View,
    analysis::{Plan, brightness, starts_in_solid},
    color::Color,
    geom::{Pixel, Rect},
    mover::Mover,
    occluders::Masks,
    raster::{self, Span},
    scene::{Heading, Moves},
    sight::settle,
};

/// The most pixels of a room that are rendered at once.
const SLAB: usize = 1 << 22;
/// The most lights that a failure describes.
const LIGHTS_TOLD: usize = 3;
/// The reference's samples for what it says about a failure.
const SAMPLES: u32 = 256;

/// The lit pixels of a room that should have none.
struct Leak {
    pixels: usize,
    area: Rect,
    /// The brightness of `brightest`.
    most: f32,
    brightest: Pixel,
}

impl Checker<'_> {
    pub fn lit(&mut self, scene: &Scene, tick: u64, at: Pixel, wanted: bool) -> Checked {
        self.check_open(scene, tick, at)?;
        let light = self.light(&lamps_only(scene), tick, at)?;
        let found = format!("brightness {light} from lamps");
        let failure = match (wanted, light > 0.0) {
            (true, false) => Failure::new("no lamp lights it", "some light", "none"),
            (false, true) => Failure::new("light reaches it", "no light from lamps", found),
            _ => return Ok(None),
        };
        self.explained(failure, scene, tick, at)
    }

    pub fn brightness(
        &mut self,
        scene: &Scene,
        tick: u64,
        at: Pixel,
        [min, max]: [Option<f32>; 2],
    ) -> Checked {
        let light = self.light(scene, tick, at)?;
        let (summary, field) = match (min, max) {
            (Some(min), _) if light < min => (format!("it is too dark, by {}", min - light), "min"),
            (_, Some(max)) if light > max => {
                (format!("it is too bright, by {}", light - max), "max")
            }
            _ => return Ok(None),
        };
        let bounds = [("at least", min), ("at most", max)];
        let bounds = bounds.iter().filter_map(|&(words, it)| Some(format!("{words} {}", it?)));
        let expected = bounds.collect::<Vec<_>>().join(" and ");
        let mut failure = Failure::new(summary, expected, light.to_string());
        failure.would_pass = Some(format!("{field}: {light}"));
        self.explained(failure, scene, tick, at)
    }

    pub fn sealed(&mut self, scene: &Scene, tick: u64, at: Pixel) -> Checked {
        self.check_open(scene, tick, at)?;
        let masks = self.engine.masks(scene, tick)?;
        let mut room = raster::flood(at, scene.bounds(), |word, y| !masks.opaque_word(word, y));
        room.sort_unstable_by_key(|span| (span.y, span.left));
        let holds = |pixel: Pixel| {
            let index = room.partition_point(|it| (it.y, it.right) <= (pixel.y, pixel.x));
            room.get(index).is_some_and(|it| it.area().contains(pixel))
        };
        let lights = scene.placed_lights(tick);
        let mut places = lights.filter_map(|(light, at)| Some((light, settle(masks, at)?.pixel())));
        let size: usize = room.iter().map(|span| span.len()).sum();
        if let Some((light, place)) = places.find(|&(_, place)| holds(place)) {
            let actual = format!("{} shares its room of {size} px", light.title());
            let failure =
                Failure::new("its room holds a light", "a room with no light in it", actual);
            return Ok(Some(Failure { at: Some(place), ..failure }));
        }

        let Some(Leak { pixels, area, most, brightest }) = self.leak_into(&room, scene, tick)?
        else {
            return Ok(None);
        };
        let actual = format!("{pixels} of its {size} px are lit, the brightest to {most}");
        let failure = Failure::new("light leaks into its room", "no light in the room", actual);
        self.explained(Failure { area: Some(area), ..failure }, scene, tick, brightest)
    }

    /// The light that reaches `room`, whose spans are in reading order.
    fn leak_into(&mut self, room: &[Span], scene: &Scene, tick: u64) -> Result<Option<Leak>> {
        let (lamps, mut found) = (lamps_only(scene), None);
        let rows = (SLAB / scene.bounds().width()) as i32;
        for spans in room.chunk_by(|a, b| a.y / rows == b.y / rows) {
            let region = spans.iter().map(|it| it.area()).fold(spans[0].area(), Rect::union);
            let frame = self.lightmap(&lamps, tick, region)?;
            let pixels = spans.iter().copied().map(Span::area).flat_map(Rect::pixels);
            let lights = pixels.filter_map(|it| Some((it, brightness(frame.get(it)?))));
            for (pixel, light) in lights.filter(|it| it.1 > 0.0) {
                let area = Rect::spanning(pixel, pixel);
                let leak =
                    found.get_or_insert(Leak { pixels: 0, area, most: 0.0, brightest: pixel });
                leak.pixels += 1;
                leak.area = leak.area.union(area);
                if light > leak.most {
                    (leak.most, leak.brightest) = (light, pixel);
                }
            }
        }
        Ok(found)
    }

    fn check_open(&mut self, scene: &Scene, tick: u64, at: Pixel) -> Result<()> {
        if self.engine.masks(scene, tick)?.blocks_light(at) {
            Err(format!("pixel {}, {} blocks light; put the check on an open one", at.x, at.y))?;
        }
        Ok(())
    }

    fn lightmap(&mut self, scene: &Scene, tick: u64, region: Rect) -> Result<LinearFrame> {
        self.frame(scene, Request { region, stride: 1, tick, view: View::Lightmap })
    }

    fn light(&mut self, scene: &Scene, tick: u64, at: Pixel) -> Result<f32> {
        let frame = self.lightmap(scene, tick, Rect::spanning(at, at))?;
        Ok(frame.get(at).map_or(0.0, brightness))
    }

    /// `failure`, at a pixel, with what each light does there.
    fn explained(&self, failure: Failure, scene: &Scene, tick: u64, at: Pixel) -> Checked {
        let found =
            self.lab().explain(scene, Plan { tick, samples: SAMPLES, ..Plan::whole(scene) }, at)?;
        let lights = found.contributions.iter().take(LIGHTS_TOLD).map(|it| {
            let reasons: String =
                it.reasons.iter().take(LIGHTS_TOLD).flat_map(|it| [" ", &it.caption]).collect();
            let [share, truth] = [it.share, it.true_share].map(|it| 100.0 * it);
            format!(
                "{}: {} lets {share:.1}% of it through, and the reference {truth:.1}%.{reasons}",
                it.name, scene.strategy
            )
        });
        let remark = match (found.in_wall, found.contributions.is_empty()) {
            (true, _) => Some("It is in a wall, so it has only ambient and wall light.".into()),
            (false, true) => Some("No light would reach it even with nothing in the way.".into()),
            (false, false) => None,
        };
        Ok(Some(Failure { at: Some(at), details: lights.chain(remark).collect(), ..failure }))
    }
}

pub fn walk(scene: &Scene, tick: u64, moves: &Moves, ends_at: Pixel) -> Checked {
    let player = scene.player.as_ref().ok_or("the scene has no player to walk")?;
    if starts_in_solid(player, &Masks::at(scene, tick)) {
        Err("the player starts inside a solid, so no wall would stop it; move it out")?;
    }
    let path = Mover::new(player).walk_through(scene, tick, player.at, moves);
    let (end, place) = (path[path.len() - 1], |Pixel { x, y }| format!("{x}, {y}"));
    if end == ends_at {
        return Ok(None);
    }
    let strayed = |&(_, (pair, heading)): &(usize, (&[Pixel], Heading))| {
        pair[1] - pair[0] != heading.offset()
    };
    let blocked: Vec<_> = (1..).zip(path.windows(2).zip(moves.steps())).filter(strayed).collect();
    let (step, detail) = match blocked.first() {
        None => (path.len() - 1, "No step is blocked.".into()),
        Some(&(step, (pair, heading))) => {
            let (from, to) = (place(pair[0]), place(pair[1]));
            let went = if from == to { "stays".into() } else { format!("slides to {to}") };
            let (count, slide) = (blocked.len(), player.slide);
            let detail = format!(
                "Step {step} is the first of {count} that are blocked: \
                 heading {heading:?} from {from}, it {went} under {slide:?}."
            );
            (step, detail)
        }
    };
    let summary = format!("the walk ends {:.1} px away", (end - ends_at).corner().length());
    Ok(Some(Failure {
        at: Some(end),
        step: Some(step),
        would_pass: Some(format!("ends_at: ({})", place(end))),
        details: vec![detail],
        ..Failure::new(summary, place(ends_at), place(end))
    }))
}

/// `scene` with no light but its lamps'. Its clock still tells them when it is night.
fn lamps_only(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    (scene.ambient, scene.weather) = (Color::BLACK, None);
    scene.sky.iter_mut().for_each(|sky| sky.ramp = vec![(0.0, Color::BLACK)]);
    scene
}
