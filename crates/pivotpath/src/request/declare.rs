//! How options are declared, so that front ends can list them and set them by name.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use pivotpath_core::{Error, Result};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// What is known of an option of the [`Request`](super::Request) besides its type.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Declaration {
    /// In snake case.
    pub name: &'static str,
    /// What it is about.
    pub section: Section,
    /// What it means, with its default, in lines.
    pub help: &'static str,
    /// How its value is written on a command line. `None` if it cannot be.
    pub syntax: Option<&'static str>,
    /// How many values it takes.
    pub arity: Arity,
}

/// What an option is about. That decides which others it goes with, and which calls take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// It says what moves. At most one of these and of [`Self::VehicleShape`] may be given.
    Mover,
    /// It says that a vehicle moves, and of what shape.
    VehicleShape,
    /// It needs a `piece`.
    Piece,
    /// It needs a `piece` or a vehicle.
    Motion,
    /// It needs a vehicle.
    Vehicle,
    /// A start or a goal.
    Ends,
    /// It belongs to one query, and is no start or goal.
    Query,
    /// How large a cell is.
    Scale,
    /// How the values of a grid are taken.
    Reading,
    /// It changes a map that has been read.
    Map,
    /// It is about ROS maps, which only a build with files can read.
    Ros,
    /// A limit on the work.
    Limits,
}

/// How many values an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// None: it is on or off.
    Switch,
    /// One.
    One,
    /// Any number, as a list.
    List,
    /// Any number, each under a key.
    Table,
}

/// The flag of an option on a command line, without its dashes.
pub fn flag_name(option: &str) -> String {
    // `generate` and `judge` have a `--format` for what they write.
    if option == "format" { "from-format".into() } else { option.replace('_', "-") }
}

/// One value of an option, from its text on a command line.
pub(super) trait FromText: Sized {
    fn from_text(text: &str) -> Result<Self>;
}

/// A field of the request.
pub(super) trait Field: Default + PartialEq + DeserializeOwned {
    const ARITY: Arity;

    /// Replaces its one value, or adds to its several.
    fn set(&mut self, text: &str) -> Result<()>;

    /// From JSON.
    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::deserialize(from)
    }

    fn is_unset(&self) -> bool {
        *self == Self::default()
    }
}

impl Field for bool {
    const ARITY: Arity = Arity::Switch;

    fn set(&mut self, _: &str) -> Result<()> {
        *self = true;
        Ok(())
    }
}

impl<T: FromText + PartialEq + DeserializeOwned> Field for Option<T> {
    const ARITY: Arity = Arity::One;

    fn set(&mut self, text: &str) -> Result<()> {
        T::from_text(text).map(|value| *self = Some(value))
    }
}

impl<T: FromText + PartialEq + DeserializeOwned> Field for Vec<T> {
    const ARITY: Arity = Arity::List;

    fn set(&mut self, text: &str) -> Result<()> {
        T::from_text(text).map(|value| self.push(value))
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(OneOrMany(PhantomData))
    }
}

/// Takes one object or string for a list of one.
struct OneOrMany<T>(PhantomData<T>);

impl<'de, T: DeserializeOwned> Visitor<'de> for OneOrMany<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one value or a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Vec<T>, A::Error> {
        Ok(vec![T::deserialize(MapAccessDeserializer::new(fields))?])
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
        Ok(vec![T::deserialize(text.into_deserializer())?])
    }
}

impl<T: FromText + PartialEq + DeserializeOwned> Field for BTreeMap<String, T> {
    const ARITY: Arity = Arity::Table;

    fn set(&mut self, text: &str) -> Result<()> {
        let (key, value) =
            text.rsplit_once('=').filter(|(key, _)| !key.is_empty()).ok_or_else(|| {
                Error::input(format_args!("`{text}` is no KEY=VALUE"))
                    .with_help("write such as m=2.5")
            })?;
        T::from_text(value).map(|value| drop(self.insert(key.into(), value)))
    }
}

/// Declares the request. Each option is its help, `name: Type`, and in brackets its [`Section`] and
/// perhaps its syntax on a command line.
macro_rules! request {
    (
        $(#[$about:meta])*
        pub struct Request {$(
            $(#[doc = $help:literal])+
            $name:ident: $type:ty [$section:ident $(, $syntax:literal)?],
        )+}
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields, expecting = "an object")]
        #[non_exhaustive]
        pub struct Request {$(
            $(#[doc = $help])+
            #[serde(skip_serializing_if = "Field::is_unset", deserialize_with = "Field::read")]
            pub $name: $type,
        )+}

        impl Request {
            /// Every option.
            pub const OPTIONS: &[Declaration] = &[$(Declaration {
                name: stringify!($name),
                section: Section::$section,
                help: concat!($($help),+).trim_ascii(),
                syntax: [$(Some($syntax),)? None][0],
                arity: <$type as Field>::ARITY,
            }),+];

            /// Sets an option from its text on a command line. One that may repeat gains a value.
            ///
            /// # Errors
            /// If there is no such option, or the text is not one of its values.
            pub fn set(&mut self, option: &str, text: &str) -> Result<()> {
                match option {
                    $(stringify!($name) => Field::set(&mut self.$name, text),)+
                    _ => Err(Error::input(format_args!("there is no option `{option}`"))),
                }
            }

            /// Its options, and those of `other` that it lacks.
            #[must_use]
            pub fn or(self, other: Self) -> Self {
                Self { $($name: if self.$name.is_unset() { other.$name } else { self.$name }),+ }
            }

            /// The options that are given.
            pub fn given(&self) -> impl Iterator<Item = &'static Declaration> + Clone + use<> {
                let unset = [$(self.$name.is_unset()),+];
                Self::OPTIONS.iter().zip(unset).filter(|(_, unset)| !unset).map(|(it, _)| it)
            }
        }
    };
}
pub(super) use request;
