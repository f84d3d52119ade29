//! Shares the damaged parts of a frame among threads, a stripe at a time.

use std::time::Duration;

use rayon::prelude::*;

use super::{
    damage::{Damage, STRIP},
    pool::Pool,
    stripe::{STAGES, Shading, Stripe},
};
use crate::{
    lightmap::{SampleKind, Window},
    profile::Tally,
};

/// Stripes for each thread, so that none waits long for the last one.
const STRIPES_PER_THREAD: usize = 8;
/// A stripe shades the rows around it again for their wall light. It is at least this many times
/// as high as that light is deep, unless a thread would go without.
const HEIGHT_PER_WALL_DEPTH: usize = 32;

/// The working memory of each thread that shades.
pub type Workers = Pool<Stripe>;

impl Workers {
    /// Renders the `damage` of the window into `out`, the bytes of its rows.
    pub fn render(&self, shading: &Shading, damage: &Damage, kind: SampleKind, out: &mut [u8]) {
        let (window, size) = (&shading.window, kind as usize);
        let strips = strips_per_stripe(window);
        let pitch = window.shown.width() * size;
        let stripes = out.par_chunks_mut(strips * STRIP as usize * pitch).with_max_len(1);
        stripes.enumerate().for_each(|(index, out)| {
            let top = damage.rows(index * strips).start;
            damage.for_each_area(index * strips..(index + 1) * strips, |area| {
                for area in Stripe::pieces(window, area) {
                    let left = (area.left - window.shown.left) as usize * size;
                    let rows = out.chunks_mut(pitch).skip((area.top - top) as usize);
                    let mut rows = rows.map(|row| &mut row[left..][..area.width() * size]);
                    let part = Shading { window: window.part(area), ..*shading };
                    self.lend(Stripe::default, |stripe| stripe.render(&part, kind, &mut rows));
                }
            });
        });
    }

    /// Divides `wall` time among the `stages` that ran interleaved, by the thread time of each.
    pub fn share_out_time(&self, wall: Duration, stages: &mut Tally<Duration>) {
        // With nothing to shade, the time goes to the first.
        let mut times = [1, 0, 0].map(Duration::from_nanos);
        for stripe in self.idle().iter_mut() {
            for (total, time) in times.iter_mut().zip(std::mem::take(&mut stripe.times)) {
                *total += time;
            }
        }
        let busy = times.iter().sum::<Duration>();
        for (stage, time) in STAGES.into_iter().zip(times) {
            stages.add(stage, wall.mul_f64(time.div_duration_f64(busy)));
        }
    }
}

/// The strips of `window` that one thread takes at a time.
fn strips_per_stripe(window: &Window) -> usize {
    let (height, threads) = (window.shown.height(), rayon::current_num_threads());
    let least_height = (HEIGHT_PER_WALL_DEPTH * window.wall_depth as usize).max(16);
    let most = if threads == 1 { 1 } else { STRIPES_PER_THREAD };
    height.div_ceil((height / least_height / threads).clamp(1, most) * threads * STRIP as usize)
}
