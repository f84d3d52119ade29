//! A world's lights as they stand at a tick, the player's torch among them.

use super::{Id, Light, List, World};
use crate::geom::Point;

/// A light's place in the sum: the steady ones, then those that move or flicker, then the torch.
/// The part of the sum that seldom changes thus comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Static(Id),
    Dynamic(Id),
    Torch,
}

impl World {
    /// Every light that is not muted, with its position at `tick`, in the order in which they are
    /// summed.
    pub fn placed_lights(&self, tick: u64) -> impl Iterator<Item = (&Light, Point)> {
        self.ranked_lights(tick).map(|(_, light, at)| (light, at))
    }

    /// The lights of [`World::placed_lights`], each with its rank. Ranks rise throughout.
    pub(crate) fn ranked_lights(&self, tick: u64) -> impl Iterator<Item = (Rank, &Light, Point)> {
        self.ranked_among(&self.lights, tick)
    }

    /// The ranked lights that are among `some`, and the torch.
    pub(crate) fn ranked_among<'a>(
        &'a self,
        some: &'a List<Light>,
        tick: u64,
    ) -> impl Iterator<Item = (Rank, &'a Light, Point)> {
        let group = move |rank: fn(Id) -> Rank, steady| {
            let lights = some.entries().filter(move |(_, light)| light.is_steady() == steady);
            lights.map(move |(id, light)| (rank(id), light, light.place(tick)))
        };
        let torch = self
            .player
            .iter()
            .filter_map(|it| Some((Rank::Torch, it.torch.as_ref()?, it.at.centre())));
        group(Rank::Static, true)
            .chain(group(Rank::Dynamic, false))
            .chain(torch)
            .filter(|(_, light, _)| !light.muted)
    }

    /// The light that `wanted` names or numbers from 0, with its place at `tick`. The torch comes
    /// last, and a scene with one light needs no name for it.
    #[cfg(feature = "check")]
    pub(crate) fn find_light(
        &self,
        wanted: Option<&str>,
        tick: u64,
    ) -> Result<(&Light, Point), String> {
        let torch = self.player.as_ref().and_then(|it| Some((it.torch.as_ref()?, it.at.centre())));
        let all: Vec<_> =
            self.lights.iter().map(|light| (light, light.place(tick))).chain(torch).collect();
        let last = all.len().checked_sub(1).ok_or("the scene has no lights")?;
        let choices = format!("give a light's name, or its number from 0 to {last}");
        let wanted = wanted
            .or((last == 0).then_some("0"))
            .ok_or(format!("the scene has {} lights; {choices}", all.len()))?;
        let named: Vec<_> =
            all.iter().filter(|(light, _)| light.title().eq_ignore_ascii_case(wanted)).collect();
        match (wanted.parse().ok().and_then(|number: usize| all.get(number)), &named[..]) {
            (Some((light, _)), _) | (None, &[(light, _)]) if light.muted => {
                Err(format!("{} is muted", light.title()))
            }
            (Some(&light), _) | (None, &[&light]) => Ok(light),
            (None, []) => {
                let hint = crate::spelling::hint(wanted, all.iter().map(|(light, _)| &*light.name));
                Err(format!("there is no light {wanted:?}{hint}; {choices}"))
            }
            (None, several) => {
                Err(format!("{} lights are called {wanted:?}; give a number", several.len()))
            }
        }
    }
}
