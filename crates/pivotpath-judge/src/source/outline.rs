//! Finding the function to call in a source file.

use std::ops::Range;

use regex_lite::{Captures, Regex};

use pivotpath_core::{Error, Result};

pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("our patterns are valid")
}

/// As much of a language's syntax as it takes to find a function.
#[derive(Clone, Copy)]
pub(super) struct Syntax {
    pub(super) comment_or_string: &'static str,
    /// A pattern for the head of a function that could take a grid and need nothing else. Its first
    /// two groups that match are the name and that parameter.
    pub(super) function: &'static str,
    /// A pattern for code that reads standard input.
    pub(super) reads_input: &'static str,
    /// Whether blocks go by indentation, and not by braces.
    pub(super) is_indented: bool,
    /// What LeetCode calls the function.
    pub(super) usual_name: &'static str,
}

pub(super) struct Outline {
    syntax: Syntax,
    pub(super) text: String,
    /// The text with spaces for comments and for strings, but for their opening quotes.
    pub(super) code: String,
}

/// A function of one argument, at the top level or in a class there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Function {
    pub(super) class: Option<String>,
    pub(super) name: String,
    pub(super) parameter: String,
}

impl Function {
    pub(super) fn has_usual_name(&self) -> bool {
        self.name.replace('_', "").eq_ignore_ascii_case("minimumMoves")
    }

    pub(super) fn is_main(&self) -> bool {
        self.name.eq_ignore_ascii_case("main")
    }
}

impl Outline {
    pub(super) fn new(syntax: Syntax, text: String) -> Self {
        let blank = |found: &Captures<'_>| -> String {
            let is_kept = |index, byte| byte == b'\n' || (index, byte) == (0, b'"');
            let bytes = found[0].bytes().enumerate();
            bytes
                .map(|(index, byte)| if is_kept(index, byte) { byte.into() } else { ' ' })
                .collect()
        };
        let code = pattern(syntax.comment_or_string).replace_all(&text, blank).into();
        Self { syntax, text, code }
    }

    pub(super) fn has(&self, code: &str) -> bool {
        pattern(code).is_match(&self.code)
    }

    /// The bytes of the first group, in each match.
    pub(super) fn spans(&self, code: &str) -> Vec<Range<usize>> {
        let first = |found: Captures<'_>| Some(found.get(1)?.range());
        pattern(code).captures_iter(&self.code).filter_map(first).collect()
    }

    /// The function that solves the puzzle, or `None` for a program that reads its own input.
    pub(super) fn solution(&self) -> Result<Option<Function>> {
        let mut functions = self.functions();
        functions.retain(|function| !function.is_main());
        if !functions.iter().any(Function::has_usual_name) && self.has(self.syntax.reads_input) {
            return Ok(None);
        }
        let grid = pattern(
            r"(?i)^g$|grid|board|mat|maze|vec.*vec|\[vec|list.*list|array.*array|\]\s*\[|\*\*",
        );
        let helper = pattern(r"(?i)^(_|print|show|draw|dump|test|check|run|is|parse|copy)");
        let preferences: [&dyn Fn(&Function) -> bool; 4] = [
            &Function::has_usual_name,
            &|function| function.class.as_deref() == Some("Solution"),
            &|function| grid.is_match(&function.parameter),
            &|function| !helper.is_match(&function.name),
        ];
        for is_preferred in preferences {
            if functions.iter().any(is_preferred) {
                functions.retain(is_preferred);
            }
        }
        // Of several versions under one name, the last is the one that counts.
        let mut names: Vec<&str> = functions.iter().map(|function| &*function.name).collect();
        names.dedup();
        let problem = match names[..] {
            [_] => return Ok(functions.pop()),
            [] => "the file has no function of one grid, and does not read standard input".into(),
            [first, second, ..] => format!("both `{first}` and `{second}` could be the solution"),
        };
        let name = self.syntax.usual_name;
        Err(Error::input(problem).with_help(format_args!(
            "name the solution `{name}`, and let it take the grid as on LeetCode"
        )))
    }

    pub(super) fn functions(&self) -> Vec<Function> {
        const NOT_NAMES: [&str; 6] = ["if", "for", "while", "switch", "catch", "function"];
        let (heads, mut scopes) =
            (pattern(self.syntax.function), self.scopes().into_iter().peekable());
        let mut scope = Scope::Top;
        let function = |found: Captures<'_>| {
            let mut groups = found.iter().skip(1).flatten();
            let (name, parameter) = (groups.next()?, groups.next()?.as_str().trim());
            while let Some((_, next)) = scopes.next_if(|&(start, _)| start <= name.start()) {
                scope = next;
            }
            let class = match scope {
                _ if NOT_NAMES.contains(&name.as_str()) || parameter == "self" => return None,
                Scope::Top => None,
                Scope::Class(class) if class != name.as_str() => Some(class.into()),
                Scope::Class(_) | Scope::Inner => return None,
            };
            Some(Function { class, name: name.as_str().into(), parameter: parameter.into() })
        };
        heads.captures_iter(&self.code).filter_map(function).collect()
    }

    /// Each byte at which the scope changes, with the new one.
    fn scopes(&self) -> Vec<(usize, Scope<'_>)> {
        let class = pattern(r"\b(?:class|struct|impl|object)\s+(\w+)|\bfun\b");
        let opened_by = |head| {
            let name = class.captures_iter(head).last().and_then(|found| found.get(1));
            name.map_or(Scope::Inner, |name| Scope::Class(name.as_str()))
        };
        let (mut changes, mut outer) = (Vec::new(), Scope::Inner);
        let scope = |depth, outer| [Scope::Top, outer].get(depth).copied().unwrap_or(Scope::Inner);
        if self.syntax.is_indented {
            let mut first_indent = None;
            for line in pattern(r"(?m)^[ \t]*[\w@].*").find_iter(&self.code) {
                let indent = line.as_str().len() - line.as_str().trim_start().len();
                let depth = if indent == 0 {
                    (outer, first_indent) = (opened_by(line.as_str()), None);
                    0
                } else {
                    1 + usize::from(indent > *first_indent.get_or_insert(indent))
                };
                changes.push((line.start(), scope(depth, outer)));
            }
            return changes;
        }
        // The braces of a namespace count for nothing.
        let namespace = pattern(r"\bnamespace\b[\w\s.]*$");
        let (mut depth, mut head) = (0_usize, 0);
        for (at, mark) in self.code.match_indices(['{', '}', ';']) {
            if (depth, mark) == (0, "{") {
                if namespace.is_match(&self.code[head..at]) {
                    continue;
                }
                outer = opened_by(&self.code[head..at]);
            }
            depth = (depth + usize::from(mark == "{")).saturating_sub((mark == "}").into());
            head = at;
            changes.push((at, scope(depth, outer)));
        }
        changes
    }
}

#[derive(Clone, Copy)]
enum Scope<'a> {
    Top,
    /// Directly in a class at the top level.
    Class(&'a str),
    Inner,
}
