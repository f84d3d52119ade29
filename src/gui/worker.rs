//! Measures on threads of its own, so that neither the window nor its frames wait.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, TryRecvError},
    },
    time::Instant,
};

use egui::{Context, RichText, Ui};

use super::{
    renderer::PATIENCE,
    theme::{self, icon},
    widgets,
};
use crate::{
    analysis::{Lab, LabError, Monitor},
    strategy::Strategies,
};

/// What a worker needs of the editor.
#[derive(Clone)]
pub struct Host {
    pub context: Context,
    pub strategies: Strategies,
}

/// Works on a question, and hands over an answer or ever better ones.
pub type Work<Q, A> = fn(&mut Lab, &Strategies, Q, &dyn Fn(A)) -> Result<(), LabError>;

/// Answers one kind of question `Q`, one at a time.
pub struct Worker<Q, A> {
    work: Work<Q, A>,
    asked: Option<Q>,
    job: Option<Job<A>>,
    /// The newest answer, with its question. It stays until there is a newer one.
    pub latest: Option<(Q, A)>,
    /// Why the last question has no full answer.
    pub failure: Option<String>,
}

struct Job<A> {
    context: Context,
    monitor: Arc<Monitor>,
    news: Receiver<Result<A, String>>,
    started: Instant,
    has_answered: bool,
}

impl<A> Drop for Job<A> {
    fn drop(&mut self) {
        self.monitor.progress.cancel.set();
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> Worker<Q, A> {
    pub fn new(work: Work<Q, A>) -> Self {
        Self { work, asked: None, job: None, latest: None, failure: None }
    }

    /// Drops whatever it is doing, and starts on `question`.
    pub fn ask(&mut self, host: &Host, question: Q) {
        let (outbox, news) = mpsc::channel();
        let monitor = Arc::<Monitor>::default();
        self.job = Some(Job {
            context: host.context.clone(),
            monitor: monitor.clone(),
            news,
            started: Instant::now(),
            has_answered: false,
        });
        (self.asked, self.failure) = (Some(question.clone()), None);
        let Host { context, strategies } = host.clone();
        let work = self.work;
        let threads = rayon::current_num_threads();
        context.request_repaint();
        std::thread::spawn(move || {
            let tell = |news| {
                _ = outbox.send(news);
                context.request_repaint();
            };
            // In the shared pool, a frame would queue behind a slow reference.
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            let run = || {
                work(&mut Lab::new(strategies.clone(), &monitor), &strategies, question, &|it| {
                    tell(Ok(it))
                })
            };
            let done = pool
                .map_err(|it| it.to_string())
                .and_then(|pool| pool.install(run).map_err(|it| it.to_string()));
            done.unwrap_or_else(|failure| tell(Err(failure)));
            drop(outbox);
            context.request_repaint();
        });
    }

    /// Keeps up with a question that may change at every frame. A job that has only just begun is
    /// left to answer, or a long drag would never show anything.
    pub fn follow(&mut self, host: &Host, question: Q) {
        let is_young = self
            .job
            .as_ref()
            .is_some_and(|job| !job.has_answered && job.started.elapsed() < PATIENCE);
        if self.asked.as_ref() != Some(&question) && !is_young {
            self.ask(host, question);
        }
    }

    /// Takes any answers that have come, and says whether there were any.
    pub fn receive(&mut self) -> bool {
        let mut fresh = false;
        while let Some(job) = &mut self.job {
            match job.news.try_recv() {
                Ok(Ok(answer)) => {
                    self.latest = self.asked.clone().zip(Some(answer));
                    job.has_answered = true;
                    fresh = true;
                }
                Ok(Err(failure)) => self.failure = Some(failure),
                Err(TryRecvError::Disconnected) => self.job = None,
                Err(TryRecvError::Empty) => {
                    // There may be progress to show.
                    job.context.request_repaint_after(PATIENCE / 4);
                    break;
                }
            }
        }
        fresh
    }

    pub fn answer(&self) -> Option<&A> {
        self.latest.as_ref().map(|(_, answer)| answer)
    }

    /// The question that [`Worker::answer`] is for.
    pub fn answered(&self) -> Option<&Q> {
        self.latest.as_ref().map(|(question, _)| question)
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Whether [`Worker::progress`] has anything to show. Quick work would only flicker.
    pub fn has_news(&self) -> bool {
        self.failure.is_some()
            || self.job.as_ref().is_some_and(|job| job.started.elapsed() > PATIENCE / 2)
    }

    /// Stops, and forgets all that it was asked and found.
    pub fn reset(&mut self) {
        *self = Self::new(self.work);
    }

    /// Shows what it is doing, with a button to stop it, or else why it failed.
    pub fn progress(&mut self, ui: &mut Ui) {
        if let Some(failure) = &self.failure {
            ui.add(egui::Label::new(RichText::new(failure).small().color(theme::BAD)).truncate());
        }
        if let Some(job) = self.job.as_ref().filter(|_| self.has_news()) {
            let (stage, done) = job.monitor.stage();
            let stop = widgets::icon_button(ui, icon::STOP, "Stop measuring");
            widgets::progress_bar(ui, "Measuring", 56.0, done);
            let stage = egui::Label::new(RichText::new(stage).small().color(theme::ACCENT));
            ui.add(if ui.style().wrap_mode.is_some() { stage } else { stage.truncate() });
            self.job.take_if(|_| stop.clicked());
        }
    }
}
