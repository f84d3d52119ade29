//! Makes the pictures and error maps of a comparison, refining the reference as it goes.

use std::sync::Arc;

use egui::ColorImage;

use super::frame::FrameJob;
use crate::{
    Frame, Request,
    analysis::{Errors, Lab, LabError, Plan, Setup, Truth},
    engine::Reuse,
    geom::Rect,
    gui::{jobs::Emit, widgets::image_of},
    settings::Value,
    trace::Overlay,
};

/// The reference's first pass, in samples. Each pass has four times as many as the last.
const FIRST_PASS: u32 = 16;

#[derive(Clone)]
pub struct ComparisonJob {
    frame_job: FrameJob,
    setups: Vec<Setup>,
    /// The samples of the reference, if error maps are wanted.
    errors: Option<u32>,
    /// A truth from before, which saves the wait if it still holds.
    known: Option<Arc<Truth>>,
}

/// A picture or an error map.
#[derive(Clone)]
pub struct PaneImage {
    pub setup: Setup,
    pub image: Arc<ColorImage>,
    pub region: Rect,
    pub errors: Option<Errors>,
}

#[derive(Clone, Default)]
pub struct PaneImages {
    pub images: Vec<PaneImage>,
    pub truth: Option<Arc<Truth>>,
}

impl ComparisonJob {
    pub fn new(
        frame_job: &FrameJob,
        region: Rect,
        setups: Vec<Setup>,
        errors: Option<u32>,
        known: Option<Arc<Truth>>,
    ) -> Self {
        // The setups say all about strategies, so a switch among them needs no new job.
        let mut frame_job = FrameJob {
            scene: frame_job.scene.without_strategy(),
            watched: None,
            request: Request { region, ..frame_job.request },
            reuse: Reuse::MASKS,
            ..frame_job.clone()
        };
        frame_job.aids.overlays.retain(|&it| it == Overlay::Masks);
        Self { frame_job, setups, errors, known }
    }
}

impl PartialEq for ComparisonJob {
    fn eq(&self, other: &Self) -> bool {
        (&self.frame_job, &self.setups, self.errors)
            == (&other.frame_job, &other.setups, other.errors)
    }
}

impl PaneImages {
    fn with(&mut self, image: PaneImage) -> Self {
        self.images.retain(|old| old.setup != image.setup);
        self.images.push(image);
        self.clone()
    }
}

pub fn render(lab: &mut Lab, job: ComparisonJob, emit: Emit<PaneImages>) -> Result<(), LabError> {
    if job.errors.is_some() { error_maps(lab, job, emit) } else { pictures(lab, job, emit) }
}

fn pictures(lab: &mut Lab, job: ComparisonJob, emit: Emit<PaneImages>) -> Result<(), LabError> {
    let ComparisonJob { frame_job, mut setups, .. } = job;
    let (mut images, mut frame, monitor) = (PaneImages::default(), Frame::default(), lab.monitor());
    setups.sort_by_key(Setup::is_reference);
    for setup in setups {
        let samples = setup.strategy.setting("samples").ok().filter(|_| setup.is_reference());
        let stages: Vec<Setup> = match samples.map(|it| it.value(setup.values())) {
            Some(Value::Number(most)) => {
                passes(most as u32).map(|it| lab.reference(it)).collect::<Result<_, _>>()?
            }
            _ => vec![setup.clone()],
        };
        for stage in stages {
            monitor.begin_frame(format!("Drawing {stage}"));
            let job = FrameJob { scene: stage.applied_to(&frame_job.scene), ..frame_job.clone() };
            let mut rendered = job.render(lab.engine(), &mut frame, &monitor.progress)?;
            let (image, region) = (rendered.patches.swap_remove(0).image, rendered.region);
            emit(images.with(PaneImage { setup: setup.clone(), image, region, errors: None }));
        }
    }
    Ok(())
}

fn error_maps(lab: &mut Lab, job: ComparisonJob, emit: Emit<PaneImages>) -> Result<(), LabError> {
    let most = job.errors.unwrap_or(FIRST_PASS);
    let ComparisonJob { frame_job: FrameJob { scene, request, .. }, setups, known, .. } = job;
    let plan = |samples| Plan { samples, one_in: Some(1), ..Plan::of(request) };
    let known =
        known.filter(|it| *it.scene() == scene && it.plan() == plan(it.plan().samples.min(most)));
    let (mut images, mut readings) = (PaneImages::default(), Vec::new());
    let least = known.as_ref().map_or(0, |it| it.plan().samples);
    for samples in passes(most).filter(|&samples| samples >= least) {
        let truth = match &known {
            Some(known) if samples == least => known.clone(),
            _ => Arc::new(lab.truth(&scene, plan(samples))?),
        };
        images.truth = Some(truth.clone());
        for (index, setup) in setups.iter().enumerate() {
            if index == readings.len() {
                lab.monitor().begin_frame(format!("Drawing {setup}"));
                readings.push(lab.reading(&truth, setup)?);
            }
            let map = lab.error_map(&truth, &readings[index])?;
            let errors = Some(truth.errors(&readings[index]));
            let (image, region) = (image_of(&map), map.region());
            emit(images.with(PaneImage { setup: setup.clone(), image, region, errors }));
        }
    }
    Ok(())
}

fn passes(most: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(FIRST_PASS), |it| Some(it * 4))
        .take_while(move |&it| it < most)
        .chain([most])
}
