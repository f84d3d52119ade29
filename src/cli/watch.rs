//! Shows the progress of work that takes long.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    Engine, Frame, Request, Scene,
    analysis::{Lab, LabError, Monitor},
    engine::{Progress, RenderError, Sample},
    strategy::Strategies,
};

const UPDATE_EVERY: Duration = Duration::from_millis(250);
/// Pixels, summed over lights, from which a frame deserves a warning.
const HEAVY_FRAME: u64 = 10_000_000_000;
/// The length of a full bar.
const FULL: f32 = 1000.0;

pub fn render<P: Sample>(
    engine: &mut Engine,
    scene: &Scene,
    request: Request,
    frame: &mut Frame<P>,
) -> Result<(), RenderError> {
    let (progress, mut warned) = (&Progress::default(), false);
    let look = move || {
        let (done, total) = progress.get();
        if total > HEAVY_FRAME && !std::mem::replace(&mut warned, true) {
            let billions = total / 1_000_000_000;
            eprintln!(
                "warning: the lights cover up to {billions} billion pixels; Ctrl+C stops, and writes nothing"
            );
        }
        ("Rendering".into(), done as f32 / total.max(1) as f32)
    };
    with_bar(look, || engine.render_watched(scene, request, frame, progress))
}

pub fn measure<T>(
    strategies: &Strategies,
    work: impl FnOnce(&mut Lab) -> Result<T, LabError>,
) -> Result<T, LabError> {
    let monitor = Monitor::default();
    with_bar(|| monitor.stage(), || work(&mut Lab::new(strategies.clone(), &monitor)))
}

/// Does `work`, while a bar shows the stage and the share done that `look` gives.
fn with_bar<T>(mut look: impl FnMut() -> (String, f32) + Send, work: impl FnOnce() -> T) -> T {
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {elapsed}");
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
