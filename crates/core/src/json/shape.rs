//! The JSON type that belongs in each place of a request, by which slips are repaired and unknown fields found.

pub(crate) type Fields = &'static [(&'static str, Shape)];

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// Known, and never repaired.
    Any,
    Text,
    Flag,
    Number,
    List(&'static Shape),
    Object(Fields),
    /// An object that may be given as its label.
    Choice(Fields),
    /// An object whose every field has one shape.
    Each(&'static Shape),
}
