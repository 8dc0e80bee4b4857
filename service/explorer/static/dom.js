// Builds elements. Text only ever goes in as text nodes, so nothing in a corpus can become markup.

const SVG = "http://www.w3.org/2000/svg";
const isAbsent = (value) => value === null || value === undefined || value === false;

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (isAbsent(value)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else element.setAttribute(name, typeof value === "number" ? +value.toFixed(2) : value);
  }
  element.append(...children.flat(Infinity).filter((child) => !isAbsent(child)));
  return element;
}

export const h = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);
export const s = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

/** A corpus's text, in its own direction whatever surrounds it. */
export const own = (text, attributes = {}) => h("bdi", attributes, text);
export const joined = (items, separator = ", ") =>
  items.flatMap((item, i) => (i ? [separator, item] : [item]));
export const section = (title, ...children) => h("section", {}, h("h2", {}, title), children);

/** A message in which `backticks` set off commands. */
export const prose = (text) => text.split("`").map((part, i) => (i % 2 ? h("code", {}, part) : part));

export const count = (value) => (value ?? "–").toLocaleString("en", { maximumFractionDigits: 2 });
export const fixed = (value, digits = 2) => value?.toFixed(digits) ?? "–";
export const plural = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** Pairs of a term and its value, without those that have none. */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => !isAbsent(value));
  return h(
    "dl",
    { class: "facts" },
    known.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value))),
  );
}

export const swatch = (color) => h("span", { class: "swatch", style: { background: color } });

/** What a view shows in place of its content. */
export const state = (title, ...paragraphs) => ({
  state: h(
    "div",
    { class: "state", role: "alert" },
    h("h1", { tabindex: -1 }, title),
    paragraphs.filter(Boolean).map((each) => h("p", {}, typeof each === "string" ? prose(each) : each)),
  ),
  name: title,
});
