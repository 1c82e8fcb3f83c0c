// Light or dark: as the system has it, until the user chooses.

import { byId } from "./dom.js";

/** @param {() => void} onChange */
export function offerThemes(onChange) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const apply = () => {
    root.dataset.theme = localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
    byId("theme").ariaPressed = String(root.dataset.theme === "dark");
    onChange();
  };
  byId("theme").onclick = () => {
    localStorage.setItem("theme", root.dataset.theme === "dark" ? "light" : "dark");
    apply();
  };
  system.onchange = apply;
  apply();
}
