//! Steps the player one pixel at a time, sliding round what is in the way. After Threat.
//!
//! There is no geometry: a place is blocked when the body covers more movement-blocking pixels
//! than its tolerance allows.

mod body;

pub use self::body::Body;
use crate::{
    bits::{bit_of, word_of},
    geom::{Pixel, Rect},
    occluders::Masks,
    world::{Heading, Moves, Player, Slide, World},
};

/// A player's body and rules. It holds no position, so one mover can step any number of bodies.
///
/// ```
/// # use rushlight::{World, mover::Mover, occluders::Masks, scene::{Heading, Player}};
/// let (masks, player) = (Masks::new(&World::new(64, 64)?), Player::new((32, 32)));
/// assert_eq!(Mover::new(&player).step(&masks, player.at, Heading::E), (33, 32).into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mover {
    body: Body,
    tolerance: u32,
    slide: Slide,
}

/// One place that the mover tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// Why the place was tried.
    pub purpose: Purpose,
    /// Where the centre would be.
    pub at: Pixel,
    /// The movement-blocking pixels that the body would cover.
    pub overlap: u32,
    /// Whether the body may go there.
    pub allowed: bool,
}

/// Why the mover tried a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The step that was asked for.
    Ahead,
    /// One axis of a blocked diagonal step.
    Axis,
    /// This many pixels to the side: negative is the mover's left.
    Aside(i32),
    /// The step ahead from this many pixels to the side.
    Opening(i32),
}

impl Mover {
    /// The mover for `player`.
    pub fn new(player: &Player) -> Self {
        Self { body: Body::new(player.size), tolerance: player.tolerance, slide: player.slide }
    }

    /// The mover's ellipse.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// Where a body on `from` stands after one step toward `heading`.
    pub fn step(&self, masks: &Masks, from: Pixel, heading: Heading) -> Pixel {
        self.step_watched(masks, from, heading, |_| {})
    }

    /// The start, and then the place after each step of `moves`.
    pub fn walk(&self, masks: &Masks, start: Pixel, moves: &Moves) -> Vec<Pixel> {
        let mut steps = moves.steps();
        std::iter::successors(Some(start), |&at| Some(self.step(masks, at, steps.next()?)))
            .collect()
    }

    /// The path of `moves` through `scene`, a step a tick from `tick` on, while its blockers move.
    pub fn walk_through(
        &self,
        scene: &World,
        tick: u64,
        start: Pixel,
        moves: &Moves,
    ) -> Vec<Pixel> {
        let (mut masks, mut steps) = (Masks::at(scene, tick), (1..).zip(moves.steps()));
        let step = |&at: &Pixel| {
            let (gone, heading) = steps.next()?;
            masks.update(scene, tick.saturating_add(gone));
            Some(self.step(&masks, at, heading))
        };
        std::iter::successors(Some(start), step).collect()
    }

    /// Takes one [step](Mover::step), and tells `watch` of each place tried.
    pub fn step_watched(
        &self,
        masks: &Masks,
        from: Pixel,
        heading: Heading,
        mut watch: impl FnMut(Attempt),
    ) -> Pixel {
        let mut attempt = |purpose, from: Pixel, offset: Pixel| {
            let attempt = self.attempt(masks, purpose, from, from + offset);
            watch(attempt);
            attempt.allowed.then_some(attempt.at)
        };
        let ahead = heading.offset();
        if let Some(to) = attempt(Purpose::Ahead, from, ahead) {
            return to;
        }
        let diagonal = ahead.x != 0 && ahead.y != 0;
        if diagonal && self.slide != Slide::Stop {
            let axes = [Pixel::new(ahead.x, 0), Pixel::new(0, ahead.y)];
            if let Some(to) = axes.into_iter().find_map(|axis| attempt(Purpose::Axis, from, axis)) {
                return to;
            }
        }
        let sides = [(-1, Pixel::new(ahead.y, -ahead.x)), (1, Pixel::new(-ahead.y, ahead.x))];
        let slid = match self.slide {
            Slide::Stop => None,
            Slide::SideStep => {
                sides.into_iter().find_map(|(side, by)| attempt(Purpose::Aside(side), from, by))
            }
            Slide::LookAhead(reach) => look_ahead(from, ahead, sides, reach as i32, attempt),
        };
        slid.unwrap_or(from)
    }

    /// The free place nearest to `near`, by the larger of the two distances. If the body fits
    /// nowhere, the nearest pixel that does not block its centre; `None` if there is none.
    pub fn nearest_place(&self, masks: &Masks, near: Pixel) -> Option<Pixel> {
        let bounds = masks.bounds();
        let furthest = bounds.right.max(bounds.bottom);
        let rings = || (0..furthest).flat_map(|distance| ring(near, distance));
        let pixels = || rings().flat_map(|side| side.intersect(bounds).pixels());
        let open = || pixels().filter(|&at| !masks.blocks_movement(at));
        let nearest = open().next()?;
        open().find(|&at| self.body.overlap(masks, at) == 0).or(Some(nearest))
    }

    fn attempt(&self, masks: &Masks, purpose: Purpose, from: Pixel, at: Pixel) -> Attempt {
        // A blocker that has landed on the centre does not hold it, but the walls still do.
        let blockers = !masks.blocks_movement(from);
        let overlap = self.body.overlap_with(masks, at, blockers);
        let solid = |x, y| masks.solid_word(word_of(x), y, blockers) >> bit_of(x) & 1 == 1;
        let allowed = if solid(from.x, from.y) {
            // Walled in by an edit: any way out will do.
            masks.bounds().contains(at)
        } else {
            // Whatever the tolerance, the centre stays out of solids and their diagonal joints.
            let centre_blocked = solid(at.x, at.y) || (solid(at.x, from.y) && solid(from.x, at.y));
            !centre_blocked
                && (overlap <= self.tolerance
                    || overlap <= self.body.overlap_with(masks, from, blockers))
        };
        Attempt { purpose, at, overlap, allowed }
    }
}

/// One step toward the nearest place to the side from which the way ahead is open.
///
/// Each step brings that opening nearer and any other further, so the body cannot jitter; and
/// before a flat wall it stands still.
fn look_ahead(
    from: Pixel,
    ahead: Pixel,
    sides: [(i32, Pixel); 2],
    reach: i32,
    mut attempt: impl FnMut(Purpose, Pixel, Pixel) -> Option<Pixel>,
) -> Option<Pixel> {
    let mut probes = [Some(from); 2];
    for distance in 1..=reach {
        for (probe, (side, by)) in probes.iter_mut().zip(sides) {
            *probe = probe.and_then(|at| attempt(Purpose::Aside(side * distance), at, by));
            if probe.and_then(|at| attempt(Purpose::Opening(side * distance), at, ahead)).is_some()
            {
                return Some(from + by);
            }
        }
    }
    None
}

/// The four sides of the square of pixels `distance` away from `centre`.
fn ring(centre: Pixel, distance: i32) -> [Rect; 4] {
    let corner = |x: i32, y: i32| centre + Pixel::new(x * distance, y * distance);
    let [a, b, c, d] = [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
    [Rect::spanning(a, b), Rect::spanning(b, c), Rect::spanning(c, d), Rect::spanning(d, a)]
}
