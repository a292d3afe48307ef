//! Text is passed around as whole lines, each with its newline, and is indented by whoever encloses it.

pub(super) fn each<T>(items: impl IntoIterator<Item = T>, print: impl FnMut(T) -> String) -> String {
    items.into_iter().map(print).collect()
}

pub(super) fn only_if(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

/// Lines with a comment's marker before each.
pub(super) fn commented(marker: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    each(lines, |line| format!("{marker} {}", line.as_ref()).trim_end().to_owned() + "\n")
}

pub(super) fn fill(pattern: &str, parts: &[impl AsRef<str>]) -> String {
    let replace =
        |text: String, (number, part): (usize, &_)| text.replace(&format!("{{{number}}}"), AsRef::as_ref(part));
    parts.iter().enumerate().fold(pattern.to_owned(), replace)
}
