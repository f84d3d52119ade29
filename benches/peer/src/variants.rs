//! What a workload costs when one thing about it changes.

use std::{
    env,
    hint::black_box,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};
use rushlight::{
    Scene, format, generate,
    geom::{Pixel, Rect},
    occluders::Masks,
    scene::{Grid, Light, Material, limits},
    strategy::Strategies,
};
use wait4::Wait4;

use crate::{Peer, ROUNDS, Rushlight};

/// The first argument with which this program only measures another.
pub const MEASURE: &str = "--measure";

pub const ROWS: [&str; 9] = [
    "Two threads, gain",
    "Default wall light, cost",
    "Walls roughened by ±2 px, against the fill",
    "Ten times the lights, cost",
    "The same view of a world 16,384 px a side, cost",
    "Opening that world and rendering the view, s",
    "Its peak memory, MB",
    "Peak memory of `render` on the workload, MB",
    "Cost over a memset of 12 bytes for each lit pixel",
];

/// A figure for each of [`ROWS`].
pub fn measure(rushlight: &Rushlight, workload: &Path) -> Result<[String; ROWS.len()]> {
    let (scene, folder) = (format::load(workload, &Strategies::default())?, tempfile::tempdir()?);
    let save = |name: &str, change: fn(&mut Scene)| {
        let (mut scene, path) = (scene.clone(), folder.path().join(name));
        change(&mut scene);
        format::save(&scene, &path).map(|()| path)
    };
    let (walled, rough) = (
        save("walled.ron", |it| it.wall_light = rushlight::World::DEFAULT_WALL_LIGHT)?,
        save("rough.ron", roughen)?,
    );
    let (crowded, world) = (save("crowded.ron", crowd)?, save("world.ron", spread)?);
    let view = format!("--region=0,0,{},{}", scene.bounds().right, scene.bounds().bottom);
    let runs =
        [(workload, 1), (workload, 2), (&*walled, 1), (&*rough, 1), (&*crowded, 1), (&*world, 1)];
    let lit =
        rushlight.bench(workload, &["--strategy=row-sweep", "--frames=1"])?["counts"]["lit pixels"]
            .as_u64()
            .unwrap_or(0);
    let (mut peer, mut fill, mut memset, mut frames) =
        (Peer::load(workload)?, f64::MAX, f64::MAX, [f64::MAX; 6]);
    for _ in 0..ROUNDS {
        (fill, memset) = (
            fill.min(peer.fill_ms()).min(peer.fill_ms()),
            memset.min(memset_ms(12 * lit as usize)),
        );
        for (best, (path, threads)) in frames.iter_mut().zip(runs) {
            *best = best.min(rushlight.frame_ms(
                path,
                "min",
                &["--strategy=row-sweep", "--frames=16", &view, &format!("--threads={threads}")],
            )?);
        }
    }
    let render = |scene: &Path| -> Result<Vec<String>> {
        let mut measured = Command::new(env::current_exe()?);
        measured
            .args([MEASURE, &rushlight.program, "render", &view, "-o"])
            .arg(folder.path().join("out.png"))
            .arg(scene);
        Ok(String::from_utf8(measured.output()?.stdout)?
            .split_whitespace()
            .map(String::from)
            .collect())
    };
    let ([plain, shared, walled, rough, crowded, far], large, small) =
        (frames, render(&world)?, render(workload)?);
    ensure!(large.len() == 2 && small.len() == 2, "{} could not be rendered", workload.display());

    Ok([
        format!("{:.2}x", plain / shared),
        format!("{:+.0}%", 100.0 * (walled / plain - 1.0)),
        format!("{:.1}x", fill / rough),
        format!("{:.1}x", crowded / plain),
        format!("{:.2}x", far / plain),
        large[0].clone(),
        large[1].clone(),
        small[1].clone(),
        format!("{:.1}x", plain / memset),
    ])
}

/// Prints the seconds and megabytes that a command takes. This is a process of its own, since a
/// child's peak starts from that of its parent.
pub fn run_measured(program: &str, arguments: &[String]) -> Result<()> {
    let started = Instant::now();
    let used = Command::new(program).args(arguments).stderr(Stdio::null()).spawn()?.wait4()?;
    ensure!(used.status.success(), "{program} failed");
    println!("{:.2} {}", started.elapsed().as_secs_f64(), used.rusage.maxrss / 1_000_000);
    Ok(())
}

/// In a buffer that stays in the core's own cache, as a band of the lightmap does.
fn memset_ms(bytes: usize) -> f64 {
    let (mut buffer, started) = (vec![1u8; 96 << 10], Instant::now());
    (0..bytes / buffer.len()).for_each(|round| black_box(&mut buffer).fill(round as u8));
    started.elapsed().as_secs_f64() * 1000.0
}

/// Moves each pixel of every wall's face in or out by up to 2 px, each by its own amount.
fn roughen(scene: &mut Scene) {
    let (mut edges, mut random) = (Vec::new(), fastrand::Rng::with_seed(1));
    Masks::new(scene).edges(scene.bounds(), |_| true, &mut edges);
    for edge in edges {
        let [from, to] = edge.ends();
        let outward = (to.y - from.y).signum() + (from.x - to.x).signum();
        for along in edge.start..edge.end {
            let bump = random.i32(-2..=2);
            let (end, along) = (edge.line + bump * outward, along..along + 1);
            let across = edge.line.min(end)..edge.line.max(end);
            let area =
                if edge.is_level() { Rect::new(along, across) } else { Rect::new(across, along) };
            scene.paint(
                Grid::Pixels,
                area,
                Some(if bump > 0 { Material::Wall } else { Material::Hole }),
            );
        }
    }
}

fn crowd(scene: &mut Scene) {
    let radius = scene.lights.iter().next().map_or(0.0, |it| it.radius);
    let count = 9 * scene.lights.len();
    generate::lights(scene, count, radius, 3);
}

/// Repeats the walls over the largest world, and the lights as far as their limit allows. No new
/// light reaches the view.
fn spread(scene: &mut Scene) {
    let (old, side) = (scene.clone(), *limits::SIDE.end());
    scene.resize(side, side, [0, 0]).expect("the size is the limit");
    let cells = old.cells(Grid::Tiles);
    for tile in scene.cells(Grid::Tiles).pixels() {
        let material =
            old.layer(Grid::Tiles).get(Pixel::new(tile.x % cells.right, tile.y % cells.bottom));
        scene.paint(Grid::Tiles, Rect::spanning(tile, tile), material);
    }
    let (step, bounds) = (cells.scale(old.tile_size()), scene.bounds());
    let copies =
        Rect::new(0..bounds.right / step.right + 1, 0..bounds.bottom / step.bottom + 1).pixels();
    let lights = copies.flat_map(|copy| {
        let by = Pixel::new(copy.x * step.right, copy.y * step.bottom).corner();
        old.lights.iter().map(move |it| Light { at: it.at + by, ..it.clone() })
    });
    let lights =
        lights.filter(|it| bounds.contains(it.at.pixel()) && !it.reaches(it.at, old.bounds()));
    lights.take(limits::LIGHTS.end() - old.lights.len()).for_each(|it| _ = scene.lights.push(it));
}
