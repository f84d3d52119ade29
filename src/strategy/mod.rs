//! Strategies answer one question: how much of this light does each pixel see?
//!
//! Falloff, colour, cones, wall light, threads and SIMD all come afterwards, once, in the engine.
//! To add a strategy, implement [`Tracer`], describe it in a [`Strategy`], and list that in
//! [`Strategies`].

mod corner_wedges;
mod diffusion;
mod distance_field;
mod penumbra_blur;
mod ray_polygon;
mod reference;
mod row_sweep;
mod setup;
mod shadow_map;
mod trapezoid;

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{dispatch, f32x16, prelude::*};

pub use self::setup::Setup;
use crate::{
    bits::{self, WORD},
    geom::Pixel,
    occluders::Masks,
    scene::{Invalid, Scene},
    settings::{Setting, Value, Values},
    sight::{Outlook, Sampling, Sliver, Source, Visibility},
    spelling,
    trace::{Overlay, Trace},
};

/// A way of deciding what a light reaches.
#[derive(Debug)]
pub struct Strategy {
    /// Its name in scene files and on the command line.
    pub name: &'static str,
    /// How it works, in a line.
    pub summary: &'static str,
    /// Whether it stands for what engines ship, faults and all. It may then light other rooms.
    pub baseline: bool,
    /// What can be adjusted.
    pub settings: &'static [Setting],
    /// The overlays that it draws when watched.
    pub overlays: &'static [Overlay],
    /// Makes a tracer from values that suit `settings`. Each thread gets its own.
    pub tracer: fn(&Values) -> Box<dyn Tracer>,
}

/// A strategy with its settings applied, and the buffers that it reuses from light to light.
pub trait Tracer: Send {
    /// Adds to `out`, which is empty, the pixels that see the light. The answer must depend on
    /// `question` alone.
    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace);

    /// How many pixels beyond a light's `reach`, or its disc if that is larger, a solid can still
    /// change the answer. A kept answer is dropped only for a change that near; by default, for
    /// any.
    fn lookout(&self, reach: f32) -> f32 {
        _ = reach;
        f32::INFINITY
    }
}

/// Pixels in a vector.
const LANES: usize = Sliver::PIXELS;

/// The lookout of a strategy that reads only what lies between a pixel and the light.
const SIGHT_LINES: f32 = 2.0;

/// What a strategy is asked.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// What blocks light.
    pub masks: &'a Masks,
    /// The light.
    pub source: &'a Source,
    /// The pixels of the clip that will be looked at.
    pub sampling: Sampling,
    /// A slow strategy looks at this now and then, and gives up once it is set.
    pub cancel: &'a Cancel,
    /// The SIMD level to use. The answer must be the same at every level.
    pub simd: fearless_simd::Level,
}

impl<'a> Question<'a> {
    pub(crate) fn outlook(self) -> Outlook<'a> {
        Outlook { masks: self.masks, source: self.source, simd: self.simd }
    }

    /// Answers pixel by pixel: `share` is asked about each wanted pixel that passes light.
    #[inline]
    pub fn for_each_pixel(self, out: &mut Visibility, mut share: impl FnMut(Pixel) -> f32) {
        let mut shares = |first: Pixel, wanted: u64| {
            let mut shares = [0.0; LANES];
            for lane in bits::ones(wanted) {
                shares[lane] = share(first + Pixel::new(lane as i32, 0));
            }
            shares
        };
        dispatch!(self.simd, simd => self.for_each_sliver(simd, out, |first, wanted| {
            f32x16::load_array(simd, shares(first, wanted))
        }));
    }

    /// The same, for the sixteen pixels from one on. `shares` also gets a bit for each that is
    /// wanted, and gives 0 for the rest.
    #[inline(always)]
    fn for_each_sliver<S: Simd>(
        self,
        simd: S,
        out: &mut Visibility,
        mut shares: impl FnMut(Pixel, u64) -> f32x16<S>,
    ) {
        let Self { masks, source, sampling, cancel, .. } = self;
        let rows = source.clip.rows().filter(|&y| sampling.includes_row(y));
        for y in rows.take_while(|_| !cancel.is_set()) {
            for (word, in_reach) in bits::words(source.chord(y)) {
                let first = Pixel::new(word * WORD, y);
                let wanted = sampling.among(first, in_reach & !masks.opaque_word(word, y));
                for lane in (0..WORD).step_by(LANES) {
                    if let wanted @ 1.. = wanted >> lane & 0xffff {
                        let first = first + Pixel::new(lane, 0);
                        out.push_vector(simd, first, shares(first, wanted));
                    }
                }
            }
        }
    }
}

/// Lets one thread stop a frame that another is making.
#[derive(Debug, Default)]
pub struct Cancel(AtomicBool);

