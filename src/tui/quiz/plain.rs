//! The quiz line by line, for pipes and screen readers.

use std::io::{self, BufRead, Write};

use crate::control::Control;
use crate::explain::{excerpt, printable};
use crate::tr;
use crate::view::quiz::{Question, Quiz, Stage, letter};

/// Asks until the quiz is over, the input ends or the user types `q`.
pub fn play(quiz: &mut Quiz, mut input: impl BufRead, out: &mut impl Write) -> anyhow::Result<()> {
    let mut printed = None;
    loop {
        if printed.is_none() && matches!(quiz.stage, Stage::Asking(_)) {
            write_source(quiz, out)?;
        }
        match &quiz.stage {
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
                quiz.begin(programs.clone().prepare(&Control::default())?);
                continue;
            }
            Stage::Over => return Ok(()),
        }
        quiz.proceed();
    }
}

fn write_source(quiz: &Quiz, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "── {} ──", quiz.heading())?;
    let lines =
        quiz.round.run().snippet.text.lines().zip(1..).skip_while(|(line, _)| line.is_empty());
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
