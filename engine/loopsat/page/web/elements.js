// Putting text on the page. It is always set as text, and never as markup.

export const byId = (id) => document.getElementById(id);

export function made(tag, properties, ...children) {
  const part = Object.assign(document.createElement(tag), properties);
  part.append(...children);
  return part;
}

/** Writing the same text again would make a screen reader say it again. */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function setItems(id, tag, texts) {
  const old = [...byId(id).children].map((item) => item.textContent);
  if (old.join("\n") !== texts.join("\n")) {
    byId(id).replaceChildren(...texts.map((text) => made(tag, {}, text)));
  }
}

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const asSentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

export const sizeText = ({ width, height }) => `${width}×${height}`;
