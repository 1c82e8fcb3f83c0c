// The catalog and the guide.

import { ask, Refusal } from "./api.js";
import { byId, inputById, make, typed } from "./dom.js";

/** @typedef {(rule: string, starlark: boolean) => void} Opener */

/** @param {Opener} open */
export function offerCatalog(open) {
  const dialog = typed("catalog", HTMLDialogElement);
  const list = byId("catalog-list");
  const search = inputById("catalog-search");
  const items = () => [...list.querySelectorAll("li")];
  const filter = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const item of items()) {
      item.hidden = !words.every((word) => item.dataset.words?.includes(word));
    }
  };
  search.oninput = filter;
  search.onkeydown = (event) => {
    if (event.key === "Enter") {
      event.preventDefault();
      items().find((item) => !item.hidden)?.querySelector("button")?.click();
    }
  };
  byId("open-catalog").onclick = async () => {
    dialog.showModal();
    search.select();
    try {
      const { result } = await ask("catalog", {});
      list.replaceChildren(...result.map(({ name, title, about, rule, starlark }) => {
        const button = make("button", {}, make("b", {}, title), make("span", { className: "muted" }, about));
        button.onclick = () => {
          dialog.close();
          open(rule, starlark);
        };
        const item = make("li", {}, button);
        item.dataset.words = `${name} ${title} ${about}`.toLowerCase();
        return item;
      }));
      filter();
    } catch (error) {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      list.replaceChildren(make("li", { className: "problem" }, error.message));
    }
  };
}

/**
 * The guide is no modal dialog, so that it can be read while typing.
 * @param {Opener} open
 */
export function offerGuide(open) {
  const dialog = typed("guide", HTMLDialogElement);
  const button = byId("open-guide");
  button.onclick = () => (dialog.open ? dialog.close() : dialog.show());
  new MutationObserver(() => (button.ariaExpanded = String(dialog.open))).observe(dialog, { attributeFilter: ["open"] });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !document.querySelector(":modal")) {
      dialog.close();
    }
  });
  for (const example of dialog.querySelectorAll(".example")) {
    example.addEventListener("click", () => open(`${example.textContent}\n`, false));
  }
}
