//! Making an outside event happen at the step on show.

use tui_input::Input;

use super::simulator::Arrival;
use super::{App, Overlay, Prompt};
use crate::options::events::{Action, Kind, OutsideEvent};
use crate::tr;
use crate::trace::Time;
use crate::view::answers::{self, Offer};

impl App {
    pub(super) fn list_outside_events(&mut self) {
        let (run, step, lang) = (self.run.clone(), self.step(), self.lang);
        let label = tr!(lang, "Looking at the program…", "正在查看程序…");
        let inquiry = &mut self.background.inquiry;
        inquiry.ask(label, move |control| answers::outside_events(&run, step, lang, control));
    }

    pub(super) fn take_offer(&mut self, Offer { kind, before, after }: Offer) {
        let Some(after) = after else { return self.add_event(kind, &before) };
        let input = Input::new(format!("{before}{after}")).with_cursor(before.chars().count());
        self.overlay = Some(Overlay::Prompt(Prompt::Event(kind), input));
    }

    pub(super) fn add_event(&mut self, kind: Kind, value: &str) {
        let event = match OutsideEvent::parse_and_read(kind, value) {
            Ok(event) => event,
            Err(problem) => return self.say(format!("--{}: {problem}", kind.flag())),
        };
        let mut events = self.run.options.model.events.clone();
        let arrival = match &event.action {
            // A new response takes the place of the last one for the same requests.
            Action::Respond { text: new, .. } => {
                events.0.retain(
                    |old| !matches!(&old.action, Action::Respond { text, .. } if text == new),
                );
                Arrival::Alike
            }
            Action::Stdin => Arrival::Alike,
            _ => Arrival::Input(Time::from_ms_f64(event.at_ms)),
        };
        self.say(event.as_flag());
        events.0.push(event);
        let what = self.lang.pick("Outside events", "外部事件");
        self.change_model(what, arrival, |model| model.events = events);
    }
}
