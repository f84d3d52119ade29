//! Controls that know nothing of the editor's state.

mod color_picker;
pub mod fields;
mod parts;
mod rows;

pub use self::{
    fields::{LARGEST_WHOLE, NumberField, Numbers, Scale},
    parts::*,
    rows::*,
};
