//! Measures the light on the pixel under the pointer, on a thread of its own.

use std::sync::{
    Arc,
    mpsc::{self, Receiver, Sender},
};

use egui::Context;

use crate::{
    Engine, LinearFrame, Request, Scene, View,
    engine::Progress,
    geom::{Pixel, Rect},
    strategy::Strategies,
};

#[derive(Clone)]
struct Question {
    scene: Scene,
    request: Request,
    progress: Arc<Progress>,
}

pub struct Meter {
    questions: Sender<Question>,
    answers: Receiver<[f32; 3]>,
    last: Option<Question>,
    light: Option<[f32; 3]>,
}

impl Meter {
    pub fn start(context: Context, strategies: Strategies) -> Self {
        let (questions, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        std::thread::spawn(move || {
            let (mut engine, mut frame) = (Engine::new(strategies), LinearFrame::default());
            for Question { scene, request, progress } in inbox {
                if !progress.cancel.is_set()
                    && engine.render_watched(&scene, request, &mut frame, &progress).is_ok()
                    && let Some(&light) = frame.pixels().first()
                {
                    _ = outbox.send(light);
                    context.request_repaint();
                }
            }
        });
        Self { questions, answers, last: None, light: None }
    }

    /// Asks about `pixel`, and gives the newest answer, which may be about an earlier one.
    pub fn light(&mut self, scene: &Scene, tick: u64, pixel: Pixel) -> Option<[f32; 3]> {
        let request =
            Request { region: Rect::spanning(pixel, pixel), stride: 1, tick, view: View::Lightmap };
        if self.last.as_ref().is_none_or(|last| last.request != request || last.scene != *scene) {
            let question = Question { scene: scene.clone(), request, progress: Arc::default() };
            if let Some(older) = self.last.replace(question.clone()) {
                older.progress.cancel.set();
            }
            _ = self.questions.send(question);
        }
        self.light = self.answers.try_iter().last().or(self.light);
        self.light
    }
}