impl Cancel {
    /// Asks the work to stop.
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the work should stop.
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The strategies on offer, in the order of the editor's number keys.
#[derive(Clone, Debug)]
pub struct Strategies(Vec<&'static Strategy>);

impl Default for Strategies {
    /// The built-in strategies.
    fn default() -> Self {
        Self(vec![
            &ray_polygon::STRATEGY,
            &trapezoid::STRATEGY,
            &penumbra_blur::STRATEGY,
            &diffusion::STRATEGY,
            &row_sweep::STRATEGY,
            &corner_wedges::STRATEGY,
            &shadow_map::STRATEGY,
            &distance_field::STRATEGY,
            &reference::STRATEGY,
        ])
    }
}

impl Strategies {
    /// These and one more.
    pub fn with(mut self, strategy: &'static Strategy) -> Self {
        self.0.push(strategy);
        self
    }

    /// Every strategy, in order.
    pub fn iter(&self) -> impl Iterator<Item = &'static Strategy> + '_ {
        self.0.iter().copied()
    }

    /// The strategy called `name`, in any case, or a message that lists the names.
    pub fn find(&self, name: &str) -> Result<&'static Strategy, String> {
        self.iter().find(|strategy| strategy.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = self.iter().map(|strategy| strategy.name).collect();
            format!(
                "there is no strategy {name:?}{}; choose from {}",
                spelling::hint(name, names.clone()),
                names.join(", ")
            )
        })
    }

    /// Splits `[STRATEGY.]KEY...` into the strategy, which is that of `scene` unless one is named,
    /// and the rest.
    pub(crate) fn split_target<'a>(
        &self,
        text: &'a str,
        scene: &Scene,
    ) -> Result<(&'static Strategy, &'a str), String> {
        let named = text.split_once('.').filter(|(name, _)| !name.contains('='));
        let (name, rest) = named.unwrap_or((&scene.strategy, text));
        Ok((self.find(name.trim())?, rest))
    }

    /// The strategy that `scene` names and the scene's values for it, once every value that the
    /// scene gives to any strategy has been found to suit it.
    pub fn resolve<'a>(
        &self,
        scene: &'a Scene,
    ) -> Result<(&'static Strategy, &'a Values), Invalid> {
        static NO_VALUES: Values = Values::new();
        let chosen = self.find(&scene.strategy).map_err(|cause| Invalid::new("strategy", cause))?;
        let mut chosen_values = &NO_VALUES;
        for (name, values) in &scene.settings {
            let name = name.as_str();
            let strategy =
                self.find(name).map_err(|cause| Invalid::new(name, cause).inside("settings"))?;
            for (key, value) in values {
                let suits = strategy.setting(key).and_then(|setting| setting.check(value));
                suits
                    .map_err(|cause| Invalid::new(&**key, cause).inside(name).inside("settings"))?;
            }
            if std::ptr::eq(strategy, chosen) {
                chosen_values = values;
            }
        }
        Ok((chosen, chosen_values))
    }
}

impl Strategy {
    /// Its setting called `name`, or a message that lists the ones that it has.
    pub fn setting(&self, name: &str) -> Result<&'static Setting, String> {
        self.settings.iter().find(|setting| setting.name == name).ok_or_else(|| {
            let names: Vec<_> = self.settings.iter().map(|setting| setting.name).collect();
            let hint = spelling::hint(name, names.clone());
            let names = if names.is_empty() { "none".into() } else { names.join(", ") };
            format!("{} has no setting {name:?}{hint}; it has {names}", self.name)
        })
    }

    /// The same for a name as people type it: in any case, and with `-` for `_`.
    pub(crate) fn typed_setting(&self, name: &str) -> Result<&'static Setting, String> {
        self.setting(&name.trim().to_lowercase().replace('-', "_"))
    }

    /// Reads `KEY=VALUE` as one of its settings and a value that suits it.
    pub(crate) fn assignment(&self, text: &str) -> Result<(&'static Setting, Value), String> {
        let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
        let (setting, value) = (self.typed_setting(key)?, Value::from(value));
        setting.check(&value).map(|()| (setting, value))
    }

    /// Gives one of its settings a value in `scene`. A default is not kept, so it is not saved.
    pub fn set(&self, scene: &mut Scene, setting: &Setting, value: Value) {
        setting.store(scene.settings.entry(self.name.into()).or_default(), value);
        scene.settings.retain(|_, values| !values.is_empty());
    }

    /// Whether `overlay` shows anything under this strategy.
    pub fn draws(&self, overlay: Overlay) -> bool {
        !overlay.follows_a_light() || self.overlays.contains(&overlay)
    }
}
