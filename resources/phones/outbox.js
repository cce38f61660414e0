// Intents on their way to the laptop. They go one at a time and in order, each until it has a reply.
// An intent keeps its id through retries and reloads, and the laptop applies an id once.

import { disarm, recall, remember, state, update } from "./store.js";
import { language } from "./texts.js";

const PATIENCE = 12000; // the server gives the window 10 s
const PAUSE = 1000;

const callbacks = new Map();
let attempt = null;
let timer = 0;

/** Queue an intent, and promise its reply. `label` names it while it is pending, and in a refusal. */
export function send(intent, label = "") {
  const id = randomId();
  disarm();
  setPending([...state.pending, { intent: { ...intent, id }, label }], null);
  if (state.pending.length === 1) deliver();
  return new Promise((resolve) => callbacks.set(id, resolve));
}

/** The pending entries of one kind. */
export function pending(kind) {
  return state.pending.filter((entry) => entry.intent.do === kind);
}

export function restorePending() {
  update({ pending: recall("sessionStorage", "pending") ?? [] });
}

/** Send the oldest intent now. An attempt that is under way is given up, as its connection may be dead. */
export async function deliver() {
  clearTimeout(timer);
  attempt?.abort();
  const [entry] = state.pending;
  if (!entry) return;
  const mine = (attempt = new AbortController());
  timer = setTimeout(deliver, PATIENCE);
  const reply = await post(entry.intent, mine.signal);
  if (mine.signal.aborted) return;
  attempt = null;
  if (reply) {
    finish(entry, reply);
    deliver();
  } else {
    clearTimeout(timer);
    timer = setTimeout(deliver, PAUSE);
  }
}

/** Return the laptop's reply, or null if it is not known whether the intent was applied. */
async function post(intent, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    const body = JSON.stringify(intent);
    const response = await fetch(`/intent?language=${language}`, { method: "POST", headers, body, signal });
    return response.status >= 500 || response.headers.has("Retry-After") ? null : await response.json();
  } catch {
    return null;
  }
}

function finish({ intent, label }, { status, text }) {
  const done = status === 200;
  setPending(state.pending.slice(1), text ? { done, label, text } : state.notice);
  callbacks.get(intent.id)?.({ done, text });
  callbacks.delete(intent.id);
}

function setPending(entries, notice) {
  remember("sessionStorage", "pending", entries);
  update({ pending: entries, notice });
}

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
