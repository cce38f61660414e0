// The round's phases or slots with what is declared in them, and the chip of one play.

import { Spinner } from "./frame.js";
import { pending, send } from "./outbox.js";
import { fighterById, sideIndex } from "./pieces.js";
import { classes, html } from "./preact.js";
import { t } from "./texts.js";

export function Round({ view }) {
  if (!view.beats.length) return html`<p class="empty">${t("Nothing has happened yet.")}</p>`;
  return view.beats.map(
    (beat) => html`
      <section class="panel beat ${beat.when}">
        <h3>${beat.title}</h3>
        ${beat.plays.map((play) => html`<${Chip} view=${view} play=${play} named />`)}
      </section>
    `,
  );
}

/** A play that the laptop has. Its button takes back one declaration at a tap, the last first. */
export function Chip({ view, play, named }) {
  const going = pending("withdraw").map(({ intent }) => intent.declaration);
  const left = play.declarations.filter((id) => !going.includes(id));
  const fighter = fighterById(view, play.who);
  const side = sideIndex(view, fighter?.side) % 6;
  const name = named && fighter && html`<b>${fighter.name}</b>${play.text && " · "}`;
  const withdraw = () => send({ do: "withdraw", declaration: left[left.length - 1] }, play.text);
  return html`
    <div class=${classes("chip", `side-${side}`, play.done && "done")}>
      <p>${name}${play.text}${play.warning && html`<small class="warn">${play.warning}</small>`}</p>
      ${left.length < play.declarations.length && html`<${Spinner} />`}
      ${left.length > 0 && html`<button class="icon" aria-label=${t("Withdraw")} onClick=${withdraw}>×</button>`}
    </div>
  `;
}

/** A play that the laptop has not yet confirmed. */
export function PendingChip({ label }) {
  return html`<div class="chip pending"><p>${label}</p><${Spinner} /></div>`;
}
