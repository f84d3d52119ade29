//! Tells the processor what will be needed soon. It changes no result.

use fearless_simd::Simd;

/// Asks for `count` items, from `ahead` items past `here`, to be brought into the cache. They need
/// not exist.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn prefetch<T>(simd: impl Simd, here: *const T, ahead: usize, count: usize) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    const LINE: usize = 64;
    fearless_simd::kernel!(
        #[inline]
        fn fetch(sse2: Sse2, place: *const i8) {
            _mm_prefetch::<_MM_HINT_T1>(place);
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        for line in 0..(count * size_of::<T>()).div_ceil(LINE) {
            fetch(sse2, here.wrapping_add(ahead).cast::<i8>().wrapping_add(line * LINE));
        }
    }
}

/// Stable Rust has no safe way to ask on other processors.
#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_: impl Simd, _: *const T, _: usize, _: usize) {}
