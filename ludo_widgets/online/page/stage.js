// Putting the server's parts on the page, and showing a step on the way: the die tumbles, tokens glide.
import { morph } from "./dom.js";

const DRAWN = ["board", "corners", "dice", "offer", "tokens"];

const part = (name) => document.querySelector(`[data-part="${name}"]`);
const wait = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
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

async function perform({ rolled, tumble, flights, keyframes, dwell, rest }) {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  put({ offer: "" });
  if (rolled) {
    put({ dice: latest.fallen });
    const die = part("dice").querySelector('[data-key="die"]') ?? part("dice").querySelector("[data-key]:last-child");
    if (die && !calm) await spin(die, tumble);
  }
  if (flights.length && !calm) await glide(flights, keyframes);
  if (dwell && queue.length < 2) await wait(rest);
}

const placed = (x, y, scale, turn = 0) => `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale})`;

function standOf(element) {
  const { a, e, f } = element.transform.baseVal.consolidate().matrix;
  return [e, f, a];
}

function spin(die, seconds) {
  const [x, y, scale] = standOf(die);
  const transform = [placed(x, y - 6, scale * 0.7, -250), placed(x, y - 10, scale * 1.2, -90), placed(x, y, scale)];
  die.animate({ transform }, { duration: seconds * 1000, easing: "ease-out" });
  return wait(seconds);
}

function glide(flights, keyframes) {
  const landed = document.createElementNS(part("tokens").namespaceURI, "g");
  landed.innerHTML = latest.tokens;
  for (const [i, [key, way, start, seconds]] of [...flights.entries()].reverse()) {
    const [token, end] = [part("tokens"), landed].map((layer) => layer.querySelector(`[data-key="${key}"]`));
    const stands = [standOf(token), ...way.map(([x, y]) => [x, y, 1]), standOf(end)];
    const transform = keyframes[i].map(([hop, share, rise, swell]) => {
      const [x, y, scale] = stands[hop].map((from, n) => from + (stands[hop + 1][n] - from) * share);
      return placed(x, y - rise, scale * swell);
    });
    part("tokens").append(token); // movers come last, over their victims
    token.animate({ transform }, { delay: start * 1000, duration: seconds * 1000, fill: "both" });
  }
  return wait(Math.max(...flights.map(([, , start, seconds]) => start + seconds)));
}
