// Steps through frames that loopscope has drawn. `page.rs` writes the page and the data.

/**
 * @typedef {[piece: number, row: number][]} Frame
 * @typedef {{ view: string, narrow: boolean, size: [number, number], frames: Frame[][] }} Reel
 * @typedef {{ step: number, callback: boolean, sentence: string, notes: string[] }} Stop
 * @typedef {{ cell: [number, number], pieces: string[], stops: Stop[], reels: Reel[], view: string }} Show
 */

const MOTION_FRAME_MS = 45;
const STEP_MS = 1500;
const NOTE_MS = 3000;

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ (element('slider'));
const exercise = /** @type {HTMLSelectElement} */ (element('exercise'));
const isNarrow = matchMedia('(max-width: 700px)');
const wantsStillness = matchMedia('(prefers-reduced-motion: reduce)');

const sections = [...document.querySelectorAll('section')];

/** @type {Show} */
let show;
let view = '';
let at = 0;
let motionTimer = 0;
let playTimer = 0;

function reel() {
  return show.reels.find((it) => it.view === view && it.narrow === isNarrow.matches) ?? show.reels[0];
}

/** Shows frames one after another, and stays on the last. @param {Frame[]} frames */
function draw([frame, ...rest]) {
  const [columns, rows] = reel().size;
  const placed = frame.map(
    ([piece, row]) => `<g transform="translate(0 ${row * show.cell[1]})">${show.pieces[piece]}</g>`,
  );
  element('screen').setAttribute('viewBox', `0 0 ${columns * show.cell[0]} ${rows * show.cell[1]}`);
  element('screen').innerHTML = placed.join('');
  clearTimeout(motionTimer);
  if (rest.length > 0) motionTimer = setTimeout(draw, MOTION_FRAME_MS, rest);
}

/** @param {number} wanted */
function goTo(wanted) {
  const from = at;
  at = Math.max(0, Math.min(wanted, show.stops.length - 1));
  const { frames } = reel();
  const between =
    at === from + 1 ? frames[at].slice(0, -1) : at === from - 1 ? frames[from].slice(0, -1).reverse() : [];
  draw([...(wantsStillness.matches ? [] : between), ...frames[at].slice(-1)]);

  const { step, sentence, notes } = show.stops[at];
  const paragraph = (/** @type {string} */ textContent) => Object.assign(document.createElement('p'), { textContent });
  element('notes').replaceChildren(...notes.map(paragraph));
  element('sentence').textContent = sentence;
  slider.value = String(at);
  for (const tab of element('views').children) tab.ariaPressed = String(tab.getAttribute('data-view') === view);
  try {
    history.replaceState(null, '', sections.length > 1 ? `#${exercise.selectedIndex + 1}/${step}` : `#${step}`);
  } catch {
    // Safari limits how often the address may change, and a sandboxed preview forbids it.
  }
}

/** @param {boolean} plays */
function setPlaying(plays) {
  clearTimeout(playTimer);
  playTimer = 0;
  const goesOn = plays && at < show.stops.length - 1;
  element('moves').querySelector('[data-action=play]')?.setAttribute('aria-pressed', String(goesOn));
  if (goesOn) playTimer = setTimeout(playOn, STEP_MS + NOTE_MS * show.stops[at].notes.length);
}

function playOn() {
  goTo(at + 1);
  setPlaying(true);
}

/** @param {number} wanted */
function stopAt(wanted) {
  setPlaying(false);
  goTo(wanted);
}

/** @param {string} wanted */
function showView(wanted) {
  view = wanted;
  goTo(at);
}

/**
 * Shows a step or, if that has no frame, the nearest that has.
 * @param {number} index Which of the page's runs.
 * @param {number} step
 */
async function open(index, step) {
  const section = sections[index] ?? sections[0];
  const packed = Uint8Array.from(atob(section.dataset.show ?? ''), (byte) => byte.charCodeAt(0));
  show = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
  view ||= show.view;
  for (const other of sections) other.hidden = other !== section;
  exercise.selectedIndex = sections.indexOf(section);
  slider.max = String(show.stops.length - 1);
  const distances = show.stops.map((stop) => Math.abs(stop.step - step));
  at = distances.indexOf(distances.reduce((one, other) => Math.min(one, other)));
  stopAt(at);
}

/** `#12` is step 12, and `#3/12` is that step of the third exercise. */
function followLink() {
  const [step, number = 1] = location.hash.slice(1).split('/').map(Number).reverse();
  return open(number - 1, step || 1);
}

/** @type {Record<string, () => void>} */
const actions = {
  first: () => stopAt(0),
  last: () => stopAt(show.stops.length - 1),
  back: () => stopAt(at - 1),
  forward: () => stopAt(at + 1),
  previousCallback: () => stopAt(show.stops.findLastIndex((stop, index) => index < at && stop.callback)),
  nextCallback() {
    const next = show.stops.findIndex((stop, index) => index > at && stop.callback);
    stopAt(next < 0 ? show.stops.length : next);
  },
  play() {
    if (playTimer) return setPlaying(false);
    goTo((at + 1) % show.stops.length);
    setPlaying(true);
  },
};

const KEYS = {
  first: ['g', 'Home'],
  last: ['G', 'End'],
  back: ['ArrowLeft', 'S', 'h'],
  forward: ['ArrowRight', 's', 'l'],
  previousCallback: ['N'],
  nextCallback: ['n'],
  play: [' '],
};

await followLink();

addEventListener('keydown', (event) => {
  const isForControl =
    event.key === ' ' && event.target instanceof HTMLElement && event.target.matches('summary, select');
  if (event.ctrlKey || event.metaKey || event.altKey || isForControl) return;
  const [action] = Object.entries(KEYS).find(([, keys]) => keys.includes(event.key)) ?? [];
  const chosen = element('views')
    .querySelector(`[title="${Number(event.key)}"]`)
    ?.getAttribute('data-view');
  if (action) actions[action]();
  if (chosen) showView(chosen);
  if (action || chosen) event.preventDefault();
});

addEventListener('click', ({ target }) => {
  const { action, view: chosen } = target instanceof HTMLElement ? target.dataset : {};
  if (action) actions[action]();
  if (chosen) showView(chosen);
});

exercise.addEventListener('change', () => open(exercise.selectedIndex, 1));
slider.addEventListener('input', () => stopAt(Number(slider.value)));
isNarrow.addEventListener('change', () => goTo(at));
addEventListener('hashchange', followLink);
