//! The closed lists of names that the rule for code refers to. `docs/formats.md` gives them.

/// Calls whose result is the list that they are given. So is any `arrayOf`, `listOf` or `Tensor`.
const CONSTRUCTORS: &str = "array asarray list aslist arraylist vec vector tuple matrix \
    dataframe of from c rbind string copy deepcopy parse loads dedent";

/// Methods that copy cells, change their type, or cut a string into rows.
const CONVERSIONS: &str = "astype tolist toarray tochararray totypedarray to_vec to_string \
    to_owned into copy clone chars collect strip trim trimindent lines split splitlines";

/// The libraries whose functions make other arrays.
const LIBRARIES: &str = "np numpy jnp torch tf scipy ndimage cv2";

/// How the names begin that print or assert a value.
const OUTPUTS: [&str; 6] = ["print", "assert", "expect", "console", "cout", "puts"];

pub(super) fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// The names in `np.array`, `Vec::new` or `collect::<Vec<_>>`.
pub(super) fn segments(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|it| !it.is_empty())
}

pub(super) fn is_constructor(path: &str) -> bool {
    let name = segments(path.split('<').next().unwrap_or(path)).next_back().unwrap_or_default();
    let name = name.to_ascii_lowercase();
    let is_family = ["arrayof", "listof", "tensor"].iter().any(|end| name.ends_with(end));
    !path.starts_with('.') && (is_family || has(CONSTRUCTORS, &name)) || path == "return"
}

pub(super) fn is_conversion(method: &str) -> bool {
    segments(method.split("::<").next().unwrap_or(method)).all(|name| has(CONVERSIONS, name))
}

pub(super) fn is_of_a_library(name: &str) -> bool {
    name.split_once('.').is_some_and(|(first, _)| has(LIBRARIES, first))
}

pub(super) fn is_output(name: &str) -> bool {
    segments(&name.to_ascii_lowercase()).any(|name| OUTPUTS.iter().any(|it| name.starts_with(it)))
}
