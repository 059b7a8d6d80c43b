// The page. It knows no rule: it shows what the server sends, and says which control was used.
import { download, wire, wireBoard } from "./dom.js";
import { openClient } from "./client.js";
import { present, putBack } from "./stage.js";

const VERSION = 1;
const HELLO = 1;
const ENTER = 2;
const NOTICE_MS = 6000;

const $ = (selector) => document.querySelector(selector);
const root = document.documentElement;

/** Some private windows refuse storage. Then nothing is remembered past this page. */
function kept(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`ludo-${name}`, value);
    return localStorage.getItem(`ludo-${name}`);
  } catch {
    return value;
  }
}

/** The secret that holds your seat and record. In a private link it follows the #, which browsers never send. */
function ownKey() {
  const brought = location.hash.match(/^#key=([\w-]{32,128})$/)?.[1];
  if (location.hash && !brought) notify("That private link is cut short or damaged.");
  history.replaceState(null, "", location.pathname + location.search);
  const mayLose = kept("played") && kept("key") !== brought;
  if (brought && (!mayLose || confirm("Go on as the owner of this link? This browser will forget its own record."))) {
    return kept("key", brought);
  }
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return kept("key") || kept("key", [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join(""));
}

let noticeTimer;
function notify(text, ms = NOTICE_MS) {
  Object.assign($("#notice"), { textContent: text, hidden: false });
  clearTimeout(noticeTimer);
  if (ms) noticeTimer = setTimeout(() => ($("#notice").hidden = true), ms);
}

const key = ownKey();
let code = location.pathname.match(/\/([a-z]{4})$/i)?.[1];
let watch = new URLSearchParams(location.search).has("watch");
let at; // the game and step on show, which every click is meant for
let entering = false;
root.dataset.theme = kept("theme") ?? "classic";
if (!code) root.dataset.view = "door";

const client = openClient({
  open() {
    client.send({ type: "hello", id: HELLO, version: VERSION, key, page: true, theme: root.dataset.theme });
    entering = false;
    if (code) enter({ type: "join", code, watch: watch || Boolean(at) });
  },
  drop: () => connected(false),
  message(message) {
    if (message.type === "page") present(message, shown);
    else if (message.type === "done" && message.id === HELLO) connected(true);
    else if (message.type === "file") download(message.name, message.text);
    else if (message.type === "refused") refused(message);
    else if (message.type === "closed") end(message.reason);
  },
});

function connected(is) {
  $("#reconnecting").hidden = is;
  root.toggleAttribute("data-offline", !is);
}

function enter(message) {
  if (entering) return;
  entering = true;
  if (!at) watch = Boolean(message.watch);
  client.send({ ...message, id: ENTER });
}

function end(reason) {
  client.end();
  notify(reason, 0);
  root.toggleAttribute("data-offline", true);
}

function refused({ id, reason }) {
  if (id === HELLO) return end(reason);
  notify(reason);
  putBack();
  if (id !== ENTER) return;
  entering = false;
  code = at = undefined;
  history.replaceState(null, "", "./");
  root.dataset.view = "door";
  document.title = "Ludo";
}

function shown(page) {
  if (!page.code) return;
  const begins = page.game && page.game !== at?.game;
  if (!at) {
    history[code ? "replaceState" : "pushState"](null, "", page.code + (watch ? "?watch" : ""));
    $("#room-code").textContent = `Room ${page.code}`;
    root.dataset.view = "room";
    scrollTo(0, 0);
  }
  code = page.code;
  at = { game: page.game, step: page.step };
  if (root.dataset.theme !== page.theme) root.dataset.theme = kept("theme", page.theme);
  root.toggleAttribute("data-gathering", !page.game);
  document.title = `${$(".lw-yours") ? "Your turn · " : ""}Ludo ${code}`;
  if (!begins) return;
  kept("played", "yes");
  scrollTo(0, 0);
  if (!document.activeElement.matches("input")) $(".lw-board").focus({ preventScroll: true });
}

/** The newer clipboard works only over https, which a classroom seldom has. */
function copy(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill);
  const done = document.execCommand("copy");
  removeEventListener("copy", fill);
  notify(done ? "The link is copied." : "Select the link and copy it by hand.", 2500);
}

const secret = $("#private input");
const OWN = {
  open: (seats) => enter({ type: "open", seats: seats.split(" ") }),
  practise: (seats) => enter({ type: "open", seats: seats.split(" "), move_seconds: null, odds: true, hints: true }),
  join: (typed) => enter({ type: "join", code: typed, watch: false }),
  watch: () => $("#code").reportValidity() && enter({ type: "join", code: $("#code").value, watch: true }),
  name: (name) => client.send({ type: "name", name }),
  copy,
  private() {
    Object.assign(secret, { type: "password", value: `${location.origin}${location.pathname}#key=${key}` });
    $("#private").showModal();
  },
  "copy-private"() {
    $("#private").close();
    copy(secret.value);
  },
  reveal() {
    secret.type = "text";
    secret.select();
  },
  dismiss: () => $("#private").close(),
};

function use(act, value) {
  if (Object.hasOwn(OWN, act)) OWN[act](value);
  else if (at) client.send({ type: "use", act, value, ...at });
}

for (const area of [".door", ".room", "#private"]) wire($(area), use);
wireBoard($(".lw-stage"), use);
$("#notice").addEventListener("click", ({ target }) => (target.hidden = true));
addEventListener("popstate", () => location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
