//! What a scene claims about itself.

use serde::Deserialize;

use crate::{
    file::Link,
    geom::{Pixel, Rect},
    strategy::{Setup, Strategies, StrategyRole},
    view::View,
    world::{Moves, World},
};

/// A claim about a scene, kept in its file.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "Written")]
pub struct Check {
    /// A label for people, and the name of a golden's file.
    pub name: String,
    /// What must be so.
    pub claim: Claim,
    /// The strategies that it must hold under, each written as a
    /// [`Setup`](crate::strategy::Setup) is, or `all`. With none, the scene's own.
    pub strategies: Vec<String>,
    /// When it must hold.
    pub tick: u64,
    /// Free text.
    pub note: String,
}

/// Declares [`Claim`], and the form in which a file gives one together with what all checks have.
macro_rules! claims {
    ($(
        $(#[$doc:meta])* $kind:ident {
            $($(#[doc = $about:literal])* $(@[$serde:meta])? $field:ident: $type:ty,)*
        }
    )*) => {
        /// What a [`Check`] says must be so.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Claim {
            $($(#[$doc])* $kind { $($(#[doc = $about])* $field: $type,)* },)*
        }

        impl Claim {
            /// Its name in a file.
            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$kind { .. } => stringify!($kind),)*
                }
            }
        }

        #[derive(Deserialize)]
        #[serde(rename = "Check", deny_unknown_fields)]
        enum Written {
            $($kind {
                $($(#[$serde])? $field: $type,)*
                #[serde(default)]
                strategies: Vec<String>,
                #[serde(default)]
                tick: u64,
                #[serde(default)]
                name: String,
                #[serde(default)]
                note: String,
            },)*
        }

        impl From<Written> for Check {
            fn from(written: Written) -> Self {
                match written {
                    $(Written::$kind { $($field,)* strategies, tick, name, note } => {
                        Self { name, claim: Claim::$kind { $($field),* }, strategies, tick, note }
                    })*
                }
            }
        }
    };
}

claims! {
    /// A pixel gets some light from a lamp.
    Lit {
        /// The pixel.
        at: Pixel,
    }
    /// A pixel gets no light from any lamp.
    Dark {
        /// The pixel.
        at: Pixel,
    }
    /// A room holds no light, in range or not, and none enters it.
    Sealed {
        /// A pixel of the room.
        at: Pixel,
    }
    /// The mean of a pixel's linear red, green and blue, ambient included, is within a range.
    Brightness {
        /// The pixel. In a wall, it has wall light.
        at: Pixel,
        /// The least that it may be.
        min: Option<f32>,
        /// The most that it may be.
        max: Option<f32>,
    }
    /// The player, taking a step a tick from its start, ends on a pixel.
    Walk {
        /// The steps.
        moves: Moves,
        /// The pixel.
        ends_at: Pixel,
    }
    /// The frame equals a picture that is kept beside the scene.
    Golden {
        /// What the frame shows.
        @[serde(default)] view: View,
        /// Its left, top, width and height, if it is not the whole scene.
        region: Option<(u16, u16, u16, u16)>,
        /// The levels of 255 by which a channel of a pixel may differ.
        @[serde(default)] tolerance: u8,
    }
    /// The strategy, or a picture from another engine, is near the reference.
    Accurate {
        /// The picture: a lightmap, or the mask of `light`.
        image: Option<Link>,
        /// A light's name, or its number from 0.
        light: Option<String>,
        /// What the picture's numbers mean, if not the usual.
        encoding: Option<Encoding>,
        /// The most RMSE.
        rmse: Option<f64>,
        /// The largest difference.
        worst: Option<f64>,
        /// The most leak, as a share of the true light.
        leak: Option<f64>,
        /// The most false shadow, as a share of the true light.
        false_shadow: Option<f64>,
        /// The reference's samples, if not the usual number.
        samples: Option<u32>,
    }
    /// A frame does no more than so much work.
    Work {
        /// The name of a count, such as `rays`.
        count: String,
        /// The most that it may be.
        max: u64,
        /// The tick of a frame before it, from which it keeps what it can.
        after: Option<u64>,
    }
}

/// What the numbers in a picture mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Encoding {
    /// Light, as it is.
    Linear,
    /// Light, on the sRGB curve.
    Srgb,
}

impl Check {
    /// `claim`, under the scene's strategy at tick 0.
    pub fn new(claim: Claim) -> Self {
        Self { name: String::new(), claim, strategies: Vec::new(), tick: 0, note: String::new() }
    }

    /// The setups that the check names, each with the words that name it; or else the scene's own strategy, with
    /// none. `all` stands for every strategy but the baselines and the reference.
    pub(crate) fn setups(
        &self,
        scene: &World,
        strategies: &Strategies,
    ) -> Result<Vec<(Setup, Option<String>)>, String> {
        let parse = |text| Setup::parse(text, scene, strategies).map_err(|it| it.to_string());
        if self.strategies.is_empty() {
            let strategy = strategies.find(&scene.strategy).map_err(|it| it.to_string())?;
            return Ok(vec![(Setup::of(strategy, scene), None)]);
        }
        let mut named = Vec::new();
        for text in &self.strategies {
            if text.trim().eq_ignore_ascii_case("all") {
                let all = strategies.iter().filter(|it| it.role() == StrategyRole::Contender);
                named.extend(all.map(|it| (Setup::of(it, scene), Some(it.name.into()))));
            } else {
                named.push((parse(text)?, Some(text.replace(' ', "").to_lowercase())));
            }
        }
        Ok(named)
    }

    /// What to call it: its name, or else what it claims.
    pub fn title(&self) -> String {
        let kind = self.claim.kind();
        let when = if self.tick > 0 { format!(", tick {}", self.tick) } else { String::new() };
        match (&self.claim, self.claim.pixel()) {
            _ if !self.name.is_empty() => self.name.clone(),
            (Claim::Walk { .. }, Some(Pixel { x, y })) => format!("{kind} to {x}, {y}{when}"),
            (_, Some(Pixel { x, y })) => format!("{kind} at {x}, {y}{when}"),
            (Claim::Golden { view, .. }, _) => {
                format!("{kind} {}{when}", format!("{view:?}").to_lowercase())
            }
            (Claim::Work { count, .. }, _) => format!("{kind}: {count}{when}"),
            _ => format!("{kind}{when}"),
        }
    }
}

impl Claim {
    /// The pixel that it is about, if it is about one.
    pub fn pixel(&self) -> Option<Pixel> {
        match *self {
            Self::Lit { at }
            | Self::Dark { at }
            | Self::Sealed { at }
            | Self::Brightness { at, .. }
            | Self::Walk { ends_at: at, .. } => Some(at),
            _ => None,
        }
    }

    /// The pixel that it is about, to change.
    pub(crate) fn pixel_mut(&mut self) -> Option<&mut Pixel> {
        match self {
            Self::Lit { at }
            | Self::Dark { at }
            | Self::Sealed { at }
            | Self::Brightness { at, .. }
            | Self::Walk { ends_at: at, .. } => Some(at),
            _ => None,
        }
    }

    /// The part of the scene that a golden keeps to, if it does.
    pub fn region(&self) -> Option<Rect> {
        let Self::Golden { region: Some((x, y, width, height)), .. } = *self else { return None };
        Some(Rect::new(0..width.into(), 0..height.into()).moved(Pixel::new(x.into(), y.into())))
    }
}
