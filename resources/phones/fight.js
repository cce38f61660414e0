// The screen of a fight, for a player or the GM's remote: a tab in the middle, and the dock under the thumb.

import { Aiming } from "./aiming.js";
import { Dock } from "./dock.js";
import { Field, FighterPopup } from "./field.js";
import { Header } from "./frame.js";
import { Hand } from "./hand.js";
import { ActionPoints, Token, fighterById } from "./pieces.js";
import { html, useEffect, useLayoutEffect, useState } from "./preact.js";
import { Log, Sheet } from "./reading.js";
import { Damage, Picker, Undoing, useFollowTurn } from "./remote.js";
import { Round } from "./round.js";
import { t } from "./texts.js";

export function Fight({ view }) {
  const [chosen, setTab] = useState(null);
  const [popup, setPopup] = useState(null);
  const [fight] = view.moment.split("/");
  useLayoutEffect(() => setTab(null), [fight]);
  useCall(view);
  useFollowTurn(view, popup !== null);
  const tabs = {
    hand: t("Hand"),
    map: t("Field"),
    round: t("Round"),
    log: t("Log"),
    ...(view.sheet && { sheet: t("Sheet") }),
  };
  const resting = view.ended && view.sheet && !view.controls;
  const tab = chosen in tabs ? chosen : resting ? "sheet" : "hand";
  const button = ([key, title]) => html`
    <button role="tab" aria-selected=${key === tab} onClick=${() => setTab(key)}>${title}</button>
  `;
  return html`
    <${Top} view=${view} />
    ${(view.controls || view.crew.length > 1) && tab === "hand" && html`<${Picker} view=${view} />`}
    <main key=${tab} role="tabpanel">
      ${tab === "hand" && html`<${Hand} view=${view} open=${setPopup} />`}
      ${tab === "map" && html`<${Field} view=${view} open=${setPopup} />`}
      ${tab === "round" && html`<${Round} view=${view} />`}
      ${tab === "log" && html`<${Log} view=${view} />`}
      ${tab === "sheet" && html`<${Sheet} sheet=${view.sheet} />`}
    </main>
    <${Dock} view=${view} open=${setPopup} showPlays=${tab === "hand"} />
    <nav role="tablist">${Object.entries(tabs).map(button)}</nav>
    ${popup && html`<${OpenPopup} view=${view} popup=${popup} open=${setPopup} showHand=${() => setTab("hand")} />`}
  `;
}

function Top({ view }) {
  const note = [view.round, view.title].filter(Boolean).join(" · ");
  if (view.controls || !view.hand) {
    return html`<${Header} title=${view.controls ? t("The GM's remote") : "Phaseline"} note=${note} seated />`;
  }
  const own = fighterById(view, view.hand.who);
  const token = own && html`<${Token} view=${view} fighter=${own} />`;
  return html`
    <${Header} title=${view.hand.name} note=${note} token=${token} seated>
      <${ActionPoints} hand=${view.hand} />
    <//>
  `;
}

/** The popup that was asked for. It closes when its subject is gone, as a card is when the turn moves on. */
function OpenPopup({ view, popup, open, showHand }) {
  const close = () => open(null);
  const sameTurn = popup.moment === view.moment && popup.who === view.hand?.who;
  const card = sameTurn && view.hand?.cards.find((each) => each.key === popup.card);
  const fighter = fighterById(view, popup.fighter);
  const gone = !card && !fighter && !(view.controls && (popup.damage || popup.undo));
  useEffect(() => {
    if (gone) close();
  }, [gone]);
  if (gone) return null;
  if (card) return html`<${Aiming} view=${view} card=${card} close=${close} />`;
  if (fighter) return html`<${FighterPopup} view=${view} fighter=${fighter} open=${open} showHand=${showHand} />`;
  if (popup.undo) return html`<${Undoing} view=${view} close=${close} />`;
  return html`<${Damage} view=${view} ticked=${popup.damage} close=${close} />`;
}

/** Buzz, where a phone can, when the table starts waiting for this player. */
function useCall(view) {
  const asked = view.asks.some((ask) => !ask.answer);
  const called = !view.controls && (asked || view.waiting.includes(view.hand?.who));
  useEffect(() => {
    if (called && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  }, [called, asked]);
}
