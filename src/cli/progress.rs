//! Shows the progress of work that takes long.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};

use super::console::tell;
use crate::{
    Engine, Frame, Request, Scene,
    analysis::{Lab, LabError, Monitor},
    engine::{Progress, Sample},
    file,
    strategy::Strategies,
};

const UPDATE_EVERY: Duration = Duration::from_millis(250);
/// Pixels, summed over lights, from which a frame deserves a warning.
const HEAVY_FRAME: u64 = 10_000_000_000;
/// The length of a full bar.
const FULL: f32 = 1000.0;
const BAR: &str = "{msg} {wide_bar} {percent}% {elapsed}";
const SPINNER: &str = "{msg} {spinner} {elapsed}";

pub fn render<P: Sample>(
    engine: &mut Engine,
    scene: &Scene,
    request: Request,
    frame: &mut Frame<P>,
) -> Result<()> {
    if frame.pixels().is_empty() {
        check_memory(request, size_of::<P>())?;
    }
    let (progress, mut warned) = (&Progress::default(), false);
    let look = move || {
        let (done, total) = progress.get();
        if total > HEAVY_FRAME && !std::mem::replace(&mut warned, true) {
            let billions = total / 1_000_000_000;
            tell(format_args!(
                "warning: the lights cover up to {billions} billion pixels; \
                 Ctrl+C stops, and writes nothing"
            ));
        }
        ("Rendering".into(), done as f32 / total.max(1) as f32)
    };
    Ok(with_bar(BAR, look, || engine.render_watched(scene, request, frame, progress))?)
}

/// Refuses a `request` for which there is not that much memory a pixel.
pub fn check_memory(request: Request, pixel_bytes: usize) -> Result<()> {
    let bytes = request.region.area() as u64 * pixel_bytes as u64;
    file::check_memory(bytes).map_err(|cause| anyhow!("{cause}; choose a --region"))
}

/// Does `work` that cannot tell how far it has got.
pub fn busy<T>(stage: &str, work: impl FnOnce() -> T) -> T {
    with_bar(SPINNER, || (stage.into(), 0.0), work)
}

pub fn measure<T>(
    strategies: &Strategies,
    work: impl FnOnce(&mut Lab) -> Result<T, LabError>,
) -> Result<T, LabError> {
    let monitor = Monitor::default();
    with_bar(BAR, || monitor.stage(), || work(&mut Lab::new(strategies.clone(), &monitor)))
}

/// Does `work`, while a bar shows the stage and the share done that `look` gives.
fn with_bar<T>(
    template: &str,
    mut look: impl FnMut() -> (String, f32) + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template(template);
            let bar = ProgressBar::new(FULL as u64)
                .with_style(style.expect("the template is well formed"));
            while finished.recv_timeout(UPDATE_EVERY) == Err(RecvTimeoutError::Timeout) {
                let (stage, done) = look();
                bar.set_message(stage);
                bar.set_position((done * FULL) as u64);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}
