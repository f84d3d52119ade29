//! Makes the pictures and error maps of a comparison, refining the reference as it goes.

use std::sync::Arc;

use egui::ColorImage;

use crate::{
    Frame, Request,
    analysis::{Errors, Lab, LabError, Plan, Setup, Truth},
    engine::Reuse,
    geom::Rect,
    gui::order::{Order, image_of},
    settings::Value,
    strategy::Strategies,
};

/// The reference's first pass, in samples. Each pass has four times as many as the last.
const FIRST_PASS: u32 = 16;

#[derive(Clone)]
pub struct Question {
    order: Order,
    setups: Vec<Setup>,
    /// The samples of the reference, if error maps are wanted.
    errors: Option<u32>,
    /// A truth from before, which saves the wait if it still holds.
    known: Option<Arc<Truth>>,
}

/// A picture or an error map.
#[derive(Clone)]
pub struct View {
    pub setup: Setup,
    pub image: Arc<ColorImage>,
    pub region: Rect,
    pub errors: Option<Errors>,
}

#[derive(Clone, Default)]
pub struct Views {
    pub views: Vec<View>,
    pub truth: Option<Arc<Truth>>,
}

impl Question {
    pub fn new(
        order: &Order,
        region: Rect,
        setups: Vec<Setup>,
        errors: Option<u32>,
        known: Option<Arc<Truth>>,
    ) -> Self {
        // The setups say all about strategies, so a switch among them asks nothing new.
        let mut order = Order {
            scene: order.scene.without_strategy(),
            watched: None,
            request: Request { region, ..order.request },
            reuse: Reuse::MASKS,
            ..order.clone()
        };
        order.aids.overlays.retain(|&it| it == crate::trace::Overlay::Masks);
        Self { order, setups, errors, known }
    }
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        (&self.order, &self.setups, self.errors) == (&other.order, &other.setups, other.errors)
    }
}

impl View {
    /// Whether `other` is a copy of it.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.image, &other.image)
    }
}

impl Views {
    fn with(&mut self, view: View) -> Self {
        self.views.retain(|old| old.setup != view.setup);
        self.views.push(view);
        self.clone()
    }
}

pub fn make(
    lab: &mut Lab,
    _: &Strategies,
    question: Question,
    tell: &dyn Fn(Views),
) -> Result<(), LabError> {
    match question.errors {
        Some(samples) => error_maps(lab, question, samples, tell),
        None => pictures(lab, question, tell),
    }
}

fn pictures(
    lab: &mut Lab,
    Question { order, mut setups, .. }: Question,
    tell: &dyn Fn(Views),
) -> Result<(), LabError> {
    let (mut views, mut frame, monitor) = (Views::default(), Frame::default(), lab.monitor());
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
            let order = Order { scene: stage.applied_to(&order.scene), ..order.clone() };
            let mut shot = order.fulfil(lab.engine(), &mut frame, &monitor.progress)?;
            tell(views.with(View {
                setup: setup.clone(),
                image: shot.patches.swap_remove(0).image,
                region: shot.region,
                errors: None,
            }));
        }
    }
    Ok(())
}

fn error_maps(
    lab: &mut Lab,
    question: Question,
    most: u32,
    tell: &dyn Fn(Views),
) -> Result<(), LabError> {
    let Question { order: Order { scene, request, .. }, setups, known, .. } = question;
    let plan = |samples| Plan { samples, one_in: Some(1), ..Plan::of(request) };
    let known =
        known.filter(|it| *it.scene() == scene && it.plan() == plan(it.plan().samples.min(most)));
    let (mut views, mut readings) = (Views::default(), Vec::new());
    let least = known.as_ref().map_or(0, |it| it.plan().samples);
    for samples in passes(most).filter(|&samples| samples >= least) {
        let truth = match &known {
            Some(known) if samples == least => known.clone(),
            _ => Arc::new(lab.truth(&scene, plan(samples))?),
        };
        views.truth = Some(truth.clone());
        for (index, setup) in setups.iter().enumerate() {
            if index == readings.len() {
                lab.monitor().begin_frame(format!("Drawing {setup}"));
                readings.push(lab.reading(&truth, setup)?);
            }
            let map = lab.error_map(&truth, &readings[index])?;
            let errors = Some(truth.errors(&readings[index]));
            tell(views.with(View {
                setup: setup.clone(),
                image: image_of(&map),
                region: map.region(),
                errors,
            }));
        }
    }
    Ok(())
}

fn passes(most: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(FIRST_PASS), |it| Some(it * 4))
        .take_while(move |&it| it < most)
        .chain([most])
}
