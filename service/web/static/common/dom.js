// Builds elements. Strings only ever become text nodes, so a document's markup stays text.

const SVG = "http://www.w3.org/2000/svg";

export const html = (tag, attributes, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

/** Replaces the children. Arrays are flattened, and empty values are left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** Sets an attribute, or removes it for null, undefined and false. */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if ((value ?? false) === false) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}

function build(node, { on = {}, style = {}, ...attributes } = {}, children) {
  setAttributes(node, attributes);
  for (const [type, listener] of Object.entries(on)) node.addEventListener(type, listener);
  // A strict Content-Security-Policy refuses the style attribute, but allows this.
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, value);
  return fill(node, children);
}
