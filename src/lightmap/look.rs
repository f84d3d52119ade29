//! The built-in look of a scene without art: flagstones, brick, leaded glass, drapes and planks.

use std::sync::LazyLock;

use super::{Block, LANES};
use crate::{color::Color, noise};

/// Pixels after which every texture repeats.
pub const PERIOD: usize = 128;

/// A repeating picture in linear light.
pub struct Texture(Vec<Block>);

impl Texture {
    fn paint(color: Color, shade: fn(u64, u64) -> f32) -> Self {
        let mut blocks = vec![Block::default(); PERIOD * PERIOD / LANES];
        for index in 0..PERIOD * PERIOD {
            let shade = shade((index % PERIOD) as u64, (index / PERIOD) as u64);
            blocks[index / LANES]
                .set(index % LANES, color.linear().map(|it| (it * shade).min(1.0)));
        }
        Self(blocks)
    }

    /// One period of row `y`.
    #[inline]
    pub fn row(&self, y: i32) -> &[Block] {
        &self.0[y as usize % PERIOD * (PERIOD / LANES)..][..PERIOD / LANES]
    }
}

/// The textures, indexed by 2 × blocks light + blocks movement.
pub static LOOK: LazyLock<[Texture; 4]> = LazyLock::new(|| {
    [
        Texture::paint(Color([132, 130, 128]), flagstones),
        Texture::paint(Color([150, 205, 235]), glass),
        Texture::paint(Color([190, 62, 72]), drapes),
        Texture::paint(Color([214, 200, 182]), bricks),
    ]
});

/// What a blocker looks like, even over art.
pub static PLANKS: LazyLock<Texture> =
    LazyLock::new(|| Texture::paint(Color([176, 126, 78]), planks));

fn grain(x: u64, y: u64, depth: f32) -> f32 {
    let speck = |seed, size: u64| noise::white(seed, (y / size) << 8 | (x / size)) - 0.5;
    1.0 + depth * (speck(1, 1) + speck(2, 2))
}

/// Where a pixel lies in its stone, and that stone's own level from 0 to 1. Odd courses are
/// shifted by half a stone.
fn course(x: u64, y: u64, (width, height): (u64, u64)) -> (u64, u64, f32) {
    let x = (x + y / height % 2 * width / 2) % PERIOD as u64;
    (x % width, y % height, noise::white(width, (y / height) << 8 | (x / width)))
}

fn flagstones(x: u64, y: u64) -> f32 {
    let (across, down, level) = course(x, y, (16, 16));
    let relief = match (across, down) {
        (15, _) | (_, 15) => 0.68,
        (0, _) | (_, 0) => 1.08,
        _ => 1.0,
    };
    relief * (0.9 + 0.2 * level) * grain(x, y, 0.05)
}

fn bricks(x: u64, y: u64) -> f32 {
    let (across, down, level) = course(x, y, (8, 4));
    let relief = if across == 7 || down == 3 { 0.55 } else { 0.8 + 0.4 * level };
    relief * grain(x, y, 0.06)
}

fn planks(x: u64, y: u64) -> f32 {
    let (across, down, level) = course(x, y, (32, 4));
    let relief = if across == 31 || down == 3 { 0.5 } else { 0.85 + 0.3 * level };
    relief * grain(x / 4, y, 0.12)
}

fn glass(x: u64, y: u64) -> f32 {
    let leading = (x + y).is_multiple_of(8) || (x + PERIOD as u64 - y).is_multiple_of(8);
    if leading { 0.45 } else { grain(x, y, 0.08) }
}

fn drapes(x: u64, y: u64) -> f32 {
    [0.55, 0.85, 1.15, 0.85][((x + y) % 4) as usize] * grain(x, y, 0.03)
}
