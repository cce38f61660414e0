// A fighter's own bars and conditions, its cards and its consumables.

import { ActionPoints, Marks, Meters, Pips } from "./pieces.js";
import { classes, html } from "./preact.js";
import { t } from "./texts.js";

// From so many letters, a word or a figure is set smaller to fit its card.
const LONG = 10;
const VERY_LONG = 13;
const LONGEST = 15;
const LONG_BESIDE_A_SIGN = 8;

const longestWord = (text) => Math.max(...text.split(/[\s-]/).map((word) => word.length));

export function Hand({ view, open }) {
  const { hand } = view;
  if (!hand) return html`<p class="empty">${t("Choose a fighter.")}</p>`;
  const pick = (card) => open({ card: card.key, who: hand.who, moment: view.moment });
  // As in the window, a reason is written once. Any other card that shares it says so when tapped.
  const isFirstWithReason = (card) =>
    card.refusal !== view.hint && hand.cards.find((other) => other.refusal === card.refusal) === card;
  function group(name) {
    const cards = hand.cards.filter((card) => card.group === name);
    const drawn = (card) =>
      html`<${Card} key=${card.key} card=${card} saysWhy=${isFirstWithReason(card)} pick=${() => pick(card)} />`;
    return cards.length > 0 && html`<div class="cards ${name}">${cards.map(drawn)}</div>`;
  }
  const [slots, baggage] = [group("slot"), group("reserve")];
  return html`
    <button class="panel own" onClick=${() => open({ fighter: hand.who })}>
      ${view.controls && html`<span class="line"><b>${hand.name}</b><${ActionPoints} hand=${hand} /></span>`}
      <${Meters} meters=${hand.meters} />
      <${Marks} marks=${hand.marks} />
    </button>
    ${group("hand")}
    ${slots && html`<h3>${t("Consumables")}</h3>${slots}`}
    ${baggage && html`<details><summary>${t("Baggage")}</summary>${baggage}</details>`}
  `;
}

function Card({ card, saysWhy, pick }) {
  const word = longestWord(card.title);
  const title = classes("title", word >= LONG && "long", word >= VERY_LONG && "very", word >= LONGEST && "longest");
  const isLong = card.figure.length >= LONG || longestWord(card.figure) >= LONG_BESIDE_A_SIGN;
  const figure = classes("figure", isLong && "long");
  const sign = card.sign && html`<svg class="sign" aria-hidden="true"><use href="/signs.svg#${card.sign}" /></svg>`;
  return html`
    <button class=${classes("card", card.refusal && "refused")} style=${{ "--sign": `var(--${card.colour})` }}
      onClick=${pick}>
      <b class=${title}>${card.title}</b>
      <${Kind} card=${card} />
      ${
        card.refusal && saysWhy
          ? html`<small class="why">${card.refusal}</small>`
          : html`<b class=${figure}>${sign}${card.figure}</b><small class="note">${card.note}</small>`
      }
    </button>
  `;
}

/** A card's cost and phase. */
export function Kind({ card }) {
  const label = t("Cost: {cost}", { cost: card.cost });
  return html`<small class="kind"><${Pips} left=${card.cost} total=${card.cost} label=${label} />${card.kind}</small>`;
}
