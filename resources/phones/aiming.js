// A tapped card: what it does, and whom or where it can be played at. The next tap declares it.

import { Popup } from "./frame.js";
import { Kind } from "./hand.js";
import { send } from "./outbox.js";
import { FighterRow, fighterById, placeName } from "./pieces.js";
import { html, useState } from "./preact.js";
import { t } from "./texts.js";

const HARMFUL = ["strike", "shoot", "blast", "hinder"]; // the signs of cards that are meant for enemies

export function Aiming({ view, card, close }) {
  // The fighters chosen so far while strikes are being spread, or else null.
  const [spread, setSpread] = useState(null);

  function declare(aim, names) {
    const label = names.length ? `${card.title} → ${names.join(", ")}` : card.title;
    send({ do: "declare", moment: view.moment, who: view.hand.who, card: card.key, ...aim }, label);
    close();
  }

  function atFighter(fighter) {
    const chosen = [...(spread ?? []), fighter];
    if (spread && chosen.length < card.strikes) setSpread(chosen);
    else
      declare(
        { targets: chosen.map(({ id }) => id) },
        chosen.map(({ name }) => name),
      );
  }

  const atPlace = (place) => declare({ place }, [placeName(view, place)]);
  const figures = [card.figure, card.note].filter((text) => text && text !== "…").join(" · ");
  const aiming = card.aimed && !card.refusal;
  const footer = [
    !card.aimed &&
      !card.refusal &&
      html`<button class="primary" onClick=${() => declare({}, [])}>${t("Declare")}</button>`,
    aiming &&
      card.strikes > 1 &&
      html`<button aria-pressed=${spread !== null} onClick=${() => setSpread(spread ? null : [])}>
        ${t("Several targets")}
      </button>`,
  ];
  return html`
    <${Popup} title=${card.title} note=${html`<${Kind} card=${card} />`} close=${close} footer=${footer}>
      ${figures && html`<p><b>${figures}</b></p>`}
      ${card.text && html`<p class="prose dim">${card.text}</p>`}
      ${card.refusal && html`<p class="warn" role="alert">${card.refusal}</p>`}
      ${
        spread &&
        html`<p class="strike" role="status">
        ${t("Strike {number} of {total}", { number: spread.length + 1, total: card.strikes })}
      </p>`
      }
      ${aiming && html`<${Targets} view=${view} card=${card} spread=${spread}
        atFighter=${atFighter} atPlace=${atPlace} />`}
    <//>
  `;
}

/**
 * What is in reach, the likeliest first. The rest is folded away: a target may come into reach in time.
 * A harmful card with only allies in reach leads with the enemies, so that a hasty tap does not strike a friend.
 */
function Targets({ view, card, spread, atFighter, atPlace }) {
  // The order is the one at opening, so that an update moves nothing from under the thumb.
  const [first] = useState(card);
  const harmful = HARMFUL.includes(card.sign);
  const side = fighterById(view, view.hand.who)?.side;
  const isLikely = (fighter) => !harmful || fighter.side !== side;
  const inReach = first.targets.map((id) => fighterById(view, id)).filter(Boolean);
  const near = inReach.some(isLikely) ? inReach : [];
  const far = view.fighters
    .filter((each) => !near.includes(each) && each.standing !== "dead" && !each.fled)
    .sort((one, other) => isLikely(other) - isLikely(one));
  const layers = view.has_air ? [false, true] : [false];
  const everywhere = view.zones.flatMap((zone) => layers.map((air) => ({ zone: zone.id, air })));
  const isNear = (place) => first.places.some(({ zone, air }) => zone === place.zone && air === place.air);
  const nearPlaces = spread ? [] : everywhere.filter(isNear);
  const farPlaces = spread || !first.places.length ? [] : everywhere.filter((place) => !isNear(place));

  function fighterRow(fighter) {
    const strikes = spread?.filter(({ id }) => id === fighter.id).length;
    const note = placeName(view, fighter.place);
    return html`
      <${FighterRow} key=${fighter.id} view=${view} fighter=${fighter} note=${note} onClick=${() => atFighter(fighter)}>
        ${strikes > 0 && html`<b class="count">×${strikes}</b>`}
      <//>
    `;
  }
  const placeButton = (place) =>
    html`<button class="place" onClick=${() => atPlace(place)}>${placeName(view, place)}</button>`;
  const list = (fighters, places) => html`
    ${places.length > 0 && html`<div class="places">${places.map(placeButton)}</div>`}
    <div class="targets">
      ${card.sign === "move" && places.length * fighters.length > 0 && html`<h3>${t("Or pursue")}</h3>`}
      ${fighters.map(fighterRow)}
    </div>
  `;
  const anyNear = near.length + nearPlaces.length > 0;
  const nobody = harmful ? t("No enemy is in reach") : t("Nobody is in reach");
  return html`
    ${anyNear && html`<h3>${t("Choose a target")}</h3><div class="near">${list(near, nearPlaces)}</div>`}
    ${
      far.length + farPlaces.length > 0 &&
      html`<details open=${!anyNear}>
        <summary>${anyNear ? t("Other targets") : nobody}</summary>
        ${list(far, farPlaces)}
      </details>`
    }
  `;
}
