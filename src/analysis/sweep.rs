//! Varies settings, and finds the setups that nothing beats on both error and time.

use std::{fmt, iter};

use super::{Cost, Errors, Lab, LabError, Setup, Truth};
use crate::{
    Scene,
    settings::{Kind, Setting, Value},
    strategy::{Strategies, Strategy},
};

/// A number is tried at these multiples of its default, as far as its range allows.
const MULTIPLES: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// Stands for the default of a number that the strategy chooses itself.
const TYPICAL_COUNT: f64 = 256.0;

/// A setting, and the values to try for it. It is written `ray-polygon.rays=90,360`.
#[derive(Clone, Debug)]
pub struct Variation {
    /// Whose setting it is.
    pub strategy: &'static Strategy,
    /// The setting.
    pub setting: &'static Setting,
    values: Vec<Value>,
}

/// One point of a sweep.
#[derive(Clone, Debug)]
pub struct Trial {
    /// What was tried.
    pub setup: Setup,
    /// How far it is from the truth.
    pub errors: Errors,
    /// What it costs.
    pub cost: Cost,
    /// Whether no other trial is as good on both RMSE and visibility time, and better on one.
    pub on_front: bool,
}

impl Variation {
    /// Every value of a switch or a choice, or several around a number's default.
    pub fn new(strategy: &'static Strategy, setting: &'static Setting) -> Self {
        let mut values: Vec<Value> = match &setting.kind {
            Kind::Switch(_) => [false, true].map(Value::Switch).into(),
            Kind::Choice(words) => words.iter().map(|&word| Value::Word(word.into())).collect(),
            Kind::Number { default, range, whole, .. } => {
                let middle = if *default == 0.0 { TYPICAL_COUNT } else { *default };
                let numbers = MULTIPLES.map(|it| (middle * it).clamp(*range.start(), *range.end()));
                let rounded = numbers.map(|it| if *whole { it.round() } else { it });
                rounded
                    .into_iter()
                    .chain((*default == 0.0).then_some(0.0))
                    .map(Value::Number)
                    .collect()
            }
        };
        values.dedup();
        Self { strategy, setting, values }
    }

    /// Every setting of every strategy but the reference.
    pub fn all(strategies: &Strategies) -> Vec<Self> {
        let contenders = strategies.iter().filter(|&it| !Setup::new(it).is_reference());
        contenders
            .flat_map(|it| it.settings.iter().map(move |setting| Self::new(it, setting)))
            .collect()
    }

    /// Reads `[STRATEGY.]KEY[=VALUE,VALUE...]`. Unless it names a strategy, it means that of
    /// `scene`.
    pub fn parse(
        text: &str,
        scene: &Scene,
        strategies: &Strategies,
    ) -> Result<Self, crate::strategy::SetupError> {
        let (strategy, rest) = strategies.split_target(text, scene)?;
        let Some((key, values)) = rest.split_once('=') else {
            return Ok(Self::new(strategy, strategy.typed_setting(rest)?));
        };
        let (setting, values) = (strategy.typed_setting(key)?, values.split(',').map(Value::from));
        let values =
            values.map(|value| setting.check(&value).map(|()| value)).collect::<Result<_, _>>()?;
        Ok(Self { strategy, setting, values })
    }

    /// A setup for each value. Other settings are those of `scene`, apart from any that this needs.
    pub fn setups(&self, scene: &Scene) -> Vec<Setup> {
        let enable =
            |setup: Setup, (choice, word): (_, &str)| setup.set(choice, Value::Word(word.into()));
        let base = self.setting.needs.into_iter().fold(Setup::of(self.strategy, scene), enable);
        self.values.iter().map(|value| base.clone().set(self.setting, value.clone())).collect()
    }
}

impl fmt::Display for Variation {
    /// Writes which setting it varies.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.strategy.name, self.setting.name)
    }
}

impl Lab<'_> {
    /// Tries every strategy but the reference as the scene sets it, and each of `variations`.
    pub fn sweep(
        &mut self,
        truth: &Truth,
        variations: &[Variation],
    ) -> Result<Vec<Trial>, LabError> {
        let mut setups = Vec::new();
        for strategy in self.strategies.iter() {
            let base =
                iter::once(Setup::of(strategy, &truth.scene)).filter(|it| !it.is_reference());
            let own = variations.iter().filter(|it| it.strategy.name == strategy.name);
            for setup in own.flat_map(|it| it.setups(&truth.scene)).chain(base) {
                if !setups.contains(&setup) {
                    setups.push(setup);
                }
            }
        }
        let mut trials = self.each("Sweeping", &setups, |lab, setup| {
            let (errors, cost) = (lab.errors(truth, setup)?, lab.cost(truth, setup)?);
            Ok(Trial { setup: setup.clone(), errors, cost, on_front: false })
        })?;
        let points: Vec<_> =
            trials.iter().map(|it| [it.cost.visibility_ms, it.errors.rmse]).collect();
        for (trial, &point) in trials.iter_mut().zip(&points) {
            trial.on_front = is_on_front(point, &points);
        }
        Ok(trials)
    }
}

fn is_on_front(point: [f64; 2], all: &[[f64; 2]]) -> bool {
    !all.iter().any(|&other| other != point && other[0] <= point[0] && other[1] <= point[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_front_holds_what_nothing_beats_on_both_counts() {
        let points = [[1.0, 9.0], [2.0, 9.0], [2.0, 4.0], [3.0, 5.0], [8.0, 1.0], [8.0, 1.0]];
        assert_eq!(
            points.map(|it| is_on_front(it, &points)),
            [true, false, true, false, true, true]
        );
    }
}
