//! A text with stretches left out, and the way back to the offsets of the whole.

use std::ops::Range;

pub struct Abridged {
    pub bytes: Vec<u8>,
    /// After each stretch: the offset in `bytes`, and how many have been left out by then.
    shifts: Vec<(usize, usize)>,
}

impl Abridged {
    /// A semicolon takes the place of each stretch.
    pub fn of(whole: &[u8], left_out: &[Range<usize>]) -> Self {
        let (mut bytes, mut shifts, mut copied) = (Vec::new(), Vec::new(), 0);
        for stretch in left_out {
            bytes.extend(&whole[copied..stretch.start]);
            bytes.push(b';');
            copied = stretch.end;
            shifts.push((bytes.len(), copied - bytes.len()));
        }
        bytes.extend(&whole[copied..]);
        Self { bytes, shifts }
    }

    pub fn is_whole(&self) -> bool {
        self.shifts.is_empty()
    }

    pub fn original(&self, offset: usize) -> usize {
        let passed = &self.shifts[..self.shifts.partition_point(|&(start, _)| start <= offset)];
        offset + passed.last().map_or(0, |&(_, shift)| shift)
    }
}
