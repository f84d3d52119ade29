//! Races frames that keep what has not changed against the same fill.

use std::path::Path;

use anyhow::Result;
use rushlight::{
    Scene, format, generate,
    scene::{Light, Route},
    strategy::Strategies,
};

use crate::{Peer, ROUNDS, Rushlight};

const TORCHES: usize = 10;

/// What happens, under which strategy, for how many frames, and how a workload is made to do it.
type Life = (&'static str, &'static str, &'static str, fn(&mut Scene));

const LIVES: [Life; 3] = [
    ("10 more torches of radius 96 move", "corner-wedges", "--frames=600", add_torches),
    ("Every light flickers", "row-sweep", "--frames=40", |scene| {
        scene.lights =
            scene.lights.iter().map(|light| Light { flicker: 0.05, ..light.clone() }).collect();
    }),
    ("Nothing changes", "corner-wedges", "--frames=40", |_| {}),
];

/// Each crosses the scene at a pixel a tick.
fn add_torches(scene: &mut Scene) {
    let mut places = scene.clone();
    places.lights = Default::default();
    generate::lights(&mut places, 2 * TORCHES, 96.0, 3);
    for (light, end) in places.lights.iter().zip(places.lights.iter().skip(TORCHES)) {
        let route = Some(Route { speed: 60.0, ..Route::new([end.at]) });
        scene.lights.push(Light { source_radius: 6.0, route, ..light.clone() });
    }
}

/// Unlike a whole frame's, these times vary with the tick, so each is a median.
pub fn race(rushlight: &Rushlight, workload: &Path) -> Result<()> {
    let (mut peer, folder) = (Peer::load(workload)?, tempfile::tempdir()?);
    let file = folder.path().join("living.ron");
    println!("\n| open-1024 | Strategy | vello_cpu fill, ms | Median frame, ms | Speed-up |");
    println!("| --- | --- | ---: | ---: | ---: |");
    for (name, strategy, frames, enliven) in LIVES {
        let mut scene = format::load(workload, &Strategies::default())?;
        enliven(&mut scene);
        format::save(&scene, &file)?;
        let (mut fill, mut frame) = (f64::MAX, f64::MAX);
        for _ in 0..ROUNDS {
            fill = fill.min(peer.fill_ms()).min(peer.fill_ms());
            frame = frame.min(rushlight.frame_ms(
                &file,
                "median",
                &["--strategy", strategy, frames, "--cached", "--threads=1"],
            )?);
        }
        println!("| {name} | `{strategy}` | {fill:.1} | {frame:.2} | {:.1}x |", fill / frame);
    }
    Ok(())
}
