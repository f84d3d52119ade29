//! Finds where a level's contents went when it grew, was cropped or was rescaled.
//!
//! Few formats say: a map that grows to the left is simply numbered anew. So pairs of like
//! landmarks vote for the move that would bring them together, and a move is believed only if it
//! explains clearly more of them than any other does.

use std::{cmp::Reverse, collections::HashMap};

use super::landmarks::{Landmark, Landmarks};
use crate::{
    geom::{Pixel, Point},
    scene::{Imported, Provenance, Transform},
};

/// The pairs of landmarks that vote, at each scale.
const MOST_VOTES: usize = 1 << 21;
/// The landmarks that vote however common their kinds are.
const FEWEST_VOTERS: usize = 24;
/// The moves with the most votes that are tried in full, at each scale.
const FINALISTS: usize = 6;
/// The landmarks that must move together for a level of unchanged size to count as moved. One room
/// has as many corners.
const FEWEST_IN_STEP: usize = 8;
/// The weight of one block's corners, or of one item with an id. No more than that has moved within
/// the level, and not the level itself.
const ONE_THING: usize = 4;

/// What is known of how the level's contents have moved since the last import.
#[derive(Clone, Copy)]
pub enum Movement {
    /// The format does not say: a map that grows to the left is numbered anew.
    Unknown,
    /// The format's coordinates outlast a resize.
    Stated,
    /// The user has said that it is this far, in pixels.
    Given(Pixel),
}

/// A level at one of its imports.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub source: &'a Provenance,
    pub imported: &'a Imported,
}

/// The way from the pixels of a scene to those of its level as that is now.
pub enum Alignment {
    Sure(Transform),
    /// The level's grid is where it was, but little on it is.
    Rearranged(Transform),
    /// No move explains enough, or the `rival` explains about as much as the `best`.
    Unsure {
        best: Transform,
        rival: Option<Transform>,
    },
}

pub fn align(old: Version, new: Version, movement: Movement) -> Alignment {
    let scales = scales(old.imported, new.imported);
    let by_origins = |scale| taking(old.source.origin, new.source.origin, scale);
    let keeps_area = |it: &Transform| it.rect(old.imported.area) == new.imported.area;
    let same_area = scales[..2].iter().map(|&it| by_origins(it)).find(keeps_area);
    let matcher = Matcher::new(old.imported, new.imported);
    let corner = Pixel::new(old.imported.area.left, old.imported.area.top);
    let stated = match movement {
        Movement::Given(shift) => {
            let given = scales.iter().map(|&scale| taking(corner, shift, scale));
            return Alignment::Sure(matcher.ranked(given.collect())[0].transform);
        }
        Movement::Stated => Some(by_origins(scales[0])),
        Movement::Unknown => same_area,
    };
    let was_cropped = by_origins(scales[0]) != taking(corner, Pixel::default(), scales[0]);
    match stated {
        Some(stated) => matcher.confirm(stated),
        None => matcher.decide(scales.map(by_origins), was_cropped),
    }
}

/// The transform of that `scale` that takes the corner of the pixel `from` to that of `to`.
fn taking(from: Pixel, to: Pixel, scale: f64) -> Transform {
    Transform { scale, shift: (to.corner() - from.corner() * scale).rounded_to(1.0).pixel() }
}

/// The factors by which the level may have been scaled, the likeliest first.
fn scales(old: &Imported, new: &Imported) -> [f64; 3] {
    let [was, now] =
        [old, new].map(|it| Point::new(it.area.width() as f64, it.area.height() as f64));
    let (across, down) = (now.x / was.x, now.y / was.y);
    // A picture has no cells to go by, but it keeps its shape, to within a pixel.
    let keeps_shape = down != 1.0 && (across - down).abs() * was.x.min(was.y) <= 1.0;
    [new.cell / old.cell, 1.0, if keeps_shape { across } else { 1.0 }]
}

struct Matcher<'a> {
    old: Landmarks,
    new: Landmarks,
    new_level: &'a Imported,
}

/// How well a transform explains the landmarks.
struct Fit {
    transform: Transform,
    /// For each old landmark and for each new one, whether the transform gives it a partner.
    matched: [Vec<bool>; 2],
    /// The weight of the old landmarks that have a partner.
    score: usize,
    /// The weight of the old landmarks that it takes to within the new level.
    possible: usize,
}

impl<'a> Matcher<'a> {
    fn new(old: &Imported, new: &'a Imported) -> Self {
        Self { old: Landmarks::of(old), new: Landmarks::of(new), new_level: new }
    }

    /// Keeps to the `stated` transform, unless most of the level has moved together.
    fn confirm(&self, stated: Transform) -> Alignment {
        let fit = self.fit(stated);
        if 4 * fit.score >= 3 * fit.possible {
            return Alignment::Sure(stated);
        }
        let fits = self.ranked([stated].into_iter().chain(self.finalists(stated.scale)).collect());
        let best = &fits[0];
        let (may_have_moved, is_most) = (self.beats(best, &fit), 2 * best.score >= best.possible);
        let in_step = best.matched[0].iter().filter(|&&it| it).count();
        let is_clear = in_step >= FEWEST_IN_STEP && fits[1..].iter().all(|it| self.beats(best, it));
        match may_have_moved {
            true if is_most && is_clear => Alignment::Sure(best.transform),
            true if best.score > ONE_THING => {
                Alignment::Unsure { best: best.transform, rival: Some(stated) }
            }
            _ if may_have_moved && is_most || fit.score == 0 => Alignment::Rearranged(stated),
            _ => Alignment::Sure(stated),
        }
    }

