// runtimes: node
const translate = (word) => new Promise((resolve) => setTimeout(resolve, word.length * 5, word.toUpperCase()));
class Transcript {
  text = '';
  async append(word) {
    this.text += await translate(word);
  }
}
const transcript = new Transcript();
Promise.all(['one', 'three'].map((word) => transcript.append(word))).then(() => console.log(transcript.text));
