//! The lights in view, and what each one reaches, kept from frame to frame.
//!
//! Entries are in the order in which lights are summed. That is the order of their ranks, so each
//! frame finds its entries by walking the two lists together.

use std::ops::Range;

use super::{Changes, Recomputed, Reuse, Why, damage::Footprint, nearby::Nearby, tracers::Task};
use crate::{
    geom::{Point, Rect},
    lightmap::Lamp,
    occluders::Masks,
    scene::{Light, Rank, Scene},
    sight::{Sampling, Source, Visibility, settle},
};

/// What is known of one light.
pub struct Kept {
    pub seen: Visibility,
    rank: Rank,
    flickers: bool,
    /// The question that `seen` answers.
    asked: (Source, Sampling),
    footprint: Footprint,
    /// Pixels from the centre beyond which no solid changes `seen`.
    watch: f32,
    /// Why `seen` no longer holds, if it does not.
    outdated: Option<Why>,
    /// How it shone in the last frame, if it did.
    shown: Option<Lamp>,
    /// The frame in which it was last in view.
    used: u64,
}

/// A light that reaches into the view.
#[derive(Clone, Copy)]
pub struct Shining {
    pub lamp: Lamp,
    /// Its place among the kept lights.
    pub entry: usize,
    /// Around the pixels that see it, once it has been traced.
    pub area: Rect,
    pub is_steady: bool,
    source: Source,
    /// Why it has to be traced, if it has.
    due: Option<Why>,
}

/// Takes the place of a light that has changed, and whether that light is steady.
pub trait Harm: FnMut(Footprint, bool) {}
impl<F: FnMut(Footprint, bool)> Harm for F {}

#[derive(Default)]
pub struct Lights {
    pub kept: Vec<Kept>,
    pub shining: Vec<Shining>,
    nearby: Nearby,
    spare: Vec<Kept>,
    tasks: Vec<Task>,
    frame: u64,
}

/// The question that `light`, placed `at`, puts about `view`; `None` if it is buried.
pub fn source_of(masks: &Masks, light: &Light, at: Point, view: Rect) -> Option<Source> {
    let (centre, source_radius) = (settle(masks, at)?, light.source_radius);
    let source = Source { centre, reach: light.reach(), source_radius, clip: view };
    Some(Source { clip: source.square().intersect(view), ..source })
}

impl Kept {
    fn new(rank: Rank) -> Self {
        let (seen, footprint, asked) =
            (Visibility::default(), Footprint::default(), (Source::default(), Sampling::ALL));
        Self {
            seen,
            rank,
            flickers: false,
            asked,
            footprint,
            watch: 0.0,
            outdated: Some(Why::New),
            shown: None,
            used: 0,
        }
    }

    /// Takes it out of the picture.
    fn hide(&mut self, harm: &mut impl Harm) {
        if self.shown.take().is_some() {
            harm(self.footprint, matches!(self.rank, Rank::Steady(_)));
        }
    }

    /// Why it does not answer `source`, if it does not.
    fn objection(&self, source: &Source, sampling: Sampling, reuse: Reuse) -> Option<Why> {
        let (asked, sampled) = self.asked;
        let has_every_sample = sampling.stride % sampled.stride == 0
            && Sampling { stride: sampling.stride, ..sampled } == sampling;
        match self.outdated {
            Some(Why::New) => Some(Why::New),
            _ if asked.centre != source.centre => Some(Why::Moved),
            _ if (asked.reach, asked.source_radius) != (source.reach, source.source_radius) => {
                Some(Why::Resized)
            }
            _ if !reuse.visibility || self.flickers && !reuse.flicker => Some(Why::NotKept),
            None if asked.clip.intersect(source.clip) != source.clip || !has_every_sample => {
                Some(Why::View)
            }
            outdated => outdated,
        }
    }
}

impl Lights {
    /// Lists the lights that reach into `view` at `tick`, and counts the buried ones. Each light of
    /// the last frame that has gone or shines differently is reported to `harm`.
    pub fn gather(
        &mut self,
        (scene, tick, night): (&Scene, u64, f32),
        masks: &Masks,
        view: Rect,
        mut harm: impl Harm,
    ) -> u64 {
        std::mem::swap(&mut self.kept, &mut self.spare);
        let (mut old, mut buried) = (self.spare.drain(..).peekable(), 0);
        self.shining.clear();
        self.frame += 1;
        for (rank, light, at) in scene.ranked_among(self.nearby.lights(&scene.lights, view), tick) {
            while let Some(mut gone) = old.next_if(|it| it.rank < rank) {
                gone.hide(&mut harm);
            }
            let source = light.reaches(at, view).then(|| source_of(masks, light, at, view));
            buried += u64::from(source == Some(None));
            let source = source.flatten().filter(|source| !source.clip.is_empty());
            let lit =
                source.and_then(|it| Some((it, Lamp::new(light, it.centre.point(), tick, night)?)));
            let Some(mut entry) =
                old.next_if(|it| it.rank == rank).or_else(|| lit.map(|_| Kept::new(rank)))
            else {
                continue;
            };
            if entry.shown != lit.map(|(_, lamp)| lamp) {
                entry.hide(&mut harm);
            }
            if let Some((source, lamp)) = lit {
                (entry.used, entry.flickers) = (self.frame, light.flicker > 0.0);
                let (entry, is_steady) = (self.kept.len(), matches!(rank, Rank::Steady(_)));
                self.shining.push(Shining {
                    lamp,
                    entry,
                    area: Rect::default(),
                    is_steady,
                    source,
                    due: None,
                });
            }
            self.kept.push(entry);
        }
        old.for_each(|mut gone| gone.hide(&mut harm));
        buried
    }

