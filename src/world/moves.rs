//! Headings, and walks written as `"20E 5NE"`.

use std::{fmt, str::FromStr};

use serde::Deserialize;

use super::limits;
use crate::geom::Pixel;

/// One of the eight directions in which the mover steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the points of the compass; north is up")]
pub enum Heading {
    E,
    SE,
    S,
    SW,
    W,
    NW,
    N,
    NE,
}

impl Heading {
    /// Every heading, clockwise from east.
    pub const ALL: [Self; 8] =
        [Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW, Self::N, Self::NE];

    const NAMES: [&str; 8] = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];

    /// The offset of one step.
    pub fn offset(self) -> Pixel {
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)][self as usize].into()
    }

    /// The heading whose step is `offset`, if there is one.
    pub fn from_offset(offset: Pixel) -> Option<Self> {
        Self::ALL.into_iter().find(|heading| heading.offset() == offset)
    }
}

/// A walk: legs of a count of steps and a heading.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Moves(Vec<(u32, Heading)>);

impl Moves {
    /// The heading of every step, in order.
    pub fn steps(&self) -> impl Iterator<Item = Heading> + '_ {
        self.0.iter().flat_map(|&(count, heading)| std::iter::repeat_n(heading, count as usize))
    }
}

impl FromIterator<Heading> for Moves {
    /// Takes a step for each heading, as far as the limit allows.
    fn from_iter<I: IntoIterator<Item = Heading>>(steps: I) -> Self {
        let steps: Vec<_> = steps.into_iter().take(limits::WALK_STEPS as usize).collect();
        Self(steps.chunk_by(|a, b| a == b).map(|leg| (leg.len() as u32, leg[0])).collect())
    }
}

impl FromStr for Moves {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let legs =
            text.split(|c: char| c.is_whitespace() || c == ',').filter(|leg| !leg.is_empty());
        let (mut moves, mut steps) = (Vec::new(), 0);
        for leg in legs {
            let (count, heading) = parse_leg(leg)?;
            // A leg of no steps takes as much memory as any other.
            steps += u64::from(count.max(1));
            if steps > limits::WALK_STEPS {
                return Err(format!(
                    "the moves are over the limit of {} steps",
                    limits::WALK_STEPS
                ));
            }
            moves.push((count, heading));
        }
        Ok(Self(moves))
    }
}

fn parse_leg(leg: &str) -> Result<(u32, Heading), String> {
    let name = leg.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &leg[..leg.len() - name.len()];
    let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u32::MAX) };
    let place = Heading::NAMES.iter().position(|it| it.eq_ignore_ascii_case(name));
    place.map(|place| (count, Heading::ALL[place])).ok_or_else(|| {
        format!("{leg:?} is not a move; write a count and N, NE, E, SE, S, SW, W or NW, as in 20E")
    })
}

impl TryFrom<String> for Moves {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let legs: Vec<_> = self.0.iter().map(|(count, to)| format!("{count}{to:?}")).collect();
        f.write_str(&legs.join(" "))
    }
}
