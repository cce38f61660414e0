// What the page knows, and what it keeps across a reload.

export const state = {
  view: null, // the last that the laptop sent
  viewAt: 0, // when, by performance.now()
  live: false, // whether that view can be trusted to be the newest
  pending: [], // intents without a reply, oldest first
  notice: null, // the last reply that had something to say
  unconfirmed: 0, // how many open questions have an answer that is typed or ticked, but not sent
};

let listener = () => {};

export function onChange(callback) {
  listener = callback;
}

/** Change the state. The page is drawn a moment later, as this may be called while it is being drawn. */
export function update(changes) {
  Object.assign(state, changes);
  queueMicrotask(listener);
}

const DOUBLE_TAP = 300; // milliseconds
let arming = 0;

/** Take no taps for a moment, since what is under the thumb is about to change. */
export function disarm() {
  document.body.classList.add("unarmed");
  clearTimeout(arming);
  arming = setTimeout(() => document.body.classList.remove("unarmed"), DOUBLE_TAP);
}

// A browser may forbid storage. The page then works without it.

export function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

export function remember(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {}
}
