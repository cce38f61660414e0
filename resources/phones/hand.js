// A fighter's own bars and conditions, its cards and its consumables.

import { ActionPoints, Marks, Meters, Pips, fighterById, sideIndex } from "./pieces.js";
import { classes, html } from "./preact.js";
import { t } from "./texts.js";

const LONG = 10; // letters of a word or a figure, from which it is set smaller to fit its card

export function Hand({ view, open }) {
  const { hand } = view;
  if (!hand) return html`<p class="empty">${t("Choose a fighter.")}</p>`;
  const side = sideIndex(view, fighterById(view, hand.who)?.side) % 6;
  const pick = (card) => open({ card: card.key, who: hand.who, moment: view.moment });
  function group(name, title) {
    const cards = hand.cards.filter((card) => card.group === name);
    if (!cards.length) return null;
    return html`
      ${title && html`<h3>${title}</h3>`}
      <div class="cards ${name} side-${side}">
        ${cards.map((card) => html`<${Card} key=${card.key} card=${card} pick=${() => pick(card)} />`)}
      </div>
    `;
  }
  return html`
    <button class="panel own" onClick=${() => open({ fighter: hand.who })}>
      ${view.controls && html`<span class="line"><b>${hand.name}</b><${ActionPoints} hand=${hand} /></span>`}
      <${Meters} meters=${hand.meters} />
      <${Marks} marks=${hand.marks} />
    </button>
    ${group("hand")} ${group("slot", t("Consumables"))} ${group("reserve", t("Baggage"))}
  `;
}

function Card({ card, pick }) {
  const hasLongWord = card.title.split(/[\s-]/).some((word) => word.length >= LONG);
  const figure = classes("figure", card.figure.length >= LONG && "long");
  return html`
    <button class=${classes("card", card.refusal && "refused")} onClick=${pick}>
      <b class=${classes("title", hasLongWord && "long")}>${card.title}</b>
      <${Kind} card=${card} />
      ${
        card.refusal
          ? html`<small class="why">${card.refusal}</small>`
          : html`<b class=${figure}>${card.figure}</b><small class="note">${card.note}</small>`
      }
    </button>
  `;
}

/** A card's cost and phase. */
export function Kind({ card }) {
  const label = t("Cost: {cost}", { cost: card.cost });
  return html`<small class="kind"><${Pips} left=${card.cost} total=${card.cost} label=${label} />${card.kind}</small>`;
}
