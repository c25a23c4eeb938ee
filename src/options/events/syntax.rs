//! How each outside event is written.

use super::{Action, Kind, OutsideEvent, keys};
use crate::options::milliseconds;

/// Those that end or notify a process. The others stop it, or are the kernel's to send.
const SIGNALS: [&str; 10] = [
    "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGKILL", "SIGUSR2", "SIGALRM", "SIGPIPE",
    "SIGWINCH", "SIGCONT",
];

pub(super) fn parse(kind: Kind, value: &str) -> Result<OutsideEvent, String> {
    let event = |action, at_ms| OutsideEvent {
        kind,
        value: value.to_owned(),
        action,
        at_ms,
        file: None,
        bytes: Vec::new(),
    };
    match kind {
        Kind::Click => {
            let (selector, at) =
                at_end(value).ok_or("expected a selector and a time, such as '#save@100'")?;
            Ok(event(Action::Click { selector: selector.to_owned() }, milliseconds(at)?))
        }
        Kind::Type => {
            let parts = with_text(value).filter(|(_, _, text)| !text.is_empty());
            let (selector, at_ms, text) =
                parts.ok_or("expected a selector, a time and keys, such as '#q@100:abc'")?;
            Ok(event(
                Action::Type { selector: selector.to_owned(), keys: keys::parse(text)? },
                at_ms,
            ))
        }
        Kind::Respond => {
            let (action, body) = response(value)?;
            let file = body.strip_prefix('@').map(str::to_owned);
            let bytes = if file.is_some() { Vec::new() } else { body.into() };
            Ok(OutsideEvent { file, bytes, ..event(action, 0.0) })
        }
        Kind::Request => {
            let (target, at_ms, body) =
                with_text(value).ok_or("expected a path and a time, such as 'GET /users@100'")?;
            Ok(OutsideEvent { bytes: body.into(), ..event(request(target)?, at_ms) })
        }
        Kind::Signal => {
            let (name, at) =
                at_end(value).ok_or("expected a signal and a time, such as SIGTERM@100")?;
            let is_named = |signal: &&str| {
                [*signal, &signal[3..]].iter().any(|it| it.eq_ignore_ascii_case(name))
            };
            let name = SIGNALS.into_iter().find(is_named);
            let name = name.ok_or_else(|| format!("expected one of {}", SIGNALS.join(", ")))?;
            Ok(event(Action::Signal { name: name.to_owned() }, milliseconds(at)?))
        }
        Kind::Stdin => {
            let timed = at_end(value).and_then(|(file, at)| Some((file, milliseconds(at).ok()?)));
            let (file, at_ms) = timed.unwrap_or((value, 0.0));
            Ok(OutsideEvent { file: Some(file.to_owned()), ..event(Action::Stdin, at_ms) })
        }
    }
}

/// `WHAT@MS`
fn at_end(value: &str) -> Option<(&str, &str)> {
    value.rsplit_once('@').filter(|(what, _)| !what.is_empty())
}

/// `WHAT@MS` or `WHAT@MS:TEXT`. Either side may hold an `@` of its own.
fn with_text(value: &str) -> Option<(&str, f64, &str)> {
    value.match_indices('@').filter(|&(index, _)| index > 0).find_map(|(index, _)| {
        let rest = &value[index + 1..];
        let (at, text) = rest.split_once(':').unwrap_or((rest, ""));
        Some((&value[..index], milliseconds(at).ok()?, text))
    })
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// `TEXT [DELAYms] [STATUS|fail] [BODY]`
fn response(value: &str) -> Result<(Action, &str), String> {
    const SHAPE: &str = "expected part of a URL, then a delay, a status or a body, such as '/search 300ms 200 [1,2]'";
    let (text, mut rest) = first_word(value.trim_start());
    if rest.is_empty() {
        return Err(SHAPE.to_owned());
    }
    let (mut delay_ms, mut status) = (None, Some(200));
    let is_number = |word: &&str| word.parse::<f64>().is_ok();
    let (word, after) = first_word(rest);
    if let Some(delay) = word.strip_suffix("ms").filter(is_number) {
        (delay_ms, rest) = (Some(milliseconds(delay)?), after);
    } else if let Some(seconds) = word.strip_suffix('s').filter(is_number) {
        (delay_ms, rest) = (Some(milliseconds(seconds)? * 1000.0), after);
    }
    match first_word(rest) {
        ("fail", "") => (status, rest) = (None, ""),
        ("fail", _) => return Err("a request that fails has no body".to_owned()),
        (word, body) if is_number(&word) => {
            let code = word.parse().ok().filter(|code| (200..600).contains(code));
            let wrong = || format!("{word} is no status from 200 to 599; a delay ends in ms");
            (status, rest) = (Some(code.ok_or_else(wrong)?), body);
        }
        _ => {}
    }
    let body = if rest.is_empty() { "{}" } else { rest };
    Ok((Action::Respond { text: text.to_owned(), delay_ms, status }, body))
}

/// `[METHOD] [:PORT]/PATH`
fn request(target: &str) -> Result<Action, String> {
    let (method, address) = match first_word(target.trim()) {
        (address, "") => ("GET", address),
        both => both,
    };
    let local = address.trim_start_matches("http://").trim_start_matches("localhost");
    let (port, path) = local.split_at(local.find('/').unwrap_or(local.len()));
    let number = port.strip_prefix(':').and_then(|port| port.parse().ok());
    if path.is_empty() || !port.is_empty() && number.is_none() {
        return Err(format!("expected a path such as /users or :3000/users, not {address}"));
    }
    if !method.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Err(format!("expected a method such as GET or POST, not {method}"));
    }
    Ok(Action::Request { method: method.to_uppercase(), port: number, path: path.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_at_sign_or_a_colon_may_stand_on_either_side_of_the_time() {
        let event = parse(Kind::Request, "post /users/@me@100:{\"mail\":\"a@1:b\"}").unwrap();
        let action =
            Action::Request { method: "POST".into(), port: None, path: "/users/@me".into() };
        assert_eq!((event.action, event.at_ms), (action, 100.0));
        assert_eq!(event.bytes, b"{\"mail\":\"a@1:b\"}");
    }

    #[test]
    fn each_part_of_a_response_may_be_left_out() {
        let parts = |value| match parse(Kind::Respond, value).unwrap() {
            OutsideEvent { action: Action::Respond { delay_ms, status, .. }, bytes, .. } => {
                (delay_ms, status, String::from_utf8(bytes).unwrap())
            }
            other => panic!("{other:?}"),
        };
        assert_eq!(parts("/a 300ms 404 not here"), (Some(300.0), Some(404), "not here".into()));
        assert_eq!(parts("/a 2s"), (Some(2000.0), Some(200), "{}".into()));
        assert_eq!(parts("/a fail"), (None, None, "{}".into()));
        assert_eq!(parts("/a items"), (None, Some(200), "items".into()));
    }

    #[test]
    fn no_text_makes_a_parser_panic() {
        let pieces = ["@", ":", "{", "}", "Enter", "1", "ms", " ", "/", "中", "fail", "SIG", "\n"];
        let mut random = fastrand::Rng::with_seed(1);
        let mut accepted = 0;
        for _ in 0..5000 {
            let value: String =
                (0..random.usize(..8)).filter_map(|_| random.choice(pieces)).collect();
            for event in Kind::ALL.into_iter().filter_map(|kind| parse(kind, &value).ok()) {
                assert_eq!(event.value, value);
                accepted += 1;
            }
        }
        assert!(accepted > 5000);
    }
}
