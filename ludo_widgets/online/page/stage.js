// Putting the server's parts on the page, and showing a step on the way: the die tumbles, tokens glide.
import { morph } from "./dom.js";

const TUMBLE_MS = 260;
const READING_MS = 700;
const DRAWN = ["board", "corners", "dice", "offer", "tokens"];

const part = (name) => document.querySelector(`[data-part="${name}"]`);
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const latest = {};
const queue = [];

/** Show pages in order, calling `shown(page)` for each. One that others wait behind is shown at once. */
export async function present(page, shown) {
  if (queue.push(page) > 1) return;
  while (queue.length) {
    const [next] = queue;
    Object.assign(latest, next.parts);
    try {
      if (next.show && !document.hidden && queue.filter((each) => each.show).length < 3) await perform(next.show);
    } finally {
      queue.shift();
      put(next.show ? { ...next.parts, dice: latest.dice, offer: latest.offer, tokens: latest.tokens } : next.parts);
      shown(next);
    }
  }
}

function put(parts) {
  for (const [name, markup] of Object.entries(parts)) {
    if (DRAWN.includes(name)) part(name).innerHTML = markup;
    else if (part(name)) morph(part(name), markup);
  }
}

/** Make the controls show what the server last said, after it refused a change. */
export function putBack() {
  for (const name of ["tab", "profile"]) if (name in latest) morph(part(name), latest[name]);
}

async function perform({ rolled, dwell, flights }) {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  put({ offer: "" });
  if (rolled) {
    put({ dice: latest.fallen });
    const die = part("dice").querySelector('[data-key="die"]') ?? part("dice").querySelector("[data-key]:last-child");
    if (die && !calm) await tumble(die);
  }
  if (flights.length && !calm) await glide(flights);
  if (dwell && queue.length < 2) await wait(READING_MS);
}

const placed = (x, y, scale, turn = 0) => `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale})`;

function standOf(element) {
  const { a, e, f } = element.transform.baseVal.consolidate().matrix;
  return [e, f, a];
}

function tumble(die) {
  const [x, y, scale] = standOf(die);
  const transform = [placed(x, y - 6, scale * 0.7, -250), placed(x, y - 10, scale * 1.2, -90), placed(x, y, scale)];
  die.animate({ transform }, { duration: TUMBLE_MS, easing: "ease-out" });
  return wait(TUMBLE_MS);
}

function glide(flights) {
  const landed = document.createElementNS(part("tokens").namespaceURI, "g");
  landed.innerHTML = latest.tokens;
  for (const [key, way, start, seconds] of [...flights].reverse()) {
    const [token, end] = [part("tokens"), landed].map((layer) => layer.querySelector(`[data-key="${key}"]`));
    const stands = [standOf(token), ...way.map(([x, y]) => [x, y, 1]), standOf(end)];
    part("tokens").append(token); // movers come last, over their victims
    token.animate({ transform: hops(stands) }, { delay: start * 1000, duration: seconds * 1000, fill: "both" });
  }
  return wait(1000 * Math.max(...flights.map(([, , start, seconds]) => start + seconds)));
}

/** From each stand to the next in a little arc. */
function hops(stands) {
  const arcs = stands.slice(1).flatMap((to, i) => {
    const from = stands[i];
    const height = Math.min(Math.hypot(to[0] - from[0], to[1] - from[1]) * 0.15, 20);
    return [0.2, 0.5, 0.8, 1].map((share) => {
      const [x, y, scale] = from.map((value, n) => value + (to[n] - value) * share);
      const rise = height * Math.sin(Math.PI * share);
      return placed(x, y - rise, scale * (1 + rise / 70));
    });
  });
  return [placed(...stands[0]), ...arcs];
}
