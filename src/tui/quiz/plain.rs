//! The quiz line by line, for pipes and screen readers.

use std::io::{self, BufRead, Write};

use crate::control::Control;
use crate::explain::{excerpt, printable};
use crate::tr;
use crate::view::quiz::{Question, Quiz, Stage, letter};

/// What the user is asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asks {
    NextLine,
    /// As in an interview.
    WholeOutput,
}

/// Asks until the quiz is over, the input ends or the user types `q`.
pub fn play(
    quiz: &mut Quiz,
    asks: Asks,
    mut input: impl BufRead,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let mut printed = None;
    loop {
        if printed.is_none() && matches!(quiz.stage, Stage::Asking(_)) {
            write_source(quiz, out)?;
        }
        match &quiz.stage {
            Stage::Asking(_) if asks == Asks::WholeOutput => {
                let Some(output) = ask_for_output(quiz, &mut input, out)? else { return Ok(()) };
                quiz.answer_whole(&output);
                continue;
            }
            Stage::Asking(question) => {
                printed = Some(write_output(quiz, printed.unwrap_or(0), out)?);
                let Some(choice) = ask(quiz, question, &mut input, out)? else { return Ok(()) };
                quiz.answer(choice);
                continue;
            }
            Stage::Answered(verdict) => {
                let mark = if verdict.is_right { '✓' } else { '✗' };
                writeln!(out, "{mark} {}", verdict.headline)?;
                for sentence in &verdict.explanation {
                    writeln!(out, "  {}", printable(sentence))?;
                }
            }
            Stage::Finished => {
                write_output(quiz, printed.take().unwrap_or(0), out)?;
                writeln!(
                    out,
                    "{}",
                    quiz.lesson().map(|lesson| format!("\n{lesson}\n")).unwrap_or_default()
                )?;
            }
            Stage::Preparing(programs) => {
                quiz.begin(programs.clone().prepare(&Control::default()));
                continue;
            }
            Stage::Over => return Ok(()),
        }
        quiz.proceed();
    }
}

fn write_source(quiz: &Quiz, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "── {} ──", quiz.heading())?;
    let lines = quiz
        .round
        .run()
        .snippet
        .text
        .lines()
        .zip(1..)
        .skip_while(|(line, _)| line.trim().is_empty());
    for (line, number) in lines {
        writeln!(out, "{}", format!("{number:>3}  {}", printable(line)).trim_end())?;
    }
    Ok(())
}

/// Writes the revealed lines from `from` on, and returns how many there are in all.
fn write_output(quiz: &Quiz, from: usize, out: &mut impl Write) -> io::Result<usize> {
    for line in quiz.round.revealed().skip(from) {
        writeln!(out, "  │ {}", printable(line))?;
    }
    Ok(quiz.round.revealed().count())
}

fn ask_for_output(
    quiz: &Quiz,
    input: &mut impl BufRead,
    out: &mut impl Write,
) -> io::Result<Option<String>> {
    let prompt = quiz.lang.pick(
        "What does it print? Type it all in order, on one line or several. An empty line ends your answer; q stops.",
        "它会输出什么？请按顺序写出全部输出，可以写成一行或多行。空行表示答完，输入 q 结束。",
    );
    writeln!(out, "\n{prompt}")?;
    out.flush()?;
    let mut answer = String::new();
    for line in input.lines() {
        match (line?.trim(), answer.is_empty()) {
            ("q", true) => return Ok(None),
            ("", true) => continue,
            ("", false) => break,
            (line, _) => answer.extend([line, "\n"]),
        }
        if quiz.round.is_whole(&answer) {
            break;
        }
    }
    Ok((!answer.is_empty()).then_some(answer))
}

fn ask(
    quiz: &Quiz,
    question: &Question,
    input: &mut impl BufRead,
    out: &mut impl Write,
) -> io::Result<Option<usize>> {
    writeln!(out, "\n{}", quiz.prompt())?;
    for (index, choice) in question.choices.iter().enumerate() {
        writeln!(out, "  {}) {}", letter(index), excerpt(&choice.text, 70))?;
    }
    let last = letter(question.choices.len() - 1);
    let help =
        tr!(quiz.lang, "Answer a-{last}, or q to stop:", "请输入 a-{last} 作答，输入 q 结束：");
    loop {
        writeln!(out, "{help}")?;
        out.flush()?;
        let Some(typed) = input.lines().next().transpose()? else { return Ok(None) };
        if let choice @ Some(_) = question.find(typed.trim()) {
            return Ok(choice);
        }
        if typed.trim() == "q" {
            return Ok(None);
        }
    }
}
