// The libraries in vendor/, which are plain scripts, as a module. `html` sets every value as text, never as markup.

export const { render } = window.preact;
export const { useEffect, useLayoutEffect, useRef, useState } = window.preactHooks;
export const html = window.htm.bind(window.preact.h);

/** Join the class names that are not false. */
export const classes = (...names) => names.filter(Boolean).join(" ");
