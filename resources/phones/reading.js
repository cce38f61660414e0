// What is only read: the log, and a character's sheet.

import { ExplainedMarks, Meters } from "./pieces.js";
import { html, useLayoutEffect, useRef } from "./preact.js";
import { t } from "./texts.js";

const NEAR_THE_END = 40; // pixels

/** The log. It follows the newest line, unless the reader has scrolled back. */
export function Log({ view }) {
  const panel = useRef();
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) panel.current.scrollTop = panel.current.scrollHeight;
  });
  function scrolled({ target }) {
    following.current = target.scrollHeight - target.scrollTop - target.clientHeight < NEAR_THE_END;
  }
  return html`
    <section class="panel log" ref=${panel} onScroll=${scrolled}>
      ${view.log.map((entry) => html`<${Entry} entry=${entry} />`)}
      ${!view.log.length && html`<p class="empty">${t("Nothing has happened yet.")}</p>`}
    </section>
  `;
}

function Entry({ entry }) {
  const spans = entry.spans.map(([text, strong]) => (strong ? html`<b>${text}</b>` : text));
  if (entry.style === "heading") return html`<h3>${spans}</h3>`;
  return html`<p class=${entry.style}>${spans}${entry.arithmetic && html`<small>${entry.arithmetic}</small>`}</p>`;
}

export function Sheet({ sheet }) {
  const panel = (section) =>
    html`<section class="panel facts"><h3>${section.title}</h3><${Rows} rows=${section.rows} /></section>`;
  const card = (section) => html`
    <section class="panel facts certificate"><h2>${section.title}</h2><${Rows} rows=${section.rows} /></section>
  `;
  return html`
    ${
      sheet.meters.length + sheet.marks.length > 0 &&
      html`<section class="panel">
        <${Meters} meters=${sheet.meters} /><${ExplainedMarks} marks=${sheet.marks} />
      </section>`
    }
    ${sheet.sections.map(panel)} ${sheet.cards.map(card)}
  `;
}

function Rows({ rows }) {
  return rows.map(([label, text]) =>
    label
      ? html`<p class="fact"><span class="dim">${label}</span><span>${text}</span></p>`
      : html`<p class="prose">${text}</p>`,
  );
}
