// The page's own words. Each is listed in tracker/phones/server/texts.py, and translated in the program's catalogue.

import { recall, remember } from "./store.js";

export const LANGUAGES = { en: "English", ru: "Русский" };

const wanted = [recall("localStorage", "language"), ...navigator.languages.map((name) => name.split("-")[0])];
export const language = wanted.find((code) => code in LANGUAGES) ?? "en";

let catalogue = {};

export async function loadTexts() {
  const response = await fetch("/texts.json");
  catalogue = (await response.json())[language];
  document.documentElement.lang = language;
}

export function chooseLanguage(code) {
  remember("localStorage", "language", code);
  location.reload();
}

/** Translate a text, and fill in its {fields}. */
export function t(text, values = {}) {
  return (catalogue[text] ?? text).replace(/\{(\w+)\}/g, (_field, name) => values[name]);
}
