//! Shows the progress of a frame that takes long.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use indicatif::ProgressBar;

use crate::{
    Engine, Frame, Request, Scene,
    engine::{Progress, RenderError, Sample},
};

const UPDATE_EVERY: Duration = Duration::from_millis(250);
/// Pixels, summed over lights, from which a frame deserves a warning.
const HEAVY_FRAME: u64 = 10_000_000_000;

pub fn render<P: Sample>(
    engine: &mut Engine,
    scene: &Scene,
    request: Request,
) -> Result<Frame<P>, RenderError> {
    let (mut frame, progress) = (Frame::default(), &Progress::default());
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut bar = None;
            while finished.recv_timeout(UPDATE_EVERY) == Err(RecvTimeoutError::Timeout) {
                let (done, total) = progress.get();
                if total > 0 {
                    bar.get_or_insert_with(|| start_bar(total)).set_position(done);
                }
            }
            bar.inspect(ProgressBar::finish_and_clear);
        });
        let _working = working;
        engine.render_watched(scene, request, &mut frame, progress)
    })?;
    Ok(frame)
}

fn start_bar(total: u64) -> ProgressBar {
    if total > HEAVY_FRAME {
        let billions = total / 1_000_000_000;
        eprintln!(
            "warning: the lights cover up to {billions} billion pixels; Ctrl+C stops, and writes nothing"
        );
    }
    let style = indicatif::ProgressStyle::with_template("{wide_bar} {percent}% {eta}");
    ProgressBar::new(total).with_style(style.expect("the template is well formed"))
}
