//! Scenes with so many specks that strategies must work piecemeal to bound their memory. Their
//! pictures are still right.

use rushlight::{
    Scene, generate,
    geom::Rect,
    scene::{Grid, Light, Material},
};

use crate::fixtures::*;

/// A soft light in a clearing among scattered specks.
fn dust(side: i32, density: f32, source_radius: f32) -> Scene {
    let (mut scene, middle) = (Scene::new(side as u32, side as u32).unwrap(), side / 2);
    generate::scatter(&mut scene, Grid::Pixels, density, 1);
    scene.paint(Grid::Pixels, Rect::new(middle..middle + 1, middle..middle + 1).grow(40), None);
    let at = f64::from(middle) + 0.25;
    lit_by(&scene, Light { source_radius, ..flat((at, at), side as f32) })
}

/// Sparse specks, with a crowd of a million along the top and the left.
fn crowded() -> Scene {
    let mut scene = dust(2400, 0.0002, 6.0);
    let is_crowded = |x: i32, y: i32| (x < 500 || y < 500) && (x + y) % 2 == 0;
    for pixel in scene.bounds().pixels().filter(|it| is_crowded(it.x, it.y)) {
        scene.paint(Grid::Pixels, Rect::spanning(pixel, pixel), Some(Material::Wall));
    }
    scene
}

/// Asserts that a view of `region` has the same bits as the view of `wider`, and some light.
#[track_caller]
fn assert_only_clips(scene: &Scene, wider: Rect, region: Rect) {
    let [whole, part] = [wider, region].map(|it| lightmap_of(scene, it));
    assert_eq!(region.pixels().find(|&it| whole.get(it) != part.get(it)), None);
    assert!(region.pixels().any(|it| red(&part, it) > 0.0));
}

#[test]
fn a_large_soft_light_among_specks_matches_the_reference() {
    let (scene, region) = (dust(600, 0.002, 40.0), Rect::new(40..64, 500..524));
    let truth = lightmap_of(&under(&scene, ("reference", &[("samples", "4096")])), region);
    let frame = lightmap(&scene);
    let errors = region.pixels().map(|it| (red(&truth, it) - red(&frame, it)).abs());
    assert!(errors.fold(0.0, f32::max) < 0.02);
    assert!(region.pixels().all(|it| red(&truth, it) < 0.9));
    assert!(region.pixels().any(|it| red(&truth, it) > 0.1));
}

#[test]
fn painting_early_changes_no_bit() {
    let setups: [Setup; 4] = [
        ("corner-wedges", &[]),
        ("penumbra-blur", &[]),
        ("penumbra-blur", &[("guard", "false")]),
        ("penumbra-blur", &[("method", "blur"), ("width", "15")]),
    ];
    for scene in setups.map(|it| under(&dust(800, 0.002, 20.0), it)) {
        assert_only_clips(&scene, scene.bounds(), Rect::new(430..470, 250..270));
    }
}

#[test]
fn edges_in_batches_cast_exact_shadows() {
    let scene = crowded();
    let [batched, exact] = ["trapezoid", "row-sweep"].map(|it| lightmap(&under(&scene, (it, &[]))));
    assert!(batched.profile.counts.get("facing edges") > 1_000_000);
    assert!(batched.pixels() == exact.pixels());
}

#[test]
fn the_reference_gives_the_same_bits_without_its_list_of_solids() {
    let scene = under(&crowded(), ("reference", &[("samples", "8")]));
    // The wider view takes in 280,000 specks of the crowd.
    let region = Rect::new(1100..1400, 520..521);
    assert_only_clips(&scene, Rect::new(0..2400, 520..521), region);
    let frame = lightmap_of(&scene, region);
    assert!(region.pixels().any(|it| (0.1..0.9).contains(&red(&frame, it))));
}
