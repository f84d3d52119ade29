//! What a mistyped name was meant to be.

/// The one of `known` that `typed` is nearest to, if that is only a slip or two away.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (typed, most) = (typed.to_lowercase(), (typed.len() / 4).clamp(1, 3));
    let close = known.into_iter().filter(|it| it.len().abs_diff(typed.len()) <= most);
    let slips = close.map(|it| (strsim::osa_distance(&typed, &it.to_lowercase()), it));
    slips.min_by_key(|it| it.0).filter(|it| it.0 <= most).map(|it| it.1)
}

/// A clause that suggests the nearest of `known`, to follow a complaint about `typed`; or nothing.
pub fn hint<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, known).map(|meant| format!(" (did you mean {meant}?)")).unwrap_or_default()
}
