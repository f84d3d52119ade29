//! Makes frames on a thread of its own, so that the window never waits for one.
//!
//! The window posts what it wants whenever that changes. The thread always takes the newest order,
//! and the window shows the newest frame that is finished.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use super::order::{Order, Patch, Shot};
use crate::{
    Engine, Frame,
    engine::{Progress, RenderError},
    geom::Pixel,
    strategy::Strategies,
};

/// A frame that has taken this long gives way to a newer order. A quicker one is finished, or a
/// long drag would never show any.
pub const PATIENCE: Duration = Duration::from_millis(400);

/// An order on its way. The thread answers by the same `progress`.
struct Ticket {
    progress: Arc<Progress>,
    posted: Instant,
}

type Answer = (Arc<Progress>, Result<Shot, RenderError>);

pub struct Renderer {
    orders: Sender<(Order, Arc<Progress>)>,
    answers: Receiver<Answer>,
    last: Option<Order>,
    /// Oldest first.
    waiting: Vec<Ticket>,
    pub shown: Option<Shot>,
    pub texture: Option<TextureHandle>,
    /// What the texture holds.
    image: Arc<ColorImage>,
    /// Why the newest order has no frame.
    pub failure: Option<String>,
}

impl Renderer {
    pub fn start(context: Context, strategies: Strategies) -> Self {
        let (orders, inbox) = mpsc::channel::<(Order, Arc<Progress>)>();
        let (outbox, answers) = mpsc::channel();
        std::thread::spawn(move || {
            let (mut engine, mut frame) = (Engine::new(strategies), Frame::default());
            let mut last_aids = None;
            while let Ok(oldest) = inbox.recv() {
                let (mut order, progress) = inbox.try_iter().last().unwrap_or(oldest);
                // Patches would not fit a shot that was tinted otherwise, or that never arrived.
                order.reuse.pixels &=
                    last_aids.replace(order.aids.clone()).as_ref() == Some(&order.aids);
                // From inside the pool, no stage waits for a thread to wake.
                let shot = rayon::scope(|_| order.fulfil(&mut engine, &mut frame, &progress));
                last_aids.take_if(|_| shot.is_err());
                _ = outbox.send((progress, shot));
                context.request_repaint();
            }
        });
        Self {
            orders,
            answers,
            last: None,
            waiting: Vec::new(),
            shown: None,
            texture: None,
            image: Arc::default(),
            failure: None,
        }
    }

    /// Asks for `order`, unless it is the last one again and `repeat` is off.
    pub fn post(&mut self, order: Order, repeat: bool) {
        if self.last.as_ref() != Some(&order)
            || (repeat && self.waiting.is_empty() && self.failure.is_none())
        {
            let progress = Arc::<Progress>::default();
            self.waiting.push(Ticket { progress: progress.clone(), posted: Instant::now() });
            _ = self.orders.send((self.last.insert(order).clone(), progress));
        }
        let outdated = self.waiting.split_last().map_or(&[][..], |(_, older)| older);
        outdated
            .iter()
            .filter(|it| it.posted.elapsed() > PATIENCE)
            .for_each(|it| it.progress.cancel.set());
    }

    /// Takes the frames that have come, in order, and tells `record` of each.
    pub fn receive(&mut self, context: &Context, mut record: impl FnMut(&Shot)) {
        while let Ok((progress, shot)) = self.answers.try_recv() {
            let answered = self.waiting.iter().position(|it| Arc::ptr_eq(&it.progress, &progress));
            self.waiting.drain(..answered.map_or(0, |index| index + 1));
            match shot {
                Ok(shot) if shot.region.is_empty() => self.failure = None,
                Ok(mut shot) => {
                    record(&shot);
                    for patch in std::mem::take(&mut shot.patches) {
                        self.upload(context, patch, shot.size);
                    }
                    (self.shown, self.failure) = (Some(shot), None);
                }
                Err(RenderError::Cancelled) => {}
                Err(error) => self.failure = Some(error.to_string()),
            }
        }
    }

    fn upload(
        &mut self,
        context: &Context,
        Patch { corner: [left, top], image: patch }: Patch,
        size: [usize; 2],
    ) {
        match &mut self.texture {
            Some(texture) if patch.resolution() != size => {
                let rows =
                    Arc::make_mut(&mut self.image).pixels_mut().chunks_mut(size[0]).skip(top);
                rows.zip(patch.pixels().chunks(patch.width()))
                    .for_each(|(row, new)| row[left..][..new.len()].copy_from_slice(new));
                return texture.set_partial([left, top], patch, TextureOptions::NEAREST);
            }
            Some(texture) => texture.set(patch.clone(), TextureOptions::NEAREST),
            None => {
                self.texture =
                    Some(context.load_texture("frame", patch.clone(), TextureOptions::NEAREST))
            }
        }
        self.image = patch;
    }

    /// The colour that it shows for `pixel`.
    pub fn color_at(&self, pixel: Pixel) -> Option<[u8; 4]> {
        let region = self.shown.as_ref().map(|shot| shot.region).filter(|it| it.contains(pixel))?;
        let stride = region.width() / self.image.width();
        let [x, y] = [pixel.x - region.left, pixel.y - region.top].map(|it| it as usize / stride);
        Some(self.image[(x, y)].to_array())
    }

    /// When the canvas fell behind, and how much of the newest frame is done, from 0 to 1.
    pub fn waiting_since(&self) -> Option<(Instant, f32)> {
        let (done, total) = self.waiting.last()?.progress.get();
        Some((self.waiting[0].posted, done as f32 / total.max(1) as f32))
    }

    /// Drops the frames of a scene that is no longer open.
    pub fn forget(&mut self) {
        self.waiting.iter().for_each(|ticket| ticket.progress.cancel.set());
        (self.shown, self.last) = (None, None);
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        self.forget();
    }
}
