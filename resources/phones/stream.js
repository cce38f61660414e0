// The stream of views. A phone that slept keeps a dead connection and hears no error, so silence counts as one.

import { recall, remember, update } from "./store.js";
import { language } from "./texts.js";

const SILENCE = 8000; // the server beats every 3 s
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 2000;
const BUILD = document.querySelector("meta[name=build]").content;

let source = null;
let timer = 0;
let pause = FIRST_PAUSE;

/** Keep a stream open while the page is in sight. `onConnected` is called for each new one. */
export function listen(onConnected) {
  function open() {
    close();
    // Hidden tabs would use up the six connections that a browser allows itself.
    if (document.visibilityState === "hidden") return;
    source = new EventSource(`/events?language=${language}`);
    source.addEventListener("build", (event) => {
      reloadIfOld(event.data);
      onConnected();
    });
    source.addEventListener("view", (event) => {
      pause = FIRST_PAUSE;
      openIn(SILENCE);
      update({ view: JSON.parse(event.data), viewAt: performance.now(), live: true });
    });
    source.addEventListener("beat", () => openIn(SILENCE));
    // The browser's own retrying gives up for good after a refusal.
    source.addEventListener("error", () => {
      close();
      openIn(pause);
      pause = Math.min(2 * pause, LONGEST_PAUSE);
    });
    openIn(SILENCE);
  }

  function openIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(open, delay);
  }

  document.addEventListener("visibilitychange", open);
  window.addEventListener("online", open);
  window.addEventListener("pageshow", (event) => event.persisted && open());
  window.addEventListener("pagehide", close);
  open();
}

function close() {
  clearTimeout(timer);
  source?.close();
  source = null;
  update({ live: false });
}

function reloadIfOld(build) {
  // Only once for each change, in case a cache goes on giving the old page.
  const change = `${BUILD} to ${build}`;
  if (build !== BUILD && recall("sessionStorage", "reloaded") !== change) {
    remember("sessionStorage", "reloaded", change);
    location.reload();
  }
}
