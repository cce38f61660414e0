// Bars, pips, marks, tokens and a fighter's row, drawn as the window draws them.

import { classes, html } from "./preact.js";
import { t } from "./texts.js";

const MOST_CELLS = 40; // a longer bar is drawn in blocks
const MOST_PIPS = 6;

export function Bar({ meter }) {
  const total = meter.segments.reduce((sum, [, size]) => sum + size, 0);
  if (!total) return null;
  const inCells = total <= MOST_CELLS;
  const cells = meter.segments.flatMap(([fill, size]) => (inCells ? Array(size).fill([fill, 1]) : [[fill, size]]));
  return html`
    <span class="bar" aria-hidden="true">
      ${cells.map(([fill, size]) => html`<i class=${fill} style=${{ flexGrow: size }} />`)}
      ${meter.line !== null && html`<b style=${{ left: `${(100 * meter.line) / total}%` }} />`}
    </span>
  `;
}

export function Meters({ meters }) {
  const drawn = (meter) => html`
    <div class="meter">
      <span class="dim">${meter.label}</span><span class="value">${meter.text}</span><${Bar} meter=${meter} />
    </div>
  `;
  return html`<div class="meters">${meters.map(drawn)}</div>`;
}

export function Pips({ left, total, label }) {
  if (!total) return null;
  const dots = () => Array.from({ length: total }, (_, index) => html`<i class=${classes(index < left && "full")} />`);
  const figure = left === total ? `●${left}` : `●${left}/${total}`;
  return html`<span class="pips" role="img" aria-label=${label}>${total > MOST_PIPS ? figure : dots()}</span>`;
}

export function ActionPoints({ hand }) {
  const [left, total] = hand.pips ?? [0, 0];
  return html`<${Pips} left=${left} total=${total} label=${t("AP {left} of {total}", { left, total })} />`;
}

export function Marks({ marks }) {
  if (!marks.length) return null;
  const drawn = ({ text, tone }) => html`<span class="mark ${tone}">${text}</span>`;
  return html`<span class="marks">${marks.map(drawn)}</span>`;
}

/** Marks with what each of them does. */
export function ExplainedMarks({ marks }) {
  return marks.map((mark) => html`<p class="explained"><${Marks} marks=${[mark]} /> ${mark.note}</p>`);
}

export function Token({ view, fighter }) {
  const index = sideIndex(view, fighter.side);
  const letters = initials(fighter.name);
  const style = classes("token", `side-${index % 6}`, `shape-${index % 5}`, fighter.standing, fighter.fled && "fled");
  const lettered = !fighter.portrait || /\d$/.test(letters);
  return html`
    <span class=${style} aria-hidden="true">
      ${fighter.portrait && html`<img src="/pictures/${fighter.portrait}" alt="" />`}
      ${lettered && html`<span>${letters}</span>`}
    </span>
  `;
}

/** A fighter as a button. `note` is a line under its name, and `children` stand at its end. */
export function FighterRow({ view, fighter, note, children, ...button }) {
  const marks = [
    fighter.ready && { text: t("ready"), tone: "good" },
    fighter.hidden && { text: t("hidden"), tone: "plain" },
    ...fighter.marks,
  ].filter(Boolean);
  const remarks = [!fighter.bar && fighter.figure, note].filter(Boolean).join(" · ");
  return html`
    <button type="button" class="row fighter ${fighter.standing}" ...${button}>
      <${Token} view=${view} fighter=${fighter} />
      <span class="words">
        <span class="line">
          <b class="name">${fighter.name}</b><span class="value">${fighter.bar && fighter.figure}</span>
        </span>
        ${fighter.bar && html`<${Bar} meter=${fighter.bar} />`}
        <span class="remarks">${remarks && html`<small>${remarks}</small>`}<${Marks} marks=${marks} /></span>
      </span>
      ${children}
    </button>
  `;
}

export const fighterById = (view, id) => view.fighters.find((fighter) => fighter.id === id);

export const sideIndex = (view, id) => view.sides.find((side) => side.id === id)?.index ?? 5;

export function placeName(view, place) {
  const zone = place && view.zones.find((each) => each.id === place.zone);
  if (!zone) return "";
  return place.air ? t("{zone}, in the air", { zone: zone.name }) : zone.name;
}

/** The letters on a token, as on the GM's map: Bo for Bolt, C12 for Cutter 12. */
export function initials(name) {
  const numbered = name.match(/^[^\p{L}\p{N}_]*([\p{L}\p{N}_]).*?(\d{1,3})$/u);
  if (numbered) return numbered[1].toUpperCase() + numbered[2];
  const [first, second] = (name.match(/[\p{L}\p{N}_]+/gu) ?? [name || "?"]).map((word) => [...word]);
  return second ? (first[0] + second[0]).toUpperCase() : first[0].toUpperCase() + (first[1] ?? "").toLowerCase();
}
