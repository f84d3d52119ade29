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
    questions: Sender<(Scene, Pixel, Arc<Progress>)>,
    answers: Receiver<[f32; 3]>,
    last: Option<(Scene, Pixel, Arc<Progress>)>,
    light: Option<[f32; 3]>,
}

impl Meter {
    pub fn start(context: Context, strategies: Strategies) -> Self {
        let ((questions, inbox), (outbox, answers)) =
            (mpsc::channel::<(Scene, Pixel, Arc<Progress>)>(), mpsc::channel());
        std::thread::spawn(move || {
            let (mut engine, mut frame) = (Engine::new(strategies), LinearFrame::default());
            for (scene, pixel, progress) in inbox {
                let request = Request {
                    region: Rect::spanning(pixel, pixel),
                    ..Request::whole(&scene).view(View::Lightmap)
                };
                if !progress.cancel.is_set()
                    && engine.render_watched(&scene, request, &mut frame, &progress).is_ok()
                {
                    frame.get(pixel).inspect(|&light| _ = outbox.send(light));
                    context.request_repaint();
                }
            }
        });
        Self { questions, answers, last: None, light: None }
    }

    /// Asks about `pixel`, and gives the newest answer, which may be about an earlier one.
    pub fn light(&mut self, scene: &Scene, pixel: Pixel) -> Option<[f32; 3]> {
        if self.last.as_ref().is_none_or(|last| (&last.0, last.1) != (scene, pixel)) {
            let question = (scene.clone(), pixel, Arc::default());
            self.last.replace(question.clone()).inspect(|(_, _, older)| older.cancel.set());
            _ = self.questions.send(question);
        }
        self.light = self.answers.try_iter().last().or(self.light);
        self.light
    }
}
