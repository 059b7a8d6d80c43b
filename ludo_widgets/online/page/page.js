// The page. It knows no rule: it shows what the server sends, and says which control was used.
import { download, wire, wireBoard } from "./dom.js";
import { openChat } from "./chat.js";
import { openClient } from "./client.js";
import { become, formerSelves, isWhole, kept, ownKey } from "./identity.js";
import { present, putBack } from "./stage.js";

const VERSION = 1;
const [HELLO, ENTER, CHAT] = [1, 2, 3];
const NOTICE_MS = 6000;
const LINK = /(?:^|\/)([a-z]{4})?[^\w?#]*(\?watch)?(#key=[\w-]*)?\W*$/i; // its end, and what a sentence adds

const $ = (selector) => document.querySelector(selector);
const root = document.documentElement;

let noticeTimer;
function notify(text, ms = NOTICE_MS) {
  Object.assign($("#notice"), { textContent: text, hidden: false });
  clearTimeout(noticeTimer);
  if (ms) noticeTimer = setTimeout(() => ($("#notice").hidden = true), ms);
}

const code = location.pathname.match(/\/([a-z]{4})$/i)?.[1];
let entry = code && { type: "join", code, watch: new URLSearchParams(location.search).has("watch") }; // the way in
let brought = location.hash && location.hash.replace(/^#key=|[.,;:!)]+$/g, ""); // after the #, which is never sent
let key = brought || ownKey();
let at; // the game and step on show, which every click is meant for
let stage = "away"; // then "greeted", "entering" and "inside"
history.replaceState(null, "", location.pathname + location.search);
root.dataset.theme = kept("theme") ?? "classic";
if (!entry) root.dataset.view = "door";

const client = openClient({
  open: hello,
  drop() {
    connected(false);
    chat.deliver();
  },
  message(message) {
    if (message.type === "page") present(message, shown);
    else if (message.type === "file") download(message.name, message.text);
    else if (message.type === "closed") end(message.reason);
    else if (message.type === "done") done(message);
    else if (message.type === "refused") refused(message);
  },
});

const chat = openChat(
  (text) => stage === "inside" && client.send({ type: "chat", id: CHAT, text }),
  (lines) => Object.assign($("#unsent"), { hidden: !lines.length, textContent: `Waiting to send: ${lines.join(" / ")}` }),
);

function hello() {
  const tab = $("[role=tab][aria-selected=true]")?.value;
  const known = Boolean(brought) && !isWhole(key);
  client.send({ type: "hello", id: HELLO, version: VERSION, key, known, page: true, theme: root.dataset.theme, tab });
}

function connected(is) {
  stage = is ? "greeted" : "away";
  $("#reconnecting").hidden = is;
  root.toggleAttribute("data-offline", !is);
}

/** A way in that is chosen before the server answers is taken once it does. */
function enter(message) {
  if (stage === "entering" || stage === "inside") return;
  entry = message;
  if (entry && stage === "greeted" && client.send({ ...entry, id: ENTER })) stage = "entering";
}

function end(reason) {
  client.end();
  notify(reason, 0);
  root.toggleAttribute("data-offline", true);
}

function done(message) {
  if (message.id === CHAT) return chat.answered(message);
  if (message.id === ENTER) {
    stage = "inside";
    return chat.deliver();
  }
  if (brought && brought !== kept("key")) {
    const question = "Go on as the owner of this link? The front page can take you back to your own rooms and record.";
    if (kept("key") && !confirm(question)) return location.replace("./");
    become(brought);
  }
  brought = "";
  connected(true);
  enter(entry);
}

function refused(message) {
  if (message.id === CHAT) chat.answered(message);
  if (message.id === CHAT && message.retry) return;
  if (message.id === HELLO && !brought) return end(message.reason);
  notify(message.reason, message.id === HELLO ? 0 : NOTICE_MS);
  putBack();
  if (message.id === HELLO) {
    [brought, key] = ["", ownKey()];
    hello();
  } else if (message.id === ENTER) stage = "greeted";
  else return;
  entry = at = undefined;
  history.replaceState(null, "", "./");
  root.dataset.view = "door";
  document.title = "Ludo";
}

function shown(page) {
  const nickname = $('[data-act="name"]')?.getAttribute("value");
  if (nickname && !brought && "profile" in page.parts) kept("name", nickname);
  if (!page.code) return showFormerSelves();
  const begins = page.game && page.game !== at?.game;
  if (!at) {
    const push = root.dataset.view === "door";
    history[push ? "pushState" : "replaceState"](null, "", page.code + (entry.watch ? "?watch" : ""));
    $("#room-code").textContent = `Room ${page.code}`;
    root.dataset.view = "room";
    scrollTo(0, 0);
  }
  entry = { type: "join", code: page.code, watch: !page.seated };
  at = { game: page.game, step: page.step };
  if (root.dataset.theme !== page.theme) root.dataset.theme = kept("theme", page.theme);
  root.toggleAttribute("data-gathering", !page.game);
  $("#away").hidden = !$('.lw-now [data-act="back"]');
  document.title = `${!$("#away").hidden ? "Are you there? · " : $(".lw-yours") ? "Your turn · " : ""}Ludo ${page.code}`;
  chat.restore();
  if (!begins) return;
  scrollTo(0, 0);
  if (!document.activeElement.matches("input")) $(".lw-board").focus({ preventScroll: true });
}

function showFormerSelves() {
  const buttons = Object.entries(formerSelves()).map(([former, name]) => {
    const button = Object.assign(document.createElement("button"), { textContent: `Go back to ${name}` });
    button.addEventListener("click", () => {
      become(former);
      location.reload();
    });
    return button;
  });
  $("#former").replaceChildren(...buttons);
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

/** A code, or a link of any kind. */
function joinTyped(typed, watch) {
  const [, linked = "", watching, hash = ""] = (typed.includes("/") && typed.trim().match(LINK)) || [];
  if (hash) location.assign(`./${linked}${watch || watching ? "?watch" : ""}${hash}`);
  else if (typed.includes("/") && !linked) notify("That link has no room’s code at its end.");
  else enter({ type: "join", code: linked || typed, watch: watch || Boolean(watching) });
}

const secret = $("#private input");
const OWN = {
  open: (seats) => enter({ type: "open", seats: seats.split(" ") }),
  practise: (seats) => enter({ type: "open", seats: seats.split(" "), move_seconds: null, odds: true, hints: true }),
  join: (typed) => joinTyped(typed, false),
  watch: () => $("#code").reportValidity() && joinTyped($("#code").value, true),
  name: (name) => client.send({ type: "name", name }),
  chat: (text) => chat.say(text),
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

for (const area of [".door", ".room", ".toasts", "#private"]) wire($(area), use);
wireBoard($(".lw-stage"), use);
$("#notice").addEventListener("click", ({ target }) => (target.hidden = true));
addEventListener("input", () => $("#away").hidden || use("back", "")); // whoever types is there
addEventListener("popstate", () => location.reload()); // also when a private link changes only the #
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
