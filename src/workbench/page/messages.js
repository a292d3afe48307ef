// Messages over the map. Each has a source, which replaces it or takes it away when its cause is gone.

import { byId, make } from "./dom.js";

/**
 * With no text, it takes the source's message away.
 * @param {string} source @param {string} text @param {Record<string, () => unknown>} buttons @param {HTMLElement[]} extras
 */
export function tell(source, text, buttons = {}, ...extras) {
  byId("messages").querySelector(`.from-${source}`)?.remove();
  if (!text) return;
  const row = Object.entries({ ...buttons, Dismiss: () => tell(source, "") }).map(([label, onclick]) => make("button", { onclick }, label));
  const message = make("div", { className: `message from-${source}` }, make("pre", { role: "alert" }, text), ...extras, make("div", { className: "row" }, ...row));
  byId("messages").append(message);
}

addEventListener("keydown", (event) => event.key === "Escape" && byId("messages").replaceChildren());
// A refused action is about the controls as they were.
addEventListener("input", () => tell("action", ""), { capture: true });
