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

use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};

use super::Aids;
use crate::{
    Engine, Frame, Request, Scene,
    color::Color,
    engine::{Progress, RenderError},
    geom::{Pixel, Point, Rect},
    profile::Profile,
    scene::Light,
    strategy::Strategies,
    trace::{Figure, Overlay},
};

/// A frame that has taken this long gives way to a newer order. A quicker one is finished, or a
/// long drag would never show any.
pub const PATIENCE: Duration = Duration::from_millis(400);
/// The least ambient light under the work light: without lamps, and dimmer with them, so that their
/// shadows still show.
const WORK_LIGHT: [[u8; 3]; 2] = [[112, 116, 128], [76, 80, 92]];
/// How strongly the work light marks walls, which art or dimness would hide, of 255.
const WORK_TINT: u8 = 56;
/// More edges than this would stall the window, and show as a solid mass anyway.
const MOST_EDGES: usize = 40_000;

/// Everything that a frame on the canvas depends on.
#[derive(Clone, PartialEq)]
pub struct Order {
    pub scene: Scene,
    pub request: Request,
    pub aids: Aids,
    /// The light whose steps the overlays show, and where it stands.
    pub watched: Option<(Light, Point)>,
}

/// A finished frame.
pub struct Shot {
    pub image: Arc<ColorImage>,
    pub region: Rect,
    pub figures: Vec<Figure>,
    /// Whether the merged edges were left out for being too many.
    pub edges_hidden: bool,
    pub strategy: String,
    pub profile: Profile,
}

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
    /// Why the newest order has no frame.
    pub failure: Option<String>,
}

impl Renderer {
    pub fn start(context: Context, strategies: Strategies) -> Self {
        let ((orders, inbox), (outbox, answers)) =
            (mpsc::channel::<(Order, Arc<Progress>)>(), mpsc::channel());
        std::thread::spawn(move || {
            let (mut engine, mut frame) = (Engine::new(strategies), Frame::default());
            while let Ok(oldest) = inbox.recv() {
                let (order, progress) = inbox.try_iter().last().unwrap_or(oldest);
                // From inside the pool, no stage waits for a thread to wake.
                let shot = rayon::scope(|_| order.fulfil(&mut engine, &mut frame, &progress));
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

    /// Takes the newest finished frame, if one has come.
    pub fn receive(&mut self, context: &Context) -> Option<&Shot> {
        let mut newest = None;
        for (progress, shot) in self.answers.try_iter() {
            let answered = self.waiting.iter().position(|it| Arc::ptr_eq(&it.progress, &progress));
            self.waiting.drain(..answered.map_or(0, |index| index + 1));
            match shot {
                Ok(shot) => (newest, self.failure) = (Some(shot), None),
                Err(RenderError::Cancelled) => {}
                Err(error) => self.failure = Some(error.to_string()),
            }
        }
        let shot = newest.filter(|shot| !shot.region.is_empty())?;
        match &mut self.texture {
            Some(texture) => texture.set(shot.image.clone(), TextureOptions::NEAREST),
            None => {
                self.texture =
                    Some(context.load_texture("frame", shot.image.clone(), TextureOptions::NEAREST))
            }
        }
        Some(self.shown.insert(shot))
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

impl Order {
    pub fn fulfil(
        mut self,
        engine: &mut Engine,
        frame: &mut Frame,
        progress: &Progress,
    ) -> Result<Shot, RenderError> {
        let Self { scene, request, aids, watched } = &mut self;
        let work_light = aids.work_light && !aids.lightmap_only;
        if work_light {
            let least = WORK_LIGHT[usize::from(scene.placed_lights().next().is_some())];
            scene.ambient = Color(std::array::from_fn(|it| scene.ambient.0[it].max(least[it])));
        }
        engine.render_watched(scene, *request, frame, progress)?;
        if aids.overlays.contains(&Overlay::Masks) {
            frame.tint(engine.masks(scene)?, Overlay::Masks.ink()[3]);
        } else if work_light {
            frame.tint(engine.masks(scene)?, WORK_TINT);
        }

        let wants_edges = aids.overlays.contains(&Overlay::Edges);
        let edges = (wants_edges && request.stride <= 4)
            .then(|| engine.edge_figures(scene, request.region));
        let edges = edges.transpose()?.filter(|edges| edges.len() <= MOST_EDGES);
        let (edges_hidden, mut figures) =
            (wants_edges && edges.is_none(), edges.unwrap_or_default());
        if let Some((light, at)) = watched {
            figures.extend(
                engine
                    .figures(scene, light, *at)?
                    .into_iter()
                    .filter(|it| aids.overlays.contains(&it.overlay)),
            );
        }
        let image = image_of(frame);
        let (strategy, profile) = (self.scene.strategy, frame.profile.clone());
        Ok(Shot { image, region: frame.region(), figures, edges_hidden, strategy, profile })
    }
}

impl Shot {
    pub fn color_at(&self, pixel: Pixel) -> Option<[u8; 4]> {
        let stride = self.region.width() / self.image.width();
        let (x, y) = (
            (pixel.x - self.region.left) as usize / stride,
            (pixel.y - self.region.top) as usize / stride,
        );
        self.region.contains(pixel).then(|| self.image[(x, y)].to_array())
    }
}

pub fn image_of(frame: &Frame) -> Arc<ColorImage> {
    let pixels =
        frame.pixels().iter().map(|&[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a));
    Arc::new(ColorImage::new(frame.size(), pixels.collect()))
}
