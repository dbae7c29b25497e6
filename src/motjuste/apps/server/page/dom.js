// Making elements. Text only ever goes into the page as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (onclick, ...children) => element("button", { type: "button", onclick }, ...children);

export function say(message) {
  byId("status").textContent = message;
}
