use super::TextId;

/// All of a trace's strings, end to end in one buffer.
#[derive(Clone, Debug, Default)]
pub struct Texts {
    buffer: String,
    ends: Vec<usize>,
}

impl Texts {
    pub fn push(&mut self, text: &str) -> TextId {
        self.buffer.push_str(text);
        TextId::push(&mut self.ends, self.buffer.len())
    }

    pub fn get(&self, id: TextId) -> &str {
        let start = id.index().checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.buffer[start..self.ends[id.index()]]
    }

    pub fn bytes(&self) -> usize {
        self.buffer.len()
    }
}
