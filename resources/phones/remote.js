// Choosing a hand, and what only the GM's remote has: resolving, undoing, damage, and the timer's buttons.

import { Popup, Spinner } from "./frame.js";
import { pending, send } from "./outbox.js";
import { FighterRow, Token } from "./pieces.js";
import { classes, html, useEffect, useRef, useState } from "./preact.js";
import { toggled } from "./questions.js";
import { state } from "./store.js";
import { t } from "./texts.js";

export const look = (fighter) => send({ do: "look", who: fighter.id });

/** Where fighters declare in turn, take up the hand of whoever is next, once the GM is not `busy` with a popup. */
export function useFollowTurn(view, busy) {
  const followed = useRef(null);
  const turn = view.waiting.join();
  useEffect(() => {
    if (busy || followed.current === turn) return;
    followed.current = turn;
    const [next] = view.waiting;
    if (view.controls?.has_timer && next && !view.waiting.includes(view.hand?.who)) look({ id: next });
  }, [turn, busy]);
}

/** A strip of those whom the phone plays, to choose a hand. A dot marks who has yet to declare, and a tick Ready. */
export function Picker({ view }) {
  const strip = useRef();
  useEffect(() => {
    strip.current.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [view.hand?.who]);
  const button = (fighter) => html`
    <button key=${fighter.id} class=${classes(view.waiting.includes(fighter.id) && "awaited")}
      aria-pressed=${fighter.id === view.hand?.who} onClick=${() => look(fighter)}>
      <${Token} view=${view} fighter=${fighter} /><small>${fighter.name}</small>
      ${fighter.ready && html`<i class="tick" role="img" aria-label=${t("ready")} />`}
    </button>
  `;
  const played = view.fighters.filter((fighter) => view.controls || view.crew.includes(fighter.id));
  return html`<div class="picker" ref=${strip}>${played.map(button)}</div>`;
}

export function Controls({ view, open }) {
  const { resolve, resolve_mark, undo } = view.controls;
  const resolving = pending("resolve").length > 0;
  const undoing = pending("undo").length > 0;
  return html`
    <div class="buttons controls">
      <button disabled=${!undo || undoing} onClick=${() => open({ undo: true })}>
        ${undoing && html`<${Spinner} />`}${t("Undo")}
      </button>
      <button onClick=${() => open({ damage: [] })}>
        ${pending("harm").length > 0 && html`<${Spinner} />`}${t("Damage")}
      </button>
      <button key=${resolve_mark} class="primary" disabled=${!resolve || resolving || state.unconfirmed > 0}
        onClick=${() => send({ do: "resolve", mark: resolve_mark })}>
        ${resolving && html`<${Spinner} />`}${resolve || t("Resolve")}
      </button>
    </div>
  `;
}

/** Says what would be undone. The remote cannot redo, and the last step may be a player's of a moment ago. */
export function Undoing({ view, close }) {
  const [{ undo, undo_mark }] = useState(view.controls);
  function confirm() {
    send({ do: "undo", mark: undo_mark }, undo);
    close();
  }
  const footer = html`<button class="primary" onClick=${confirm}>${t("Undo")}</button>`;
  return html`<${Popup} title=${undo} close=${close} footer=${footer} />`;
}

export function TimerButtons({ timer }) {
  const button = (action, label, sign) => html`
    <button class="icon" aria-label=${label} onClick=${() => send({ do: "timer", action })}>${sign}</button>
  `;
  return [
    timer.running
      ? button("pause", t("Pause the timer"), html`<i class="pause" />`)
      : button("resume", t("Start the timer"), html`<i class="play" />`),
    button("restart", t("Restart the timer"), "↺"),
  ];
}

export function Damage({ view, ticked, close }) {
  const [targets, setTargets] = useState(ticked);
  const [amount, setAmount] = useState("");
  const [kind, setKind] = useState("");
  const [refusal, setRefusal] = useState("");
  const kinds = view.controls.harm_kinds;
  const barred = !targets.length || !amount.trim() || pending("harm").length > 0;
  async function deal(heal) {
    const reply = await send({ do: "harm", moment: view.moment, targets, amount, heal, kind }, t("Damage"));
    if (reply.done) close();
    else setRefusal(reply.text);
  }
  const row = (fighter) => html`
    <${FighterRow} key=${fighter.id} view=${view} fighter=${fighter} role="checkbox"
      aria-checked=${targets.includes(fighter.id)} onClick=${() => setTargets(toggled(targets, fighter.id))}>
      <i class="box" />
    <//>
  `;
  const kindButton = ([key, label]) => html`
    <button aria-pressed=${key === kind} onClick=${() => setKind(key)}>${label}</button>
  `;
  const lacksKind = kinds.length > 0 && !kind;
  const field = html`
    <input class="amount" autocomplete="off" autocapitalize="off" maxlength="400" aria-label=${t("A number or dice")}
      placeholder=${t("A number or dice")} value=${amount} onInput=${(event) => setAmount(event.target.value)} />
    ${kinds.length > 0 && html`<div class="buttons kinds">${kinds.map(kindButton)}</div>`}
    ${refusal && html`<p class="bad" role="alert">${refusal}</p>`}
  `;
  const footer = html`
    <button disabled=${barred} onClick=${() => deal(true)}>${t("Heal")}</button>
    <button class="primary" disabled=${barred || lacksKind} onClick=${() => deal(false)}>${t("Damage")}</button>
  `;
  // Those who were ticked at opening come first, so that they are in sight.
  const fighters = [...view.fighters].sort((one, other) => ticked.includes(other.id) - ticked.includes(one.id));
  return html`
    <${Popup} title=${t("Damage or healing")} note=${field} close=${close} footer=${footer}>
      <div class="targets">${fighters.map(row)}</div>
    <//>
  `;
}
