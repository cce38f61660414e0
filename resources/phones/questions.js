// Open questions: dice to type or roll, and on the remote the GM's rulings too.

import { Spinner } from "./frame.js";
import { pending, send } from "./outbox.js";
import { classes, html, useLayoutEffect, useState } from "./preact.js";
import { state, update } from "./store.js";
import { t } from "./texts.js";

const EDITORS = { roll: Roll, choice: Choice, ticks: Ticks, count: Count };

export function Questions({ view }) {
  // The keys keep each field, with what is typed in it, while other questions come and go.
  const question = (ask) => html`<${Question} key=${ask.key} ask=${ask} mayChange=${Boolean(view.controls)} />`;
  return html`<section class="questions">${view.asks.map(question)}</section>`;
}

/** A question. A roll that has been given shows its total, which the GM can tap to change. */
function Question({ ask, mayChange }) {
  const [changing, setChanging] = useState(false);
  const sending = pending("answer").some(({ intent }) => intent.question === ask.key);
  async function answer(value) {
    const reply = await send({ do: "answer", question: ask.key, value }, ask.title);
    if (reply.done) setChanging(false);
  }
  const total = html`<i class="tick" />${ask.answer}`;
  const given = mayChange
    ? html`<button class="given" aria-expanded=${changing} onClick=${() => setChanging(!changing)}>${total}</button>`
    : html`<b class="given">${total}</b>`;
  return html`
    <fieldset class="question" aria-label=${ask.title} disabled=${sending}>
      <p class="line">
        <span><b>${ask.title}</b>${ask.note && html`<small>${ask.note}</small>`}</span>
        ${sending && html`<${Spinner} />`}
        ${ask.answer && given}
      </p>
      ${(!ask.answer || changing) && html`<${EDITORS[ask.kind]} ask=${ask} answer=${answer} />`}
    </fieldset>
  `;
}

function Roll({ ask, answer }) {
  // A phone's number pad has no space, so its point or comma parts the faces.
  const give = (typed) => answer(typed.replaceAll(".", " "));
  return html`
    <${NumberField} ask=${ask} give=${give} whenEmpty=${t("Roll the dice")}><b class="dice">${ask.dice}</b><//>
  `;
}

function Count({ ask, answer }) {
  const give = (typed) => answer(typed || String(ask.low));
  return html`<${NumberField} ask=${ask} give=${give} whenEmpty=${t("Confirm")} />`;
}

function NumberField({ ask, give, whenEmpty, children }) {
  const [typed, setTyped] = useState("");
  useUnconfirmed(typed.trim() !== "");
  function submit(event) {
    event.preventDefault();
    give(typed.trim());
  }
  return html`
    <form class="number" onSubmit=${submit}>
      ${children}
      <input inputmode="decimal" enterkeyhint="send" autocomplete="off" maxlength="400" aria-label=${ask.title}
        placeholder="${ask.low}–${ask.high}" value=${typed} onInput=${(event) => setTyped(event.target.value)} />
      <button class="primary">${typed.trim() ? t("Confirm") : whenEmpty}</button>
    </form>
  `;
}

function Choice({ ask, answer }) {
  const option = ([value, label]) => html`
    <button class=${classes(ask.default.includes(value) && "usual")} onClick=${() => answer(value)}>${label}</button>
  `;
  return html`<div class="options">${ask.options.map(option)}</div>`;
}

function Ticks({ ask, answer }) {
  const [ticked, setTicked] = useState(ask.default);
  useUnconfirmed(String([...ticked].sort()) !== String([...ask.default].sort()));
  const option = ([value, label]) => html`
    <button role="checkbox" aria-checked=${ticked.includes(value)} onClick=${() => setTicked(toggled(ticked, value))}>
      <i class="box" />${label}
    </button>
  `;
  return html`
    <div class="options">
      ${ask.options.map(option)}
      <button class="primary" onClick=${() => answer(ticked)}>${t("Confirm")}</button>
    </div>
  `;
}

/** Count an answer that only this page knows of, so that the remote does not go on without it. */
function useUnconfirmed(isSo) {
  useLayoutEffect(() => {
    if (!isSo) return;
    update({ unconfirmed: state.unconfirmed + 1 });
    return () => update({ unconfirmed: state.unconfirmed - 1 });
  }, [isSo]);
}

/** Return the list with the value added, or without it if it was there. */
export const toggled = (list, value) =>
  list.includes(value) ? list.filter((each) => each !== value) : [...list, value];
