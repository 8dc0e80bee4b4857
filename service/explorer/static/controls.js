// Controls. Each leads to another address; `data-key` lets it keep the focus when the view is drawn again.

import { changed, go } from "./address.js";
import { h } from "./dom.js";

const setting = (name, also) => (value) => changed({ [name]: value, ...also });
const pairs = (options) => options.map((option) => (Array.isArray(option) ? option : [option, option]));

/** A row of links. Options are values, or pairs of a value and its label. */
export function choices(label, name, options, current, also = {}) {
  if (options.length < 2) return null;
  const links = pairs(options).map(([value, text]) =>
    h(
      "a",
      {
        href: setting(name, also)(value),
        "aria-current": `${String(value) === String(current)}`,
        "data-key": `${name}=${value}`,
      },
      text,
    ),
  );
  return h(
    "div",
    { class: "control", role: "group", "aria-label": label },
    label,
    h("span", { class: "choices" }, links),
  );
}

export function menu(label, name, options, current, also = {}) {
  const onchange = (event) => go(setting(name, also)(event.target.value));
  const items = pairs(options).map(([value, text]) =>
    h("option", { value: String(value), selected: String(value) === String(current) }, text),
  );
  return h(
    "label",
    { class: "control" },
    label,
    h("select", { onchange, "aria-label": label, "data-key": name }, items),
  );
}

export function slider(label, name, values, current, also = {}) {
  const output = h("output", {}, current);
  const input = h("input", {
    type: "range",
    min: 0,
    max: values.length - 1,
    value: values.indexOf(current),
    "aria-label": label,
    "aria-valuetext": current,
    "data-key": name,
    oninput: () => output.replaceChildren(values[input.value]),
    onchange: () => go(setting(name, also)(values[input.value])),
  });
  return h("label", { class: "control" }, label, input, output);
}

export function field(label, name, current, placeholder, also = {}) {
  const onchange = (event) => go(setting(name, also)(event.target.value.trim()));
  return h(
    "label",
    { class: "control" },
    label,
    h("input", {
      type: "text",
      dir: "auto",
      size: 24,
      value: current,
      placeholder,
      onchange,
      "data-key": name,
    }),
  );
}

export const button = (text, href, key = text) => h("a", { class: "button", href, "data-key": key }, text);
