//! Races a whole Rushlight frame against vello_cpu's fill of the same lights, on one thread.
//!
//! A workload is `NAME.ron` with `NAME.polygons`, which has a line for each light: `x y radius r g
//! b`, then the `x y` pairs of its visibility polygon. The peer gets those for free and composites
//! nothing. If the folder does not exist, it is made, with four seeded workloads.

mod living;
mod variants;
mod workloads;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, bail, ensure};
use rushlight::{format, strategy::Strategies};
use vello_cpu::{
    Pixmap, RenderContext, Resources,
    color::{AlphaColor, Srgb},
    kurbo::BezPath,
    peniko::{BlendMode, Compose, Gradient, Mix},
};

/// The contenders take turns this many times, and each keeps its best.
const ROUNDS: usize = 5;
const STRATEGIES: [&str; 5] =
    ["row-sweep", "corner-wedges", "trapezoid", "ray-polygon", "penumbra-blur"];
const GRADIENT_STOPS: usize = 17;

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (rushlight, folder) = match &arguments[..] {
        [first, program, rest @ ..] if first == variants::MEASURE => {
            return variants::run_measured(program, rest);
        }
        [program, folder] => (&Rushlight { program: program.clone() }, folder),
        _ => bail!("start this with benches/peer/run"),
    };
    if !Path::new(folder).exists() {
        workloads::write(Path::new(folder))?;
    }
    let mut scenes: Vec<PathBuf> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    scenes.retain(|path| path.extension().is_some_and(|it| it == "ron"));
    scenes.sort();
    println!("| ms (speed-up) | vello_cpu fill | {} |", STRATEGIES.join(" | "));
    println!("| --- |{}", " ---: |".repeat(STRATEGIES.len() + 1));
    for scene in &scenes {
        let mut peer = Peer::load(scene)?;
        let (mut fill, mut frames) = (f64::MAX, [f64::MAX; STRATEGIES.len()]);
        for _ in 0..ROUNDS {
            fill = fill.min(peer.fill_ms()).min(peer.fill_ms());
            for (best, strategy) in frames.iter_mut().zip(STRATEGIES) {
                *best = best.min(rushlight.frame_ms(
                    scene,
                    "min",
                    &["--strategy", strategy, "--frames=6", "--threads=1"],
                )?);
            }
        }
        let cells = frames.map(|frame| format!("{frame:.1} ({:.1}x)", fill / frame)).join(" | ");
        println!("| {} | {fill:.1} | {cells} |", scene.file_stem().unwrap_or_default().display());
    }
    let names: Vec<_> =
        scenes.iter().map(|it| it.file_stem().unwrap_or_default().to_string_lossy()).collect();
    let columns =
        scenes.iter().map(|it| variants::measure(rushlight, it)).collect::<Result<Vec<_>>>()?;
    println!("\n| `row-sweep` | {} |\n| --- |{}", names.join(" | "), " ---: |".repeat(names.len()));
    for (index, row) in variants::ROWS.iter().enumerate() {
        println!(
            "| {row} | {} |",
            columns.iter().map(|it| &*it[index]).collect::<Vec<_>>().join(" | ")
        );
    }
    scenes
        .iter()
        .filter(|it| it.ends_with("open-1024.ron"))
        .try_for_each(|it| living::race(rushlight, it))
}

struct Rushlight {
    program: String,
}

impl Rushlight {
    fn bench(&self, scene: &Path, options: &[&str]) -> Result<serde_json::Value> {
        let output = Command::new(&self.program)
            .args(["bench", "--json"])
            .arg(scene)
            .args(options)
            .output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    /// One `figure` of the frame time, such as its median.
    fn frame_ms(&self, scene: &Path, figure: &str, options: &[&str]) -> Result<f64> {
        self.bench(scene, options)?["frame_ms"][figure].as_f64().context("bench gave no frame time")
    }
}

struct Peer {
    lights: Vec<Vec<f64>>,
    context: RenderContext,
    resources: Resources,
    pixmap: Pixmap,
}

impl Peer {
    fn load(scene: &Path) -> Result<Self> {
        let bounds = format::load(scene, &Strategies::default())?.bounds();
        let (width, height, path) =
            (bounds.right as u16, bounds.bottom as u16, scene.with_extension("polygons"));
        let numbers =
            |line: &str| line.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>();
        let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let lights = text.lines().map(numbers).collect::<Result<Vec<_>, _>>()?;
        ensure!(
            lights.iter().all(|light| light.len() >= 8),
            "{}: a line is too short",
            path.display()
        );
        let (context, pixmap) = (RenderContext::new(width, height), Pixmap::new(width, height));
        Ok(Self { lights, context, resources: Resources::new(), pixmap })
    }

    fn fill_ms(&mut self) -> f64 {
        let started = Instant::now();
        self.context.reset();
        self.context.set_blend_mode(BlendMode::new(Mix::Normal, Compose::Plus));
        for light in &self.lights {
            let stops: [_; GRADIENT_STOPS] = std::array::from_fn(|stop| {
                let t = stop as f32 / (GRADIENT_STOPS - 1) as f32;
                let [r, g, b] =
                    [3, 4, 5].map(|channel| light[channel] as f32 * (1.0 - t * t).powi(2));
                (t, AlphaColor::<Srgb>::new([r, g, b, 1.0]))
            });
            let mut path = BezPath::new();
            path.move_to((light[6], light[7]));
            light[8..].chunks_exact(2).for_each(|point| path.line_to((point[0], point[1])));
            path.close_path();
            self.context.set_paint(
                Gradient::new_radial((light[0], light[1]), light[2] as f32).with_stops(stops),
            );
            self.context.fill_path(&path);
        }
        self.context.flush();
        self.context.render(&mut self.pixmap, &mut self.resources);
        started.elapsed().as_secs_f64() * 1000.0
    }
}
