// runtimes: node
const translate = (word) => new Promise((resolve) => setTimeout(resolve, word.length * 5, word.toUpperCase()));
class Transcript {
  text = '';
  async append(word) {
    const translated = await translate(word);
    this.text += translated;
  }
}
const transcript = new Transcript();
Promise.all(['one', 'three'].map((word) => transcript.append(word))).then(() => console.log(transcript.text));
