//! Runs one kind of job in the background, where the newest input wins.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::{Duration, Instant},
};

use egui::{Context, RichText, Ui};

use super::thread::{self, Schedule};
use crate::{
    analysis::{Lab, LabError, Monitor},
    gui::{
        theme::{self, icon},
        widgets,
    },
    strategy::Strategies,
};

/// A job that has taken this long gives way to a newer one. A quicker one is left to finish, or a
/// long drag would never show a result.
const GRACE: Duration = Duration::from_millis(400);
const PANICKED: &str = "Rushlight met an internal error.";

/// What jobs need of the editor.
#[derive(Clone)]
pub struct Host {
    pub context: Context,
    pub strategies: Strategies,
}

/// Hands a job's result, or one of its ever better results, to the window.
pub type Emit<'a, O> = &'a dyn Fn(O);

/// Makes outputs `O` from inputs `I`, one job at a time. Dropping the runner cancels its jobs.
pub struct JobRunner<I, O> {
    context: Context,
    schedule: Schedule,
    post: Box<dyn Fn(Posted<I, O>)>,
    /// Oldest first.
    jobs: VecDeque<PendingJob<I, O>>,
    newest_input: Option<I>,
    /// The newest output that has been received, with its input.
    pub latest: Option<(I, O)>,
    /// Why the newest job did not finish.
    pub failure: Option<String>,
}

/// A job as its thread sees it.
type Posted<I, O> = (I, Arc<Monitor>, Outbox<O>);
type Outbox<O> = Option<Sender<Result<O, String>>>;

/// A job as the window sees it.
struct PendingJob<I, O> {
    input: I,
    monitor: Arc<Monitor>,
    outputs: Receiver<Result<O, String>>,
    posted: Instant,
    has_output: bool,
}

impl<I, O> Drop for PendingJob<I, O> {
    fn drop(&mut self) {
        self.monitor.progress.cancel.set();
    }
}

impl<I: Clone + PartialEq + Send + 'static, O: Send + 'static> JobRunner<I, O> {
    /// A runner whose jobs are calls of `work`, which may keep state from one to the next.
    pub fn new(
        context: &Context,
        schedule: Schedule,
        mut work: impl FnMut(I, &Monitor, Emit<O>) -> Result<(), String> + Send + 'static,
    ) -> Self {
        let window = context.clone();
        let post = thread::spawn(schedule, move |(input, monitor, outbox): &mut Posted<I, O>| {
            let is_wanted = || !monitor.progress.cancel.is_set();
            let send = |output| {
                _ = outbox.as_ref().map(|it| it.send(output));
                window.request_repaint();
            };
            let run = AssertUnwindSafe(|| work(input.clone(), monitor, &|it| send(Ok(it))));
            let result = is_wanted().then(|| catch_unwind(run).unwrap_or(Err(PANICKED.into())));
            if let Some(Err(failure)) = result.filter(|_| is_wanted()) {
                send(Err(failure));
            }
            // The window learns that a job has ended from the closing of its channel.
            if outbox.take_if(|_| !matches!(schedule, Schedule::Every(_))).is_some() {
                window.request_repaint();
            }
            is_wanted()
        });
        let (context, jobs) = (context.clone(), VecDeque::new());
        Self { context, schedule, post, jobs, newest_input: None, latest: None, failure: None }
    }

    /// A runner whose jobs each make one measurement.
    pub fn in_lab(
        host: &Host,
        measure: fn(&mut Lab, &Strategies, I) -> Result<O, LabError>,
    ) -> Self {
        let strategies = host.strategies.clone();
        Self::new(&host.context, Schedule::OwnPool, move |input, monitor, emit| {
            let mut lab = Lab::new(strategies.clone(), monitor);
            measure(&mut lab, &strategies, input).map(emit).map_err(|it| it.to_string())
        })
    }

    /// Cancels every job, and starts one for `input`.
    pub fn start(&mut self, input: I) {
        self.jobs.clear();
        self.push(input);
    }

    /// Keeps up with an input that may change at every frame. No output of an older job is lost.
    pub fn follow(&mut self, input: I) {
        if self.newest_input.as_ref() != Some(&input) {
            self.push(input);
        }
        let outdated = self.jobs.iter().rev().skip(1);
        for job in outdated.filter(|job| job.has_output || job.posted.elapsed() > GRACE) {
            job.monitor.progress.cancel.set();
        }
    }

