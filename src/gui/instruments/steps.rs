//! Replays the strategy's work on one light.

use egui::{RichText, Slider, Ui};

use super::instrument::{Instrument, LabInput, Measured, Measurement, export_controls};
use crate::{
    Frame,
    analysis::Lab,
    geom::Point,
    gui::{
        files::bundle::ExportBundle,
        gizmos::Pen,
        jobs::{Host, JobRunner},
        storage,
        theme::icon,
        widgets::{self, hint},
        workspace::Workspace,
    },
    report::Report,
    scene::Light,
    strategy::{Strategies, Strategy},
    trace::Figure,
};

/// A replay takes about this many seconds, unless that would be slower than [`SLOWEST`].
const SECONDS: f64 = 20.0;
/// The least speed of a replay, in steps a second.
const SLOWEST: f64 = 3.0;
/// Earlier steps than this many would stall the window, and are left undrawn.
const MOST_DRAWN: usize = 8_000;

type StepsJob = (LabInput, Light, Point);

struct StepsTab {
    runner: JobRunner<StepsJob, Measurement<Vec<Figure>>>,
    /// The current step, from 0, and how far the replay is toward the next.
    position: f64,
    playing: bool,
}

pub fn new(host: &Host) -> Box<dyn Instrument> {
    Box::new(StepsTab { runner: JobRunner::in_lab(host, measure), position: 0.0, playing: false })
}

fn measure(lab: &mut Lab, _: &Strategies, job: StepsJob) -> Measured<Vec<Figure>> {
    let (LabInput { mut scene, plan }, light, at) = job;
    let data = lab.engine().figures(&scene, plan.tick, (&light, at))?;
    (scene.lights, scene.player) =
        ([Light { at, route: None, ..light }].into_iter().collect(), None);
    let command = ("steps", format!("--tick {}", plan.tick));
    let report = Report::of_steps(&scene.strategy, &data);
    let steps = data.clone();
    let export = ExportBundle::new(command, scene.clone(), report, move |lab, path| {
        let mut frame: Frame = lab.engine().frame(&scene, plan.request())?;
        steps.iter().for_each(|step| frame.draw(step));
        Ok(storage::write_frame(&frame, path)?)
    });
    Ok(Measurement { data, export })
}

impl Instrument for StepsTab {
    fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let scene = workspace.measured_scene();
        let (Some((_, light, at)), Some(setup)) =
            (workspace.light_near(&scene, workspace.camera.centre()), workspace.setup())
        else {
            self.runner.reset();
            return hint(ui, "Add a light, to watch the strategy work on it.");
        };
        let (name, job) =
            (light.title(), (LabInput::whole(workspace, scene.clone()), light.clone(), at));
        let Self { runner, position, playing } = self;
        let earlier = runner.input().map(|(input, ..)| input.scene.strategy.clone());
        if runner.receive() && earlier.as_ref() != Some(&scene.strategy) {
            *position = 0.0;
        }
        runner.follow(job);
        let Some(Measurement { data: steps, .. }) = runner.output() else { return };
        let Some(last) = steps.len().checked_sub(1) else {
            return hint(ui, &why_no_steps(setup.strategy, &name));
        };
        if *playing {
            *position += (steps.len() as f64 / SECONDS).max(SLOWEST)
                * f64::from(ui.input(|input| input.stable_dt));
            *playing = *position < last as f64;
            ui.request_repaint();
        }
        let old = (*position as usize).min(last);
        let step = ui.horizontal(|ui| scrubber(ui, old, last, playing)).inner;
        *position = if step == old { position.min(last as f64) } else { step as f64 };
        ui.add_space(6.0);
        ui.label(RichText::new(&steps[step].caption).size(14.0));
        let strategy = setup.strategy.name;
        let about = format!("{strategy}, working on {name}. Select another light to follow that.");
        widgets::remark(ui, &about);
    }

    fn controls(&self, workspace: &mut Workspace, ui: &mut Ui) {
        let found = self.runner.output().filter(|it| !it.data.is_empty());
        export_controls(workspace, ui, found, false);
    }

    fn draw(&self, pen: Pen, _: &Workspace) {
        let steps = self.runner.output().map_or(&[][..], |it| &it.data);
        let (done, rest) =
            steps.split_at((self.position as usize).min(steps.len().saturating_sub(1)));
        done[done.len().saturating_sub(MOST_DRAWN)..].iter().for_each(|it| pen.figure(it));
        rest.first().inspect(|it| pen.bold_figure(it));
    }

    fn is_compact(&self) -> bool {
        true
    }
}

fn why_no_steps(strategy: &Strategy, light: &str) -> String {
    if !strategy.overlays.is_empty() {
        return format!("{light} is buried, or has nothing in its way.");
    }
    let name = strategy.name;
    format!("{name} works on every pixel alike, so it has no steps. The Pixel tab explains one.")
}

/// Gives the step to go to.
fn scrubber(ui: &mut Ui, mut step: usize, last: usize, playing: &mut bool) -> usize {
    ui.spacing_mut().item_spacing.x = 2.0;
    let (icon, verb) =
        if *playing { (icon::PAUSE, "Pause the steps") } else { (icon::PLAY, "Play the steps") };
    if widgets::icon_button(ui, icon, verb).clicked() {
        (*playing, step) = (!*playing, if step == last { 0 } else { step });
    }
    for (icon, verb, to) in [
        (icon::BEFORE, "Previous step", step.saturating_sub(1)),
        (icon::AFTER, "Next step", last.min(step + 1)),
    ] {
        if widgets::icon_button(ui, icon, verb).clicked() {
            (*playing, step) = (false, to);
        }
    }
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().slider_width) =
        (10.0, ui.available_width() - 104.0);
    let slider = ui.add(Slider::new(&mut step, 0..=last).show_value(false));
    *playing &= !slider.accessible_name("Step").dragged();
    widgets::remark(ui, &format!("{} of {}", step + 1, last + 1));
    step
}
