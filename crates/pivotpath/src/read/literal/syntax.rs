//! What languages write around a list, such as `new int[]` before it and `.to_vec()` after it.

/// The bracket that closes `opener`, if it is one.
#[inline]
pub(super) fn closer_of(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn run(bytes: &[u8], holds: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| holds(byte)).count()
}

/// If a list begins here, the number of bytes before its bracket: `vec!`, `&`, `np.array`,
/// `new List<int>() `, `[2]int`.
pub(super) fn lead(bytes: &[u8]) -> Option<usize> {
    let is_new = bytes.starts_with(b"new") && !bytes.get(3).copied().is_some_and(is_name_byte);
    let (mut at, mut name, mut sized) = (0, &bytes[..0], false);
    let found = loop {
        let rest = &bytes[at..];
        at += match *rest {
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                name = &rest[..run(rest, is_name_byte)];
                name.len()
            }
            [b'&', ..] | [b'!', b'[' | b' ', ..] => 1,
            [b'.', next, ..] if !name.is_empty() && next.is_ascii_alphabetic() => 1,
            [b':', b':', ..] => 2,
            [b'(', b')', ..] if is_new => 2,
            [b'<', ..] => match generics(rest) {
                Some(len) => len,
                None => break None,
            },
            [b'[', ..] if bytes[..at].contains(&b'!') => break Some(at),
            [b'[', ..] => {
                let Some(len) = dimension(rest) else { break None };
                sized = true;
                len
            }
            [b' ' | b'\t' | b'\r' | b'\n', ..] if !name.is_empty() => {
                let len = run(rest, |byte| byte == b' ' || is_new && byte.is_ascii_whitespace());
                let before_list = rest.get(len) == Some(&b'{') || bytes[at - 1] == b'!';
                if len == 0 || !(is_new || before_list) {
                    break None;
                }
                len
            }
            [b'{', ..] => break (!sized || !name.is_empty()).then_some(at),
            [b'(', ..] => break (at == 0 || makes_a_list(name)).then_some(at),
            _ => break None,
        };
    };
    // What looked like the `[2]` of a type was a list itself.
    found.or_else(|| {
        let at = usize::from(bytes.first() == Some(&b'&'));
        (bytes.get(at) == Some(&b'[')).then_some(at)
    })
}

/// The length of `[]`, `[,]` or `[6]`.
fn dimension(bytes: &[u8]) -> Option<usize> {
    let digits = 1 + run(&bytes[1..], |byte| is_name_byte(byte) || byte == b'.');
    let len = digits + if digits == 1 { run(&bytes[1..], |byte| byte == b',') } else { 0 };
    (bytes.get(len) == Some(&b']')).then_some(len + 1)
}

/// Whether this is `[,1]` or `[1,]`, with which R labels the columns and rows of a matrix.
pub(super) fn is_r_label(bytes: &[u8]) -> bool {
    let [b'[', first, rest @ ..] = bytes else { return false };
    match (first, &rest[run(rest, |byte| byte.is_ascii_digit())..]) {
        (b',', [b']', ..]) => true,
        (b'1'..=b'9', [b',', b']', b' ', cells @ ..]) => {
            cells.trim_ascii_start().first().is_some_and(|&byte| is_name_byte(byte) || byte == b'"')
        }
        _ => false,
    }
}

/// The length of `<std::array<int, 6>>`.
fn generics(bytes: &[u8]) -> Option<usize> {
    let mut depth = 0;
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'<' => depth += 1,
            b'>' if depth == 1 => return Some(at + 1),
            b'>' => depth -= 1,
            _ if is_name_byte(byte) || b" ,.:[]".contains(&byte) => {}
            _ => return None,
        }
    }
    None
}

/// Whether a call of this name has its arguments as they are. `reversed(…)` does not.
fn makes_a_list(name: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    ["array", "arrayof", "list", "listof", "vec", "vector", "tuple", "tensor", "matrix", "seq"]
        .iter()
        .any(|end| name.ends_with(end.as_bytes()))
        || ["of", "from", "byte", "rune", "string", "c", "rbind", "deque"]
            .iter()
            .any(|whole| name == whole.as_bytes())
}

