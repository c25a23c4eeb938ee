//! What the quiz looks like.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::Screen;
use crate::explain::{Narrator, excerpt, padded, queue_name};
use crate::tr;
use crate::tui::borders::{self, inside};
use crate::tui::canvas::{Canvas, hints, inset, row_from_bottom, row_of};
use crate::tui::layout::{Mount, Place};
use crate::tui::panes::{self, Scroll};
use crate::view::cursor::Cursor;
use crate::view::panes::Pane;
use crate::view::quiz::{Quiz, Score, Stage, Verdict, letter};
use crate::view::role::Role;
use crate::view::scene::{Marks, Scene};
use crate::view::text::{Line, Span, muted, wrap};

impl Screen<'_> {
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (area, theme) = (buffer.area, self.look.theme.clone());
        let canvas = &mut Canvas::new(buffer, &theme);
        self.draw_header(inset(row_of(area, 0), 1), canvas);
        canvas.put(inset(row_from_bottom(area, 1), 1), &self.footer());
        if area.width >= 20 && area.height >= 8 {
            self.draw_body(Rect { y: area.y + 1, height: area.height - 2, ..area }, canvas);
        }
        self.look.finish(buffer);
    }

    fn draw_header(&self, area: Rect, canvas: &mut Canvas) {
        let lang = self.quiz.lang;
        let title = Span::new(Role::Title, lang.pick("Quiz", "测验"));
        let left = Line::from(vec![title, format!(" · {}", self.quiz.heading()).into()]);
        let Score { right, asked, .. } = self.quiz.score;
        let score = tr!(lang, "score {right}/{asked}", "得分 {right}/{asked}");
        canvas.put_ends(area, &left, &Span::new(Role::Muted, score).into());
    }

    fn draw_body(&mut self, body: Rect, canvas: &mut Canvas) {
        // What the queues keep, with borders, before the waiting jobs get any room.
        const QUEUE_ROWS: usize = 7;
        let message = self.message(usize::from(body.width) - 4);
        let (upper, lower) =
            split_off_bottom(body, message.len().min(usize::from(body.height) / 2));
        let (source, side) = borders::split(upper, self.source_width(body.width));
        let choices = self.choices();
        let (side, question) = split_off_bottom(side, choices.len());
        let (queues, output) = split_off_bottom(
            side,
            self.run.lines.len().clamp(1, usize::from(side.height / 3).max(1)),
        );
        let spare = usize::from(queues.height).saturating_sub(QUEUE_ROWS);
        let waiting = if self.shows_jobs() { self.waiting().min(spare) } else { 0 };
        let (queues, waiting) = split_off_bottom(queues, waiting);
        borders::draw([source, queues, waiting, output, question, lower], Role::Border, canvas);

        let marks = Marks { is_quiz: true, ..Marks::default() };
        let cursor = Cursor { step: self.step, ..Cursor::default() };
        let scene = Scene::new(&self.run, &cursor, &marks, self.quiz.lang);
        let boxed = |pane, area| Place { pane, area, mount: Mount::Boxed };
        let scroll = Scroll { top: self.source_top, ..Scroll::default() };
        self.drawn_top =
            panes::draw(boxed(Pane::Source, source), scene, (scroll, false), canvas).top;
        let mut panes = vec![(Pane::Waiting, waiting), (Pane::Output, output)];
        if self.shows_jobs() {
            panes.push((Pane::Queues, queues));
        } else {
            self.draw_rows(Pane::Queues.title(scene), (&face_down(scene), 0), queues, canvas);
        }
        for (pane, area) in panes.into_iter().filter(|(_, area)| !area.is_empty()) {
            panes::draw(boxed(pane, area), scene, (Scroll::default(), false), canvas);
        }

        self.message_top =
            self.message_top.min(message.len().saturating_sub(inside(lower).height.into()));
        self.draw_rows(self.quiz.prompt(), (&choices, 0), question, canvas);
        self.draw_rows(self.message_title(), (&message, self.message_top), lower, canvas);
    }

    fn draw_rows(
        &self,
        title: &str,
        (rows, top): (&[Line], usize),
        area: Rect,
        canvas: &mut Canvas,
    ) {
        if area.is_empty() {
            return;
        }
        borders::title((title, true), Line::default(), area, canvas);
        for (index, row) in rows.iter().skip(top).enumerate() {
            canvas.put(row_of(inset(inside(area), 1), index), row);
        }
        borders::scroll_bar((top, rows.len()), inside(area), canvas);
    }

    /// The queues' order is the next answer, so they show only to explain a miss, and at the end.
    fn shows_jobs(&self) -> bool {
        !matches!(
            self.quiz.stage,
            Stage::Asking(_) | Stage::Answered(Verdict { is_right: true, .. })
        )
    }

    /// How many jobs are in no queue yet.
    fn waiting(&self) -> usize {
        let (trace, step) = (&self.run.trace, self.step);
        trace.waiting_on_clock(step, 0).total + trace.waiting_on_promises(step, 0).total
    }

    /// As wide as the code, leaving the queues what they need.
    fn source_width(&self, whole: u16) -> u16 {
        const GUTTER: usize = 8;
        const SIDE: u16 = 24;
        let longest = self.run.snippet.text.lines().map(UnicodeWidthStr::width).max().unwrap_or(0);
        let most = whole.saturating_sub(SIDE).max(whole / 2);
        ((longest + GUTTER).min(most.into()) as u16).max(whole / 2)
    }

    fn choices(&self) -> Vec<Line> {
        let Stage::Asking(question) = &self.quiz.stage else { return Vec::new() };
        let rows = question.choices.iter().enumerate().map(|(index, choice)| {
            let is_selected = index == self.selected;
            Line::from(vec![
                Span::new(Role::Pointer, if is_selected { "▶" } else { " " }),
                Span::new(Role::Key, format!("{} ", letter(index))),
                Span::new(
                    if is_selected { Role::Selected } else { Role::Text },
                    excerpt(&choice.text, 80),
                ),
            ])
        });
        rows.collect()
    }

    fn message_title(&self) -> &'static str {
        let lang = self.quiz.lang;
        match &self.quiz.stage {
            Stage::Answered(verdict) if !verdict.is_right => lang.pick("Why", "为什么"),
            Stage::Asking(_) | Stage::Answered(_) => lang.pick("Answer", "答案"),
            Stage::Finished | Stage::Preparing(_) => lang.pick("The end", "运行结束"),
            Stage::Over => lang.pick("Result", "成绩"),
        }
    }

    fn message(&self, width: usize) -> Vec<Line> {
        let Quiz { stage, score, lang, .. } = &*self.quiz;
        let paragraphs = match stage {
            Stage::Asking(_) => Vec::new(),
            Stage::Answered(verdict) => {
                let (role, mark) =
                    if verdict.is_right { (Role::Good, '✓') } else { (Role::Error, '✗') };
                let explanation = verdict.explanation.iter().map(|text| (Role::Text, text.clone()));
                [(role, format!("{mark} {}", verdict.headline))]
                    .into_iter()
                    .chain(explanation)
                    .collect()
            }
            Stage::Finished => {
                let ending = Narrator::new(&self.run.trace, *lang).ending();
                let lesson = self.quiz.lesson().map(|lesson| (Role::Text, lesson.to_owned()));
                vec![lesson.unwrap_or((Role::Text, ending))]
            }
            Stage::Preparing(_) => {
                vec![(Role::Muted, tr!(lang, "Running the next program…", "正在运行下一个程序…"))]
            }
            Stage::Over => {
                score.summary(*lang).into_iter().map(|line| (Role::Text, line)).collect()
            }
        };
        let rows = paragraphs
            .into_iter()
            .flat_map(|(role, text)| wrap(&text, width).into_iter().map(move |row| (role, row)));
        rows.map(|(role, row)| Span::new(role, row).into()).collect()
    }

    fn footer(&self) -> Line {
        let lang = self.quiz.lang;
        let mut keys = match &self.quiz.stage {
            Stage::Asking(question) => vec![
                (format!("a-{}", letter(question.choices.len() - 1)), lang.pick("answer", "作答")),
                ("↑↓ Enter".into(), lang.pick("choose", "选择")),
            ],
            Stage::Over => Vec::new(),
            _ => vec![("Enter".into(), lang.pick("go on", "继续"))],
        };
        keys.push(("←→".into(), lang.pick("step", "单步")));
        keys.push(("PgUp/Dn".into(), lang.pick("source", "翻源码")));
        if matches!(self.quiz.stage, Stage::Asking(_)) && self.quiz.has_more_programs() {
            keys.push(("s".into(), lang.pick("skip", "跳过")));
        }
        keys.push(("q".into(), lang.pick("quit", "退出")));
        hints(keys)
    }
}

/// The queues that the run uses, with their jobs face down.
fn face_down(scene: Scene) -> Vec<Line> {
    const MOST_SIGNS: usize = 12;
    let trace = scene.trace();
    let used = || scene.queues().filter(|&queue| scene.run.needs.queue(queue) > 0);
    let margin = used().map(|queue| queue_name(queue, scene.lang).width() + 1).max().unwrap_or(0);
    let row = |queue| {
        let mut row = Line::from(muted(padded(queue_name(queue, scene.lang), margin)));
        let jobs = trace.queued(queue, scene.step, MOST_SIGNS).head;
        row.extend(jobs.is_empty().then(|| muted("[]")));
        row.extend(jobs.iter().map(|_| Span::new(Role::from(queue), "[?]")));
        row
    };
    used().map(row).collect()
}

/// Splits a box into an upper one and a lower one of `rows` rows, which share a border.
fn split_off_bottom(area: Rect, rows: usize) -> (Rect, Rect) {
    let taken = (rows as u16 + 1).min(area.height.saturating_sub(2));
    if rows == 0 || taken == 0 {
        return (area, Rect::default());
    }
    let upper = Rect { height: area.height - taken, ..area };
    (upper, Rect { y: upper.bottom() - 1, height: taken + 1, ..area })
}
