//! Lays out the canvas, and asks for the frames that it shows.

use egui::{Rect, Sense, Ui};

use super::{
    cards,
    comparison::Comparison,
    flashes::FlashGuard,
    frame::FrameJob,
    input::CanvasInput,
    panes::{paint_wipe_line, viewport},
    renderer::Renderer,
};
use crate::{
    Request, View,
    edit::Preview,
    engine::Reuse,
    gui::{
        gizmos::{self, Pen},
        jobs::Host,
        workspace::{ViewMode, Workspace},
    },
};

pub struct CanvasPanel {
    pub renderer: Renderer,
    comparison: Comparison,
    input: CanvasInput,
    flash_guard: FlashGuard,
}

impl CanvasPanel {
    pub fn new(host: &Host) -> Self {
        Self {
            renderer: Renderer::new(host),
            comparison: Comparison::new(host),
            input: CanvasInput::default(),
            flash_guard: FlashGuard::default(),
        }
    }

    /// Shows the canvas, with the `marks` of an instrument. While it is `covered` by a menu or a
    /// dialog, a press is meant to close that. Gives the area that the canvas takes.
    pub fn show(
        &mut self,
        workspace: &mut Workspace,
        ui: &mut Ui,
        covered: bool,
        marks: impl FnOnce(Pen, &Workspace),
    ) -> Rect {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        let (area, is_grid) = (response.rect, workspace.options.mode == ViewMode::Grid);
        let (bounds, viewport) = (workspace.scene().bounds(), viewport(workspace, area));
        if is_grid {
            workspace.camera.release();
        }
        workspace.camera.update(viewport, ui.pixels_per_point(), bounds);
        self.input.take(workspace, ui, &response, covered);
        workspace.camera.update(viewport, ui.pixels_per_point(), bounds);
        workspace.update_masks();
        workspace.walker.follow(workspace.document.scene());

        self.comparison.paint(workspace, &self.renderer, &painter, area);
        workspace.hover = None;
        let hover = response.hover_pos().filter(|_| !covered);
        let preview = hover.map_or(Preview::None, |at| self.input.hover(workspace, ui, area, at));
        if !is_grid {
            let pen = Pen { painter: &painter, camera: &workspace.camera };
            self.renderer.shown.iter().flat_map(|it| &it.figures).for_each(|it| pen.figure(it));
            gizmos::draw(pen, workspace);
            marks(pen, workspace);
            gizmos::draw_preview(pen, workspace, &preview);
        }
        paint_wipe_line(workspace, &painter, area);
        workspace.walker.card(ui, area, workspace.document.scene());
        cards::show(&mut self.comparison, workspace, ui, area);
        area
    }

    /// Tells the renderer what the canvas should show now.
    pub fn request_frame(&mut self, workspace: &Workspace) {
        let Workspace { host: Host { context, .. }, options, .. } = workspace;
        let (scene, tick) = (workspace.shown_scene(), workspace.timeline.tick);
        let can_flash = scene.sky.is_some() || scene.weather.is_some();
        if can_flash && !self.flash_guard.admits(scene.conditions(tick).ambient, context.time()) {
            return context.request_repaint();
        }
        let (region, stride) = workspace.camera.region();
        let view = if options.aids.lightmap_only { View::Lightmap } else { View::Final };
        let request = Request { region: region.intersect(scene.bounds()), stride, view, tick };
        let follows = options.aids.overlays.iter().any(|overlay| overlay.follows_a_light());
        let watched =
            follows.then(|| workspace.light_near(&scene, workspace.camera.centre())).flatten();
        let watched = watched.map(|(_, light, at)| (light.clone(), at));
        let reuse = if options.recompute { Reuse::MASKS } else { options.reuse };
        let job = FrameJob { scene, request, aids: options.aids.clone(), reuse, watched };
        self.comparison.request(workspace, &job);
        self.renderer.request(job, options.recompute);
    }
}
