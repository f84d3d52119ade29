//! Renders a frame for the canvas, with its aids and overlays.

use std::{borrow::Cow, sync::Arc};

use egui::ColorImage;

use crate::{
    Engine, Frame, Request, Scene,
    color::Color,
    engine::{Progress, RenderError, Reuse},
    geom::{Point, Rect},
    gui::{widgets::image_of, workspace::Aids},
    occluders::Masks,
    profile::Profile,
    scene::Light,
    trace::{Figure, Overlay},
};

/// The least ambient light under the work light: without lamps, and dimmer with them, so that their
/// shadows still show.
const WORK_LIGHT: [[u8; 3]; 2] = [[112, 116, 128], [76, 80, 92]];
/// How strongly the work light marks walls, which art or dimness would hide, of 255.
const WORK_TINT: u8 = 56;
/// More patches than this are slower to upload than the whole frame.
const MOST_PATCHES: usize = 400;
/// More edges than this would stall the window, and show as a solid mass anyway.
const MOST_EDGES: usize = 40_000;
/// The largest stride at which edges are worth looking for.
const COARSEST_EDGES: u8 = 4;
/// Figures of one overlay about what changed, past which the rest are left undrawn.
const MOST_CHANGES: usize = 2_000;

/// Everything that a frame on the canvas depends on.
#[derive(Clone, PartialEq)]
pub struct FrameJob {
    pub scene: Scene,
    pub request: Request,
    pub aids: Aids,
    pub reuse: Reuse,
    /// The light whose steps the overlays show, and where it stands.
    pub watched: Option<(Light, Point)>,
}

/// A part of a frame's image.
pub struct ImagePatch {
    /// The patch's left and top, in the image.
    pub corner: [usize; 2],
    pub image: Arc<ColorImage>,
}

/// A finished frame.
pub struct RenderedFrame {
    /// The parts that differ from the frame before.
    pub patches: Vec<ImagePatch>,
    pub size: [usize; 2],
    pub region: Rect,
    pub cached_bytes: usize,
    pub figures: Vec<Figure>,
    /// Whether the merged edges were left out for being too many.
    pub edges_hidden: bool,
    pub strategy: String,
    pub profile: Profile,
}

impl FrameJob {
    pub fn render(
        mut self,
        engine: &mut Engine,
        frame: &mut Frame,
        progress: &Progress,
    ) -> Result<RenderedFrame, RenderError> {
        let Self { scene, request, aids, reuse, .. } = &mut self;
        let work_light = aids.work_light && !aids.lightmap_only;
        if work_light {
            let least = WORK_LIGHT[usize::from(scene.placed_lights(0).next().is_some())];
            scene.ambient = Color(std::array::from_fn(|it| scene.ambient.0[it].max(least[it])));
        }
        engine.reuse = *reuse;
        engine.render_watched(scene, *request, frame, progress)?;
        let masks = aids.overlays.contains(&Overlay::Masks).then(|| Overlay::Masks.ink()[3]);
        let tint = masks.or(work_light.then_some(WORK_TINT));
        let patches = patches(frame, tint.zip(Some(engine.masks(scene, request.tick)?)));
        let (figures, edges_hidden) = self.figures(engine, frame)?;
        Ok(RenderedFrame {
            patches,
            size: frame.size(),
            region: frame.region(),
            cached_bytes: frame.changes.kept_bytes,
            figures,
            edges_hidden,
            strategy: self.scene.strategy.clone(),
            profile: frame.profile.clone(),
        })
    }

    /// The overlays, and whether the merged edges were left out for being too many.
    fn figures(
        &self,
        engine: &mut Engine,
        frame: &Frame,
    ) -> Result<(Vec<Figure>, bool), RenderError> {
        let Self { scene, request, aids: Aids { overlays, .. }, watched, .. } = self;
        let wants_edges = overlays.contains(&Overlay::Edges);
        let edges = (wants_edges && request.stride <= COARSEST_EDGES)
            .then(|| engine.edge_figures(scene, *request));
        let edges = edges.transpose()?.filter(|edges| edges.len() <= MOST_EDGES);
        let edges_hidden = wants_edges && edges.is_none();
        let mut figures = edges.unwrap_or_default();
        let changes = |&it| frame.changes.figures(it).into_iter().take(MOST_CHANGES);
        figures.extend(overlays.iter().flat_map(changes));
        if let Some((light, at)) = watched {
            let steps = engine.figures(scene, request.tick, (light, *at))?;
            figures.extend(steps.into_iter().filter(|it| overlays.contains(&it.overlay)));
        }
        Ok((figures, edges_hidden))
    }
}

/// The parts of `frame` that changed. Each is tinted as a copy, so that the next frame can start
/// from this one.
fn patches(frame: &Frame, tint: Option<(u8, &Masks)>) -> Vec<ImagePatch> {
    let (whole, regions) = (frame.region(), &frame.changes.regions);
    let is_mostly_new = regions.len() > MOST_PATCHES
        || 2 * regions.iter().map(|it| it.area()).sum::<usize>() > whole.area();
    let patch = |&area: &Rect| {
        let mut part =
            if area == whole { Cow::Borrowed(frame) } else { Cow::Owned(frame.crop(area)) };
        tint.inspect(|&(opacity, masks)| part.to_mut().tint(masks, opacity));
        let stride = whole.width() / frame.size()[0];
        let corner = [area.left - whole.left, area.top - whole.top].map(|it| it as usize / stride);
        ImagePatch { corner, image: image_of(&part) }
    };
    if is_mostly_new { vec![patch(&whole)] } else { regions.iter().map(patch).collect() }
}
