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

pub struct Meter {
    questions: Sender<(Scene, Request, Arc<Progress>)>,
    answers: Receiver<[f32; 3]>,
    last: Option<(Scene, Request, Arc<Progress>)>,
    light: Option<[f32; 3]>,
}

impl Meter {
    pub fn start(context: Context, strategies: Strategies) -> Self {
        let ((questions, inbox), (outbox, answers)) =
            (mpsc::channel::<(Scene, Request, Arc<Progress>)>(), mpsc::channel());
        std::thread::spawn(move || {
            let (mut engine, mut frame) = (Engine::new(strategies), LinearFrame::default());
            for (scene, request, progress) in inbox {
                if !progress.cancel.is_set()
                    && engine.render_watched(&scene, request, &mut frame, &progress).is_ok()
                {
                    frame.pixels().first().inspect(|&&light| _ = outbox.send(light));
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
        if self.last.as_ref().is_none_or(|last| (&last.0, last.1) != (scene, request)) {
            let question = (scene.clone(), request, Arc::default());
            self.last.replace(question.clone()).inspect(|(_, _, older)| older.cancel.set());
            _ = self.questions.send(question);
        }
        self.light = self.answers.try_iter().last().or(self.light);
        self.light
    }
}
