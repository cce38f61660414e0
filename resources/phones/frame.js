// What every screen has: its header with the menu, the last reply, and popups that rise from the bottom.

import { send } from "./outbox.js";
import { classes, html, useEffect, useLayoutEffect, useRef, useState } from "./preact.js";
import { disarm, state, update } from "./store.js";
import { LANGUAGES, chooseLanguage, language, t } from "./texts.js";

const REMARK_LASTS = 6000;

export function Header({ title, note, token, seated, children }) {
  const [open, setOpen] = useState(false);
  return html`
    <header>
      ${token || html`<img class="logo" src="/icons/phaseline.svg" alt="" />`}
      <div class="words"><h1>${title}</h1>${note && html`<small>${note}</small>`}</div>
      ${children}
      <button class="icon" aria-label=${t("Menu")} onClick=${() => setOpen(true)}><i class="dots" /></button>
    </header>
    ${open && html`<${Menu} seated=${seated} close=${() => setOpen(false)} />`}
  `;
}

function Menu({ seated, close }) {
  const [leaving, setLeaving] = useState(false);
  const choice = ([code, name]) => html`
    <button lang=${code} aria-pressed=${code === language} onClick=${() => chooseLanguage(code)}>${name}</button>
  `;
  const leave = () => {
    send({ do: "leave" });
    close();
  };
  if (leaving) {
    return html`
      <${Popup} title=${t("Leave the table")} close=${close}>
        <p>${t("To come back, you will need the GM's approval.")}</p>
        <button class="danger" onClick=${leave}>${t("Leave the table")}</button>
      <//>
    `;
  }
  return html`
    <${Popup} title="Phaseline" close=${close}>
      <div class="buttons">${Object.entries(LANGUAGES).map(choice)}</div>
      ${seated && html`<button onClick=${() => setLeaving(true)}>${t("Leave the table")}</button>`}
    <//>
  `;
}

/** A modal panel within the thumb's reach. A tap above it closes it, and so does Android's Back. */
export function Popup({ title, note, close, footer, children }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    dialog.current.showModal();
    dialog.current.focus();
    return disarm;
  }, []);
  const closeIfOutside = (event) => event.target === dialog.current && event.offsetY < 0 && close();
  return html`
    <dialog ref=${dialog} tabindex="-1" aria-label=${title} onClose=${close} onClick=${closeIfOutside}>
      <div class="heading"><h2>${title}</h2>${note}</div>
      <div class="body">${children}</div>
      <div class="footer buttons"><button onClick=${close}>${t("Close")}</button>${footer}</div>
    </dialog>
  `;
}

/** The last reply that had something to say. A refusal stays until it is tapped, or the next intent is sent. */
export function Notice() {
  const { notice } = state;
  const dismiss = () => update({ notice: null });
  useEffect(() => {
    const timer = notice?.done ? setTimeout(dismiss, REMARK_LASTS) : 0;
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice) return null;
  return html`
    <div class=${classes("notice", notice.done ? "remark" : "refusal")} role="alert" onClick=${dismiss}>
      <p>${notice.label && html`<b>${notice.label}</b>`}${notice.text}</p>
      <button class="icon" aria-label=${t("Close")}>×</button>
    </div>
  `;
}

export const Spinner = () => html`<i class="spinner" role="img" aria-label=${t("Sending…")} />`;
