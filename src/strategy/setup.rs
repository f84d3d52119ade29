//! A strategy together with its settings.

use std::fmt;

use super::{SetupError, Strategies, Strategy, StrategyRole, reference};
use crate::{
    settings::{Setting, Value, Values},
    world::World,
};

/// A strategy with values for its settings.
///
/// ```
/// # use rushlight::{Scene, strategy::{Setup, Strategies}};
/// let scene = Scene::new(64, 64)?;
/// let setup = Setup::parse("ray-polygon:rays=90", &scene, &Strategies::default())?;
/// assert_eq!(setup.applied_to(&scene).strategy, "ray-polygon");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Setup {
    /// The strategy.
    pub strategy: &'static Strategy,
    /// The values that differ from their defaults.
    values: Values,
}

impl Setup {
    /// `strategy` with its default settings.
    pub fn new(strategy: &'static Strategy) -> Self {
        Self { strategy, values: Values::new() }
    }

    /// `strategy` with the settings that `scene` gives it.
    pub fn of(strategy: &'static Strategy, scene: &World) -> Self {
        let values = scene.settings.get(strategy.name).cloned().unwrap_or_default();
        let copy = |setup: Self, setting: &Setting| setup.set(setting, setting.value(&values));
        strategy.settings.iter().fold(Self::new(strategy), copy)
    }

    /// The truth, looking at `samples` points of each light's disc.
    pub fn reference(samples: u32) -> Result<Self, SetupError> {
        let value = Value::Number(samples.into());
        reference::SAMPLES.check(&value)?;
        Ok(Self::new(&reference::STRATEGY).set(&reference::SAMPLES, value))
    }

    /// Every strategy but the reference, with the settings that `scene` gives it.
    pub fn contenders(scene: &World, strategies: &Strategies) -> Vec<Self> {
        let all = strategies.iter().map(|strategy| Self::of(strategy, scene));
        all.filter(|setup| !setup.is_reference()).collect()
    }

    /// Reads `NAME[:KEY=VALUE,...]`. Settings that it does not name are those of `scene`.
    pub fn parse(text: &str, scene: &World, strategies: &Strategies) -> Result<Self, SetupError> {
        let (name, assignments) = text.split_once(':').unwrap_or((text, ""));
        let mut assignments = assignments.split(',').filter(|it| !it.trim().is_empty());
        assignments.try_fold(Self::of(strategies.find(name.trim())?, scene), Self::with)
    }

    /// This setup with one setting changed, as in `rays=90`.
    pub fn with(self, assignment: &str) -> Result<Self, SetupError> {
        let (setting, value) = self.strategy.assignment(assignment)?;
        Ok(self.set(setting, value))
    }

    /// This setup with a `value` that suits `setting`.
    pub(crate) fn set(mut self, setting: &Setting, value: Value) -> Self {
        setting.store(&mut self.values, value);
        self
    }

    /// The values that differ from their defaults.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// Whether this is the truth that the others are judged by.
    pub fn is_reference(&self) -> bool {
        self.strategy.role() == StrategyRole::Reference
    }

    /// A copy of a scene or a world under this strategy and these settings.
    pub fn applied_to<S: Clone + AsMut<World>>(&self, scene: &S) -> S {
        let mut copy = scene.clone();
        let scene = copy.as_mut();
        scene.strategy = self.strategy.name.into();
        for setting in self.strategy.settings {
            self.strategy.set(scene, setting, setting.value(&self.values));
        }
        copy
    }
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        (self.strategy.name, &self.values) == (other.strategy.name, &other.values)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.strategy.name)?;
        self.values.iter().enumerate().try_for_each(|(index, (key, value))| {
            write!(f, "{}{key}={}", if index == 0 { ':' } else { ',' }, value.typed())
        })
    }
}
