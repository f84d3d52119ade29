//! The directions that nearer edges already shadow.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{geom::Fixed, occluders::Edge};

/// An edge that faces the light, relative to the light. `b` is clockwise of `a`.
#[derive(Clone, Copy)]
pub struct Face {
    pub a: Fixed,
    pub b: Fixed,
    /// The squared distance of its nearest point.
    pub near: i64,
}

impl Face {
    pub fn new(edge: Edge, light: Fixed) -> Self {
        let [b, a] = edge.ends().map(|end| Fixed::corner_of(end) - light);
        let closest = |a: i64, b: i64| 0.clamp(a.min(b), a.max(b));
        let nearest = Fixed::new(closest(a.x, b.x), closest(a.y, b.y));
        Self { a, b, near: nearest.dot(nearest) }
    }
}

/// A direction, ordered clockwise from east.
type Bearing = u64;
/// The directions from one bearing to a greater one, both included.
type Sector = (Bearing, Bearing);

#[derive(Default)]
pub struct Cover {
    /// In order, and apart.
    dark: Vec<Sector>,
    /// The squared distance beyond which all of `dark` is whole.
    horizon: i64,
    /// Shadows that are cast, by the squared distance beyond which they are whole.
    pending: BinaryHeap<Reverse<(i64, Sector)>>,
}

impl Cover {
    pub fn clear(&mut self) {
        self.dark.clear();
        self.horizon = 0;
        self.pending.clear();
    }

    /// Whether `face` could darken anything new. Faces should come nearest first: one that is
    /// nearer than a shadow that has been taken in is always admitted.
    pub fn admit(&mut self, Face { a, b, near }: Face) -> bool {
        while let Some(&Reverse((far, sector))) = self.pending.peek()
            && far <= near
        {
            self.pending.pop();
            self.darken(sector);
            self.horizon = self.horizon.max(far);
        }
        if near < self.horizon {
            return true;
        }
        let (from, to) = (bearing(a), bearing(b));
        let sectors: &[Sector] =
            if from <= to { &[(from, to)] } else { &[(from, Bearing::MAX), (0, to)] };
        if sectors.iter().all(|&sector| self.is_dark(sector)) {
            return false;
        }
        let far = a.dot(a).max(b.dot(b));
        self.pending.extend(sectors.iter().map(|&sector| Reverse((far, sector))));
        true
    }

    fn is_dark(&self, (from, to): Sector) -> bool {
        let first = self.dark.partition_point(|dark| dark.1 < from);
        self.dark.get(first).is_some_and(|dark| dark.0 <= from && to <= dark.1)
    }

    fn darken(&mut self, (from, to): Sector) {
        let met = self.dark.partition_point(|dark| dark.1 < from)
            ..self.dark.partition_point(|dark| dark.0 <= to);
        let joined = self
            .dark
            .drain(met.clone())
            .fold((from, to), |all, it| (all.0.min(it.0), all.1.max(it.1)));
        self.dark.insert(met.start, joined);
    }
}

/// The way round a diamond, from 0 to 4. Its quotient is correctly rounded, and two that differ do
/// so by far more than `f64` resolves, so bearings compare exactly as the directions do.
fn bearing(Fixed { x, y }: Fixed) -> Bearing {
    let eastward = x as f64 / (x.abs() + y.abs()) as f64;
    if y >= 0 { 1.0 - eastward } else { 3.0 + eastward }.to_bits()
}
