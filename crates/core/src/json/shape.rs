//! The JSON type that belongs in each place of a request, by which slips are repaired and unknown fields found.

/// The fields of an object, by name.
pub type Fields = &'static [(&'static str, Shape)];

/// The JSON type that belongs in one place of a request.
#[derive(Clone, Copy)]
pub enum Shape {
    /// Known, and never repaired.
    Any,
    /// A string.
    Text,
    /// A boolean.
    Flag,
    /// A number.
    Number,
    /// A list of one shape.
    List(&'static Shape),
    /// An object with these fields.
    Object(Fields),
    /// An object that may be given as its label.
    Choice(Fields),
    /// An object whose every field has one shape.
    Each(&'static Shape),
}
