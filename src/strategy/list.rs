//! The strategies on offer, and the part that each plays.

use super::{
    SetupError, Strategy, corner_wedges, diffusion, distance_field, penumbra_blur, ray_polygon,
    reference, row_sweep, shadow_map, trapezoid,
};
use crate::{
    settings::Values,
    trace::Overlay,
    world::{Invalid, World},
};

/// The part that a strategy plays in the lab and in checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrategyRole {
    /// Is meant to be right, and is held to that.
    Contender,
    /// Stands for what engines ship, faults and all.
    Baseline,
    /// Is the truth that the others are judged by.
    Reference,
}

impl Strategy {
    /// The part that this strategy plays. Only the built-in truth is the reference, whatever
    /// another may be called.
    pub fn role(&self) -> StrategyRole {
        match self.baseline {
            _ if std::ptr::eq(self, &reference::STRATEGY) => StrategyRole::Reference,
            true => StrategyRole::Baseline,
            false => StrategyRole::Contender,
        }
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
    /// This list, with `strategy` added at the end.
    pub fn with(mut self, strategy: &'static Strategy) -> Self {
        self.0.push(strategy);
        self
    }

    /// Every strategy, in order.
    pub fn iter(&self) -> impl Iterator<Item = &'static Strategy> + '_ {
        self.0.iter().copied()
    }

    /// Every overlay that shows something under any of the strategies, each once.
    pub fn overlays(&self) -> Vec<Overlay> {
        let mut all = Vec::new();
        for overlay in self.iter().flat_map(Strategy::all_overlays) {
            all.extend((!all.contains(&overlay)).then_some(overlay));
        }
        all.sort_by_key(|it| (it.shows_changes(), it.follows_a_light()));
        all
    }

    /// The strategy called `name`, in any case.
    pub fn find(&self, name: &str) -> Result<&'static Strategy, SetupError> {
        self.iter().find(|strategy| strategy.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            SetupError::UnknownStrategy(name.into(), self.iter().map(|it| it.name).collect())
        })
    }

    /// Splits `[STRATEGY.]KEY...` into the strategy, which is that of `scene` unless one is named,
    /// and the rest.
    pub fn split_target<'a>(
        &self,
        text: &'a str,
        scene: &World,
    ) -> Result<(&'static Strategy, &'a str), SetupError> {
        let named = text.split_once('.').filter(|(name, _)| !name.contains('='));
        let (name, rest) = named.unwrap_or((&scene.strategy, text));
        Ok((self.find(name.trim())?, rest))
    }

    /// The strategy that `scene` names and the scene's values for it, once every value that the
    /// scene gives to any strategy has been found to suit it.
    pub fn resolve<'a>(
        &self,
        scene: &'a World,
    ) -> Result<(&'static Strategy, &'a Values), Invalid> {
        static NO_VALUES: Values = Values::new();
        let invalid = |key: &str, cause: SetupError| Invalid::new(key, cause.to_string());
        let chosen = self.find(&scene.strategy).map_err(|cause| invalid("strategy", cause))?;
        let mut chosen_values = &NO_VALUES;
        for (name, values) in &scene.settings {
            let strategy = self.find(name).map_err(|it| invalid(name, it).inside("settings"))?;
            for (key, value) in values {
                let suits = strategy.setting(key).and_then(|setting| Ok(setting.check(value)?));
                suits.map_err(|it| invalid(key, it).inside(&**name).inside("settings"))?;
            }
            if std::ptr::eq(strategy, chosen) {
                chosen_values = values;
            }
        }
        Ok((chosen, chosen_values))
    }
}
