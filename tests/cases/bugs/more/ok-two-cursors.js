// runtimes: node
const page = (cursor) => new Promise((resolve) => setTimeout(resolve, 5, cursor < 3 ? cursor + 1 : null));
class Pager {
  cursor = 0;
  async all() { let pages = 0; while (this.cursor !== null) { this.cursor = await page(this.cursor); pages++; } return pages; }
}
Promise.all([new Pager().all(), new Pager().all()]).then(console.log);