    /// Decides which lights must be traced for `view`. Those are asked about all of them that is in
    /// `around`, so that the answer outlasts a small pan.
    pub fn schedule(&mut self, [view, around]: [Rect; 2], sampling: Sampling, reuse: Reuse) {
        for Shining { entry, source, due, .. } in &mut self.shining {
            let square = source.square();
            source.clip = square.intersect(view);
            *due = self.kept[*entry]
                .objection(source, sampling, reuse)
                .filter(|_| !source.clip.is_empty());
            if due.is_some() {
                source.clip = square.intersect(around);
            }
        }
    }

    /// The pixels that the lights in view are asked about; with `all`, even if the answer is kept.
    pub fn work(&self, all: bool) -> u64 {
        self.shining
            .iter()
            .filter(|it| all || it.due.is_some())
            .map(|it| it.source.clip.area() as u64)
            .sum()
    }

    /// The lights from `first` on whose tracing fits in `budget` pixels, and at least one. So
    /// that no thread idles it may take twice that, but no more: each thread's working memory
    /// follows the pixels of its light too.
    pub fn batch(&self, first: usize, budget: usize) -> Range<usize> {
        let (mut pixels, mut traced, threads) = (0usize, 0, rayon::current_num_threads());
        let fits = |light: &&Shining| {
            if light.due.is_some() {
                (pixels, traced) = (pixels.saturating_add(light.source.clip.area()), traced + 1);
            }
            pixels <= budget || traced <= 1 || traced <= threads && pixels / 2 <= budget
        };
        first..first + self.shining[first..].iter().take_while(fits).count()
    }

    /// Has `trace` answer for the lights of `batch` that are due; it says whether it finished. Each
    /// light that is new to the picture or changed in it is reported to `harm`.
    pub fn update(
        &mut self,
        (batch, sampling): (Range<usize>, Sampling),
        trace: impl FnOnce(&mut [Task]) -> bool,
        changes: &mut Changes,
        mut harm: impl Harm,
    ) {
        let batch = &mut self.shining[batch];
        for &Shining { entry, source, due, .. } in &*batch {
            let Some(why) = due else { continue };
            self.kept[entry].hide(&mut harm);
            self.tasks.push(Task {
                source,
                seen: std::mem::take(&mut self.kept[entry].seen),
                area: Rect::default(),
                watch: 0.0,
            });
            changes.lights.push(Recomputed { at: source.centre.point(), reach: source.reach, why });
        }
        let (finished, mut answers) = (trace(&mut self.tasks), self.tasks.drain(..));
        for light in batch {
            let entry = &mut self.kept[light.entry];
            if let Some(Task { source, seen, area, watch }) = light.due.and_then(|_| answers.next())
            {
                (entry.seen, entry.asked, entry.watch) = (seen, (source, sampling), watch);
                entry.footprint =
                    Footprint { centre: source.centre.point(), reach: source.reach, area };
                entry.outdated = light.due.filter(|_| !finished);
            }
            if entry.shown.replace(light.lamp).is_none() {
                harm(entry.footprint, light.is_steady);
            }
            light.area = entry.footprint.area.intersect(light.source.clip);
        }
    }

    /// Outdates every light.
    pub fn outdate_all(&mut self, why: Why) {
        self.kept.iter_mut().for_each(|entry| _ = entry.outdated.get_or_insert(why));
    }

    /// Outdates the lights that a change to what blocks light in `area` could matter to.
    pub fn outdate_near(&mut self, area: Rect) {
        for entry in self.kept.iter_mut().filter(|it| it.outdated.is_none()) {
            let centre = entry.footprint.centre;
            let nearest = Point::new(
                centre.x.clamp(area.left.into(), area.right.into()),
                centre.y.clamp(area.top.into(), area.bottom.into()),
            );
            if (nearest - centre).dot(nearest - centre) <= f64::from(entry.watch).powi(2) {
                entry.outdated = Some(Why::Walls);
            }
        }
    }

    /// Drops answers until the rest fit in `budget` bytes, and gives what they take. Those of the
    /// lights in view from `needed` on are spared, as this frame has yet to shade with them.
    pub fn trim(&mut self, budget: usize, needed: usize) -> usize {
        let mut bytes: usize = self.kept.iter().map(|it| it.seen.bytes()).sum();
        if bytes > budget {
            let spared = self.shining.get(needed).map_or(usize::MAX, |it| it.entry);
            let is_spared = |index: usize| index >= spared && self.kept[index].used == self.frame;
            let mut oldest_first: Vec<usize> =
                (0..self.kept.len()).filter(|&it| !is_spared(it)).collect();
            // Of the lights in view, the last go first: they are the ones that move.
            oldest_first.sort_unstable_by_key(|&it| (self.kept[it].used, std::cmp::Reverse(it)));
            for index in oldest_first {
                if bytes > budget {
                    bytes -= std::mem::take(&mut self.kept[index].seen).bytes();
                    self.kept[index].outdated.get_or_insert(Why::NotKept);
                }
            }
        }
        bytes
    }
}
