//! What a strategy is asked.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::{Sampling, Sliver, Source, Visibility};
use crate::{
    bits::{self, WORD},
    geom::Pixel,
    occluders::Masks,
};

const LANES: usize = Sliver::PIXELS;
type Shares = [f32; LANES];

/// What a strategy is asked: how much of one light does each wanted pixel see?
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// What blocks light.
    pub masks: &'a Masks,
    /// The light.
    pub source: &'a Source,
    /// The pixels of the clip that will be looked at.
    pub sampling: Sampling,
    /// A slow strategy looks at this now and then, and gives up once it is set.
    pub cancel: &'a Cancel,
    /// The SIMD level to use. The answer must be the same at every level.
    pub simd: SimdLevel,
}

impl Question<'_> {
    /// Answers pixel by pixel: `share` is asked about each wanted pixel that passes light.
    pub fn for_each_pixel(self, out: &mut Visibility, mut share: impl FnMut(Pixel) -> f32) {
        self.for_each_array(out, &mut |first, wanted| {
            let mut shares = [0.0; LANES];
            for lane in bits::ones(wanted) {
                shares[lane] = share(first + Pixel::new(lane as i32, 0));
            }
            shares
        });
    }

    /// Takes a trait object, so that a strategy's crate compiles no vector code.
    fn for_each_array(self, out: &mut Visibility, shares: &mut dyn FnMut(Pixel, u64) -> Shares) {
        dispatch!(self.simd.level, simd => self.for_each_sliver(simd, out, |first, wanted| {
            f32x16::load_array(simd, shares(first, wanted))
        }));
    }

    /// Answers sixteen pixels at a time. `shares` gets the first, and a bit for each that is
    /// wanted; it gives 0 for the rest.
    #[inline(always)]
    pub(crate) fn for_each_sliver<S: Simd>(
        self,
        simd: S,
        out: &mut Visibility,
        mut shares: impl FnMut(Pixel, u64) -> f32x16<S>,
    ) {
        let Self { masks, source, sampling, cancel, .. } = self;
        let rows = source.clip.rows().filter(|&y| sampling.includes_row(y));
        for y in rows.take_while(|_| !cancel.is_set()) {
            for (word, in_reach) in bits::words(source.chord(y)) {
                let first = Pixel::new(word * WORD, y);
                let wanted = sampling.among(first, in_reach & !masks.opaque_word(word, y));
                for lane in (0..WORD).step_by(LANES) {
                    if let wanted @ 1.. = wanted >> lane & 0xffff {
                        let first = first + Pixel::new(lane, 0);
                        out.push_vector(simd, first, shares(first, wanted));
                    }
                }
            }
        }
    }
}

/// Lets one thread stop a frame that another is making.
#[derive(Debug, Default)]
pub struct Cancel(AtomicBool);

impl Cancel {
    /// Asks the work to stop.
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the work should stop.
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A set of vector instructions that this processor can run. None changes a bit of a frame.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel {
    pub(crate) level: Level,
}

impl SimdLevel {
    /// The fastest level, which an engine starts with.
    pub fn best() -> Self {
        Self { level: Level::new() }
    }

    /// Every level that this processor can run, starting with the best.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let mut levels = vec![best];
        #[cfg(feature = "scalar")]
        levels.push(Level::fallback());
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            levels.extend(best.as_sse2().map(Simd::level));
            levels.extend(best.as_sse4_2().map(Simd::level));
            levels.extend(best.as_avx2().map(Simd::level));
        }
        #[cfg(target_arch = "aarch64")]
        levels.extend(best.as_neon().map(Simd::level));
        levels.into_iter().map(|level| Self { level }).collect()
    }
}
