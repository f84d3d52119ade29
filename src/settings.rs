//! A strategy's settings as data. Panels, `--set` and validation all follow from them.

use std::{collections::BTreeMap, fmt, ops::RangeInclusive};

use serde::{Deserialize, Deserializer, de};

use crate::spelling;

/// The value of a setting.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// On or off.
    Switch(bool),
    /// A number.
    Number(f64),
    /// One of a few words.
    Word(String),
}

/// The values that a scene gives to one strategy's settings, by name.
pub type Values = BTreeMap<String, Value>;

/// The description of one setting. Reading it as another kind than its own is a bug, and panics.
///
/// ```
/// # use rushlight::settings::{Kind, Setting, Values};
/// const TAPS: Setting = Setting::new("taps", Kind::count(4, 1..=32, ""), "Samples of the disc.");
/// assert_eq!(TAPS.number(&Values::new()), 4.0);
/// assert!(TAPS.check(&"64".into()).is_err());
/// ```
#[derive(Debug)]
pub struct Setting {
    /// The key in scene files and in `--set`.
    pub name: &'static str,
    /// What the setting does, in a sentence.
    pub help: &'static str,
    /// The setting's type, range and default.
    pub kind: Kind,
    /// Another setting, and the word that it must be for this one to have any effect.
    pub needs: Option<(&'static Setting, &'static str)>,
}

/// The type, range and default of a setting.
#[derive(Debug)]
pub enum Kind {
    /// On or off, with its default.
    Switch(bool),
    /// A number.
    Number {
        /// The value when the scene gives none.
        default: f64,
        /// The values allowed.
        range: RangeInclusive<f64>,
        /// Whether fractions are refused.
        whole: bool,
        /// Shown after the value.
        unit: &'static str,
        /// Whether 0 leaves the choice to the strategy.
        zero_is_auto: bool,
    },
    /// One of these words; the first is the default.
    Choice(&'static [&'static str]),
}

impl Kind {
    /// Any number in `range`.
    pub const fn number(default: f64, range: RangeInclusive<f64>, unit: &'static str) -> Self {
        Self::Number { default, range, whole: false, unit, zero_is_auto: false }
    }

    /// A whole number in `range`.
    pub const fn count(default: u32, range: RangeInclusive<u32>, unit: &'static str) -> Self {
        let range = *range.start() as f64..=*range.end() as f64;
        Self::Number { default: default as f64, range, whole: true, unit, zero_is_auto: false }
    }

    /// A whole number up to `most`, which the strategy chooses by default.
    pub const fn count_or_auto(most: u32) -> Self {
        let range = 0.0..=most as f64;
        Self::Number { default: 0.0, range, whole: true, unit: "", zero_is_auto: true }
    }
}

impl Setting {
    /// A setting that always has an effect.
    pub const fn new(name: &'static str, kind: Kind, help: &'static str) -> Self {
        Self { name, help, kind, needs: None }
    }

    /// This setting, with an effect only while `choice` is `word`.
    pub const fn only_with(self, choice: &'static Self, word: &'static str) -> Self {
        Self { needs: Some((choice, word)), ..self }
    }

    /// The value when the scene gives none.
    pub(crate) fn default_value(&self) -> Value {
        match self.kind {
            Kind::Switch(default) => Value::Switch(default),
            Kind::Number { default, .. } => Value::Number(default),
            Kind::Choice(words) => Value::Word(words[0].into()),
        }
    }

    /// The setting's value in `values`, or else its default.
    pub fn value(&self, values: &Values) -> Value {
        values.get(self.name).cloned().unwrap_or_else(|| self.default_value())
    }

    /// Puts `value` in `values`, which hold no defaults.
    pub(crate) fn store(&self, values: &mut Values, value: Value) {
        match value == self.default_value() {
            true => values.remove(self.name),
            false => values.insert(self.name.into(), value),
        };
    }

