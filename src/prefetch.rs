//! Tells the processor what will be read soon. It changes no result.

use fearless_simd::Simd;

/// Asks for the first `count` of `items` to be brought into the cache.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn prefetch<T>(simd: impl Simd, items: &[T], count: usize) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    const LINE: usize = 64;
    fearless_simd::kernel!(
        #[inline]
        fn fetch(sse2: Sse2, place: *const i8) {
            _mm_prefetch::<_MM_HINT_T1>(place);
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        let (start, bytes) = (items.as_ptr().cast::<i8>(), count.min(items.len()) * size_of::<T>());
        (0..bytes + LINE).step_by(LINE).for_each(|at| fetch(sse2, start.wrapping_add(at)));
    }
}

/// Stable Rust has no safe way to ask on other processors.
#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_: impl Simd, _: &[T], _: usize) {}
