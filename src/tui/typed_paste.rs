//! The Windows console hands over a paste as keys, each of which would be taken for a command.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};

/// No hand types faster.
const BETWEEN_KEYS: Duration = Duration::from_millis(10);
/// A long paste arrives in pieces.
const BETWEEN_PIECES: Duration = Duration::from_millis(100);
/// All code has one, and it is no key of the dashboard's. So keys that have piled up stay keys.
const SIGN_OF_CODE: char = '(';

/// `first` and what follows it at once, with the keys of a paste made into one event.
/// `next` waits for an event for at most the time that it is given.
pub fn gather(first: Event, mut next: impl FnMut(Duration) -> Option<Event>) -> Vec<Event> {
    let (mut events, mut text, mut is_code) = (vec![first], String::new(), false);
    let mut keys = 0;
    while let Some(character) = events.get(keys).and_then(character_of) {
        text.push(character);
        is_code |= character == SIGN_OF_CODE;
        keys += 1;
        events.extend(next(if is_code { BETWEEN_PIECES } else { BETWEEN_KEYS }));
    }
    if is_code && keys > 1 {
        events.splice(..keys, [Event::Paste(text)]);
    }
    events
}

fn character_of(event: &Event) -> Option<char> {
    match event.as_key_event()?.code {
        KeyCode::Char(character) => Some(character),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::keys;

    fn events(keys: &str) -> Vec<Event> {
        keys::parse(keys).into_iter().map(|(_, key)| Event::Key(key)).collect()
    }

    fn gathered(keys: &str) -> Vec<Event> {
        let mut rest = events(keys).into_iter();
        gather(rest.next().unwrap(), |_| rest.next())
    }

    #[test]
    fn code_is_one_paste_and_the_key_after_it_is_kept() {
        let paste = Event::Paste("queue(\n\t中)".to_owned());
        assert_eq!(gathered("queue(<Enter><Tab>中)<Right>"), [paste, events("<Right>").remove(0)]);
    }

    #[test]
    fn keys_that_have_piled_up_stay_keys() {
        for keys in ["s", "(", "sssss:12<Enter>G", "<Right>", "nn<Left>"] {
            assert_eq!(gathered(keys), events(keys));
        }
    }
}