    /// Whether a switch is on.
    #[track_caller]
    pub fn is_on(&self, values: &Values) -> bool {
        let Kind::Switch(default) = self.kind else { self.misread("a switch") };
        if let Some(&Value::Switch(on)) = values.get(self.name) { on } else { default }
    }

    /// Whether a choice is `word`, which must be one of its words.
    #[track_caller]
    pub fn is(&self, values: &Values, word: &str) -> bool {
        if !matches!(self.kind, Kind::Choice(words) if words.contains(&word)) {
            self.misread(word);
        }
        matches!(self.value(values), Value::Word(chosen) if chosen == word)
    }

    /// A number's value.
    #[track_caller]
    pub fn number(&self, values: &Values) -> f64 {
        let Kind::Number { default, .. } = self.kind else { self.misread("a number") };
        if let Some(&Value::Number(number)) = values.get(self.name) { number } else { default }
    }

    #[track_caller]
    fn misread(&self, wanted: &str) -> ! {
        panic!("the setting {} is {}, and was read as {wanted}", self.name, self.kind)
    }

    /// Refuses a `value` that does not suit this setting.
    pub fn check(&self, value: &Value) -> Result<(), UnsuitableValue> {
        let suits = match (&self.kind, value) {
            (Kind::Switch(_), Value::Switch(_)) => true,
            (Kind::Number { range, whole, .. }, Value::Number(number)) => {
                range.contains(number) && (!whole || number.fract() == 0.0)
            }
            (Kind::Choice(words), Value::Word(word)) => words.contains(&word.as_str()),
            _ => false,
        };
        let hint = match (&self.kind, value) {
            _ if suits => return Ok(()),
            (Kind::Choice(words), Value::Word(word)) => spelling::hint(word, words.iter().copied()),
            _ => String::new(),
        };
        let (expected, value) = (self.kind.to_string(), value.clone());
        Err(UnsuitableValue { setting: self.name, value, expected, hint })
    }
}

/// A value of the wrong kind for its setting, or outside its range.
#[derive(Clone, Debug, PartialEq)]
pub struct UnsuitableValue {
    /// The name of the setting.
    pub setting: &'static str,
    /// The value that was refused.
    pub value: Value,
    expected: String,
    hint: String,
}

impl fmt::Display for UnsuitableValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { setting, value, expected, hint } = self;
        write!(f, "{setting} must be {expected}, not {value}{hint}")
    }
}

impl std::error::Error for UnsuitableValue {}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(_) => write!(f, "true or false"),
            Self::Number { range, whole, .. } => {
                let noun = if *whole { "a whole number" } else { "a number" };
                write!(f, "{noun} from {} to {}", range.start(), range.end())
            }
            Self::Choice(words) => write!(f, "{}", words.join(" or ")),
        }
    }
}

impl Value {
    /// The value as it is typed on the command line.
    pub(crate) fn typed(&self) -> String {
        if let Self::Word(word) = self { word.clone() } else { self.to_string() }
    }
}

impl From<&str> for Value {
    /// Reads a value as it is typed on the command line.
    fn from(text: &str) -> Self {
        let word = text.trim().to_lowercase();
        let number = word.parse().map(Self::Number);
        word.parse().map(Self::Switch).or(number).unwrap_or(Self::Word(word))
    }
}

impl fmt::Display for Value {
    /// Writes the value as a scene file has it.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(on) => write!(f, "{on}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Word(word) => write!(f, "{word:?}"),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

/// Stands in for `#[serde(untagged)]`, which would lose the place and cause of an error.
struct ValueVisitor;

impl de::Visitor<'_> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("true, false, a number or a word in quotes")
    }

    fn visit_bool<E>(self, on: bool) -> Result<Value, E> {
        Ok(Value::Switch(on))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        // Adding 0 turns -0 into 0, which is how it would be read back once saved.
        let value = number.is_finite().then_some(Value::Number(number + 0.0));
        value.ok_or_else(|| E::custom(format!("{number} is not a finite number")))
    }

    fn visit_str<E>(self, word: &str) -> Result<Value, E> {
        Ok(Value::Word(word.to_lowercase()))
    }
}