/// The length of a call that leaves a row as it is: `.to_vec()`, `.toCharArray()`, `.split("")`.
pub(super) fn conversion(bytes: &[u8]) -> Option<usize> {
    let rest = bytes.strip_prefix(b".")?;
    let (name, rest) = rest.split_at(run(rest, is_name_byte));
    let lower = name.to_ascii_lowercase();
    let harmless = ["to", "into", "as_", "chars", "bytes", "collect", "split"];
    let call =
        ["()", "(\"\")", "('')"].into_iter().find(|call| rest.starts_with(call.as_bytes()))?;
    harmless
        .iter()
        .any(|start| lower.starts_with(start.as_bytes()))
        .then_some(1 + name.len() + call.len())
}

/// The length of `dtype=np.uint8`.
pub(super) fn dtype(bytes: &[u8]) -> Option<usize> {
    let rest = bytes.strip_prefix(b"dtype=")?;
    Some("dtype=".len() + run(rest, |byte| is_name_byte(byte) || b".'<>|".contains(&byte)))
}

/// The length of what makes another grid of a list that follows it: `~`, `1 - `, `transpose(`.
pub(super) fn operator(bytes: &[u8]) -> Option<usize> {
    const CALLS: &str = "transpose flip flipud fliplr rot90 reversed logical_not invert";
    let (name, rest) = bytes.split_at(run(bytes, is_name_byte));
    // Only numpy takes these signs. In `Example 1 - [[0]]`, the dash is prose.
    match (name, rest) {
        (b"", [b'~', b'n', b'p', b'.', ..]) => Some(1),
        (b"1", [b'-', b'n', b'p', b'.', ..]) => Some(2),
        (b"1", [b' ', b'-', b' ', b'n', b'p', b'.', ..]) => Some(4),
        (b"zip", [b'(', b'*', ..]) => Some(5),
        (_, [b'(', ..]) if CALLS.split(' ').any(|call| call.as_bytes() == name) => {
            Some(name.len() + 1)
        }
        _ => None,
    }
}

/// The length of an operation that makes another grid of the one just closed: `* 3`, `.T`.
pub(super) fn operation(bytes: &[u8]) -> Option<usize> {
    let start = run(bytes, |byte| byte == b')' || byte == b' ');
    let rest = bytes.get(start + 1..)?;
    let operand = rest.trim_ascii_start();
    let name = &operand[..run(operand, is_name_byte)];
    let found = match bytes[start] {
        b'*' => {
            rest.starts_with(b" ") == (start > 0)
                && (name.len() == 1 || name.first().is_some_and(u8::is_ascii_digit))
        }
        b'+' => operand.starts_with(b"["),
        b'[' => rest.starts_with(b":"),
        b'.' => {
            let names = ["T", "transpose", "reshape", "reverse", "reversed"];
            rest.starts_with(name) && names.iter().any(|known| name == known.as_bytes())
        }
        _ => false,
    };
    found.then_some(start)
}

/// The length of the quote that `bytes` begin with, and what closes it.
#[inline]
pub(super) fn quote(bytes: &[u8]) -> Option<(usize, &'static str)> {
    match bytes {
        [b'"', ..] => Some((1, "\"")),
        [b'\'', ..] => Some((1, "'")),
        [b'`', ..] => Some((1, "`")),
        [b'b' | b'r' | b'u', b'"', ..] => Some((2, "\"")),
        [b'b' | b'r' | b'u', b'\'', ..] => Some((2, "'")),
        [b'\\', b'"', ..] => Some((2, "\\\"")),
        [b'\\', b'\'', ..] => Some((2, "\\'")),
        [0xe2, 0x80, 0x9c, ..] => Some((3, "”")),
        [0xe2, 0x80, 0x98, ..] => Some((3, "’")),
        _ => None,
    }
}