    /// Chooses among the `expected` transforms and those that landmarks vote for. If the file says
    /// that it `was_cropped`, the first is believed unless another is clearly better.
    fn decide(&self, expected: [Transform; 3], was_cropped: bool) -> Alignment {
        let mut scales = expected.map(|it| it.scale).to_vec();
        scales.dedup();
        let voted = scales.into_iter().flat_map(|scale| self.finalists(scale));
        let fits = self.ranked(expected.into_iter().chain(voted).collect());
        let best = &fits[0];
        let is_good = best.score >= 2 && 3 * best.score >= best.possible;
        if was_cropped && !(is_good && self.beats(best, &self.fit(expected[0]))) {
            return Alignment::Sure(expected[0]);
        }
        match fits[1..].iter().find(|it| !self.beats(best, it)) {
            None if is_good => Alignment::Sure(best.transform),
            rival => Alignment::Unsure {
                best: best.transform,
                rival: rival.filter(|_| is_good).map(|it| it.transform),
            },
        }
    }

    /// The fit of each distinct one of `transforms`, the best first. Of two that are as good, or
    /// that differ only by rounding, the earlier comes first or stays.
    fn ranked(&self, transforms: Vec<Transform>) -> Vec<Fit> {
        let mut fits: Vec<Fit> = Vec::new();
        for transform in transforms {
            let is_alike = |other: Transform| {
                let (apart, slack) = (transform.shift - other.shift, self.slack(transform));
                transform.scale == other.scale && apart.x.abs().max(apart.y.abs()) <= 2 * slack
            };
            if !fits.iter().any(|it| is_alike(it.transform)) {
                fits.push(self.fit(transform));
            }
        }
        fits.sort_by_key(|it| Reverse(it.score));
        fits
    }

    /// The pixels by which rounding may part a landmark from its partner.
    fn slack(&self, transform: Transform) -> i32 {
        i32::from(transform.scale != 1.0 || self.new_level.cell.fract() != 0.0)
    }

    fn fit(&self, transform: Transform) -> Fit {
        let matched = [&self.old, &self.new].map(|it| vec![false; it.all.len()]);
        let mut fit = Fit { transform, matched, score: 0, possible: 0 };
        for (index, &Landmark { kind, at, weight }) in self.old.all.iter().enumerate() {
            let at = transform.point(at);
            let partner = self.new.find(kind, at, self.slack(transform));
            if let Some(partner) = partner {
                (fit.matched[0][index], fit.matched[1][partner]) = (true, true);
                fit.score += weight;
            }
            let is_inside = self.new_level.area.grow(-1).contains(at.pixel());
            fit.possible += if is_inside || partner.is_some() { weight } else { 0 };
        }
        fit
    }

    /// Whether, of the landmarks that only one of them explains, `fit` explains over twice as many.
    fn beats(&self, fit: &Fit, rival: &Fit) -> bool {
        [&self.old, &self.new].into_iter().enumerate().any(|(side, landmarks)| {
            let only = |one: &Fit, other: &Fit| -> usize {
                let pairs = one.matched[side].iter().zip(&other.matched[side]);
                let own = pairs.zip(&landmarks.all).filter(|&((&one, &other), _)| one && !other);
                own.map(|it| it.1.weight).sum()
            };
            only(fit, rival) > 2 * only(rival, fit)
        })
    }

    /// The transforms of that `scale` that get the most votes.
    fn finalists(&self, scale: f64) -> impl Iterator<Item = Transform> + use<> {
        // After a crop or a growth, the landmarks of the smaller level are the ones with partners.
        let is_old = self.old.all.len() <= self.new.all.len();
        let (voters, others) = if is_old { (&self.old, &self.new) } else { (&self.new, &self.old) };
        let kinds = others.by_kind();
        let partners = |voter: &Landmark| kinds.get(&voter.kind).map_or(&[][..], |it| it);
        let pairs: usize = voters.all.iter().map(|it| partners(it).len()).sum();
        let step = pairs.div_ceil(MOST_VOTES).min(voters.all.len() / FEWEST_VOTERS).max(1);
        let mut votes = HashMap::<Pixel, usize>::new();
        for voter in voters.all.iter().step_by(step) {
            for &partner in partners(voter) {
                let (from, to) = if is_old { (voter.at, partner) } else { (partner, voter.at) };
                *votes.entry((to - from * scale).rounded_to(1.0).pixel()).or_default() +=
                    voter.weight;
            }
        }
        let mut shifts: Vec<_> =
            votes.into_iter().map(|(it, votes)| (Reverse(votes), it)).collect();
        shifts.sort_unstable();
        shifts.truncate(FINALISTS);
        shifts.into_iter().map(move |(_, shift)| Transform { scale, shift })
    }
}
