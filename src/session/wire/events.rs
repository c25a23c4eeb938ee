//! Outside events, as a recording holds them.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::{Answer, Options};
use crate::options::events::{Events, Kind, OutsideEvent};

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredEvent {
    flag: String,
    value: String,
    /// The content of the file that `value` names. Opening a recording never reads that file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<Answer>,
}

impl StoredEvent {
    pub fn new(event: &OutsideEvent) -> Self {
        let content = |_| match str::from_utf8(&event.bytes) {
            Ok(text) => Answer::Text(text.to_owned()),
            Err(_) => Answer::Base64(BASE64_STANDARD.encode(&event.bytes)),
        };
        let (flag, value) = (event.kind.flag().to_owned(), event.value.clone());
        Self { flag, value, file: event.file.as_ref().map(content) }
    }

    fn open(&self) -> Result<OutsideEvent, String> {
        let kind = Kind::named(&self.flag).ok_or_else(|| format!("--{} is unknown", self.flag))?;
        let mut event = OutsideEvent::parse(kind, &self.value)?;
        match &self.file {
            Some(Answer::Text(text)) => event.bytes = text.clone().into(),
            Some(Answer::Base64(text)) => {
                event.bytes = BASE64_STANDARD.decode(text).map_err(|error| error.to_string())?;
            }
            Some(Answer::Error(_)) | None => {}
        }
        Ok(event)
    }
}

impl Options {
    /// A recording with no `events` has at most clicks.
    pub fn outside_events(&self) -> Result<Events, String> {
        let events: Result<_, _> = match self.events.is_empty() {
            true => {
                self.clicks.iter().map(|click| OutsideEvent::parse(Kind::Click, click)).collect()
            }
            false => self.events.iter().map(StoredEvent::open).collect(),
        };
        events.map(Events)
    }
}
