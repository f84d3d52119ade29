//! Ten seconds of a tiny game: a thief creeps east, and freezes whenever a guard's lantern shows
//! him.
//!
//! It needs neither the editor nor the command line, and writes its last frame to `game-loop.png`:
//! `cargo run --release --no-default-features --features files --example game_loop`

use std::time::Duration;

use rushlight::{
    Engine, Frame, Request, Scene, generate,
    geom::{Point, Rect},
    mover::Mover,
    scene::{Blocker, Grid, Heading, Light, Material, Player, Route, TICKS_PER_SECOND},
};

/// The linear light in which the thief can be seen.
const TOO_BRIGHT: f32 = 0.25;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new(640, 360)?;
    scene.ambient = "#202438".parse()?;
    generate::scatter(&mut scene, Grid::Tiles, 0.04, 7);
    scene.paint(Grid::Tiles, Rect::new(0..40, 10..13), None);
    for x in [80.0, 320.0, 560.0] {
        scene.lights.push(Light { color: "#70a0ff".parse()?, ..Light::new((x, 40.0), 120.0) });
    }
    scene
        .blockers
        .push(Blocker { route: Some(Route::new([(408.0, 88.0)])), ..Blocker::new((408.0, 264.0)) });
    let lantern =
        scene.lights.push(Light { color: "#ffc880".parse()?, ..Light::new((300.0, 180.0), 90.0) });

    let mut thief = Player::new((20, 184));
    let (mover, mut engine, mut frame) = (Mover::new(&thief), Engine::default(), Frame::default());
    let (ticks, mut spent, mut shaded) = (10 * TICKS_PER_SECOND, Duration::ZERO, 0);
    for tick in 0..ticks {
        // Change the scene freely. The engine finds out what is different.
        if let Some(light) = scene.lights.get_mut(lantern) {
            light.at = Point::new(300.0, 180.0) + Point::from_degrees(tick as f64) * 110.0;
        }
        if tick == 5 * TICKS_PER_SECOND {
            scene.paint(Grid::Tiles, Rect::new(18..22, 4..5), Some(Material::Wall));
        }
        let [red, ..] = engine.light_at(&scene, tick, thief.at)?;
        if red < TOO_BRIGHT {
            thief.at = mover.step(engine.masks(&scene, tick)?, thief.at, Heading::E);
        }

        engine.render(&scene, Request::whole(&scene).tick(tick), &mut frame)?;
        // A game would upload just these parts of `frame.pixels()`.
        shaded += frame.changes.regions.iter().map(|region| region.area()).sum::<usize>();
        spent += frame.profile.total();
    }
    frame.save_png("game-loop.png")?;
    let share = 100 * shaded / (scene.bounds().area() * ticks as usize);
    println!(
        "the thief got to x = {}; a frame took {:.0?}, and {share}% of it was new",
        thief.at.x,
        spent / ticks as u32
    );
    Ok(())
}
