//! The line at the foot of the window.

use egui::{Label, RichText, Sides, Ui};

use super::view_notes::view_notes;
use crate::{
    Engine, LinearFrame, Request, Scene, View,
    analysis::{Monitor, brightness},
    geom::{Pixel, Rect},
    gui::{
        canvas::Renderer,
        jobs::{Emit, Host, JobRunner, Schedule},
        theme, widgets,
        workspace::Workspace,
    },
};

pub struct StatusBar {
    /// Measures the linear light on a pixel.
    meter: JobRunner<(Scene, Request), [f32; 3]>,
}

impl StatusBar {
    pub fn new(host: &Host) -> Self {
        let (mut engine, mut frame) =
            (Engine::new(host.strategies.clone()), LinearFrame::default());
        let measure = move |(scene, request): (Scene, _), monitor: &Monitor, emit: Emit<_>| {
            let done = engine.render_watched(&scene, request, &mut frame, &monitor.progress);
            frame.pixels().first().filter(|_| done.is_ok()).inspect(|&&light| emit(light));
            Ok(())
        };
        Self { meter: JobRunner::new(&host.context, Schedule::SharedPool, measure) }
    }

    /// Asks for the light on `pixel`, and gives the newest reading, which may be of an earlier one.
    fn light(&mut self, scene: Scene, tick: u64, pixel: Pixel) -> Option<[f32; 3]> {
        let region = Rect::spanning(pixel, pixel);
        self.meter.receive();
        self.meter.follow((scene, Request { region, stride: 1, tick, view: View::Lightmap }));
        self.meter.output().copied()
    }

    pub fn show(&mut self, workspace: &mut Workspace, renderer: &Renderer, ui: &mut Ui) {
        let scene = workspace.shown_scene();
        let pixel = workspace.hover.map(|at| at.pixel()).filter(|&it| scene.bounds().contains(it));
        let light = pixel
            .filter(|_| !workspace.is_dragging())
            .and_then(|it| self.light(scene, workspace.timeline.tick, it));
        workspace.tools.moment.tick = workspace.timeline.tick;
        if let Some(light) = light {
            workspace.tools.moment.brightness = brightness(light);
        }
        ui.spacing_mut().interact_size.y = 18.0;
        ui.horizontal(|ui| {
            view_notes(workspace, ui);
            let message = Label::new(message(workspace, renderer).small());
            let left = |ui: &mut Ui| ui.add(message);
            Sides::new().shrink_left().truncate().show(ui, left, |ui| {
                readings(workspace, ui, pixel, light);
                progress(renderer, ui);
            });
        });
    }
}

fn message(workspace: &Workspace, renderer: &Renderer) -> RichText {
    let accent = |text: &str| RichText::new(text).color(theme::ACCENT);
    if let Some(failure) = renderer.failure.as_ref().or(renderer.runner.failure.as_ref()) {
        RichText::new(failure).color(theme::BAD)
    } else if workspace.walker.is_recording() {
        accent("Recording a walk. Finish it in the Checks tab.")
    } else if let Some(notice) = &workspace.notice {
        RichText::new(notice)
    } else if let Some(part) = workspace.tool.blocked_layer(&workspace.tools) {
        accent(&format!("The {part:?} layer is locked or hidden; see the Level tab."))
    } else if renderer.shown.as_ref().is_some_and(|it| it.edges_hidden) {
        accent("Zoom in to see the merged edges.")
    } else {
        RichText::new(workspace.tool.help).weak()
    }
}

/// Shows the zoom, the size and what is under the pointer, from the right.
fn readings(workspace: &Workspace, ui: &mut Ui, pixel: Option<Pixel>, light: Option<[f32; 3]>) {
    ui.spacing_mut().item_spacing.x = 18.0;
    let bounds = workspace.masks.bounds();
    let mut reading = |text: String| ui.label(RichText::new(text).small().weak());
    let zoom = reading(format!("{:.0}%", workspace.camera.zoom() * 100.0));
    if workspace.camera.region().1 > 1 {
        zoom.on_hover_text("Zoomed out, some pixels are skipped and wall light is approximate");
    }
    reading(format!("{} × {} px", bounds.right, bounds.bottom));
    if let Some(pixel @ Pixel { x, y }) = pixel {
        if let Some([r, g, b]) = light {
            reading(format!("Light {r:.2} {g:.2} {b:.2}"))
                .on_hover_text("Linear red, green and blue");
        }
        let material = workspace.masks.material(pixel);
        reading(material.map_or("Floor".into(), |it| format!("{it:?}")));
        reading(format!("{x}, {y}"));
    }
}

fn progress(renderer: &Renderer, ui: &mut Ui) {
    if let Some((_, monitor)) = renderer.runner.pending().filter(|_| renderer.runner.is_slow()) {
        widgets::progress_bar(ui, "Progress", 90.0, monitor.stage().1);
        ui.label(RichText::new("Rendering").small().color(theme::ACCENT));
    }
}
