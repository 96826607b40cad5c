//! The options of the library's request as flags, which every command shares.

use std::ffi::OsString;

use clap::builder::ValueParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use pivotpath::request::{Arity, Declaration, Request, Section, flag_name};

/// The piece, its start and its goal, for grids that are made.
pub(crate) type PieceFlags = Flags<false, false>;
/// All that makes a file a puzzle.
pub(crate) type PuzzleFlags = Flags<true, false>;
/// The same, where a route may end short of its goal.
pub(crate) type RouteFlags = Flags<true, true>;

/// The options that were given, each with a value. A switch has an empty one.
pub(crate) struct Flags<const READS: bool, const ROUTES: bool>(
    pub(crate) Vec<(&'static str, OsString)>,
);

impl<const READS: bool, const ROUTES: bool> Flags<READS, ROUTES> {
    fn options() -> impl Iterator<Item = (&'static Declaration, &'static str)> {
        let is_offered = |option: &&Declaration| match option.section {
            Section::Reading | Section::Ros | Section::Map => READS,
            Section::Query => ROUTES,
            _ => true,
        };
        Request::OPTIONS.iter().filter(is_offered).filter_map(|it| Some((it, it.syntax?)))
    }
}

fn flag(option: &Declaration, syntax: &'static str) -> Arg {
    let heading = match option.section {
        Section::Mover | Section::Piece | Section::Motion => "Piece",
        Section::VehicleShape | Section::Vehicle => "Vehicle",
        Section::Ends | Section::Query => "Start and goal",
        Section::Reading | Section::Ros | Section::Scale | Section::Map => "Map",
        Section::Limits => "Limits",
    };
    let help = option.help.trim_end_matches('.');
    let flag = Arg::new(option.name).long(flag_name(option.name)).help(help).help_heading(heading);
    let action = match option.arity {
        Arity::Switch => return flag.action(ArgAction::SetTrue),
        Arity::One => ArgAction::Set,
        Arity::List | Arity::Table => ArgAction::Append,
    };
    // Such as `-2.5,4` and `-1=3`, which are no numbers.
    let may_begin_with_a_minus =
        matches!(option.section, Section::Ends | Section::Piece) || option.arity == Arity::Table;
    flag.action(action)
        .value_name(syntax)
        .value_parser(if syntax.ends_with("FILE") {
            ValueParser::path_buf()
        } else {
            ValueParser::string()
        })
        .allow_negative_numbers(true)
        .allow_hyphen_values(may_begin_with_a_minus)
}

impl<const READS: bool, const ROUTES: bool> Args for Flags<READS, ROUTES> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::options().map(|(option, syntax)| flag(option, syntax)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const READS: bool, const ROUTES: bool> FromArgMatches for Flags<READS, ROUTES> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for (&Declaration { name, arity, .. }, _) in Self::options() {
            if arity == Arity::Switch {
                given.extend(matches.get_flag(name).then(|| (name, OsString::new())));
            } else {
                given.extend(
                    matches.get_raw(name).into_iter().flatten().map(|it| (name, it.into())),
                );
            }
        }
        Ok(Self(given))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
