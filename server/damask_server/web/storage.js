// The browser's storage, as JSON. Each key starts with the version of its format.

import { notify } from "./dom.js";

export const PREFIX = "damask-ai/";

let hasWarned = false;

/** A browser may refuse even to name its storage, so that is looked up inside each attempt. */
class Storage {
  #area;

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.#area = area;
  }

  /** @param {string} key @returns {any} */
  load(key) {
    try {
      return JSON.parse(window[this.#area].getItem(PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  }

  /** Says whether it worked. No value removes the key. @param {string} key @param {unknown} [value] */
  save(key, value) {
    try {
      if (value === undefined) window[this.#area].removeItem(PREFIX + key);
      else window[this.#area].setItem(PREFIX + key, JSON.stringify(value));
      return true;
    } catch {
      if (!hasWarned) notify("This browser cannot keep the game. Under More, save it as a file or delete old games.");
      hasWarned = true;
      return false;
    }
  }

  /** @param {string} folder @returns {any[]} */
  loadAll(folder) {
    try {
      const keys = Object.keys(window[this.#area]).filter((key) => key.startsWith(PREFIX + folder));
      return keys.map((key) => this.load(key.slice(PREFIX.length)));
    } catch {
      return [];
    }
  }
}

export const allTabs = new Storage("localStorage");
export const thisTab = new Storage("sessionStorage");
