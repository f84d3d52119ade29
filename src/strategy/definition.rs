//! What a strategy is: a description, and the tracer that it makes.

use super::error::SetupError;
use crate::{
    settings::{Setting, Value, Values},
    sight::{Question, Visibility},
    trace::{Overlay, Trace},
    world::World,
};

/// A way of deciding what a light reaches. Declare one as a `static`.
///
/// ```
/// # use rushlight::{sight::Visibility, strategy::*, trace::Trace};
/// struct NoShadows;
/// impl Tracer for NoShadows {
///     fn trace(&mut self, question: Question, out: &mut Visibility, _: &mut Trace) {
///         question.for_each_pixel(out, |_| 1.0);
///     }
/// }
/// static NO_SHADOWS: Strategy = Strategy {
///     name: "no-shadows",
///     summary: "Lights every pixel in reach.",
///     baseline: true,
///     settings: &[],
///     overlays: &[],
///     tracer: |_| Box::new(NoShadows),
/// };
/// let engine = rushlight::Engine::new(Strategies::default().with(&NO_SHADOWS));
/// ```
#[derive(Debug)]
pub struct Strategy {
    /// The strategy's name in scene files and on the command line.
    pub name: &'static str,
    /// How the strategy works, in a line.
    pub summary: &'static str,
    /// Whether the strategy stands for what engines ship, faults and all, and so may leak.
    pub baseline: bool,
    /// What can be adjusted.
    pub settings: &'static [Setting],
    /// The overlays that the tracer draws when watched.
    pub overlays: &'static [Overlay],
    /// Makes a tracer from values that suit `settings`. Each thread gets its own.
    pub tracer: fn(&Values) -> Box<dyn Tracer>,
}

/// A strategy with its settings applied, and the buffers that it reuses from light to light.
pub trait Tracer: Send {
    /// Adds to `out`, which is empty, the pixels that see the light. The answer must depend on
    /// `question` alone.
    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace);

    /// The margin, in pixels beyond a light's `reach` or its disc if that is larger, within which a
    /// solid can still change the answer. A cached answer is dropped only for a change that near;
    /// by default, for any.
    fn lookout(&self, reach: f32) -> f32 {
        _ = reach;
        f32::INFINITY
    }
}

/// Pixels. The margin of a strategy that reads only what lies between a pixel and the light.
pub(super) const SIGHT_MARGIN: f32 = 2.0;

impl Strategy {
    /// The strategy's setting called `name`.
    pub fn setting(&self, name: &str) -> Result<&'static Setting, SetupError> {
        self.settings.iter().find(|setting| setting.name == name).ok_or_else(|| {
            let names = self.settings.iter().map(|setting| setting.name).collect();
            SetupError::UnknownSetting(self.name, name.into(), names)
        })
    }

    /// The setting called `name` as people type it: in any case, and with `-` for `_`.
    pub(crate) fn typed_setting(&self, name: &str) -> Result<&'static Setting, SetupError> {
        self.setting(&name.trim().to_lowercase().replace('-', "_"))
    }

    /// Reads `KEY=VALUE` as one of the strategy's settings and a value that suits it.
    pub(crate) fn assignment(&self, text: &str) -> Result<(&'static Setting, Value), SetupError> {
        let (key, value) = text.split_once('=').ok_or(SetupError::NotAnAssignment)?;
        let (setting, value) = (self.typed_setting(key)?, Value::from(value));
        setting.check(&value)?;
        Ok((setting, value))
    }

    /// Gives `setting` a value in `scene`. A default is not kept, so it is not saved.
    pub fn set(&self, scene: &mut World, setting: &Setting, value: Value) {
        setting.store(scene.settings.entry(self.name.into()).or_default(), value);
        scene.settings.retain(|_, values| !values.is_empty());
    }

    /// Every overlay that shows something under this strategy: the common ones, then its own.
    pub fn all_overlays(&self) -> impl Iterator<Item = Overlay> {
        Overlay::COMMON.into_iter().chain(self.overlays.iter().copied())
    }

    /// Whether `overlay` shows anything under this strategy.
    pub fn draws(&self, overlay: Overlay) -> bool {
        self.all_overlays().any(|it| it == overlay)
    }
}
