/* exported Dom */

/** Builds HTML from nodes and strings. No markup is ever parsed, so a title full of it stays text. */
var Dom = {
  /**
   * Returns `h("tag.class.class", attributes, ...children)` for a document.
   * An attribute that is a function listens for the event of its name. What is false or null is left out.
   */
  maker(document) {
    const h = (selector, attributes = {}, ...children) => {
      const [tag, ...classes] = selector.split(".");
      const element = document.createElementNS("http://www.w3.org/1999/xhtml", tag);
      element.classList.add(...classes);
      for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") element.addEventListener(name, value);
        else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value);
      }
      this.fill(element, children);
      return element;
    };
    h.button = (id, click, attributes) =>
      h("button.trigpoint-button", { type: "button", "data-action": id, click, ...attributes }, Text.get(id));
    h.link = (text, url) => (/^https?:\/\//i.test(url) ? this._link(h, text, url) : h("span", {}, text));
    return h;
  },

  fill(element, ...children) {
    element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  },

  // With an href, a click could load the page in Zotero's own window.
  _link(h, text, url) {
    const click = () => Zotero.launchURL(url);
    const keydown = (event) => event.key === "Enter" && click();
    return h("span.trigpoint-link", { role: "link", tabindex: 0, title: url, click, keydown }, text);
  },
};
