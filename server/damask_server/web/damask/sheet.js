// A position's game file as blocks of keys: the table's, then one for each seat. Keys that no one edits stay as they are.

export const WIDENED =
  "That damask is not in our deck, so this game now allows every damask (deck: all). If it was a slip, Undo or a correction puts our deck back.";

/** @param {string} text */
export const withEveryDamask = (text) => text.replace(/^deck: .*\n/m, "").replace(/^players: .*$/m, "$&\ndeck: all");

export class Sheet {
  /** By the value of `seat`, which is empty for the table. @type {Map<string, Map<string, string>>} */
  #blocks = new Map();
  onChange = () => {};

  /** @param {string} text As the server writes it, with no moves. */
  constructor(text) {
    let block = "";
    for (const [, key = "", value = ""] of text.matchAll(/^([\w-]+): (.*)$/gm)) {
      if (key === "seat") block = value;
      this.set(block, key, value);
    }
  }

  /** @param {string} block @param {string} key */
  get(block, key) {
    return this.#blocks.get(block)?.get(key) ?? "";
  }

  /** An empty value leaves the key to its default. @param {string} block @param {string} key @param {string} value */
  set(block, key, value) {
    const keys = this.#blocks.get(block) ?? new Map(block ? [["seat", block]] : []);
    this.#blocks.set(block, keys.set(key, value));
    this.onChange();
  }

  lines() {
    return [...this.#blocks].flatMap(([block, keys]) =>
      [...keys].filter(([, value]) => value).map(([key, value]) => ({ block, key, text: `${key}: ${value}` })),
    );
  }

  text() {
    return `${this.lines()
      .map((line) => line.text)
      .join("\n")}\n`;
  }
}
