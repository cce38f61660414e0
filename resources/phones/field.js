// The map, and everyone on it as far as this seat may know them.

import { Popup } from "./frame.js";
import { ExplainedMarks, FighterRow, Marks, Meters, Token, placeName } from "./pieces.js";
import { classes, html, useLayoutEffect, useRef } from "./preact.js";
import { look } from "./remote.js";
import { t } from "./texts.js";

// Zones nearer than this on the GM's map, across and down, share a column or a row.
const SAME_COLUMN = 125;
const SAME_ROW = 105;
const CROWD = 4; // a zone with more is three tokens wide, even if the map must then scroll

export function Field({ view, open }) {
  const show = (fighter) => open({ fighter: fighter.id });
  const row = (fighter) => html`
    <${FighterRow} key=${fighter.id} view=${view} fighter=${fighter} note=${placeName(view, fighter.place)}
      onClick=${() => show(fighter)} />
  `;
  function side({ id, name, index }) {
    const fighters = view.fighters.filter((fighter) => fighter.side === id);
    if (!fighters.length) return null;
    return html`<section class="panel roster"><h3 class="side-${index % 6}">${name}</h3>${fighters.map(row)}</section>`;
  }
  return html`${view.zones.length > 0 && html`<${ZoneMap} view=${view} show=${show} />`} ${view.sides.map(side)}`;
}

/** The GM's map with its empty space taken out, so that tokens stay large enough to tap. */
function ZoneMap({ view, show }) {
  const frame = useRef();
  useLayoutEffect(() => {
    frame.current.querySelector(".here")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, []);
  const cells = gridOf(view.zones);
  const widths = Array(Math.max(...[...cells.values()].map((cell) => cell.column)) + 1).fill(1);
  for (const zone of view.zones) {
    const { column } = cells.get(zone.id);
    const crowd = view.fighters.filter((fighter) => fighter.place?.zone === zone.id).length;
    widths[column] = Math.max(widths[column], Math.ceil(Math.sqrt(crowd)));
  }
  const columns = widths.map((tokens) => `minmax(min-content, ${tokens}fr)`).join(" ");
  return html`
    <section class="panel map" ref=${frame}>
      <div class="zones" style=${{ gridTemplateColumns: columns }}>
        <${Links} zones=${view.zones} />
        ${view.zones.map((zone) => html`<${Zone} view=${view} zone=${zone} cell=${cells.get(zone.id)} show=${show} />`)}
      </div>
    </section>
  `;
}

/** The lines between zones. They are drawn once the browser has laid the zones out. */
function Links({ zones }) {
  const drawing = useRef();
  useLayoutEffect(() => {
    function draw() {
      const boxes = [...drawing.current.parentNode.querySelectorAll(".zone")];
      const middle = (box) => `${box.offsetLeft + box.offsetWidth / 2} ${box.offsetTop + box.offsetHeight / 2}`;
      const middles = new Map(zones.map((zone, index) => [zone.id, middle(boxes[index])]));
      const from = (zone) =>
        zone.links.filter((id) => middles.has(id)).map((id) => `M${middles.get(zone.id)}L${middles.get(id)}`);
      drawing.current.firstChild.setAttribute("d", zones.flatMap(from).join(""));
    }
    draw();
    window.addEventListener("resize", draw);
    return () => window.removeEventListener("resize", draw);
  });
  return html`<svg ref=${drawing} aria-hidden="true"><path /></svg>`;
}

function Zone({ view, zone, cell, show }) {
  const inside = view.fighters.filter((fighter) => fighter.place?.zone === zone.id);
  const isOwn = (fighter) => fighter.id === view.hand?.who;
  const token = (fighter) => html`
    <button key=${fighter.id} class=${classes(isOwn(fighter) && "you")} aria-label=${fighter.name}
      onClick=${() => show(fighter)}>
      <${Token} view=${view} fighter=${fighter} />
    </button>
  `;
  const flying = inside.filter((fighter) => fighter.place.air);
  return html`
    <div class=${classes("zone", inside.some(isOwn) && "here", inside.length > CROWD && "crowded")} role="group" aria-label=${zone.name}
      style=${{ gridArea: `${cell.row + 1} / ${cell.column + 1}` }}>
      ${flying.length > 0 && html`<div class="crowd air"><small>${t("air")}</small>${flying.map(token)}</div>`}
      <div class="crowd">${inside.filter((fighter) => !fighter.place.air).map(token)}</div>
      <b>${zone.name}</b>
      <${Marks} marks=${zone.marks} />
    </div>
  `;
}

/** Give each zone a column and a row of its own, keeping what is left of what, and what is above what. */
function gridOf(zones) {
  const columnOf = ranks(
    zones.map((zone) => zone.position[0]),
    SAME_COLUMN,
  );
  const rowOf = ranks(
    zones.map((zone) => zone.position[1]),
    SAME_ROW,
  );
  const cells = new Map();
  const isTaken = (cell) => [...cells.values()].some(({ column, row }) => column === cell.column && row === cell.row);
  for (const zone of zones) {
    const cell = { column: columnOf.get(zone.position[0]), row: rowOf.get(zone.position[1]) };
    while (isTaken(cell)) cell.row += 1;
    cells.set(zone.id, cell);
  }
  return cells;
}

/** Number the values from 0 upward. Those within `nearness` of a group's least share its number. */
function ranks(values, nearness) {
  const numbers = new Map();
  let least = -Infinity;
  let number = -1;
  for (const value of [...values].sort((one, other) => one - other)) {
    if (value - least >= nearness) {
      least = value;
      number += 1;
    }
    numbers.set(value, number);
  }
  return numbers;
}

export function FighterPopup({ view, fighter, open, showHand }) {
  const inHand = fighter.id === view.hand?.who;
  const meters = inHand ? view.hand.meters : [fighter.bar].filter(Boolean);
  const facts = [view.sides.find(({ id }) => id === fighter.side)?.name, placeName(view, fighter.place)];
  function takeHand() {
    look(fighter);
    showHand();
    open(null);
  }
  const isPlayed = view.controls || (view.crew.includes(fighter.id) && !inHand);
  const footer = [
    view.controls && html`<button onClick=${() => open({ damage: [fighter.id] })}>${t("Damage")}</button>`,
    isPlayed && html`<button class="primary" onClick=${takeHand}>${t("Hand")}</button>`,
  ];
  const note = html`<small>${facts.filter(Boolean).join(" · ")}</small>`;
  return html`
    <${Popup} title=${fighter.name} note=${note} close=${() => open(null)} footer=${footer}>
      ${meters.length ? html`<${Meters} meters=${meters} />` : html`<p>${fighter.figure}</p>`}
      <${ExplainedMarks} marks=${inHand ? view.hand.marks : fighter.marks} />
    <//>
  `;
}
