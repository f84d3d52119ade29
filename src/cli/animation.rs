//! Writes a range of ticks as numbered pictures or as a GIF.

use std::{
    io,
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use image::{
    Delay, RgbaImage,
    codecs::gif::{GifEncoder, Repeat},
};

use crate::{Frame, file, scene::TICKS_PER_SECOND};

/// The most frames in one animation.
const MOST_FRAMES: u64 = 100_000;
/// Hundredths of a second. Viewers slow a GIF down if its frames are any shorter.
const SHORTEST_DELAY: f64 = 2.0;
/// A GIF's frames are this many ticks apart unless told otherwise, which is just 0.05 s.
const GIF_TICKS: u64 = 3;
/// From 1 to 30: how coarsely a frame is sampled for its palette.
const PALETTE_SPEED: i32 = 10;
/// Memory for a pixel of a GIF: in the frame, in two copies on the way, and in the encoder.
pub const GIF_PIXEL_BYTES: usize = 16;

/// Which ticks are rendered.
#[derive(clap::Args)]
pub struct Animation {
    /// The time, at 60 ticks a second; or a range that leaves out its end, for a GIF or
    /// numbered frames
    #[arg(long, value_name = "N|FROM..TO", default_value = "0", value_parser = ticks)]
    tick: Ticks,
    /// Ticks from one frame of a range to the next [default: 1, and 3 for a GIF]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    every: Option<u64>,
    /// Frames that a GIF shows in a second [default: as in the scene, up to 50]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=50))]
    fps: Option<u8>,
}

#[derive(Clone)]
enum Ticks {
    One(u64),
    Range(Range<u64>),
}

fn ticks(text: &str) -> Result<Ticks> {
    let number =
        |text: &str| text.trim().parse::<u64>().context("expected a whole number, or FROM..TO");
    let Some((from, to)) = text.split_once("..") else { return number(text).map(Ticks::One) };
    let range = number(from)?..number(to)?;
    ensure!(!range.is_empty(), "the range is empty; it leaves out its end");
    Ok(Ticks::Range(range))
}

impl Animation {
    /// Each tick, with the file that it goes to. Those of a range are numbered, unless `output`
    /// is a GIF.
    pub fn frames(&self, output: &Path) -> Result<Vec<(u64, PathBuf)>> {
        let range = match &self.tick {
            &Ticks::One(tick) => return Ok(vec![(tick, output.into())]),
            Ticks::Range(range) => range,
        };
        let (every, is_gif) = (self.every(output), file::extension(output) == "gif");
        let count = (range.end - range.start).div_ceil(every);
        ensure!(
            count <= MOST_FRAMES,
            "{count} frames are over the limit of {MOST_FRAMES}; raise --every"
        );
        let stem = output.file_stem().unwrap_or_default().to_string_lossy();
        let digits = (range.end - 1).to_string().len().max(4);
        let numbered = |tick| {
            let name = output.with_file_name(format!("{stem}-{tick:0digits$}"));
            name.with_added_extension(output.extension().unwrap_or_default())
        };
        let ticks = (0..count).map(|index| range.start + index * every);
        Ok(ticks.map(|tick| (tick, if is_gif { output.into() } else { numbered(tick) })).collect())
    }

    fn every(&self, output: &Path) -> u64 {
        self.every.unwrap_or(if file::extension(output) == "gif" { GIF_TICKS } else { 1 })
    }

    /// Writes `frames` as a GIF that loops, whole or not at all.
    pub fn write_gif(
        &self,
        output: &Path,
        frames: impl Iterator<Item = Result<Frame>>,
    ) -> Result<()> {
        let seconds = self.fps.map_or(self.every(output) as f64 / TICKS_PER_SECOND as f64, |it| {
            f64::from(it).recip()
        });
        // Delays are whole hundredths, so each makes up for the rounding of the one before.
        let start = |index: usize| {
            (index as f64 * (100.0 * seconds).clamp(SHORTEST_DELAY, u16::MAX.into())).round()
        };
        Ok(file::write_atomically(output, |out| {
            let mut encoder = GifEncoder::new_with_speed(out, PALETTE_SPEED);
            encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
            frames.enumerate().try_for_each(|(index, frame)| {
                let frame = frame.map_err(io::Error::other)?;
                let [width, height] = frame.size().map(|side| side as u32);
                let bytes = frame.pixels().as_flattened().into();
                let image =
                    RgbaImage::from_raw(width, height, bytes).expect("a frame has all its pixels");
                let delay =
                    Delay::from_numer_denom_ms(10 * (start(index + 1) - start(index)) as u32, 1);
                encoder
                    .encode_frame(image::Frame::from_parts(image, 0, 0, delay))
                    .map_err(io::Error::other)
            })
        })?)
    }
}
