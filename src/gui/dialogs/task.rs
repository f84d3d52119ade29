//! Slow work, such as opening a file. It runs in the background, so the window stays alive, and
//! its dialog holds up editing, so its result overwrites no edit.

use std::time::Duration;

use egui::{Context, Spinner, Ui};

use super::{
    dialog::{Answer, Dialog, DialogKind, Next, buttons_for},
    prompt::fail,
};
use crate::{
    analysis::{Lab, Monitor},
    gui::{
        jobs::{Host, JobRunner, Schedule},
        workspace::Workspace,
    },
};

/// A task that is done within this shows nothing, since a dialog would only flicker.
const INSTANT: Duration = Duration::from_millis(40);

/// Says what follows from a task's result.
type OnResult<T> = Box<dyn FnOnce(&mut Workspace, T) -> Next>;

pub struct SlowTask<T> {
    title: String,
    kind: DialogKind,
    /// How long the window waits for the result before it goes on.
    timeout: Duration,
    runner: JobRunner<(), T>,
    then: OnResult<T>,
}

impl<T: Send + 'static> SlowTask<T> {
    /// Starts `work`, whose result goes to `then`.
    pub fn start(
        host: &Host,
        title: impl Into<String>,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Workspace, T) -> Next + 'static,
    ) -> Self {
        Self::new(host, title.into(), Schedule::SharedPool, |_| work(), Box::new(then))
    }

    /// Starts `work` with a lab, and holds up nothing.
    pub fn in_background(
        host: &Host,
        title: &str,
        work: impl FnOnce(&mut Lab) -> T + Send + 'static,
        then: impl FnOnce(&mut Workspace, T) -> Next + 'static,
    ) -> Next {
        let strategies = host.strategies.clone();
        let work = |monitor: &Monitor| work(&mut Lab::new(strategies, monitor));
        let task = Self::new(host, title.into(), Schedule::OwnPool, work, Box::new(then));
        Next::Background(Box::new(Self { timeout: Duration::ZERO, ..task }))
    }

    fn new(
        host: &Host,
        title: String,
        schedule: Schedule,
        work: impl FnOnce(&Monitor) -> T + Send + 'static,
        then: OnResult<T>,
    ) -> Self {
        let mut work = Some(work);
        let mut runner = JobRunner::new(&host.context, schedule, move |(), monitor, emit| {
            work.take().map(|work| emit(work(monitor))).ok_or_else(String::new)
        });
        runner.start(());
        Self { title, kind: DialogKind::Progress, timeout: INSTANT, runner, then }
    }

    /// Takes away Cancel, from work that would be left half done.
    pub fn uninterruptible(self) -> Self {
        Self { kind: DialogKind::Uninterruptible, ..self }
    }
}

impl<T: Send + 'static> Dialog for SlowTask<T> {
    fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.horizontal(|ui| {
            ui.add(Spinner::new());
            ui.add(egui::Label::new(format!("{}…", self.title)).truncate());
        });
        (self.kind == DialogKind::Progress)
            .then(|| buttons_for(ui, &[("Cancel", Answer::Cancel)]))?
    }

    fn answer(mut self: Box<Self>, _: Answer, workspace: &mut Workspace) -> Next {
        let Some(((), result)) = self.runner.latest.take() else {
            return fail("Internal error", format!("{} failed. The scene is intact.", self.title));
        };
        (self.then)(workspace, result)
    }

    fn is_due(&mut self, _: &Context) -> bool {
        self.runner.latest = self.runner.next(std::mem::take(&mut self.timeout));
        self.runner.latest.is_some() || !self.runner.is_busy()
    }

    fn kind(&self) -> DialogKind {
        self.kind
    }

    fn width(&self, _: f32) -> f32 {
        340.0
    }

    fn name(&self) -> &str {
        &self.title
    }
}
