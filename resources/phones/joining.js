// The screens outside a fight: connecting, choosing a character, waiting for the GM, and between fights.

import { Header, Notice, Popup, Spinner } from "./frame.js";
import { pending, send } from "./outbox.js";
import { initials } from "./pieces.js";
import { html, useState } from "./preact.js";
import { Sheet } from "./reading.js";
import { update } from "./store.js";
import { t } from "./texts.js";

export function Connecting() {
  return html`
    <div class="screen">
      <main class="centred">
        <img class="logo large" src="/icons/phaseline.svg" alt="" />
        <p class="dim">${t("Connecting…")}</p>
      </main>
    </div>
  `;
}

export function Joining({ view }) {
  const [unlocking, setUnlocking] = useState(false);
  const asked = view.characters.find((character) => character.id === view.asked);
  if (asked) return html`<${Waiting} character=${asked} />`;
  return html`
    <${Header} title="Phaseline" />
    <main class="joining">
      <h2>${t("Who are you playing?")}</h2>
      ${view.notice && html`<p class="warn" role="alert">${view.notice}</p>`}
      ${!view.characters.length &&
      html`<p class="dim">${t("The GM has no players' characters in this fight yet.")}</p>`}
      ${view.characters.map((character) => html`<${Character} key=${character.id} character=${character} />`)}
    </main>
    <footer>
      ${!unlocking && html`<${Notice} />`}
      <button class="quiet" onClick=${() => setUnlocking(true)}>${t("I am the GM")}</button>
    </footer>
    ${unlocking && html`<${Unlock} close=${() => setUnlocking(false)} />`}
  `;
}

function Character({ character }) {
  const asking = pending("join").some(({ intent }) => intent.character === character.id);
  const join = () => send({ do: "join", character: character.id }, character.name);
  return html`
    <button class="row raised" disabled=${asking} onClick=${join}>
      <span class="token side-0 shape-0" aria-hidden="true">${initials(character.name)}</span>
      <span class="words">
        <b class="name">${character.name}</b>
        ${character.taken && html`<small>${t("on another phone")}</small>`}
      </span>
      ${asking && html`<${Spinner} />`}
    </button>
  `;
}

function Waiting({ character }) {
  return html`
    <${Header} title="Phaseline" />
    <main class="centred">
      <span class="token large waiting side-0 shape-0" aria-hidden="true">${initials(character.name)}</span>
      <h2>${character.name}</h2>
      <p class="dim" role="status">${t("Waiting for the GM to let you in…")}</p>
    </main>
    <footer>
      <${Notice} />
      <button onClick=${() => send({ do: "leave" })}>${t("Choose another character")}</button>
    </footer>
  `;
}

function Unlock({ close }) {
  const [code, setCode] = useState("");
  const [refusal, setRefusal] = useState("");
  const barred = !code.trim() || pending("unlock").length > 0;
  async function submit(event) {
    event.preventDefault();
    const reply = await send({ do: "unlock", code });
    update({ notice: null });
    setRefusal(reply.done ? "" : reply.text);
  }
  const footer = html`<button class="primary" form="unlock" disabled=${barred}>${t("Connect")}</button>`;
  return html`
    <${Popup} title=${t("The GM's remote")} close=${close} footer=${footer}>
      <form id="unlock" onSubmit=${submit}>
        <label>
          ${t("The remote's code, from the laptop")}
          <input class="code" inputmode="numeric" autocomplete="off" maxlength="40"
            value=${code} onInput=${(event) => setCode(event.target.value)} />
        </label>
      </form>
      ${refusal && html`<p class="bad" role="alert">${refusal}</p>`}
    <//>
  `;
}

export function Between({ view }) {
  return html`
    <${Header} title=${view.name} note=${t("Between fights")} seated />
    <main>
      ${view.notice && html`<p class="panel warn" role="status">${view.notice}</p>`}
      ${
        view.sheet
          ? html`<${Sheet} sheet=${view.sheet} />`
          : html`<p class="empty">${t("You are not in this fight. The page will change when you are.")}</p>`
      }
    </main>
    <footer>
      <${Notice} />
      ${!view.sheet && html`<button onClick=${() => send({ do: "leave" })}>${t("Choose another character")}</button>`}
    </footer>
  `;
}
