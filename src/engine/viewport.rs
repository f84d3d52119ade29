//! What one camera remembers: what it last showed, and so which of its pixels are damaged.

use std::fmt;

use super::{
    appearance::Appearance,
    cache::Owner,
    damage::Damage,
    lights::{self, ActiveLight},
    nearby::Nearby,
    repaints::{LogPosition, RepaintLog},
    reuse::Reuse,
    stripe::Shading,
    sum::LightSum,
    workers::Workers,
};
use crate::{
    bits::WORD,
    geom::Rect,
    lightmap::{Ambient, Reveal, Window},
    occluders::Masks,
};

/// The part of a frame that lets the next one be drawn over it.
#[derive(Default)]
pub struct Viewport {
    pub owner: Owner,
    pub nearby: Nearby,
    /// The lights of this frame, and of the one before.
    pub lights: Vec<ActiveLight>,
    previous: Vec<ActiveLight>,
    /// The samples that this frame has to shade.
    pub damage: Damage,
    /// What the pixels show; `None` unless they are as a finished frame left them.
    pub shown: Option<(Appearance, Option<Reveal>)>,
    repaints: LogPosition,
    pub steady: SteadySum,
}

/// The kept sum of the lights that neither move nor flicker.
#[derive(Default)]
pub struct SteadySum {
    sum: Option<LightSum>,
    /// What the last frame would have made a sum for.
    key: Option<(Window, Ambient)>,
}

impl Viewport {
    /// Starts a frame, and marks the damage that no light is the cause of: all of it, unless pixels
    /// may be kept. The chunks of the masks that have changed are added to `chunks`.
    pub fn begin(
        &mut self,
        (appearance, reveal): (&Appearance, Option<Reveal>),
        keeps_pixels: bool,
        repaints: &mut RepaintLog,
        chunks: &mut Vec<Rect>,
    ) {
        std::mem::swap(&mut self.lights, &mut self.previous);
        self.lights.clear();
        let (window, (repainted, is_all)) = (appearance.window, repaints.read(&mut self.repaints));
        let shown = self.shown.take().filter(|old| keeps_pixels && is_all && old.0 == *appearance);
        self.damage.reset(window.shown, window.stride, window.margin(), shown.is_none());
        if let Some((_, old)) = shown.filter(|old| old.1 != reveal) {
            old.into_iter().chain(reveal).for_each(|it| self.damage.mark(it.area()));
        }
        for area in repainted {
            self.damage.mark(area.grow(window.stride));
            chunks.push(area.cells(WORD).scale(WORD));
        }
        self.steady.sum.iter_mut().filter(|_| !is_all).for_each(|sum| sum.stale.mark_all());
    }

    /// Marks where each light that has changed was and is: in the frame, and in the steady sum.
    pub fn mark_changed_lights(&mut self, masks: &Masks) {
        if self.damage.is_whole() && self.steady.sum.is_none() {
            return;
        }
        lights::for_each_change(&self.previous, &self.lights, |light| {
            self.damage.mark_light(&light.source, light.area, masks);
            if let Some(sum) = self.steady.sum.as_mut().filter(|_| light.is_steady()) {
                sum.stale.mark_light(&light.source, light.area, masks);
            }
        });
    }
}

impl SteadySum {
    /// Brings the sum up to date wherever there is `damage`, and gives it with the number of the
    /// lights of `shading` that it holds. `None` if a sum would not pay, or `reuse` allows none.
    pub fn update(
        &mut self,
        workers: &Workers,
        shading: &Shading,
        damage: &Damage,
        reuse: Reuse,
    ) -> Option<(&LightSum, usize)> {
        let (key, margin) = ((shading.window, shading.ambient), shading.window.margin());
        let count = shading.lights.partition_point(ActiveLight::is_steady);
        let is_wanted = (1..shading.lights.len()).contains(&count)
            && reuse.steady_sum
            && reuse.visibility
            && LightSum::bytes_for(shading) <= reuse.budget / 2;
        self.sum.take_if(|sum| !is_wanted || !sum.fits(shading));
        // While the view or the sky keeps changing, a sum would be made only to be thrown away.
        if self.key.replace(key) != Some(key) || !is_wanted {
            self.sum.iter_mut().for_each(|sum| sum.stale.mark_all());
            return None;
        }
        let sum = self.sum.get_or_insert_with(|| LightSum::new(shading));
        let steady = Shading { lights: &shading.lights[..count], ..*shading };
        sum.shade(workers, &steady, false, &|rows| {
            damage.strips_of(rows.start - margin..rows.end + margin).any(|it| damage.touches(it))
        });
        Some((sum, count))
    }

    /// Gives the sum's memory back.
    pub fn release(&mut self) {
        self.sum = None;
    }

    pub fn bytes(&self) -> usize {
        self.sum.as_ref().map_or(0, LightSum::bytes)
    }
}

/// A copy of a frame is only its picture, and remembers nothing.
impl Clone for Viewport {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Viewport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Viewport").finish_non_exhaustive()
    }
}
