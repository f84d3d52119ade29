//! Lights and the player, where they stand inside a solid.

use super::{
    finding::{Finding, FindingKind, Fix, title},
    scale::LevelScale,
    walker::PlayerProbe,
};
use crate::{
    Scene, bits,
    geom::{Pixel, Rect},
    occluders::Masks,
    raster::Span,
    scene::Player,
    sight,
};

/// The furthest that a buried light is moved, in pixels at the base scale.
const DEEPEST_BURIAL: i32 = 64;

/// The lights of `scene`, muted or not, that are inside a solid at `tick`.
pub fn lights(scene: &Scene, masks: &Masks, tick: u64) -> impl Iterator<Item = Finding> {
    let deepest = f64::from(LevelScale::of(scene).length(DEEPEST_BURIAL));
    let lights = scene.lights.entries().map(move |(id, it)| (id, it, it.place(tick)));
    lights.filter(|it| sight::settle(masks, it.2).is_none()).map(move |(id, light, at)| {
        let has_opening = |reach| {
            let area = Rect::around(at, reach).intersect(masks.bounds());
            let is_open = |y, (word, inside)| !masks.opaque_word(word, y) & inside != 0;
            area.rows().any(|y| bits::words(area.columns()).any(|word| is_open(y, word)))
        };
        let doubled = |&it: &f64| (it < deepest).then(|| deepest.min(it * 2.0));
        let depth = std::iter::successors(Some(1.0), doubled).find(|&it| has_opening(it));
        let out = depth.map(|depth| sight::clear_of_walls(masks, at, light.source_radius, depth));
        let is_inside = masks.bounds().contains(at.pixel());
        let place = if is_inside { "inside a solid" } else { "outside the scene" };
        let message = format!("{} is {place}, and gives no light.", title(light));
        let (line, fix) = out.map(|out| ([at, out], Fix::Move(id, out - at))).unzip();
        Finding { slip: FindingKind::Buried, at, line, light: 0.0, message, fix }
    })
}

/// The finding for a player that starts with its centre in a solid, or with more of its body in
/// one than it tolerates. Blockers move on, and do not count; nor does the scene's edge.
pub fn player(PlayerProbe { player, mover, masks, .. }: &PlayerProbe) -> Option<Finding> {
    let solid_in = |span: Span| -> u32 {
        let area = span.area().intersect(masks.bounds());
        let words = area.rows().flat_map(|_| bits::words(area.columns()));
        words.map(|(word, ours)| (masks.solid_word(word, span.y, false) & ours).count_ones()).sum()
    };
    let overlap: u32 = mover.body().spans(player.at).map(solid_in).sum();
    let is_inside = starts_in_solid(player, masks);
    if !is_inside && overlap <= player.tolerance {
        return None;
    }
    let out = mover.nearest_place(masks, player.at).filter(|&it| it != player.at);
    let message = match is_inside {
        true => "The player starts inside a solid.".into(),
        false => format!("The player starts with {overlap} px of its body in a solid."),
    };
    let at = player.at.centre();
    let (line, fix) = out.map(|out| ([at, out.centre()], Fix::MovePlayer(out))).unzip();
    Some(Finding { slip: FindingKind::Stuck, at, line, light: 0.0, message, fix })
}

/// Whether the centre of `player` is in a solid other than a blocker. From there, the mover passes
/// through walls until it is out.
pub fn starts_in_solid(player: &Player, masks: &Masks) -> bool {
    let Pixel { x, y } = player.at;
    masks.solid_word(bits::word_of(x), y, false) >> bits::bit_of(x) & 1 == 1
}
