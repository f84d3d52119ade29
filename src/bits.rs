//! Rows of pixels as bits: column x is bit `x % 64` of word `x / 64`.

use std::{hint::select_unpredictable, ops::Range};

/// Columns in a word.
pub const WORD: i32 = 64;

/// The word that holds column `x`.
#[inline]
pub fn word_of(x: i32) -> i32 {
    x >> 6
}

/// The place of column `x` in its word.
#[inline]
pub fn bit_of(x: i32) -> usize {
    (x & (WORD - 1)) as usize
}

/// Each word that `columns` touches, with the bits of it that they cover.
#[inline]
pub fn words(columns: Range<i32>) -> impl Iterator<Item = (i32, u64)> {
    let (first, last) = (word_of(columns.start), word_of(columns.end - 1));
    let head = u64::MAX << bit_of(columns.start);
    let tail = u64::MAX >> (63 - bit_of(columns.end - 1));
    let end = if columns.is_empty() { first } else { last + 1 };
    (first..end).map(move |word| {
        let from = if word == first { head } else { u64::MAX };
        (word, if word == last { from & tail } else { from })
    })
}

/// The bits of word `word` that `columns` cover.
#[inline]
pub fn covered(word: i32, columns: Range<i32>) -> u64 {
    let below = |x: i32| !u64::MAX.unbounded_shl((x - word * WORD).max(0) as u32);
    below(columns.end) & !below(columns.start)
}

/// 64 rows with their columns as rows.
pub fn transposed(mut rows: [u64; WORD as usize]) -> [u64; WORD as usize] {
    // The two off-diagonal quarters of ever smaller squares change places.
    for side in [32, 16, 8, 4, 2, 1] {
        let low = u64::MAX / ((1 << side) + 1);
        for square in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> side ^ *lower) & low;
                (*upper, *lower) = (*upper ^ swapped << side, *lower ^ swapped);
            }
        }
    }
    rows
}

/// The places of the set bits, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// Calls `visit` with each run of set bits within `columns` of the row that `word_at` reads.
#[inline(always)]
pub fn for_each_run(
    columns: Range<i32>,
    mut word_at: impl FnMut(i32) -> u64,
    mut visit: impl FnMut(Range<i32>),
) {
    // `open` is 1 while a run, from `start`, goes on from the word before.
    let (mut open, mut start) = (0, 0);
    for (index, wanted) in words(columns.clone()) {
        let word = word_at(index) & wanted;
        let column = |bits: u64| index * WORD + bits.trailing_zeros() as i32;
        let after = word << 1 | open;
        let (mut starts, mut ends) = (word & !after, after & !word);
        start = select_unpredictable(open == 1, start, column(starts));
        starts &= starts.wrapping_sub(1 - open);
        while ends != 0 {
            visit(start..column(ends));
            start = column(starts);
            (starts, ends) = (starts & starts.wrapping_sub(1), ends & (ends - 1));
        }
        open = word >> (WORD - 1);
    }
    if open == 1 {
        visit(start..columns.end);
    }
}

/// The whole run of set bits that `run` is a part of. The row has a clear bit on each side of it.
#[cfg(feature = "check")]
pub fn extend_run(mut run: Range<i32>, word_at: impl Fn(i32) -> u64) -> Range<i32> {
    while let more @ 1.. =
        (word_at(word_of(run.start - 1)) << (63 - bit_of(run.start - 1))).leading_ones()
    {
        run.start -= more as i32;
    }
    while let more @ 1.. = (word_at(word_of(run.end)) >> bit_of(run.end)).trailing_ones() {
        run.end += more as i32;
    }
    run
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_join_across_words_and_stop_at_the_range() {
        let row = |word| covered(word, -70..-60) | covered(word, 3..4) | covered(word, 60..200);
        let mut found = Vec::new();
        for_each_run(-65..128, row, |run| found.push(run));
        assert_eq!(found, [-65..-60, 3..4, 60..128]);
    }

    #[test]
    fn words_cover_exactly_the_columns() {
        assert_eq!(words(62..65).collect::<Vec<_>>(), [(0, 0b11 << 62), (1, 1)]);
        assert_eq!(words(5..5).count(), 0);
    }
}