    fn push(&mut self, input: I) {
        let ((sender, outputs), monitor) = (mpsc::channel(), Arc::<Monitor>::default());
        (self.post)((input.clone(), monitor.clone(), Some(sender)));
        (self.newest_input, self.failure) = (Some(input.clone()), None);
        self.jobs.push_back(PendingJob {
            input,
            monitor,
            outputs,
            posted: Instant::now(),
            has_output: false,
        });
        self.wake_for_progress();
    }

    fn wake_for_progress(&self) {
        if !matches!(self.schedule, Schedule::Every(_)) {
            self.context.request_repaint_after(GRACE / 4);
        }
    }

    /// Takes the oldest output that has come, with its input, and waits up to `timeout` for one.
    pub fn next(&mut self, timeout: Duration) -> Option<(I, O)> {
        while let Some(job) = self.jobs.front_mut() {
            match job.outputs.recv_timeout(timeout) {
                Ok(Ok(output)) => {
                    job.has_output = true;
                    return Some((job.input.clone(), output));
                }
                Ok(Err(failure)) => self.failure = (self.jobs.len() == 1).then_some(failure),
                Err(RecvTimeoutError::Disconnected) => _ = self.jobs.pop_front(),
                Err(RecvTimeoutError::Timeout) => {
                    self.wake_for_progress();
                    break;
                }
            }
        }
        None
    }

    /// Puts the newest output in [`JobRunner::latest`], and says whether one has come.
    pub fn receive(&mut self) -> bool {
        let newest = std::iter::from_fn(|| self.next(Duration::ZERO)).last();
        newest.map(|it| self.latest = Some(it)).is_some()
    }

    pub fn output(&self) -> Option<&O> {
        self.latest.as_ref().map(|(_, output)| output)
    }

    /// The input that [`JobRunner::output`] was made from.
    pub fn input(&self) -> Option<&I> {
        self.latest.as_ref().map(|(input, _)| input)
    }

    /// How long a result has been awaited, and the monitor of the newest job.
    pub fn pending(&self) -> Option<(Duration, &Monitor)> {
        Some((self.jobs.front()?.posted.elapsed(), &self.jobs.back()?.monitor))
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Whether a job has run for long enough to show its progress, which would otherwise flicker.
    pub fn is_slow(&self) -> bool {
        self.pending().is_some_and(|(waited, _)| waited > GRACE / 2)
    }

    /// Cancels every job, and forgets all inputs and outputs.
    pub fn reset(&mut self) {
        self.jobs.clear();
        (self.newest_input, self.latest, self.failure) = (None, None, None);
    }

    /// Whether [`JobRunner::show_status`] has anything to show.
    pub fn has_status(&self) -> bool {
        self.failure.is_some() || self.is_slow()
    }

    /// Shows a slow job's progress with a button to stop it, or why a job failed.
    pub fn show_status(&mut self, ui: &mut Ui) {
        if let Some(failure) = &self.failure {
            ui.add(egui::Label::new(RichText::new(failure).small().color(theme::BAD)).truncate());
        }
        if let Some((_, monitor)) = self.pending().filter(|_| self.is_slow()) {
            let (stage, done) = monitor.stage();
            let stop = widgets::icon_button(ui, icon::STOP, "Stop measuring");
            widgets::progress_bar(ui, "Measuring", 56.0, done);
            let stage = egui::Label::new(RichText::new(stage).small().color(theme::ACCENT));
            ui.add(if ui.style().wrap_mode.is_some() { stage } else { stage.truncate() });
            self.jobs.retain(|_| !stop.clicked());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: Duration = Duration::from_secs(60);

    #[test]
    fn only_the_newest_waiting_input_runs_and_a_panic_ends_only_its_own_job() {
        let (release, gate) = mpsc::channel();
        let mut runner =
            JobRunner::new(&Context::default(), Schedule::OwnPool, move |input: u8, _, emit| {
                assert!(input != 9, "a fault in a job");
                emit(input);
                gate.recv().map_err(|it| it.to_string())
            });
        runner.start(9);
        assert!(runner.next(LONG).is_none() && runner.failure.is_some());
        runner.follow(1);
        assert_eq!(runner.next(LONG), Some((1, 1)));
        [2, 3, 4].into_iter().for_each(|input| runner.follow(input));
        (0..2).for_each(|_| release.send(()).unwrap());
        assert_eq!([runner.next(LONG), runner.next(LONG)], [Some((4, 4)), None]);
        assert!(!runner.is_busy() && runner.failure.is_none());
    }
}
