//! Makes frames on a thread of its own, so that the window never waits for one.
//!
//! The window posts what it wants whenever that changes. The thread always takes the newest order,
//! and the window shows the newest frame that is finished.

use std::{
    borrow::Cow,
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
    engine::{Progress, RenderError, Reuse},
    geom::{Pixel, Point, Rect},
    occluders::Masks,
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
/// More patches than this are slower to upload than the whole frame.
const MOST_PATCHES: usize = 400;
/// More edges than this would stall the window, and show as a solid mass anyway.
const MOST_EDGES: usize = 40_000;
/// Figures of one overlay about what changed, past which the rest are left undrawn.
const MOST_CHANGES: usize = 2_000;

/// Everything that a frame on the canvas depends on.
#[derive(Clone, PartialEq)]
pub struct Order {
    pub scene: Scene,
    pub request: Request,
    pub aids: Aids,
    pub reuse: Reuse,
    /// The light whose steps the overlays show, and where it stands.
    pub watched: Option<(Light, Point)>,
}

/// A finished frame.
pub struct Shot {
    /// The parts that differ from the shot before, each with its corner in the image.
    pub patches: Vec<([usize; 2], Arc<ColorImage>)>,
    pub size: [usize; 2],
    pub region: Rect,
    pub kept_bytes: usize,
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
    /// What the texture holds.
    image: Arc<ColorImage>,
    /// Why the newest order has no frame.
    pub failure: Option<String>,
}

impl Renderer {
    pub fn start(context: Context, strategies: Strategies) -> Self {
        let ((orders, inbox), (outbox, answers)) =
            (mpsc::channel::<(Order, Arc<Progress>)>(), mpsc::channel());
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
                    std::mem::take(&mut shot.patches)
                        .into_iter()
                        .for_each(|patch| self.upload(context, patch, shot.size));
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
        ([left, top], patch): ([usize; 2], Arc<ColorImage>),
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
        Some(
            self.image[(
                (pixel.x - region.left) as usize / stride,
                (pixel.y - region.top) as usize / stride,
            )]
                .to_array(),
        )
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
        let Self { scene, request, aids, reuse, .. } = &mut self;
        let work_light = aids.work_light && !aids.lightmap_only;
        if work_light {
            let least = WORK_LIGHT[usize::from(scene.placed_lights(0).next().is_some())];
            scene.ambient = Color(std::array::from_fn(|it| scene.ambient.0[it].max(least[it])));
        }
        engine.reuse = *reuse;
        engine.render_watched(scene, *request, frame, progress)?;
        let tint = match aids.overlays.contains(&Overlay::Masks) {
            true => Some(Overlay::Masks.ink()[3]),
            false => work_light.then_some(WORK_TINT),
        };
        let patches = patches(frame, tint.zip(Some(engine.masks(scene, request.tick)?)));
        let (figures, edges_hidden) = self.figures(engine, frame)?;
        let (size, region, kept_bytes) = (frame.size(), frame.region(), frame.changes.kept_bytes);
        let (strategy, profile) = (self.scene.strategy, frame.profile.clone());
        Ok(Shot { patches, size, region, kept_bytes, figures, edges_hidden, strategy, profile })
    }

    /// The overlays, and whether the merged edges were left out for being too many.
    fn figures(
        &self,
        engine: &mut Engine,
        frame: &Frame,
    ) -> Result<(Vec<Figure>, bool), RenderError> {
        let Self { scene, request, aids: Aids { overlays, .. }, watched, .. } = self;
        let wants_edges = overlays.contains(&Overlay::Edges);
        let edges =
            (wants_edges && request.stride <= 4).then(|| engine.edge_figures(scene, *request));
        let edges = edges.transpose()?.filter(|edges| edges.len() <= MOST_EDGES);
        let (edges_hidden, mut figures) =
            (wants_edges && edges.is_none(), edges.unwrap_or_default());
        figures.extend(
            overlays
                .iter()
                .flat_map(|&it| frame.changes.figures(it).into_iter().take(MOST_CHANGES)),
        );
        if let Some((light, at)) = watched {
            let steps = engine.figures(scene, request.tick, (light, *at))?;
            figures.extend(steps.into_iter().filter(|it| overlays.contains(&it.overlay)));
        }
        Ok((figures, edges_hidden))
    }
}

/// The parts of `frame` that changed. Each is tinted as a copy, so that the next frame can start
/// from this one.
fn patches(frame: &Frame, tint: Option<(u8, &Masks)>) -> Vec<([usize; 2], Arc<ColorImage>)> {
    let (whole, regions) = (frame.region(), &frame.changes.regions);
    let is_mostly_new = regions.len() > MOST_PATCHES
        || 2 * regions.iter().map(|it| it.area()).sum::<usize>() > whole.area();
    let patch = |&area: &Rect| {
        let mut part =
            if area == whole { Cow::Borrowed(frame) } else { Cow::Owned(frame.crop(area)) };
        tint.inspect(|&(opacity, masks)| part.to_mut().tint(masks, opacity));
        let stride = whole.width() / frame.size()[0];
        (
            [area.left - whole.left, area.top - whole.top].map(|it| it as usize / stride),
            image_of(&part),
        )
    };
    if is_mostly_new { vec![patch(&whole)] } else { regions.iter().map(patch).collect() }
}

pub fn image_of(frame: &Frame) -> Arc<ColorImage> {
    let pixels =
        frame.pixels().iter().map(|&[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a));
    Arc::new(ColorImage::new(frame.size(), pixels.collect()))
}
