// Chat that is never lost: a line waits for the connection and for the server's limit, and a draft outlives its box.

const RETRY_MS = 2000;

/** `send(text)` says whether the line has gone out; `show(lines)` is told of those that are held up. */
export function openChat(send, show) {
  const box = () => document.querySelector(".lw-say input");
  const unsent = [];
  let draft = "";
  let busy = false; // awaiting an answer, or the next try
  let retry;

  function deliver() {
    clearTimeout(retry);
    busy = unsent.length > 0 && send(unsent[0]);
    if (!busy) show(unsent);
  }

  addEventListener("input", ({ target }) => target === box() && (draft = target.value));
  return {
    deliver,
    say(text) {
      draft = "";
      if (text.trim()) unsent.push(text);
      if (!busy) deliver();
    },
    answered({ type, retry: later }) {
      if (later) {
        show(unsent);
        retry = setTimeout(deliver, RETRY_MS);
        return;
      }
      const text = unsent.shift();
      if (type === "refused") draft = `${text} ${draft}`.trim();
      this.restore();
      deliver();
    },
    restore() {
      if (box() && box().value !== draft && draft) box().value = draft;
    },
  };
}
