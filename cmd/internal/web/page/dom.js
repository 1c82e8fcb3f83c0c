// Finding and making elements. Text only ever enters the page as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) {
    throw new Error(`the page has no ${type.name} called ${id}`);
  }
  return element;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/** @param {string} id */
export const inputById = (id) => typed(id, HTMLInputElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Shows some text in an element, or hides that if there is none.
 * @param {string} id
 * @param {string} text
 */
export function tell(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = text === "";
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} values
 * @param {string} chosen
 */
export function offerChoices(select, values, chosen) {
  select.replaceChildren(...values.map((value) => make("option", { value }, value)));
  select.value = chosen;
}

/**
 * It leaves alone what may be a name from the rule.
 * @param {string} text
 */
export const capitalized = (text) =>
  text.replace(/^(a(?= [a-z]{3})|[a-z](?=[a-z]+[ ,]))/, (letter) => letter.toUpperCase());

/**
 * @param {number} x
 * @param {number} least
 * @param {number} most
 */
export const clamp = (x, least, most) => Math.max(least, Math.min(x, most));
