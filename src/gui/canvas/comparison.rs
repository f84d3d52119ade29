//! Shows several strategies at once, in a wipe or a grid, as pictures or as error maps.

use std::sync::Arc;

use egui::{
    Align2, Color32, Context, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2,
};

use super::{
    frame::FrameJob,
    pane_images::{ComparisonJob, PaneImage, PaneImages, render},
    panes::{is_live, panes},
    renderer::Renderer,
};
use crate::{
    analysis::{Lab, Setup},
    gui::{
        jobs::{Host, JobRunner, Schedule},
        theme,
        widgets::tag,
        workspace::{ViewMode, Workspace},
    },
    report,
};

pub struct Comparison {
    pub runner: JobRunner<ComparisonJob, PaneImages>,
    /// The newest image of each setup on show.
    shown: Vec<(PaneImage, TextureHandle)>,
}

impl Comparison {
    pub fn new(host: &Host) -> Self {
        let strategies = host.strategies.clone();
        let runner = JobRunner::new(&host.context, Schedule::OwnPool, move |job, monitor, emit| {
            render(&mut Lab::new(strategies.clone(), monitor), job, emit)
                .map_err(|it| it.to_string())
        });
        Self { runner, shown: Vec::new() }
    }

    /// Uploads the images that are new.
    fn receive(&mut self, context: &Context) {
        if !self.runner.receive() {
            return;
        }
        for pane in self.runner.output().into_iter().flat_map(|it| &it.images) {
            if !self.shown.iter().any(|(old, _)| Arc::ptr_eq(&old.image, &pane.image)) {
                let texture =
                    context.load_texture("pane", pane.image.clone(), TextureOptions::NEAREST);
                self.shown.retain(|(old, _)| old.setup != pane.setup);
                self.shown.push((pane.clone(), texture));
            }
        }
    }

    pub fn image_of(&self, setup: &Setup, error_map: bool) -> Option<&(PaneImage, TextureHandle)> {
        self.shown
            .iter()
            .find(|(pane, _)| pane.setup == *setup && pane.errors.is_some() == error_map)
    }

    /// Asks for the images that go with `job`, and takes those that have come.
    pub fn request(&mut self, workspace: &Workspace, job: &FrameJob) {
        let all = panes(workspace, Rect::ZERO).into_iter().enumerate();
        let compared = all.filter(|&(index, _)| !is_live(workspace, index));
        let setups: Vec<_> = compared.map(|(_, (setup, _))| setup).collect();
        // What lies beyond the canvas would count toward the errors.
        let visible = workspace.options.error_map.then(|| workspace.camera.visible());
        let region = visible.map_or(job.request.region, |it| it.intersect(job.request.region));
        self.receive(&workspace.host.context);
        let Self { runner, shown } = self;
        if setups.is_empty() || region.is_empty() {
            shown.clear();
            return runner.reset();
        }
        if !runner.is_busy() {
            shown.retain(|(pane, _)| setups.contains(&pane.setup));
        }
        let known = runner.output().and_then(|it| it.truth.clone());
        let samples = workspace.options.error_map.then_some(workspace.options.samples);
        runner.follow(ComparisonJob::new(job, region, setups, samples, known));
    }

    /// Draws every pane.
    pub fn paint(&self, workspace: &Workspace, live: &Renderer, painter: &Painter, canvas: Rect) {
        let is_grid = workspace.options.mode == ViewMode::Grid;
        let live_region = live.shown.as_ref().map(|it| it.region);
        for (index, (setup, pane)) in panes(workspace, canvas).into_iter().enumerate() {
            let painter = painter.with_clip_rect(pane);
            let shift = if is_grid { pane.min - canvas.min } else { Vec2::ZERO };
            let place = |area| workspace.camera.rect_on_screen(area).translate(shift);
            let outline = place(workspace.masks.bounds());
            painter.rect_stroke(outline, 0, (1.0, theme::LINE), egui::StrokeKind::Outside);
            let own = self.image_of(&setup, workspace.options.error_map);
            let image = match is_live(workspace, index) {
                true => live_region.zip(live.texture.as_ref()),
                false => own.map(|(pane, texture)| (pane.region, texture)),
            };
            if let Some((region, texture)) = image {
                let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                painter.image(texture.id(), place(region), whole, Color32::WHITE);
            }
            if is_grid {
                label_cell(
                    workspace,
                    &painter,
                    pane,
                    &setup,
                    own.and_then(|it| it.0.errors).map(|it| it.rmse),
                );
            }
        }
    }
}

fn label_cell(
    workspace: &Workspace,
    painter: &Painter,
    cell: Rect,
    setup: &Setup,
    rmse: Option<f64>,
) {
    let is_current = workspace.setup().as_ref() == Some(setup);
    let (ink, edge) =
        if is_current { (theme::ACCENT, theme::ACCENT) } else { (theme::TEXT, theme::LINE) };
    painter.rect_stroke(cell, 0, (1.0, edge), egui::StrokeKind::Inside);
    let inside = cell.shrink(5.0);
    tag(painter, inside.left_top(), Align2::LEFT_TOP, &report::title_of(setup), ink);
    if let Some(rmse) = rmse.map(|it| format!("RMSE {}", report::figure(it))) {
        tag(painter, inside.right_bottom(), Align2::RIGHT_BOTTOM, &rmse, theme::TEXT);
    }
}
