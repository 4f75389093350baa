//! Statements and rows, in a form that both databases take and give.

use std::borrow::Cow;
use std::sync::Arc;

use super::secret_hash::SecretHash;

/// Makes a [`Statement`] from SQL and the values of its `$1`, `$2` and so on.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::store::batch::Statement { sql: $text.into(), params: vec![$($value.into()),*], is_required: false }
    };
}
pub(super) use sql;

pub struct Statement {
    pub sql: Cow<'static, str>,
    pub params: Vec<Param>,
    pub is_required: bool,
}

impl Statement {
    /// Undoes the whole batch unless this returns a row. That is how one of two racing writers loses.
    pub fn required(self) -> Self {
        Self { is_required: true, ..self }
    }
}

/// A batch is complete before it starts, so no lock is held while askpanel works out what to write.
pub struct Batch {
    pub statements: Vec<Statement>,
    pub is_write: bool,
    /// The rounds whose waiters are to be woken once it is committed.
    pub changed: Vec<SecretHash>,
}

/// A null has a type too, as Postgres prepares a statement for the types of its values.
pub enum Param {
    Integer(Option<i64>),
    Text(Option<Arc<str>>),
    Hash(Option<SecretHash>),
}

macro_rules! params_from {
    ($($type:ty => $variant:ident),+) => {$(
        impl From<$type> for Param {
            fn from(value: $type) -> Self {
                Some(value).into()
            }
        }

        impl From<Option<$type>> for Param {
            fn from(value: Option<$type>) -> Self {
                Self::$variant(value.map(Into::into))
            }
        }
    )+};
}
params_from!(i64 => Integer, bool => Integer, &str => Text, String => Text, Arc<str> => Text, SecretHash => Hash);

pub enum Cell {
    Null,
    Integer(i64),
    Text(String),
    Bytes(Vec<u8>),
}

/// Each call takes the next column. One that is null or of another type gives `None`, or the default.
pub struct Row(std::vec::IntoIter<Cell>);

impl From<Vec<Cell>> for Row {
    fn from(cells: Vec<Cell>) -> Self {
        Self(cells.into_iter())
    }
}

impl Row {
    pub fn optional_integer(&mut self) -> Option<i64> {
        if let Cell::Integer(integer) = self.0.next()? { Some(integer) } else { None }
    }

    pub fn integer(&mut self) -> i64 {
        self.optional_integer().unwrap_or_default()
    }

    pub fn flag(&mut self) -> bool {
        self.integer() != 0
    }

    pub fn optional_text(&mut self) -> Option<String> {
        if let Cell::Text(text) = self.0.next()? { Some(text) } else { None }
    }

    pub fn text(&mut self) -> String {
        self.optional_text().unwrap_or_default()
    }

    pub fn hash(&mut self) -> SecretHash {
        let bytes = if let Some(Cell::Bytes(bytes)) = self.0.next() { bytes } else { Vec::new() };
        SecretHash(bytes.try_into().unwrap_or_default())
    }
}
