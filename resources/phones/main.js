// Starts the page, and chooses the screen for each view.

import { Fight } from "./fight.js";
import { Between, Connecting, Joining } from "./joining.js";
import { deliver, restorePending } from "./outbox.js";
import { classes, html, render } from "./preact.js";
import { onChange, state } from "./store.js";
import { listen } from "./stream.js";
import { loadTexts, t } from "./texts.js";

const SCREENS = { joining: Joining, between: Between, playing: Fight };

function Page() {
  const { view, live } = state;
  if (!view) return html`<${Connecting} />`;
  return html`
    ${!live && html`<p class="offline" role="status">${t("No connection. Trying again…")}</p>`}
    <div class=${classes("screen", live ? "live" : "stale")}><${SCREENS[view.view]} view=${view} /></div>
  `;
}

async function start() {
  try {
    await loadTexts();
  } catch {
    setTimeout(start, 1000);
    return;
  }
  onChange(() => render(html`<${Page} />`, document.getElementById("page")));
  restorePending();
  listen(deliver);
}

start();
