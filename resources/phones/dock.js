// The bottom of a fight's screen: what the table is waiting for, one's own plays, and the main button.

import { Notice, Spinner } from "./frame.js";
import { pending, send } from "./outbox.js";
import { classes, html, useEffect, useLayoutEffect, useRef, useState } from "./preact.js";
import { Questions } from "./questions.js";
import { Controls, TimerButtons } from "./remote.js";
import { Chip, PendingChip } from "./round.js";
import { state } from "./store.js";
import { t } from "./texts.js";

const HURRY = 3000; // the timer turns red with this much left

export function Dock({ view, open, showPlays }) {
  const asked = view.asks.length > 0;
  return html`
    <footer>
      <${Notice} />
      ${asked && html`<${Questions} view=${view} />`}
      <${Plays} view=${view} confirmed=${showPlays && !asked} />
      ${!asked && html`<${Turn} view=${view} />`}
      ${view.controls && html`<${Controls} view=${view} open=${open} />`}
    </footer>
  `;
}

/** The plays of the fighter in hand. Those that are pending show on every tab. */
function Plays({ view, confirmed }) {
  const all = confirmed ? view.beats.flatMap((beat) => beat.plays) : [];
  const own = all.filter((play) => play.who === view.hand?.who && play.declarations.length);
  const sent = pending("declare");
  const list = useNewestInSight(own);
  if (!own.length && !sent.length) return null;
  return html`
    <div class="plays">
      <div ref=${list}>
        ${own.map((play) => html`<${Chip} view=${view} play=${play} />`)}
        ${sent.map(({ label }) => html`<${PendingChip} label=${label} />`)}
      </div>
    </div>
  `;
}

/** Plays are listed by phase, so a new one may be anywhere in a list that scrolls. Return a ref for that list. */
function useNewestInSight(plays) {
  const list = useRef();
  const seen = useRef([]);
  useLayoutEffect(() => {
    const newest = plays.findLastIndex((play) => play.declarations.some((id) => !seen.current.includes(id)));
    seen.current = plays.flatMap((play) => play.declarations);
    list.current?.children[newest]?.scrollIntoView({ block: "nearest" });
  });
  return list;
}

function Turn({ view }) {
  // Where there is a Ready to say, everyone declares at once.
  const mine = !view.controls && view.ready === null && view.waiting.includes(view.hand?.who);
  if (!view.hint && !view.timer && view.ready === null) return null;
  return html`
    <div class="turn">
      <p role="status">${mine ? html`<b>${t("Your turn")}</b>` : view.hint}</p>
      ${view.timer && html`<${Countdown} timer=${view.timer} />`}
      ${view.timer && view.controls && html`<${TimerButtons} timer=${view.timer} />`}
      ${view.ready !== null && html`<${Ready} view=${view} />`}
    </div>
  `;
}

function Ready({ view }) {
  const sending = pending("ready").length > 0;
  const say = () => send({ do: "ready", moment: view.moment, ready: !view.ready });
  return html`
    <button class=${classes("ready", !view.ready && "primary")} aria-pressed=${view.ready}
      disabled=${sending} onClick=${say}>
      ${sending ? html`<${Spinner} />` : view.ready && html`<i class="tick" />`}${t("Ready")}
    </button>
  `;
}

/** The time to declare. It is counted from the view's arrival, as a phone's clock may differ from the laptop's. */
function Countdown({ timer }) {
  const [, redraw] = useState(0);
  useEffect(() => {
    const ticking = timer.running ? setInterval(() => redraw(performance.now()), 100) : 0;
    return () => clearInterval(ticking);
  }, [timer.running]);
  const left = Math.max(0, timer.left_ms - (timer.running ? performance.now() - state.viewAt : 0));
  const style = classes("countdown", !timer.running && "paused", left <= HURRY && "hurry");
  return html`
    <span class=${style} role="timer" style=${{ "--left": `${(100 * left) / timer.length_ms}%` }}>
      <b>${Math.ceil(left / 1000)}</b>
    </span>
  `;
}
